"""What the poker assignments share."""
