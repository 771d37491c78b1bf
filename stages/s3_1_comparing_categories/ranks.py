from .card import RANKS


def are_neighbours(first: str, second: str) -> bool:
    """RANKS puts the ace beside the two; it is beside the king as well."""
    distance = abs(RANKS.index(first) - RANKS.index(second))
    return distance == 1 or {first, second} == {"A", "K"}
