"""Runs a participant's code in a child process, and survives whatever that code does."""
