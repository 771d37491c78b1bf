"""Assignment 2-1: two-card categories."""
