"""Cards as the adapter sees them, and as people type them."""

import re
import unicodedata
from collections.abc import Iterable

from kata.errors import KataError
from kata.text import Text
from stages.s1_1_notation.card import RANKS, SUITS, VARIATION_SELECTORS

__all__ = ["DECK", "JOKER", "RANKS", "SUITS", "Card", "Cards", "plain", "read_cards", "show"]

Card = tuple[str, str]
Cards = tuple[Card, ...]

JOKER: Card = ("", "JOKER")
DECK: Cards = tuple((suit, rank) for rank in RANKS for suit in SUITS)

_SUIT_SPELLINGS = {
    "♠": ("♤", "S", "SPADES", "スペード"),
    "♥": ("♡", "❤", "H", "HEARTS", "ハート"),
    "♣": ("♧", "C", "CLUBS", "クラブ", "クローバー"),
    "♦": ("♢", "D", "DIAMONDS", "ダイヤ", "ダイヤモンド"),
}
_RANK_SPELLINGS = {
    "A": ("ACE", "エース"),
    "10": ("T",),
    "J": ("JACK", "ジャック"),
    "Q": ("QUEEN", "クイーン"),
    "K": ("KING", "キング"),
}
_SUIT_OF = {word: suit for suit in SUITS for word in (suit, *_SUIT_SPELLINGS[suit])}
_RANK_OF = {word: rank for rank in RANKS for word in (rank, *_RANK_SPELLINGS.get(rank, ()))}
_SUIT = "|".join(sorted(_SUIT_OF, key=len, reverse=True))
_RANK = "|".join(sorted(_RANK_OF, key=len, reverse=True))
_CARD = re.compile(
    rf"JOKER|ジョーカー|\*\*|🃏"
    rf"|(?P<rank>{_RANK})\s*(?:OF\s+)?(?P<suit>{_SUIT})"
    rf"|(?P<suit_first>{_SUIT})\s*の?\s*(?P<rank_last>{_RANK})",
    re.IGNORECASE | re.ASCII,
)
_SEPARATORS = " \t\r\n,、;・-"

NOT_A_CARD = Text(
    "'{word}' is not a card: write a rank (A, 2 to 10, J, Q, K) and a suit (♠ ♥ ♣ ♦ or S H C D).",
    "「{word}」はカードとして読めません。"
    "ランク（A、2〜10、J、Q、K）とスート（♠ ♥ ♣ ♦ または S H C D）で書いてください。",
)


def show(cards: Iterable[Card]) -> str:
    return " ".join(rank + suit for suit, rank in cards)


def plain(typed: str) -> str:
    """Without full-width forms, and without the variation selectors that NFKC leaves."""
    return re.sub(f"[{VARIATION_SELECTORS}]", "", unicodedata.normalize("NFKC", typed))


def read_cards(typed: str) -> Cards:
    text = plain(typed)
    cards = []
    position = 0
    while position < len(text):
        if text[position] in _SEPARATORS:
            position += 1
        elif match := _CARD.match(text, position):
            cards.append(_card(match))
            position = match.end()
        else:
            raise KataError(NOT_A_CARD.format(word=_word_at(text, position)))
    return tuple(cards)


def _card(match: re.Match[str]) -> Card:
    suit, rank = match["suit"] or match["suit_first"], match["rank"] or match["rank_last"]
    return (_SUIT_OF[suit.upper()], _RANK_OF[rank.upper()]) if suit else JOKER


def _word_at(text: str, position: int) -> str:
    words = re.finditer(f"[^{re.escape(_SEPARATORS)}]+", text)
    return next(word[0] for word in words if word.end() > position)
