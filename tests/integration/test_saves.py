"""Which changes to a folder call for another run."""

import pytest

from kata.coach.saves import FIRST_GUESS_SECONDS, MOST_REPEATS, MOST_SAVES_IN_A_ROW, Saves
from kata.project import Project
from kata.project.settings import Settings
from tests.support import write


@pytest.fixture
def count_runs(tmp_path):
    """Up to ten. `between` is saved after the first run, which read `inputs`."""
    write(tmp_path, {"card.py": "", "tests/cases.json": "[]"})

    def count(between=None, inputs=(), during=lambda number: {}):
        saves = Saves(tmp_path, poll=True)
        for number in range(1, 11):
            write(tmp_path, during(number))
            saves.run_ended(inputs, seconds=1)
            if number == 1:
                write(tmp_path, between or {})
            if not saves.look():
                break
        return number

    return count


@pytest.mark.parametrize("name", ["card.py", "new.py", "tests/cases.json", "tests/missing.csv"])
def test_a_source_or_a_file_that_the_tests_read_causes_one_run(count_runs, name):
    assert count_runs({name: "1"}, inputs=["tests/cases.json", "tests/missing.csv"]) == 2


def test_other_files_cause_no_run(count_runs):
    names = ["TODO.md", ".card.py.swp", "card.py~", "#card.py#", ".#card.py", "tests/cases.json"]
    assert count_runs(dict.fromkeys(names, "1")) == 1


@pytest.mark.parametrize("name", ["built.js", "built.{}.js", "tests/cases.json"])
def test_what_every_run_writes_anew_does_not_loop(count_runs, name):
    runs = count_runs(inputs=["tests/cases.json"], during=lambda n: {name.format(n): str(n)})
    assert runs <= 1 + MOST_REPEATS


def test_a_build_that_writes_the_same_again_causes_no_run(count_runs):
    assert count_runs(during=lambda number: {"card.py": ""}) == 1


def test_no_save_is_lost_while_an_editor_saves_during_every_run(count_runs):
    def typing(number):
        return {"card.py": str(number)} if 2 <= number <= 7 else {}

    assert count_runs({"card.py": "first"}, during=typing) == 8


@pytest.mark.parametrize("name", ["card.py", "tests/cases.json"])
def test_no_save_is_lost_of_a_file_that_an_earlier_run_left_alone(count_runs, name):
    def typing(number):
        return {name: str(number)} if 2 <= number <= 7 else {}

    assert count_runs({"other.py": ""}, inputs=["tests/cases.json"], during=typing) == 8


def test_no_save_is_lost_of_imported_code_from_the_very_first_run(count_runs):
    def typing(number):
        return {"card.py": str(number)} if number <= 7 else {}

    assert count_runs(inputs=["card.py"], during=typing) == 8


def test_imported_code_that_every_run_writes_anew_is_known_at_last(tmp_path):
    saves, is_due = Saves(write(tmp_path, {"version.py": ""}), poll=True), []
    for number in range(MOST_SAVES_IN_A_ROW + MOST_REPEATS + 1):
        write(tmp_path, {"version.py": str(number)})
        saves.run_ended(["version.py"], seconds=1)
        is_due.append(saves.look())
    assert is_due == [True] * (MOST_SAVES_IN_A_ROW + MOST_REPEATS) + [False]


@pytest.mark.parametrize(("name", "runs"), [("tests/more.json", 2), ("tests/notes.txt", 1)])
def test_a_new_file_causes_a_run_if_it_is_like_the_data_beside_it(count_runs, name, runs):
    assert count_runs({name: "1"}, inputs=["tests/cases.json"]) == runs


@pytest.mark.parametrize("was_there", [True, False], ids=["left empty", "missing"])
def test_approving_a_received_file_causes_a_run(tmp_path, was_there):
    write(tmp_path, {"a.received.txt": "text"} | ({"a.approved.txt": ""} if was_there else {}))
    saves = Saves(tmp_path, poll=True)
    (tmp_path / "a.received.txt").replace(tmp_path / "a.approved.txt")
    assert saves.look()


