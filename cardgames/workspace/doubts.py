"""Finds an example, on the list or in a scenario, that a participant's new test contradicts."""

import re
from itertools import chain, permutations

from cardgames.kinds import FIRST_WINS, SECOND_WINS, SIGNS
from cardgames.workspace import Workspace
from cardgames.workspace.example_results import Example
from cardgames.workspace.examples import FORMS, try_examples
from cardgames.workspace.own_scenarios import supplied_examples
from kata.coach.checks import ASSERTION, NEGATION
from kata.coach.tokens import Line, shape_of, values_in

SUITS = "♠♥♦♣"
# What the sign of a comparison says, and what an outcome becomes when the hands change places.
OUTCOMES = {sign: outcome for outcome, sign in SIGNS.items()}
SWAPPED = {FIRST_WINS: SECOND_WINS, SECOND_WINS: FIRST_WINS}

# A test may be about anything, so its words must show that it asks what an example does.
EQUALITY = re.compile(r"==+|is|eq|toBe|assert(Is|Same)|[Ss]houldBe|\w*[Ee]qual\w*")
SCORE = re.compile(r"(?i)\w*(score|total|points)")
COMPARE = re.compile(r"(?i)compare(_?(to|with|hands))?|cmp|versus|vs")
WHOLE_HAND = re.compile(r"(?i)(make_?|parse_?)?(hand|cards?)(_?of)?|of|parse|new|strength")

Hand = list[tuple[str, str]]


def place_against(workspace: Workspace, check: list[Line]) -> str | None:
    """Return where a right example answers otherwise than these new lines of one assertion."""
    if sum(bool(ASSERTION.search(" ".join(shape_of(line)))) for line in check) != 1:
        return None
    supplied = supplied_examples(workspace.folder, workspace.stage)
    for example in chain(try_examples(workspace).right, supplied):
        if _contradicts(example, check):
            return f"{example.file}:{example.line}"
    return None


def _contradicts(example: Example, check: list[Line]) -> bool:
    form = FORMS.get(example.call.name)
    count = form.hands if form else 1
    claim = _comparison(_inlined(check)) if count == 2 else _equation(tuple(chain(*check)))
    if claim is None:
        return False
    cards, answer = claim
    theirs, listed = _hands(cards, count), _hands(example.call.input, count)
    if example.call.name == "notation":
        # A test of anything else about the card does not expect just its rank and its suit.
        is_notation = sorted(answer) == sorted(cards.replace(" ", ""))
        is_other = _without_suits(answer) != _without_suits(example.expected)
        return is_notation and is_other and _are_alike(theirs, listed)
    if form is None or (answer.isdigit() and not any(map(SCORE.fullmatch, chain(*check)))):
        return False
    outcome = OUTCOMES.get(answer) or form.read_answer(answer.lower().replace("_", " "))
    if outcome is None:
        return False
    if _are_alike(theirs, listed):
        return outcome != example.expected
    return _are_alike(theirs[::-1], listed) and SWAPPED.get(outcome, outcome) != example.expected


def _equation(tokens: Line) -> tuple[str, str] | None:
    """Return the cards and, last, the answer of a check that says that two things are equal."""
    values = [value.lstrip('".') for value in values_in(tokens)]
    is_equation = any(map(EQUALITY.fullmatch, tokens)) and not any(map(NEGATION.fullmatch, tokens))
    return (" ".join(values[:-1]), values[-1]) if values and is_equation else None


def _comparison(tokens: Line) -> tuple[str, str] | None:
    """Return the cards of a check on two hands, and the sign or the outcome that it expects."""
    verdicts = list(filter(NEGATION.fullmatch, tokens))
    compares = any(map(COMPARE.fullmatch, tokens))
    if verdicts not in (["<"], [">"]):
        equation = _equation(tokens)
        if equation is None or not equation[1].isdigit():
            return equation
        # Another number may stand for a player, or for a difference.
        return (equation[0], "== 0") if compares and equation[1] == "0" else None
    place = tokens.index(verdicts[0])
    left, right = tokens[1:place], tokens[place + 1 :]
    # Anything else of a hand, such as its highest card, may be greater in the weaker one.
    are_hands = shape_of(left) == shape_of(right) and all(
        map(WHOLE_HAND.fullmatch, filter(None, shape_of(left)))
    )
    if not (are_hands or (compares and right == ("0",))):
        return None
    cards = values_in(left + right if are_hands else left)
    return " ".join(value.lstrip('".') for value in cards), f"{verdicts[0]} 0"


def _inlined(check: list[Line]) -> Line:
    """Return the assertion with each variable's value in its place, as the hands' order matters."""
    variables: dict[str, Line] = {}
    assertion: Line = ()
    for line in check:
        is_assignment = "=" in line[1:3] and not ASSERTION.match(line[0])
        start = line.index("=") + 1 if is_assignment else 0
        tokens = tuple(chain(*(variables.get(token, (token,)) for token in line[start:])))
        if is_assignment:
            variables[line[start - 2]] = tokens
        else:
            assertion += tokens
    return assertion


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
