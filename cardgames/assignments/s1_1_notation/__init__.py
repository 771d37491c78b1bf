"""Assignment 1-1: card notation."""
