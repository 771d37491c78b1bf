"""Finds an example, on the list or in a scenario, that a participant's new test contradicts."""

import re
from itertools import chain, permutations

from cardgames.kinds import FIRST_WINS, SECOND_WINS, SIGNS
from cardgames.workspace import Workspace
from cardgames.workspace.example_results import Example
from cardgames.workspace.examples import FORMS, try_examples
from cardgames.workspace.own_scenarios import supplied_examples

SUITS = "♠♥♦♣"
# What the sign of a comparison says, and what an outcome becomes when the hands change places.
OUTCOMES = {sign: outcome for outcome, sign in SIGNS.items()}
SWAPPED = {FIRST_WINS: SECOND_WINS, SECOND_WINS: FIRST_WINS}

Hand = list[tuple[str, str]]


def place_against(workspace: Workspace, values: list[str]) -> str | None:
    """Return where a right example answers otherwise than a test's cards and, last, its answer."""
    *cards, answer = values
    supplied = supplied_examples(workspace.folder, workspace.stage)
    for example in chain(try_examples(workspace).right, supplied):
        if _contradicts(example, " ".join(cards), answer):
            return f"{example.file}:{example.line}"
    return None


def _contradicts(example: Example, cards: str, answer: str) -> bool:
    form = FORMS.get(example.call.name)
    count = form.hands if form else 1
    theirs, listed = _hands(cards, count), _hands(example.call.input, count)
    if example.call.name == "notation":
        # A test of anything else about the card does not expect just its rank and its suit.
        is_notation = sorted(answer) == sorted(cards.replace(" ", ""))
        is_other = _without_suits(answer) != _without_suits(example.expected)
        return is_notation and is_other and _are_alike(theirs, listed)
    if form is None:
        return False
    outcome = OUTCOMES.get(answer) if form.hands == 2 else None
    claim = outcome or form.read_answer(answer.lower().replace("_", " "))
    if claim is None:
        return False
    if _are_alike(theirs, listed):
        return claim != example.expected
    return _are_alike(theirs[::-1], listed) and SWAPPED.get(claim, claim) != example.expected


def _hands(cards: str, count: int) -> list[Hand]:
    """Deal the cards into hands of one size, or into none if they cannot be read that way."""
    cards = re.sub(r"(?i)joker|🃏|\*", "**", cards)  # A joker is its own rank and suit.
    ranks = re.findall(r"10|[2-9AJQK]|\*\*", cards)
    suits = re.findall(rf"[{SUITS}]|\*\*", cards)
    if not ranks or len(ranks) != len(suits) or len(ranks) % count:
        return []
    dealt, size = list(zip(ranks, suits, strict=True)), len(ranks) // count
    return [sorted(dealt[start : start + size]) for start in range(0, len(dealt), size)]


def _are_alike(hands: list[Hand], others: list[Hand]) -> bool:
    """Say whether they differ only in which suit is which, since no rule asks that."""
    renamings = (dict(zip(SUITS, order, strict=True)) for order in permutations(SUITS))
    return bool(hands) and any(
        [sorted((rank, new.get(suit, suit)) for rank, suit in hand) for hand in hands] == others
        for new in renamings
    )


def _without_suits(notation: str) -> str:
    return re.sub(f"[{SUITS}]", "?", notation)
