from collections.abc import Iterable
from typing import Literal

from .card import Card
from .joker import Joker

Language = Literal["ja", "en"]

JAPANESE_SUITS = {"♠": "スペード", "♥": "ハート", "♣": "クラブ", "♦": "ダイヤ"}
ENGLISH_SUITS = {"♠": "spades", "♥": "hearts", "♣": "clubs", "♦": "diamonds"}
OUTLINED = str.maketrans("♠♣", "♤♧")


def long_notation(card: Card | Joker, language: Language) -> str:
    if isinstance(card, Joker):
        return "ジョーカー" if language == "ja" else "joker"
    if language == "ja":
        return f"{JAPANESE_SUITS[card.suit]}の{card.rank}"
    return f"{card.rank} of {ENGLISH_SUITS[card.suit]}"


def compact_notation(cards: Iterable[Card | Joker]) -> str:
    return "".join(_two_characters(card) for card in cards)


def _two_characters(card: Card | Joker) -> str:
    if isinstance(card, Joker):
        return "**"
    return card.notation.replace("10", "T").translate(OUTLINED)
