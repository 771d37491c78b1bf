"""The exam and the mistakes of assignment 1-2."""
