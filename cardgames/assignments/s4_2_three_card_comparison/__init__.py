"""Assignment 4-2: three-card comparison."""
