"""The exam and the mistakes of assignment 5-2."""
