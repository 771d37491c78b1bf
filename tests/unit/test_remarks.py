from datetime import timedelta

import pytest

from kata import history
from kata.coach import rhythm
from kata.history import lights
from kata.history.events import Remarked, WentBack, now
from kata.history.lights import Results
from kata.project import Project
from kata.project.settings import Settings

FILES = {"test_a.py": b"def test_a(): assert f(1)"}


def results(**passes):
    outcomes = {f"test_a.py::{name}": passed for name, passed in passes.items()}
    return Results(all(passes.values()), outcomes)


@pytest.fixture
def after(tmp_path):
    """Records a light for each of the results, and returns the history."""

    def record(*runs, stage="1-1"):
        project = Project(tmp_path, Settings(stage=stage))
        for run in runs:
            lights.record_light(project, "green" if run and run.tests_pass else "red", FILES, run)
        return history.read(tmp_path)

    return record


def minutes_later(count):
    return now() + timedelta(minutes=count)


def look_back(past, stage="1-1"):
    return rhythm.look_back(past, stage, is_supplied=lambda name: "supplied" in name)


class TestSeveralFailed:
    THREE = results(test_a=False, test_b=False, test_c=False)

    def test_one_new_failing_test_is_the_rhythm(self, after):
        assert rhythm.several_failed(after(), results(test_a=False)) is None

    def test_several_are_remarked_on(self, after):
        assert rhythm.several_failed(after(), self.THREE).message.en.startswith("3 new tests")

    def test_it_is_said_once(self, after):
        assert rhythm.several_failed(after(self.THREE), self.THREE) is None

    def test_old_tests_that_break_together_are_not_new(self, after):
        past = after(results(test_a=True, test_b=True))
        assert rhythm.several_failed(past, results(test_a=False, test_b=False)) is None

    def test_nothing_is_said_after_a_light_that_kept_no_results(self, after):
        assert rhythm.several_failed(after(None), self.THREE) is None


class TestLongRed:
    def test_four_minutes_are_not_long(self, after):
        assert rhythm.long_red(after(results(test_a=False)), minutes_later(4)) is None

    def test_five_minutes_are_remarked_on(self, after):
        remark = rhythm.long_red(after(results(test_a=False)), minutes_later(5))
        assert remark.message.en.startswith("No green for 5 minutes")

    def test_it_is_said_once(self, after, tmp_path):
        after(results(test_a=False))
        history.record(Project(tmp_path, Settings()), Remarked("long-red"))
        assert rhythm.long_red(after(), minutes_later(15)) is None

    def test_a_green_begins_the_five_minutes_anew(self, after):
        assert rhythm.red_since(after(results(test_a=False), results(test_a=True))) is None


class TestBrokeATest:
    FAILING = results(test_a=False)

    @pytest.mark.parametrize(
        ("source", "is_broken"),
        [
            (b"def test_a(): assert f(1)", True),
            (b"def test_a():\n    assert f( 1 )  # tidied\ndef test_b(): pass", True),
            (b"def test_a(): assert f(1) and f(2)", False),
            (b"def test_a(:", False),
        ],
    )
    def test_it_was_broken_only_if_it_asks_what_it_did_on_green(self, after, source, is_broken):
        past = after(results(test_a=True))
        assert rhythm.broke_a_test(past, self.FAILING, {"test_a.py": source}) is is_broken

    def test_a_pass_beside_a_failing_test_is_nothing_to_go_back_to(self, after):
        past = after(results(test_a=True, test_b=False))
        assert not rhythm.broke_a_test(past, self.FAILING, FILES)

    def test_what_passed_before_going_back_does_not_count(self, after, tmp_path):
        after(results(test_a=True))
        history.record(Project(tmp_path, Settings()), WentBack(1))
        assert not rhythm.broke_a_test(after(), self.FAILING, FILES)


class TestLookBack:
    def test_a_test_that_could_not_be_imported_was_seen_to_fail(self, after):
        broken = Results(False, broken_files=["test_a.py"])
        past = after(broken, results(test_a=True), results(test_a=True, test_b=True))
        assert look_back(past).never_failed == ["test_a.py::test_b"]

    def test_an_assignments_own_tests_are_those_that_began_in_it(self, after):
        after(results(test_a=True))
        past = after(results(test_a=True, **{"test_b[1]": True, "test_b[2]": True}), stage="1-2")
        assert look_back(past, "1-2").tests_added == ["test_a.py::test_b"]

    def test_a_supplied_test_is_nobodys_own(self, after):
        assert look_back(after(results(test_supplied=True))).tests_added == []

    def test_it_counts_no_tests_when_earlier_lights_kept_no_results(self, after):
        assert look_back(after(None, results(test_a=True))).tests_added is None
