"""Play with `python -m poker`, or in English with `python -m poker en`."""

import argparse

from .console import play
from .deck import fresh_deck, shuffled


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("language", nargs="?", choices=["ja", "en"], default="ja")
    language = parser.parse_args().language
    try:
        play(shuffled(fresh_deck()), language)
    except (EOFError, KeyboardInterrupt):
        print()  # Ends the line of the unanswered question.


if __name__ == "__main__":
    main()
