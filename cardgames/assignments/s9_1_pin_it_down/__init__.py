"""Assignment 9-1: pin it down."""
