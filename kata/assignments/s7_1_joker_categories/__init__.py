"""The exam and the mistakes of assignment 7-1."""
