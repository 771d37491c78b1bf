"""Assignment 6-1: the deck."""
