"""The saved probes and the head start spare the safety net work, and never change what it says."""

from dataclasses import replace

import pytest

from cardgames import course
from cardgames.exercise import Poker, digest_of
from cardgames.workspace import open_workspace
from kata.checker import saved_probes
from kata.checker.saved_probes import read_or_save
from kata.coach import Coach
from tests.fake_runners import FakeRunners
from tests.support import append

FIRST, SECOND = course.ASSIGNMENTS[:2]


class TestSavedProbes:
    @pytest.fixture
    def file(self, tmp_path, monkeypatch):
        """The first assignment's probes are saved. To work any out again now gives none."""
        read_or_save(FIRST, tmp_path / "probes", edition=1)
        monkeypatch.setattr(saved_probes, "probes_for", lambda stage: [])
        return tmp_path / "probes"

    def test_they_are_read_back(self, file):
        ((assignment, function, rows),) = read_or_save(FIRST, file, edition=1)

        assert (assignment, function, len(rows)) == ("1-1", "notation", 52)

    def test_another_edition_does_not_use_them(self, file):
        assert read_or_save(FIRST, file, edition=2) == []

    def test_another_assignment_does_not_use_them(self, file):
        assert read_or_save(SECOND, file, edition=1) == []

    def test_a_torn_file_is_not_used(self, file):
        file.write_bytes(file.read_bytes()[:-5])

        assert read_or_save(FIRST, file, edition=1) == []

    def test_a_file_that_cannot_be_written_loses_no_probe(self, tmp_path):
        assert read_or_save(FIRST, tmp_path / "missing/probes", edition=1)

    def test_the_edition_changes_with_one_character_of_the_code(self, tmp_path):
        (tmp_path / "deep").mkdir()
        (tmp_path / "deep/exam.py").write_text("SIZE = 2")
        before = digest_of([tmp_path])
        (tmp_path / "deep/exam.py").write_text("SIZE = 3")

        assert digest_of([tmp_path]) != before


class TestHeadStart:
    @pytest.fixture
    def runners(self):
        return FakeRunners()

    @pytest.fixture
    def project(self, start, runners):
        """A right solution has had its green. Since then, an edit has made it wrong."""
        project = open_workspace(start("--stage", "2-1", "--solved"))
        coach = Coach(Poker(), 10, runners)
        coach.probe(coach.test(project))
        append(project.folder / "poker/hand.py", "SIZE = 2\n")
        runners.functions = {"hand": lambda cards: "pair"}
        return project

    def test_its_answers_are_not_asked_for_again(self, project, runners):
        with Coach(Poker(), 10, runners).with_a_head_start(project) as coach:
            coach.head_start.answers.result()
            runners.functions = {}

            assert coach.probe(coach.test(project)).slip

    def test_a_save_makes_it_void(self, project, runners):
        with Coach(Poker(), 10, runners).with_a_head_start(project) as coach:
            coach.head_start.answers.result()
            runners.functions = {}
            append(project.folder / "poker/hand.py", "def spare():\n    return 1\n")
            turn = coach.probe(coach.test(project))

        assert turn.slip is None
        assert [each.subject for each in turn.design] == ["spare"]

    def test_a_program_is_not_started_beside_its_own_tests(self, project, runners):
        project = replace(project, settings=replace(project.settings, command=("make", "run")))

        with Coach(Poker(), 10, runners).with_a_head_start(project) as coach:
            assert coach.head_start is None
