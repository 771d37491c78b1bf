"""Assignment 5-2: five-card comparison."""
