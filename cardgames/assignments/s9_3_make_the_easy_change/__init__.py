"""Assignment 9-3: make the easy change."""
