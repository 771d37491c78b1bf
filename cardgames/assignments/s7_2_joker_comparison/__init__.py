"""Assignment 7-2: joker poker comparison."""
