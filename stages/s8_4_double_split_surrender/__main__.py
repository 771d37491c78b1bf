"""Play with `python -m poker`, or in English with `python -m poker en`. Add `--players 3`."""

import argparse

from .console import play
from .deck import fresh_deck, shuffled
from .game import PLAYER_COUNTS


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("language", nargs="?", choices=["ja", "en"], default="ja")
    parser.add_argument("--players", type=int, choices=PLAYER_COUNTS, default=1)
    options = parser.parse_args()
    try:
        play(shuffled(fresh_deck()), options.language, players=options.players)
    except (EOFError, KeyboardInterrupt):
        print()  # Ends the line of the unanswered question.


if __name__ == "__main__":
    main()
