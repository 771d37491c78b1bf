"""Assignment 8-3: up to three players."""
