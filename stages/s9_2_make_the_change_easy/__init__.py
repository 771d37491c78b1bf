from .house import compare, judge

__all__ = ["compare", "judge"]
