"""The exam and the mistakes of assignment 2-1."""
