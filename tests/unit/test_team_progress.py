"""What the table says of a team without running anything."""

from datetime import timedelta

import pytest

from cardgames import course
from cardgames.workspace import open_workspace, progress
from kata import history
from kata.cli.exercises import exercise_of
from kata.history import lights
from kata.history.events import HintGiven
from kata.history.undo import undo_to
from kata.reports.review_wording import since_green
from kata.review.results import Team
from kata.review.team_progress import read_team_progress
from tests.support import append, write


def started(folder, stage="1-1", solved=False):
    progress.start(folder, course.find(stage), "en", solved)
    return open_workspace(folder)


def supplied_ids(folder):
    return list(read_team_progress(folder, exercise_of).supplied)


def test_a_pair_that_has_just_arrived_has_nothing_yet(tmp_path):
    arrived = read_team_progress(started(tmp_path).folder, exercise_of)
    assert arrived.light is None
    assert arrived.own_tests == 0
    assert arrived.supplied == ()


def test_a_pair_on_red_has_its_hints_and_its_time_since_green(tmp_path):
    workspace = started(tmp_path)
    green = lights.record_light(workspace, "green")
    lights.record_light(workspace, "red")
    history.record(workspace, HintGiven())
    history.record(workspace, HintGiven())
    team = Team("a", progress=read_team_progress(tmp_path, exercise_of))
    assert team.progress.light == "red"
    assert team.progress.hints == 2
    assert since_green(team, green.time + timedelta(minutes=12)).en == "12 min"
    assert since_green(team, green.time - timedelta(minutes=3)).en == "0 min"


def test_with_no_green_yet_the_time_runs_from_the_first_light(tmp_path):
    red = lights.record_light(started(tmp_path), "red")
    team = Team("a", progress=read_team_progress(tmp_path, exercise_of))
    assert since_green(team, red.time + timedelta(hours=3)).en == ">3 h"


@pytest.mark.parametrize(
    ("stage", "solved", "ids"),
    [("2-1", False, ["1-1", "1-2"]), ("1-2", True, ["1-1", "1-2"]), ("1-1", True, ["1-1"])],
)
def test_supplied_work_stays_supplied_and_only_added_tests_count(tmp_path, stage, solved, ids):
    started(tmp_path, stage, solved)
    append(tmp_path / "poker/card.py", "# ours")
    append(tmp_path / "tests/test_notation.py", "def test_スペード(:")
    assert supplied_ids(tmp_path) == ids
    assert read_team_progress(tmp_path, exercise_of).own_tests == 1


def test_a_solution_in_another_language_was_not_supplied(tmp_path):
    started(tmp_path, "2-1")
    append(tmp_path / "kata.toml", 'command = ["ruby", "adapter.rb"]')
    assert supplied_ids(tmp_path) == []
    assert read_team_progress(tmp_path, exercise_of).own_tests == 0


def test_a_walkthroughs_step_is_supplied_with_the_tests_that_it_has_so_far(tmp_path):
    progress.start(tmp_path, course.FIRST, "en", solved=False, frame=3)
    assert supplied_ids(tmp_path) == ["1-1"]
    assert read_team_progress(tmp_path, exercise_of).own_tests == 0


def test_goto_supplies_and_undo_takes_it_back(tmp_path):
    move = progress.catch_up(started(tmp_path), course.find("2-1"), "en")
    assert supplied_ids(tmp_path) == ["1-1", "1-2"]
    redo = undo_to(open_workspace(tmp_path), move.backup)
    assert supplied_ids(tmp_path) == []
    undo_to(open_workspace(tmp_path), redo)
    append(tmp_path / "poker/card.py", "# ours")
    assert supplied_ids(tmp_path) == ["1-1", "1-2"]


def test_an_untouched_worked_solution_is_known_without_a_record(tmp_path):
    started(tmp_path, "1-2", solved=True)
    (tmp_path / ".kata/history.jsonl").unlink()
    card = tmp_path / "poker/card.py"
    card.write_bytes(card.read_bytes().replace(b"\n", b"\r\n"))
    assert supplied_ids(tmp_path) == ["1-1", "1-2"]
    assert read_team_progress(tmp_path, exercise_of).own_tests == 0


def test_tests_in_other_languages_are_counted(tmp_path):
    files = {
        "spec/card_spec.rb": "describe Card do\n  it 'has a suit' do\n    items = 1",
        "CardTest.java": "  @Test\n  void testSuit() {}",
        "card.test.js": 'test("rank", () => {});',
        "card_test.go": "func TestSuit(t *testing.T) {}",
        "card.js": 'test("not in a test file")',
    }
    assert read_team_progress(write(tmp_path, files), exercise_of).own_tests == 4
