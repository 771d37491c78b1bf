from .card import Card
from .category import Category
from .hand import Hand, compare

__all__ = ["Card", "Category", "Hand", "compare"]
