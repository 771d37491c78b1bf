"""How a team got there, as the review reads it from a history."""

import shutil

import pytest

from cardgames import course
from cardgames.workspace import progress
from kata import history
from kata.cli.exercises import exercise_of
from kata.coach import own_project
from kata.history import lights
from kata.history.events import SolutionOpened
from kata.history.lights import Results
from kata.project import open_project
from kata.reports.review_wording import account_lines
from kata.review.account import read_account
from tests.support import append, write

FILE = "tests/test_card.py"
SOLUTION = {"poker/card.py": "".join(f"RULE_{number} = {number}\n" for number in range(80))}


@pytest.fixture
def folder(tmp_path):
    progress.start(tmp_path, course.FIRST, "en", solved=False)
    return tmp_path


def write_tests(folder, cases):
    names = dict.fromkeys(case.partition("[")[0] for case in cases)
    write(folder, {FILE: "".join(f"def {name}():\n    assert works()\n" for name in names)})


def run(folder, passing=(), failing=()):
    """Write these tests, and record the light that they give."""
    write_tests(folder, [*passing, *failing])
    outcomes = {f"{FILE}::{case}": case in passing for case in [*passing, *failing]}
    light = "red" if failing else "green"
    lights.record_light(open_project(folder), light, results=Results(not failing, outcomes))


def fail_to_import(folder, *tests):
    write_tests(folder, tests)
    lights.record_light(open_project(folder), "amber", results=Results(False, broken_files=[FILE]))


def said(folder):
    return " ".join(line.en for line in account_lines(read_account(folder, exercise_of)))


def never_failed(folder):
    return sorted(
        test.removeprefix(f"{FILE}::") for test in read_account(folder, exercise_of).never_failed
    )


def test_an_afternoon_of_tdd_reads_as_cycles_of_small_steps(folder):
    tests = [f"test_rule_{number}" for number in range(5)]
    for number, test in enumerate(tests):
        run(folder, tests[:number], failing=[test])
        append(folder / "poker/__init__.py", f"RULE_{number} = {number}")
        run(folder, [*tests[:number], test])
    account = read_account(folder, exercise_of).to_json()
    assert account["moves"] == {"failing-test": 5, "passing": 5}
    assert (account["cycles"], account["never_failed"]) == (5, [])
    assert account["largest_step_lines"] == 12  # The first test replaces the supplied comments.


def test_a_solution_pasted_before_the_first_light_is_one_large_step(folder):
    run(write(folder, SOLUTION), ["test_all"])
    assert read_account(folder, exercise_of).largest_size > 80
    assert "Cycles: 0." in said(folder)
    assert "Tests never seen to fail: 1." in said(folder)


def test_a_solution_pasted_after_the_last_light_is_a_step_too(folder):
    run(folder, failing=["test_all"])
    assert "Cycles: 0. Largest step: 80 lines." in said(write(folder, SOLUTION))


def test_without_a_history_the_steps_are_unknown(folder):
    shutil.rmtree(write(folder, SOLUTION) / ".kata")
    assert said(folder) == "No light was recorded, so the steps are unknown."
    assert read_account(folder, exercise_of).to_json()["largest_step_lines"] is None


def test_code_from_before_the_history_is_counted(folder):
    shutil.rmtree(write(folder, SOLUTION) / ".kata")
    run(folder, ["test_all"])
    assert "Lines of code from before the history: 80." in said(folder)


def test_an_own_project_has_its_earlier_code_and_no_worked_solution(tmp_path):
    write_tests(write(tmp_path, SOLUTION), ["test_all"])
    own_project.start(tmp_path, "en")
    run(tmp_path, ["test_all"])
    assert said(tmp_path) == (
        "Cycles: 0. Largest step: 0 lines. Lines of code from before the history: 80."
    )


def test_a_test_is_listed_until_one_of_its_cases_fails(folder):
    run(folder, ["test_pair_of_aces"])
    run(folder, ["test_pair_of_aces", "test_pair[2]", "test_pair[3]"])
    assert never_failed(folder) == ["test_pair", "test_pair_of_aces"]
    run(folder, ["test_pair_of_aces", "test_pair[2]"], failing=["test_pair[3]"])
    assert never_failed(folder) == ["test_pair_of_aces"]


def test_a_test_in_a_file_that_could_not_be_imported_was_failing(folder):
    fail_to_import(folder, "test_suit")
    run(folder, ["test_suit"])
    assert never_failed(folder) == []


@pytest.mark.parametrize("later", [["test_spade"], ["test_suit[a]", "test_suit[b]"]])
def test_a_renamed_or_parametrized_test_is_not_new(folder, later):
    run(folder, failing=["test_suit"])
    run(folder, ["test_suit"])
    run(folder, later)
    assert never_failed(folder) == []


def test_a_test_that_failed_and_was_put_aside_has_been_seen_to_fail(folder):
    fail_to_import(folder, "test_suit")
    run(folder)
    run(folder, ["test_suit"])
    assert never_failed(folder) == []


def test_supplied_tests_are_not_listed(tmp_path):
    progress.start(tmp_path, course.find("1-2"), "en", solved=False)
    supplied = (tmp_path / "tests/test_notation.py").read_text("utf-8").split("def test")[1]
    append(tmp_path / "tests/test_notation.py", "def test_ours(): ...")
    tests = ["test" + supplied.partition("(")[0], "test_ours"]
    results = Results(True, {f"tests/test_notation.py::{test}": True for test in tests})
    lights.record_light(open_project(tmp_path), "green", results=results)
    assert never_failed(tmp_path) == ["tests/test_notation.py::test_ours"]


def test_characterization_tests_are_meant_to_pass_at_once(tmp_path):
    progress.start(tmp_path, course.find("9-1"), "en", solved=False)
    run(tmp_path, ["test_flush"])
    assert never_failed(tmp_path) == []


def test_only_a_solution_opened_before_passing_is_named(folder):
    run(folder, ["test_suit"])
    history.record(open_project(folder), SolutionOpened("1-1", earned=True))
    assert "not opened early" in said(folder)
    history.record(open_project(folder), SolutionOpened("1-2", earned=False))
    assert "opened before passing 1-2." in said(folder)


def test_an_old_history_cannot_say_whether_the_solution_was_opened(folder):
    record = folder / ".kata/history.jsonl"
    _started, *rest = record.read_bytes().splitlines(keepends=True)
    record.write_bytes(b"".join(rest))
    run(folder, ["test_suit"])
    assert "unknown whether opened" in said(folder)


def test_an_earlier_account_is_continued_without_reading_its_lights_again(folder):
    run(folder, ["test_suit"])
    earlier = read_account(folder, exercise_of)
    run(folder, ["test_suit"], failing=["test_rank"])
    assert read_account(folder, exercise_of, earlier) == read_account(folder, exercise_of)
    earlier.moves[1] = "as read before"
    assert read_account(folder, exercise_of, earlier).moves == {
        1: "as read before",
        2: "failing-test",
    }
