"""Draws hands of cards in HTML, for the review's page."""

from collections.abc import Iterable
from html import escape

from cardgames.cards import Card, Cards

# The page puts a call in a `question` when it fills a screen.
CSS = """
.hands, .hand { display: flex; flex-wrap: wrap; align-items: center; gap: .12em .25em; }
.hands { gap: .3em .7em; }
.card {
  display: flex; flex-direction: column; justify-content: center; width: 2.3em; height: 3.1em;
  border: 2px solid #333; border-radius: .3em; background: #fff;
  line-height: 1.15; text-align: center; font-variant-emoji: text;
}
.card.red { color: #c4161c; }
.card.joker b:first-child { font-size: .55em; }
.question:has(.hand > :nth-child(4)) { font-size: min(3.2vw, 6vh); }
.question .hands { justify-content: center; }
"""
CLASSES = {"♥": "card red", "♦": "card red", "": "card joker"}


def draw_hands(hands: Iterable[Cards], between: str) -> str:
    """Return the hands in a row, with the word `between` them unless it is empty."""
    separator = f" <i>{escape(between)}</i> " if between else " "
    drawn = (f'<span class="hand">{" ".join(map(_draw, hand))}</span>' for hand in hands)
    return f'<span class="hands">{separator.join(drawn)}</span>'


def _draw(card: Card) -> str:
    suit, rank = card
    face = f"<b>{escape(rank)}</b><b>{escape(suit or '★')}</b>"
    return f'<span class="{CLASSES.get(suit, "card")}">{face}</span>'
