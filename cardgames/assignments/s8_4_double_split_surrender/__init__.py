"""Assignment 8-4: double, split and surrender."""
