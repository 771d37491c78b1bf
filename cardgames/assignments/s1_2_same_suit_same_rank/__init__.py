"""Assignment 1-2: same suit, same rank."""
