import pytest

from tests.fakes import FakeSolution, result_of, right_answers, rules_broken, shorten_sweeps
from tests.mistakes import GALLERY

TWO_CARD = right_answers("3-1")
THREE_CARD = right_answers("4-1")


@pytest.fixture(params=["shortened", pytest.param("whole", marks=pytest.mark.slow)])
def sweeps(request, monkeypatch):
    """Run a test quickly on the start of each sweep, and among the slow tests on all of it."""
    if request.param == "shortened":
        shorten_sweeps(monkeypatch)


def findings_of(id):
    mistake = GALLERY[id]
    return result_of(FakeSolution.making(mistake), mistake.assignment.id).findings


@pytest.mark.parametrize(
    ("id", "rule", "simplest"),
    [
        ("suit-first", "notation", "♠ 2"),
        ("ace-only-next-to-king", "ace-low-straight", "A♠ 2♥"),
        ("straight-above-pair", "category-order", "2♠ 2♥ / 2♣ 3♠"),
        ("flush-above-pair", "category-order", "2♠ 2♥ / 2♣ 4♣"),
        ("sign-reversed", "reversed", "2♠ 2♥ / 2♣ 3♠"),
        ("two-ace-ranked-by-ace", "ace-low-is-weakest", "A♠ 2♥ / 2♠ 3♥"),
        ("lower-pair-missed", "pair", "2♠ 2♥ 3♠"),
        ("three-of-a-kind-below-flush", "category-order", "2♠ 2♥ 2♣ / 2♦ 3♠ 4♠"),
        ("odd-card-before-pair", "pair-rank", "2♠ 2♥ 3♠ / 2♣ 3♥ 3♣"),
    ],
)
@pytest.mark.usefixtures("sweeps")
def test_a_known_mistake_is_one_finding_with_its_simplest_example(id, rule, simplest):
    mistake = GALLERY[id]
    found = result_of(FakeSolution.making(mistake), mistake.assignment.id)
    assert found.verdict == "wrong"
    (finding,) = found.findings
    assert finding.rule.id == rule
    assert finding.call.input == simplest


def test_a_finding_counts_every_case_that_breaks_its_rule():
    (finding,) = findings_of("ace-only-next-to-two")
    assert finding.to_json() == {
        "rule": "ace-high-straight",
        "call": "hand",
        "input": "A♠ K♥",
        "expected": "straight",
        "actual": "high_card",
        "count": 4 * 4 * 2,
    }


@pytest.mark.slow
def test_one_wrong_hand_in_one_order_is_found():
    def hand(cards):
        return "pair" if cards == [("♦", "9"), ("♣", "4"), ("♥", "Q")] else THREE_CARD.hand(cards)

    (finding,) = result_of(FakeSolution(hand=hand), "4-1").findings
    assert finding.rule.id == "pair"
    assert finding.call.input == "9♦ 4♣ Q♥"
    assert finding.count == 1
    assert "order" in finding.remark.en


@pytest.mark.slow
def test_a_straight_that_wraps_breaks_the_rule_about_wrapping():
    (finding,) = findings_of("straight-wraps")
    assert finding.rule.id == "no-wrap"
    assert finding.count == 4**3 * 6


@pytest.mark.parametrize(
    ("id", "rule"),
    [
        ("suits-break-ties", "draw"),
        ("only-the-higher-card", "next-card"),
        ("ranks-added-up", "highest-card"),
    ],
)
@pytest.mark.usefixtures("sweeps")
def test_a_wrong_tie_break_is_named_by_the_rule_it_breaks(id, rule):
    assert rules_broken(FakeSolution.making(GALLERY[id]), "3-2") == [rule]


@pytest.mark.parametrize(
    ("stage", "functions", "wanted"),
    [
        ("3-1", {"compare": lambda a, b: TWO_CARD.compare(a, b) > 0}, "bool"),
        ("3-1", {"compare": lambda a, b: "1"}, "number"),
        ("3-1", {"compare": lambda a, b: float("nan")}, "number"),
        ("2-1", {"hand": lambda cards: None}, "category"),
        ("2-1", {"hand": lambda cards: "nothing"}, "category"),
        ("1-2", {"same_suit": lambda a, b: "true"}, "bool"),
    ],
)
@pytest.mark.usefixtures("sweeps")
def test_an_answer_of_the_wrong_type_says_what_was_wanted(stage, functions, wanted):
    found = result_of(FakeSolution.worked(stage, **functions), stage)
    assert found.verdict == "wrong"
    (finding,) = found.findings
    assert finding.rule.id == "answer-type"
    assert wanted in finding.rule.text.en


class CardThatPrintsAsItsNotation:
    def __init__(self, suit, rank):
        self.notation = rank + suit

    def __repr__(self):
        return self.notation


@pytest.mark.parametrize(
    "notation",
    [
        lambda suit, rank: f"{rank}{suit} ",
        lambda suit, rank: f"{rank}{suit}\n",
        CardThatPrintsAsItsNotation,
    ],
    ids=["a space", "a new line", "no string"],
)
def test_a_notation_that_only_looks_right_is_wrong(notation):
    assert result_of(FakeSolution(notation=notation), "1-1").verdict == "wrong"
