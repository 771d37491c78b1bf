"""Keeps `Solution` importable under its released name."""

from kata.adapter.client import Solution

__all__ = ["Solution"]
