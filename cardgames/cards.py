"""Cards as the adapter sees them, and as people type them."""

import re
from collections.abc import Iterable

from kata.errors import KataError
from kata.text import _, plain
from stages.s1_1_notation.card import RANKS, SUITS

__all__ = ["DECK", "JOKER", "RANKS", "SUITS", "Card", "Cards", "plain", "read_cards", "show"]

Card = tuple[str, str]
Cards = tuple[Card, ...]

JOKER: Card = ("", "JOKER")
DECK: Cards = tuple((suit, rank) for rank in RANKS for suit in SUITS)

_SUIT_SPELLINGS = {
    "♠": "♤ S SPADE SPADES スペード",
    "♥": "♡ ❤ H HEART HEARTS ハート",
    "♣": "♧ C CLUB CLUBS クラブ クローバー クローバ",
    "♦": "♢ D DIAMOND DIAMONDS ダイヤ ダイア ダイヤモンド ダイアモンド",
}
_RANK_SPELLINGS = {
    "A": "ACE エース",
    "2": "TWO DEUCE 二",
    "3": "THREE 三",
    "4": "FOUR 四",
    "5": "FIVE 五",
    "6": "SIX 六",
    "7": "SEVEN 七",
    "8": "EIGHT 八",
    "9": "NINE 九",
    "10": "T TEN 十",
    "J": "JACK ジャック",
    "Q": "QUEEN クイーン クィーン",
    "K": "KING キング",
}
# Read only in a card's full name: `1♠` and `11♠` are as likely to be typos for `10♠`.
_RANK_NUMBERS = {"1": "A", "ONE": "A", "一": "A", "11": "J", "12": "Q", "13": "K"}

_SUIT_OF = {word: suit for suit in SUITS for word in (suit, *_SUIT_SPELLINGS[suit].split())}
_RANK_OF = {word: rank for rank in RANKS for word in (rank, *_RANK_SPELLINGS[rank].split())}


def _one_of(words: Iterable[str]) -> str:
    return "|".join(sorted(words, key=len, reverse=True))


def _pattern(source: str) -> re.Pattern[str]:
    """Compile a pattern when needed, not on import, since few commands read cards. `re` caches."""
    return re.compile(source, re.IGNORECASE | re.ASCII)


_SUIT = f"(?P<suit>{_one_of(_SUIT_OF)})"
_RANK = f"(?P<rank>{_one_of(_RANK_OF)})"
_NUMBER = rf"(?<!\d)(?P<rank>{_one_of(_RANK_NUMBERS)})(?!\d)"
_PLURAL = rf"(?:{_one_of(word for word in _RANK_OF if len(word) > 2)})S\b"  # "aces" is not A♠.
_CARD_FORMS = [
    rf"(?!{_PLURAL}){_RANK}\s*(?:OF\s+|の\s*)?{_SUIT}",
    rf"{_SUIT}\s*の?\s*{_RANK}",
    rf"{_NUMBER}\s+OF\s+{_SUIT}",
    rf"{_SUIT}\s*の\s*{_NUMBER}",
]
_JOKER = r"JOKER|ジョーカー|\*\*|🃏"
_SEPARATORS = re.escape(" \t\r\n,、;・-。&と[](){}「」【】\"'“”‘’")
_BETWEEN_CARDS = rf"[{_SEPARATORS}]|\b(?:AND|THE)\b|\.$"
# ♤ and ♧ are no stand-ins: the compact notation tells them from ♠ and ♣.
_WITH_STAND_IN = rf"(10|[2-9TJQKA])({_one_of(_SUIT_OF.keys() - set('♠♥♣♦♤♧'))})"

NOT_A_CARD = _(
    "'{word}' is not a card: write a rank (A, 2 to 10, J, Q, K) and a suit (♠ ♥ ♣ ♦ or S H C D)."
)
TWICE = _("{card} appears twice, and a deck holds it once.")


def show(cards: Iterable[Card]) -> str:
    """Write the cards as people read them, such as `10♠ A♥`."""
    return " ".join(rank + suit for suit, rank in cards)


def with_suit_symbols(notation: str, symbols: str = "♠♥♣♦") -> str:
    """Rewrite `7h` as `7♥`, for files that cannot hold the symbols. Leave all else as it is."""
    symbol_of = dict(zip("♠♥♣♦", symbols, strict=True))
    return _pattern(_WITH_STAND_IN).sub(
        lambda card: card[1].upper() + symbol_of[_SUIT_OF[card[2].upper()]], plain(notation)
    )


def read_cards(typed: str) -> Cards:
    """Return the cards, typed in any usual way in either language, or name what is no card."""
    text = plain(typed)
    cards = []
    position = 0
    while position < len(text):
        if filler := _pattern(_BETWEEN_CARDS).match(text, position):
            position = filler.end()
        else:
            card, position = _card_at(text, position)
            cards.append(card)
    return tuple(cards)


def hands_in(sentence: str) -> list[str]:
    """Return each run of two or more cards among the words of a sentence, as it was typed."""
    card = re.sub(r"\?P<\w+>", "?:", "|".join([*_CARD_FORMS, _JOKER]))
    start = "(?<![A-Z0-9])(?![SHCD][AJQKT])"  # In a sentence, "has" and "cats" are words.
    hand = rf"{start}(?:{card})(?:(?:{_BETWEEN_CARDS})*(?:{card}))+(?![A-Z0-9])"
    return _pattern(hand).findall(sentence)


def cards_in(sentence: str) -> list[str]:
    """Return each card in a sentence as it was typed, or none if part of a card is left over."""
    forms = re.sub(r"\?P<\w+>", "?:", "|".join([*_CARD_FORMS, _JOKER]))
    # "as", "a spade" and "two hearts" are no cards.
    words = r"(?-i:as?)\b|(?:TWO|THREE|FOUR|FIVE) (?!OF)"
    card = _pattern(rf"(?<![A-Z0-9])(?!{words})(?:{forms})(?![A-Z0-9枚])")
    suit = _one_of(word for word in _SUIT_OF if word not in "SHCD")
    part = rf"{suit}|(?<![A-Z0-9])(?:\d+|[JQK])(?![A-Z0-9枚人つ]| CARD)"
    text = plain(sentence)
    return [] if _pattern(part).search(card.sub(" ", text)) else card.findall(text)


def one_card(typed: str) -> Card:
    cards = read_cards(typed)
    if len(cards) != 1:
        raise KataError(_("'{typed}' is not one card.").format(typed=typed))
    return cards[0]


def from_one_deck(cards: Cards) -> Cards:
    """Return the cards, refusing any that appears twice: the adapter is promised legal hands."""
    for card in cards:
        if cards.count(card) > 1:
            raise KataError(TWICE.format(card=show([card])))
    return cards


def _card_at(text: str, position: int) -> tuple[Card, int]:
    """Return the card that begins at the position, and where it ends."""
    for form in _CARD_FORMS:
        if match := _pattern(form).match(text, position):
            suit, rank = match["suit"].upper(), match["rank"].upper()
            return (_SUIT_OF[suit], _RANK_OF.get(rank) or _RANK_NUMBERS[rank]), match.end()
    if match := _pattern(_JOKER).match(text, position):
        return JOKER, match.end()
    words = re.finditer(f"[^{_SEPARATORS}]+", text)
    culprit = next(word[0] for word in words if word.end() > position)
    raise KataError(NOT_A_CARD.format(word=culprit))
