"""The exam and the mistakes of assignment 4-1."""
