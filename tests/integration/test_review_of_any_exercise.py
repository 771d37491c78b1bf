"""A review knows no exercise, and its teams need not share an `Exercise` object."""

import pytest

from kata.adapter.call import Call, Function
from kata.adapter.kinds import INTEGER, Number
from kata.assignment import Assignment
from kata.exam import Case, Exam, Rule, Sweep
from kata.exercise import Exercise
from kata.reports.review_pages import ReviewPages
from kata.review import review
from kata.review.teams import Reviewer
from kata.text import verbatim
from tests.fakes import using_one_worker
from tests.support import write

SIZE = Function("size", {"number": INTEGER}, Number(), verbatim("Return its distance from 0."))


class SizeExam(Exam):
    def sweeps(self, full):
        cases = [self.case(Call(SIZE, (number,))) for number in range(-9, 10)]
        return [Sweep(verbatim("small numbers"), len(cases), lambda: cases)]

    def case(self, call):
        return Case(call, str(abs(*call.arguments)))

    def rule_broken(self, case, actual):
        return Rule("no-sign", verbatim("A size has no sign."))


class Sizes(Exercise):
    def __init__(self, project):
        self.assignments = [Assignment("1.md", verbatim("Sizes"), SizeExam, (SIZE,))]


@pytest.fixture(scope="module")
@using_one_worker
def room(tmp_path_factory):
    folder = tmp_path_factory.mktemp("room")
    for team, answer in {"blue": "abs(number)", "green": "number", "red": "+number"}.items():
        write(folder, {f"{team}/adapter.py": f"def size(number):\n    return {answer}\n"})
    reviewer = Reviewer(Sizes, "1.md", 30, with_work=False, with_audit=False)
    return review([str(folder)], reviewer, lambda done: None)


def test_an_assignment_has_one_column_for_all_teams(room):
    (assignment,) = room.assignments
    assert [team.passed for team in room.teams] == [True, False, False]
    assert room.passes(assignment) == 1


def test_a_call_that_its_exercise_does_not_draw_is_shown_as_text(room):
    (topic,) = room.agenda
    page = ReviewPages("en").room(room).decode()
    assert topic.teams == ["green", "red"]
    assert "<code>size(-1)</code>" in page
    assert ".card" not in page
