"""What checking a card game needs beyond kata's own checker."""
