"""Assignment 5-1: five-card categories."""
