import pytest

from kata import course
from kata.coach.memory import Rhythm
from kata.coach.rhythm import LongRed, SeveralFailed, follow, own_tests
from kata.course.material import worked_tests
from kata.testrun.results import Light, Problem, Tally
from kata.text import verbatim

FIRST, SECOND = course.ASSIGNMENTS[:2]


def run_of(**passes):
    outcomes = {f"test_a.py::{name}": passed for name, passed in passes.items()}
    problems = [Problem(name, verbatim(""), Light.RED) for name, ok in outcomes.items() if not ok]
    return Tally(passed=sum(passes.values()), problems=problems, outcomes=outcomes)


@pytest.fixture
def rhythm():
    return Rhythm()


def test_one_new_failing_test_is_the_rhythm(rhythm):
    assert follow(rhythm, run_of(test_a=False), FIRST, now=1) is None


def test_several_new_failing_tests_are_remarked_on_once(rhythm):
    run = run_of(test_a=False, test_b=False, test_c=False)
    assert follow(rhythm, run, FIRST, now=1) == SeveralFailed(3)
    assert follow(rhythm, run, FIRST, now=2) is None


def test_old_tests_that_break_together_are_not_new(rhythm):
    follow(rhythm, run_of(test_a=True, test_b=True), FIRST, now=1)
    assert follow(rhythm, run_of(test_a=False, test_b=False), FIRST, now=2) is None


def test_five_minutes_on_red_are_remarked_on_once(rhythm):
    remarks = [follow(rhythm, run_of(test_a=False), FIRST, now) for now in (1, 300, 301, 900)]
    assert remarks == [None, None, LongRed(minutes=5), None]


def test_a_green_begins_the_five_minutes_anew(rhythm):
    follow(rhythm, run_of(test_a=False), FIRST, now=1)
    follow(rhythm, run_of(test_a=True), FIRST, now=200)
    assert follow(rhythm, run_of(test_a=False), FIRST, now=400) is None


def test_a_test_that_could_not_be_imported_was_seen_to_fail(rhythm):
    follow(rhythm, Tally(problems=[Problem("test_a.py", verbatim(""), Light.AMBER)]), FIRST, now=1)
    follow(rhythm, run_of(test_a=True), FIRST, now=2)
    follow(rhythm, run_of(test_a=True, test_b=True), FIRST, now=3)
    assert rhythm.tests_failed == ["test_a.py::test_a"]


def test_an_assignments_own_tests_are_those_that_began_in_it(rhythm):
    follow(rhythm, run_of(test_a=True), FIRST, now=1)
    run = run_of(test_a=True, **{"test_b[1]": True, "test_b[2]": True})
    follow(rhythm, run, SECOND, now=2)
    assert own_tests(rhythm, run, SECOND) == ["test_a.py::test_b"]


def test_a_supplied_test_is_nobodys_own(rhythm):
    ((file, source),) = worked_tests(FIRST, retired_by=FIRST).items()
    name = "test_" + source.partition("def test_")[2].partition("(")[0]
    run = Tally(passed=1, outcomes={f"{file}::{name}": True})
    follow(rhythm, run, SECOND, now=1)
    assert own_tests(rhythm, run, SECOND) == []
