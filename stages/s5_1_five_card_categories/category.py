from enum import Enum, auto


class Category(Enum):
    HIGH_CARD = auto()
    PAIR = auto()
    FLUSH = auto()
    STRAIGHT = auto()
    STRAIGHT_FLUSH = auto()
    THREE_OF_A_KIND = auto()
    TWO_PAIR = auto()
    FULL_HOUSE = auto()
    FOUR_OF_A_KIND = auto()
