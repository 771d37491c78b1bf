"""The reports that only the course has."""
