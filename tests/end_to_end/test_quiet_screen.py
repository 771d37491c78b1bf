"""What kata leaves unsaid, so that the rest is read."""

import click
import pytest

from cardgames import course
from cardgames.workspace.worked_frames import frames
from kata.history import events
from kata.project.settings import read_settings
from kata.reports.replay import light_of
from kata.reports.screen import Screen
from kata.terminal.dialogue import WATCH_ANSWER, WATCH_SCREEN, confirm
from kata.text import verbatim
from tests.fake_runners import FakeRunners
from tests.in_process import in_this_process
from tests.support import append, require, write


@pytest.fixture
def runners():
    return FakeRunners()


@pytest.fixture
def on_a_step(start, tmp_path):
    write(tmp_path, {"steps/1.md": "Take coins.", "steps/2.md": "Sell.", "steps/3.md": "Refund."})
    return start("--own", "--steps", "steps")


@in_this_process
def test_an_unconnected_adapter_takes_one_line(start, kata):
    write(start(), {"tests/test_card.py": "def test_rank_is_text(): assert str(3) == '3'"})
    goal = kata("test").out.partition("Scenarios:")[2].split("\n\n")[0].splitlines()[1:]
    assert goal == ["  notation(♠, 3): the adapter is not connected yet. (adapter.py:9)"]


@in_this_process
def test_an_unconnected_adapter_is_told_of_once_but_whenever_it_stops_next(start, kata):
    folder = write(start(), {"tests/test_card.py": "def test_rank(): assert str(3) == '3'\n"})
    assert "not connected" in kata("test").words
    append(folder / "tests/test_card.py", "def test_ten(): assert str(10) == '10'")
    assert "not connected" not in kata("test").words
    assert "not connected" in kata("next").words


def test_next_tells_of_stubs_only_when_it_adds_some(start, kata):
    start("--solved")
    assert "adapter.py has new stubs" in kata("next").words
    kata("goto", "2-1", "--yes")
    said = kata("next", "--yes").words
    assert ("2-2" in said, "new stubs" in said) == (True, False)


@pytest.mark.parametrize(("meta", "names_the_option"), [({}, True), ({WATCH_SCREEN: None}, False)])
def test_a_refusal_names_an_option_only_outside_the_watch(meta, names_the_option, capsys):
    context = click.Context(click.Command("next"))
    context.meta.update(meta | {WATCH_ANSWER: lambda: False})
    with context, pytest.raises(click.exceptions.Exit):
        confirm(Screen("en"), verbatim("Move on?"))
    said = capsys.readouterr().out
    assert ("Nothing was done." in said, "--yes" in said) == (True, names_the_option)


def test_a_cycle_of_less_than_a_minute_is_timed_in_seconds(on_a_step, kata, monkeypatch):
    moment = events.now()
    monkeypatch.setattr(events, "now", lambda: moment)
    kata("test")
    assert "on red or amber: 0 s." in kata("log").words


@in_this_process
def test_the_walkthroughs_first_light_is_the_screens(start, kata):
    start()
    name, _colour = light_of(frames(course.FIRST, "en")[0])
    assert name.en == kata("test").words.split()[0]


def test_the_cycle_is_taught_twice_and_a_breakage_is_always_named(start, kata, runners):
    folder, runners.tests, said = start("--own"), {}, []
    for name in "abcd":
        append(folder / "test_coins.py", f"def test_takes_coin_{name}(): assert {name}")
        runners.tests[f"test_coins.py::test_takes_coin_{name}"] = False
        said.append("write the least code" in kata("test").words)
        write(folder, {f"{name}.py": f"{name} = 1"})
        runners.tests = dict.fromkeys(runners.tests, True)
        kata("test")
    assert said == [True, True, False, False]
    write(folder, {"a.py": "a = 0"})
    runners.tests["test_coins.py::test_takes_coin_a"] = False
    assert "Next: this passed before" in kata("test").words


def test_a_remark_to_test_first_is_not_followed_by_advice_to_refactor(start, kata, runners):
    folder = write(start("--stage", "2-1"), {"rules.py": "KINDS = 1"})
    runners.functions["hand"] = lambda cards: "high_card"
    runners.scenarios = {"features/2-1.feature::flush": False}
    kata("test")
    append(folder / "rules.py", "def is_flush(a, b): return a == b")
    runners.functions.clear()
    runners.scenarios = {"features/2-1.feature::flush": True}
    said = kata("test").words
    assert ("no test failed first" in said, "Next:" in said) == (True, False)
    assert "then run `kata next`" in kata("test").words


def test_the_look_back_comes_before_the_next_task(on_a_step, kata):
    write(on_a_step, {"coins.py": "TEN = 10"})
    said = kata("next").words
    assert said.index("Looking back on 1.md") < said.index("2.md Sell.")


def test_a_step_with_no_work_is_left_only_after_asking_and_with_no_praise(
    on_a_step, kata, monkeypatch
):
    monkeypatch.setattr("kata.terminal.dialogue.can_ask", lambda: True)
    write(on_a_step, {"coins.py": "TEN = 10"})
    assert "Move on anyway?" not in kata("next").words
    assert "No code or test has changed in 2.md" in kata("next", typed="n\n").words
    assert read_settings(on_a_step).stage == "2.md"
    said = kata("next", typed="y\n").words
    assert ("3.md Refund." in said, "Looking back" in said) == (True, False)


def test_the_log_leaves_out_a_step_in_which_nothing_happened(on_a_step, kata):
    write(on_a_step, {"coins.py": "TEN = 10"})
    kata("next")
    kata("next")
    said = kata("log").words
    assert ("1.md" in said, "2.md" in said) == (True, False)


@in_this_process
def test_an_unconnected_program_is_told_of_in_the_same_words(start, kata):
    start()
    require("ruby")
    kata("adapter", "ruby")
    assert "notation(♠, 3): the adapter is not connected yet.\n" in kata("test").out
