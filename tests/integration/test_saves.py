"""Which changes to a folder call for another run."""

import pytest

from kata.coach.saves import MOST_REPEATS, Saves, likely_inputs
from tests.support import write


@pytest.fixture
def count_runs(tmp_path):
    """Up to ten. `between` is saved after the first run, which read `inputs`."""
    write(tmp_path, {"card.py": "", "tests/cases.json": "[]"})

    def count(between=None, inputs=(), during=lambda number: {}):
        saves = Saves(tmp_path, poll=True)
        for number in range(1, 11):
            write(tmp_path, during(number))
            saves.run_ended(inputs)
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


def test_another_languages_inputs_are_its_test_data_and_linked_sources(tmp_path):
    write(tmp_path, {"adapter.rb": "", "spec/cases.json": "", "coverage/result.json": ""})
    (tmp_path / "card.rb").symlink_to(tmp_path / "adapter.rb")
    assert likely_inputs(tmp_path) == {"spec/cases.json", "card.rb"}
