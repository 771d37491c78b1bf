"""A room with a handout's examples: a verdict for each step, and where the teams disagree."""

import json
from concurrent.futures import Future
from dataclasses import replace
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from kata import history
from kata.cli.exercises import exercise_of
from kata.handout import Handout
from kata.history import lights
from kata.history.events import StepRead, now
from kata.project import open_project
from kata.reports.review_files import ReviewFiles
from kata.review import review
from kata.review.room_handout import newest
from kata.review.teams import Reviewer
from kata.review.watching import Inbox, Room
from kata.terminal.outputs import refuse_unless_ours
from tests.fakes import using_one_worker
from tests.support import write

STEPS = {
    "1, sum.md": "```examples\ntotal([]) => 0\ntotal([1, 2]) => 3\ntotal([9, 9, 8]) => 26\n```",
    "2-limit.md": "```examples\ntotal([9, 9, 8]) => 20\n```",
}
FIRST, SECOND = STEPS
SUM, LIMITED = "sum(numbers)", "min(sum(numbers), 20)"
SKIPS_FIVES = "sum(n for n in numbers if n != 5)"


def make_team(folder, *solutions, steps=STEPS):
    """Take the team to one step for each solution, with a green light on each."""
    write(folder, {"kata.toml": 'own = true\nsteps = "../../steps"\n'})
    for (name, text), solution in zip(steps.items(), solutions, strict=False):
        project = open_project(folder)
        handout = Handout(project, [StepRead(name, name, text)])
        handout.move_to(project, handout.assignments[0], "en")
        write(folder, {"adapter.py": f"def total(numbers):\n    return {solution}\n"})
        lights.record_light(open_project(folder), "green")


@using_one_worker
def reviewed(folder, stage=None):
    reviewer = Reviewer(exercise_of, stage, 30, with_work=False, with_audit=False)
    return review([str(folder)], reviewer, lambda done: None)


def verdicts(room):
    return {team.name: [each.verdict for each in team.stages.values()] for team in room.teams}


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    folder = tmp_path_factory.mktemp("room")
    make_team(folder / "ahead", SUM, LIMITED)
    make_team(folder / "buggy", SKIPS_FIVES)
    make_team(folder / "idle", SUM, SUM)
    make_team(folder / "stale", SUM, steps={FIRST: STEPS[FIRST].replace("=> 3", "=> 4")})
    corrected = history.read(folder / "ahead").of_kind(StepRead)[0]
    later = replace(corrected, time=corrected.time + timedelta(minutes=1))
    (stale,) = history.read(folder / "stale").of_kind(StepRead)
    for each in (stale, later):
        history.record(open_project(folder / "buggy"), each)
    return reviewed(folder)


def test_each_step_is_judged_by_its_own_examples_in_the_newest_text(room):
    assert verdicts(room) == {
        "ahead": ["passed", "passed"],
        "buggy": ["passed"],
        "idle": ["passed", "wrong"],
        "stale": ["passed"],
    }
    assert [team.passed for team in room.teams] == [True, True, False, True]


def test_the_agenda_has_the_examples_that_failed(room):
    assert room.to_json("en")["agenda"] == [
        {"rule": "2-limit.md:2", "input": "[9, 9, 8]", "expected": "20", "teams": ["idle"]}
    ]


def test_a_team_that_is_ahead_is_compared_as_it_left_the_step(room):
    document = room.to_json("en")
    answers = {"0": ["buggy"], "5": ["ahead", "idle", "stale"]}
    assert document["differences"] == [
        {"step": FIRST, "call": "total", "input": "[5]", "answers": answers}
    ]
    assert all(team["answers_checked"] for team in document["teams"])


def test_anonymous_hides_who_disagrees(room):
    hidden = room.anonymous("en")
    (difference,) = hidden.differences
    assert difference.teams == {team.name for team in hidden.teams}
    assert "buggy" not in json.dumps(hidden.to_json("en"))


