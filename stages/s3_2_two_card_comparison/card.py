from dataclasses import dataclass
from typing import Literal, Self, get_args

Suit = Literal["♠", "♥", "♣", "♦"]
Rank = Literal["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
SUITS = get_args(Suit)
RANKS = get_args(Rank)

# A suit pasted from a web page or a phone often ends in one of these invisible characters.
VARIATION_SELECTORS = "\ufe0e\ufe0f"


@dataclass(frozen=True)
class Card:
    suit: Suit
    rank: Rank

    def __post_init__(self) -> None:
        # A frozen dataclass can set its own field only through object.
        object.__setattr__(self, "suit", str(self.suit).rstrip(VARIATION_SELECTORS))
        if self.suit not in SUITS:
            raise ValueError(f"unknown suit: {self.suit!r}")
        if self.rank not in RANKS:
            raise ValueError(f"unknown rank: {self.rank!r}")

    @property
    def notation(self) -> str:
        return self.rank + self.suit

    def has_same_suit(self, other: Self) -> bool:
        return self.suit == other.suit

    def has_same_rank(self, other: Self) -> bool:
        return self.rank == other.rank
