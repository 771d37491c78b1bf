"""The exam and the mistakes of assignment 8-4."""