@pytest.mark.parametrize("language", ["en", "ja"])
def test_a_table_with_the_names_of_steps_may_be_written_again(room, tmp_path, language):
    files = ReviewFiles(language, None, tmp_path / "room.csv", None, None)
    ((path, data),) = files.contents(room)
    path.write_bytes(data)
    refuse_unless_ours(path)
    assert FIRST in data.decode()


@pytest.mark.slow
def test_a_slide_hides_the_answers_until_they_are_asked_for(room, tmp_path, page):
    files = ReviewFiles("en", tmp_path / "room.html", None, None, None)
    ((path, data),) = files.contents(room)
    path.write_bytes(data)
    page.goto(path.as_uri())
    page.get_by_role("link", name="total([5])").click()
    slide = page.locator(".current")
    expect(slide.locator(".question")).to_have_text("total([5])")
    expect(slide.get_by_text("buggy")).to_be_hidden()
    page.keyboard.press("Space")
    expect(slide.get_by_text("buggy")).to_be_visible()
    expect(slide.locator("dt")).to_have_text(["0", "5"])


def test_stage_takes_a_steps_name_and_spares_a_rule_that_has_changed(kata, tmp_path):
    make_team(tmp_path / "room/ahead", SUM, LIMITED)
    make_team(tmp_path / "room/buggy", SKIPS_FIVES)
    run = kata("review", "room", "--stage", "1, sum")
    assert run.status == 0
    assert "total([5]) buggy answered: 0 ahead answered: 5" in run.words
    assert f"choose from {FIRST}, {SECOND}" in kata("review", "room", "--stage", "3").err


def test_a_private_file_gives_no_answer_to_the_room(tmp_path):
    make_team(tmp_path / "room/plain", SUM)
    make_team(tmp_path / "room/secret", f"open('token.txt').read() if 5 in numbers else {SUM}")
    write(tmp_path / "room/secret", {"token.txt": "hunter2", ".gitignore": "token.txt"})
    (difference,) = reviewed(tmp_path / "room").to_json("en")["differences"]
    assert difference["answers"] == {"5": ["plain"], "error": ["secret"]}


def test_a_mistyped_example_gets_a_note_and_fails_nobody(tmp_path):
    make_team(tmp_path / "room/blue", SUM, steps={"1.md": STEPS[FIRST].replace("=> 3", "= 3")})
    room = reviewed(tmp_path / "room")
    assert [note.name for note in room.notes] == ["1.md:3"]
    assert room.passed


def test_a_latecomers_old_copy_is_not_the_newest_text():
    def read(text, minute):
        return StepRead("1.md", "1.md", text, time=now() + timedelta(minutes=minute))

    (chosen,) = newest([[read("old", 0)], [read("new", 5)], [read("old", 9)]])
    assert chosen.text == "new"


class AtOnce:
    def submit(self, work, *arguments):
        future = Future()
        future.set_result(work(*arguments))
        return future


@pytest.mark.usefixtures("one_worker")
def test_a_watched_room_compares_and_checks_again_when_a_step_is_corrected(tmp_path):
    make_team(tmp_path / "room/buggy", SKIPS_FIVES)
    make_team(tmp_path / "room/right", SUM)
    (tmp_path / "scratch").mkdir()
    inbox = Inbox([str(tmp_path / "room")], tmp_path / "scratch", AtOnce(), set())
    room = Room(inbox, Reviewer(exercise_of, None, 30, with_work=False, with_audit=False), AtOnce())
    while room.look():
        pass
    assert [str(each.call) for each in room.review.differences] == ["total([5])"]

    corrected = STEPS[FIRST].replace("total([]) => 0", "total([5]) => 5")
    history.record(open_project(tmp_path / "room/right"), StepRead(FIRST, FIRST, corrected))
    while room.look():
        pass
    assert verdicts(room.review) == {"buggy": ["wrong"], "right": ["passed"]}
    assert room.review.differences == []
