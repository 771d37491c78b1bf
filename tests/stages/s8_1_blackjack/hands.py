"""Lets a test write cards and games as people do. Commas in a deck are only for the eye."""

import runpy
from unittest.mock import Mock

from poker import Card, Choice, Hand, console, deal_table, play_out


def cards(text):
    return tuple(Card(suit=word[-1], rank=word[:-1]) for word in text.replace(",", " ").split())


def hand(text):
    return Hand(cards(text))


def choosing(*choices):
    """A player who makes these choices in order, and fails the test if asked for more."""
    return Mock(side_effect=[*map(Choice, choices), AssertionError("asked once too often")])


def game(deck, *choices, **options):
    return play_out(deal_table(cards(deck), **options), choosing(*choices))


def screen(deck, *answers, language="en", **options):
    """The lines that the console says to a person who types these answers."""
    lines: list[str] = []
    console.play(cards(deck), language, Mock(side_effect=answers), lines.append, **options)
    return lines


def questions(deck, *answers, language="en"):
    ask = Mock(side_effect=answers)
    console.play(cards(deck), language, ask, say=Mock())
    return [call.args[0] for call in ask.call_args_list]


def run_program(monkeypatch, *arguments):
    monkeypatch.setattr("sys.argv", ["poker", *arguments])
    runpy.run_module("poker", run_name="__main__")
