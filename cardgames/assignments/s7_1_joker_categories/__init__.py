"""Assignment 7-1: joker poker categories."""
