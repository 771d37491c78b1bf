"""The exam and the mistakes of assignment 3-1."""
