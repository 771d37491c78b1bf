"""Three-card poker by the house rules. A hand is written as "A♠ K♥ 10♣"."""

WEAKEST_FIRST = ("high card", "pair", "straight", "flush", "straight flush", "three of a kind")
JACK, QUEEN, KING, ACE = 11, 12, 13, 14
LETTERS = {"J": JACK, "Q": QUEEN, "K": KING, "A": ACE}
# In these two straights, the cards that come before the 2 count as less than 2.
LOW_STRAIGHTS = {(2, 3, ACE): (1, 2, 3), (2, KING, ACE): (0, 1, 2)}


def values(hand: str) -> tuple[int, int, int]:
    """Return what the cards count as, lowest first."""
    ranks = [card[:-1] for card in hand.split()]
    low, middle, high = sorted(LETTERS.get(rank) or int(rank) for rank in ranks)
    return LOW_STRAIGHTS.get((low, middle, high), (low, middle, high))


def is_flush(hand: str) -> bool:
    return len({card[-1] for card in hand.split()}) == 1


def is_straight(hand: str) -> bool:
    low, middle, high = values(hand)
    return low + 1 == middle and middle + 1 == high


def judge(hand: str) -> str:
    different_ranks = len(set(values(hand)))
    if different_ranks == 1:
        return "three of a kind"
    if is_straight(hand) and is_flush(hand):
        return "straight flush"
    if is_flush(hand):
        return "flush"
    if is_straight(hand):
        return "straight"
    if different_ranks == 2:
        return "pair"
    return "high card"


def tie_breakers(hand: str) -> tuple[int, ...]:
    """Return what decides within a category, most important first."""
    low, middle, high = values(hand)
    if middle in (low, high):  # A pair, or three of a kind.
        odd_card = high if middle == low else low
        return (middle, -odd_card)
    return (high, middle, low)


def strength(hand: str) -> tuple[int, ...]:
    return (WEAKEST_FIRST.index(judge(hand)), *tie_breakers(hand))


def compare(first: str, second: str) -> int:
    """Return 1 if the first hand wins, -1 if the second does, and 0 for a draw."""
    first_strength = strength(first)
    second_strength = strength(second)
    if first_strength > second_strength:
        return 1
    if first_strength < second_strength:
        return -1
    return 0
