"""The person against the computer. The rules are in game.py."""

import re
import unicodedata
from collections.abc import Callable

from . import words
from .computer import choose_discards
from .game import Cards, draw_game
from .hand import Hand, compare
from .notations import Language, long_notation

NO_EXCHANGE = ("", "0", "n", "no", "いいえ", "なし")


def play(
    deck: Cards,
    language: Language,
    ask: Callable[[str], str] = input,
    say: Callable[[str], None] = print,
) -> None:
    def show(heading: dict[str, str], hand: Hand) -> None:
        say(heading[language].format(category=words.CATEGORIES[hand.category][language]))
        for position, card in enumerate(hand.cards, start=1):
            say(f"  {position}: {long_notation(card, language)}")

    def person(hand: Hand) -> Cards:
        show(words.YOUR_HAND, hand)
        while (positions := read_positions(ask(words.WHICH_CARDS[language]))) is None:
            say(words.UNCLEAR[language])
        return tuple(hand.cards[position - 1] for position in positions)

    def computer(hand: Hand) -> Cards:
        discards = choose_discards(hand)
        say(words.COMPUTER_EXCHANGES[language].format(count=len(discards)))
        return discards

    yours, computers = draw_game(deck, person, computer)
    show(words.YOUR_HAND, yours)
    show(words.COMPUTERS_HAND, computers)
    result = words.YOU_WIN if compare(yours, computers) > 0 else words.COMPUTER_WINS
    say(result[language])


def read_positions(answer: str) -> set[int] | None:
    """The positions to exchange, counted from 1. None if the answer is unclear."""
    # NFKC turns the full-width characters of a Japanese keyboard into plain ones.
    plain = unicodedata.normalize("NFKC", answer).strip().lower()
    if plain in NO_EXCHANGE:
        return set()
    digits = re.sub(r"[\s,、]", "", plain)
    # A repeated digit is more likely a slip, or 11 for a jack, than a choice.
    if re.fullmatch(r"[1-5]+", digits) and len(set(digits)) == len(digits):
        return {int(digit) for digit in digits}
    return None
