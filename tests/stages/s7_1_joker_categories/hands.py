"""Lets a test write cards as people do."""

from poker import JOKER, Card, Hand


def cards(text):
    return tuple(
        JOKER if word == "joker" else Card(suit=word[-1], rank=word[:-1]) for word in text.split()
    )


def hand(text):
    return Hand(cards(text))
