"""Assignment 2-2: two-card straights."""
