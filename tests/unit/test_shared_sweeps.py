"""3-1 and 3-2 both ask about hands of different categories, and a check asks that only once."""

from collections import Counter

import pytest

from cardgames import course
from cardgames.checking.sitting import CardSitting
from cardgames.kinds import DRAW
from kata.checker import Options, sit
from tests.fakes import CASES, FakeSolution, right_answers, shorten_sweeps


@pytest.fixture(autouse=True)
def short_sweeps(monkeypatch):
    shorten_sweeps(monkeypatch)


def sittings(compare, *ids):
    solution = FakeSolution(compare=compare)
    return sit([CardSitting(course.find(id), solution, CASES) for id in ids], Options())


def always_a_draw(a, b):
    return 0


def test_the_sweeps_of_3_2_hold_every_pair_of_strengths_once():
    exam = course.find("3-2").exam
    cases = [case for sweep in exam.sweeps(full=False) for case in sweep.cases()]
    pairs = Counter(tuple(map(exam.strength, case.call.arguments)) for case in cases)
    assert len(pairs) == pairs.total() == 169 * 169


def test_a_shared_sweep_is_asked_once_and_counted_in_both_exams():
    asked = []

    def compare(a, b):
        asked.append((a, b))
        return 0

    first, second = sittings(compare, "3-1", "3-2")
    within, across = second.tried
    assert first.tried == [across]
    assert len(asked) == within.cases + across.cases


def test_an_exam_marks_shared_replies_as_it_would_its_own():
    _, after_3_1 = sittings(always_a_draw, "3-1", "3-2")
    (alone,) = sittings(always_a_draw, "3-2")
    assert "category-order" in [finding.rule.id for finding in alone.marking.findings]
    assert after_3_1.marking.findings == alone.marking.findings


def test_the_next_solution_is_marked_on_its_own_replies():
    right = sittings(right_answers("3-2").compare, "3-1", "3-2")
    wrong = sittings(always_a_draw, "3-1", "3-2")
    assert [each.verdict() for each in right] == ["passed", "passed"]
    assert {actual for each in wrong for _, actual in each.marking.tally} == {DRAW}


def test_a_sweep_that_was_cut_short_is_asked_again():
    failures = [NotImplementedError]

    def compare(a, b):
        if failures:
            raise failures.pop()
        return right_answers("3-2").compare(a, b)

    verdicts = [each.verdict() for each in sittings(compare, "3-1", "3-2")]
    assert verdicts == ["not_started", "passed"]