@pytest.fixture
def saves(tmp_path, monkeypatch):
    """Of a project with a test_command, as its first run begins."""
    monkeypatch.setattr("kata.coach.saves.LOOKING_SHARE", float("inf"))
    write(tmp_path, dict.fromkeys(["app.js", "page.html", "out.txt", "dist/app.js"], ""))
    write(tmp_path, {"report.xml": "<testsuite/>"})
    saves = Saves(tmp_path, poll=True)
    saves.follow(Project(tmp_path, Settings(test_command=("node",), test_report="report.xml")))
    return saves


@pytest.mark.parametrize(
    "name", ["page.html", "views/new.html", "src/App.vue", "package.json", "test/a.md"]
)
def test_any_file_that_a_command_may_read_causes_a_run(tmp_path, saves, name):
    write(tmp_path, {name: "broken"})
    assert saves.look()


def test_a_commands_notes_reports_and_build_output_cause_no_run(tmp_path, saves):
    names = ["README.md", "TODO.md", "report.xml", "a.log", "app.js~", "coverage/result.json"]
    write(tmp_path, dict.fromkeys(names, "1"))
    assert not saves.look()


def test_the_watchs_own_output_causes_no_run(tmp_path, saves, monkeypatch):
    with (tmp_path / "runs.jsonl").open("w", encoding="utf-8") as output:
        monkeypatch.setattr("kata.coach.saves.STANDARD_OUTPUT", output.fileno())
        print("{}", file=output, flush=True)
        assert not saves.look()


@pytest.mark.parametrize(
    ("name", "extra_runs"), [("new.txt", 0), ("new.{}.txt", 0), ("out.txt", MOST_REPEATS)]
)
def test_what_a_command_writes_is_soon_known_and_then_causes_no_run(
    tmp_path, saves, name, extra_runs
):
    is_due = []
    for number in range(6):
        write(tmp_path, {name.format(number): str(number)})
        saves.run_ended([], seconds=1)
        is_due.append(saves.look())
    assert is_due == [True] * extra_runs + [False] * (6 - extra_runs)
    write(tmp_path, {name.format(6): "6"})
    assert not saves.should_stop(seconds=1000)


def test_a_page_that_is_saved_during_a_run_is_not_lost(tmp_path, saves):
    write(tmp_path, {"page.html": "broken"})
    saves.run_ended([], seconds=1)
    assert saves.look()


def test_every_save_of_the_file_at_hand_stops_the_run_and_starts_another(tmp_path, saves):
    write(tmp_path, {"app.js": "loop"})
    for attempt in range(5):
        assert saves.look()
        assert not saves.should_stop(seconds=1000)
        write(tmp_path, {"app.js": f"attempt {attempt}"})
        assert saves.should_stop(seconds=0)
        saves.run_stopped(by_a_save=True)


def test_another_file_stops_only_an_overdue_run_so_that_a_slow_one_ends_at_last(tmp_path, saves):
    for usual in (FIRST_GUESS_SECONDS, 2 * FIRST_GUESS_SECONDS):
        write(tmp_path, {"out.txt": str(usual)})
        assert not saves.should_stop(seconds=2 * usual)
        assert saves.should_stop(seconds=2 * usual + 1)
        saves.run_stopped(by_a_save=True)
        assert saves.look()


def test_a_slow_build_is_not_stopped_for_its_output(tmp_path, saves):
    write(tmp_path, {"dist/app.js": "built", "generated.js": "new"})
    assert not saves.should_stop(seconds=1000)


def test_a_run_that_a_key_stopped_is_not_repeated(tmp_path, saves):
    write(tmp_path, {"out.txt": "half"})
    saves.run_stopped(by_a_save=False)
    assert not saves.look()
