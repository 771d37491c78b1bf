"""The rules for a coding assistant, and the review's account of how a team got there."""

import json
from pathlib import Path

import pytest

from tests.fake_runners import FakeRunners
from tests.support import append, write


@pytest.fixture
def runners():
    return FakeRunners()


@pytest.mark.parametrize(("language", "rule"), [("en", "Stop at each green"), ("ja", "止まります")])
def test_a_new_project_has_rules_with_no_word_of_poker(start, language, rule):
    rules = (start("--own", "--lang", language) / "AGENTS.md").read_text(encoding="utf-8")
    assert rule in rules
    assert not [word for word in ("card", "adapter", "scenario", "シナリオ") if word in rules]


def test_an_existing_project_is_told_where_to_copy_the_rules_from(kata, tmp_path):
    folder = write(tmp_path / "stack", {"stack.py": ""})
    source = Path(kata("start", folder, "--own").out.splitlines()[-1].strip())
    assert "Stop at each green" in source.read_text(encoding="utf-8")
    assert not (folder / "AGENTS.md").exists()


def test_goto_undo_and_back_leave_the_rules_alone(start, kata):
    folder = start()
    kata("test")
    for command in ("goto 9-1", "undo", "back 1"):
        append(folder / "poker/__init__.py", "# edited")
        write(folder, {"AGENTS.md": f"Edited before {command}."})
        assert kata(*command.split(), "--yes").status == 0
        assert (folder / "AGENTS.md").read_text(encoding="utf-8") == f"Edited before {command}."


def test_a_pasted_solution_reads_as_one_step_in_the_terminal_the_page_and_json(start, kata):
    folder = start("--own")
    solution = "".join(f"RULE_{number} = {number}\n" for number in range(80))
    write(folder, {"rules.py": solution, "tests/test_mine.py": "def test_it():\n    assert 1\n"})
    kata("test")
    facts = "Cycles: 0. Largest step: 82 lines. Tests never seen to fail: 1."
    assert facts in kata("review", folder, "--html", "../page.html").words
    assert facts in (folder.parent / "page.html").read_text(encoding="utf-8")
    (team,) = json.loads(kata("review", folder, "--json").out)["teams"]
    assert team["account"]["never_failed"] == ["tests/test_mine.py::test_it"]
