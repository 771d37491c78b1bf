"""The track on inherited code: what is supplied, coached, passed and reviewed."""

import json

import pytest

from cardgames import course
from cardgames.course.material import worked_code
from kata.project.settings import read_settings
from tests.fake_runners import FakeRunners, with_real_runners
from tests.fakes import shorten_sweeps
from tests.in_process import in_this_process
from tests.support import append, edit, write

FROM_THE_RULES = """
    from poker import judge

    def test_two_ace_king_is_what_the_rules_say():
        assert judge("2♠ A♥ K♣") == "high card"
"""


@pytest.fixture
def runners(monkeypatch):
    shorten_sweeps(monkeypatch)
    return FakeRunners()


def said(run):
    return " ".join(run.out.split())


def test_the_track_begins_with_connected_code_and_no_tests(start):
    folder = start("--stage", "9-1")
    for name, source in worked_code(course.find("9-1")).items():
        assert (folder / name).read_text(encoding="utf-8") == source
    assert list((folder / "tests").iterdir()) == []
    assert [path.name for path in (folder / "features").iterdir()] == ["9-1.feature"]


def test_goto_replaces_the_code_and_tests_with_the_inherited_code(start, kata):
    folder = start("--stage", "2-1")
    assert kata("goto", "9-1", "--yes").status == 0
    python = {path.relative_to(folder).as_posix() for path in folder.glob("[!.]*/*.py")}
    assert python | {"adapter.py"} == set(worked_code(course.find("9-1")))


def test_ones_own_code_cannot_be_taken_on_to_the_track(start, kata):
    folder = start("--stage", "2-1")
    assert "kata start DIR --stage 9-2" in " ".join(kata("goto", "9-2", "--keep").err.split())
    assert read_settings(folder).stage == "2-1"


@pytest.mark.slow
@in_this_process
def test_a_failing_test_is_to_follow_the_code_and_then_draws_no_remark(start, kata):
    folder = write(start("--stage", "9-1"), {"tests/test_mine.py": FROM_THE_RULES})
    red = said(kata("test"))
    assert "expect what the inherited code answers" in red
    assert "against the rules" not in red
    edit(folder / "tests/test_mine.py", "high card", "straight")
    assert said(kata("test")).endswith("`kata audit` finds what no test holds yet.")


@pytest.mark.slow
def test_changed_code_is_not_pinned_down(start, kata, runners):
    runners.functions["house_hand"] = lambda cards: "pair"
    append(start("--stage", "9-1", "--solved") / "poker/house.py", "LUCKY = 7")
    run = kata("next")
    assert run.status == 1
    assert "not as you inherited it" in said(run)


@pytest.mark.exhaustive
@with_real_runners
def test_the_code_is_pinned_down_only_when_the_audit_finds_no_gap(start, kata):
    folder = start("--stage", "9-1", "--solved")
    surprises = (folder / "tests/test_surprises.py").rename(folder / "surprises.txt")
    refusal = said(kata("next"))
    assert "No test would notice a change at: poker/house.py" in refusal
    assert "odd card" not in refusal
    assert read_settings(folder).stage == "9-1"
    surprises.rename(folder / "tests/test_surprises.py")
    assert "You pinned down what the code does" in said(kata("next"))
    assert read_settings(folder).stage == "9-2"


@pytest.mark.slow
def test_a_test_of_the_source_text_pins_nothing(start, kata):
    folder = start("--stage", "9-1")
    size = (folder / "poker/house.py").stat().st_size
    test = f"import os\ndef test_same(): assert os.path.getsize('poker/house.py') == {size}"
    write(folder, {"tests/test_same.py": test})
    assert "it checks the text of the code" in " ".join(kata("next").err.split())
    assert read_settings(folder).stage == "9-1"


@pytest.mark.exhaustive
def test_the_audit_leaves_the_inherited_answers_to_be_found(start, kata):
    start("--stage", "9-1")
    tests = [gap["test"] for gap in json.loads(kata("audit", "--json").out)["gaps"]]
    assert tests
    assert all(each.endswith("== ...\n") and "def test_house_" in each for each in tests)


@pytest.mark.exhaustive
def test_tidy_code_does_not_pass_without_its_tests(start, kata):
    folder = start("--stage", "9-2", "--solved")
    for test in (folder / "tests").glob("test_*.py"):
        test.unlink()
    assert "No test would notice a change at: poker/house.py" in said(kata("next"))
    assert read_settings(folder).stage == "9-2"


@pytest.mark.slow
def test_the_safety_net_is_on_from_the_first_save(start, kata, runners):
    start("--stage", "9-2")
    runners.functions["house_compare"] = course.find("9-3").worked.house_compare
    first = said(kata("test"))
    assert "Your tests stayed green, but house_compare" in first
    assert "kata back" not in first


@pytest.mark.slow
def test_a_design_finding_blocks_the_tidying_even_without_remarks(start, kata):
    folder = start("--stage", "9-2")
    append(folder / "kata.toml", "remarks = false")
    run = kata("next")
    assert run.status == 1
    assert "house.py" in run.out
    write(folder, worked_code(course.find("9-2")))
    assert "kept every answer" in said(kata("next"))
    assert read_settings(folder).stage == "9-3"


@pytest.mark.slow
@in_this_process
def test_the_test_that_pinned_the_bug_may_be_changed_or_go(start, kata):
    pin = """
        from showdown import beats

        def test_the_odd_card():
            assert beats("5♠ 5♥ 2♣", "5♦ 5♣ 3♦")
    """
    folder = write(start("--stage", "9-3"), {"tests/test_pin.py": pin})
    kata("test")
    edit(folder / "poker/house.py", "-odd_card", "odd_card")
    assert "If it pins an answer that you were asked to change" in said(kata("test"))
    (folder / "tests/test_pin.py").unlink()
    assert json.loads(kata("test", "--json").out)["remark"] is None


@pytest.mark.slow
def test_right_answers_alone_pass_nobody_in_a_review(kata, tmp_path, monkeypatch):
    for team, *options in ("a", "9-1"), ("b", "9-2"), ("c", "9-2", "--solved"):
        kata("start", f"room/{team}", "--stage", *options)
    monkeypatch.chdir(tmp_path / "room/c")
    kata("next")
    run = kata("review", tmp_path / "room", "--json")
    teams = json.loads(run.out)["teams"]
    assert {team["name"]: [stage["verdict"] for stage in team["stages"]] for team in teams} == {
        "a": ["unfinished"],
        "b": ["passed", "unfinished"],
        "c": ["passed", "passed", "not_started"],
    }
    assert [team["supplied"] for team in teams[:2]] == [["9-1"], ["9-1"]]
    assert run.status == 1
