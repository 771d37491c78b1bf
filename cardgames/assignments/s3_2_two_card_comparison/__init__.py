"""Assignment 3-2: two-card comparison."""
