"""Assignment 3-1: comparing categories."""
