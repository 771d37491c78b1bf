"""The exam and the mistakes of assignment 6-1."""
