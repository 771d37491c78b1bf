"""Assignment 7-3: the draw game."""
