"""The commands that work for any exercise."""
