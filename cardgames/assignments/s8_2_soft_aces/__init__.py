"""Assignment 8-2: aces as 1 or 11."""
