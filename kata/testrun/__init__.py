"""Runs a workspace's tests and scenarios in a child process, and tells them apart."""
