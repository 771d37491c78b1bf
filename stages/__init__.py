"""The worked solution: one complete package per assignment."""
