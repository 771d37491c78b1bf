"""Assignment 8-1: console blackjack."""
