"""Lets a test write a hand as people do."""

from poker import Card, Hand


def hand(text):
    return Hand(tuple(Card(suit=word[-1], rank=word[:-1]) for word in text.split()))
