"""The assignments, one folder each. README.md says what a folder holds and how to add one."""
