"""The commands that only the course has."""
