"""Writes an adapter for a participant to fill in."""
