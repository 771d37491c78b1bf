"""Runs a project's tests in a child process, and finds those that did not run or cannot fail."""
