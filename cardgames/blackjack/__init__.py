"""What the blackjack assignments share."""
