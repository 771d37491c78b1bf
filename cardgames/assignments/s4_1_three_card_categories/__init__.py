"""Assignment 4-1: three-card categories."""
