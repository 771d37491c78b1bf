"""Assignment 9-2: make the change easy."""
