from datetime import timedelta

import pytest

from kata import history
from kata.coach import remarks
from kata.history import lights
from kata.history.events import Remarked, now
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


class TestLongRed:
    def test_four_minutes_are_not_long(self, after):
        assert remarks.long_red(after(results(test_a=False)), minutes_later(4)) is None

    def test_five_minutes_are_remarked_on(self, after):
        remark = remarks.long_red(after(results(test_a=False)), minutes_later(5))
        assert remark.message.en.startswith("No green for 5 minutes")

    def test_it_is_said_once(self, after, tmp_path):
        after(results(test_a=False))
        history.record(Project(tmp_path, Settings()), Remarked("long-red"))
        assert remarks.long_red(after(), minutes_later(15)) is None

    def test_a_green_begins_the_five_minutes_anew(self, after):
        past = after(results(test_a=False), results(test_a=True))
        assert remarks.long_red(past, minutes_later(5)) is None
