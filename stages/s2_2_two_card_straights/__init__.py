from .card import Card
from .category import Category
from .hand import Hand

__all__ = ["Card", "Category", "Hand"]
