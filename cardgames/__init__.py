"""The exercise that kata ships with: the cards, poker, blackjack, and the course on them."""
