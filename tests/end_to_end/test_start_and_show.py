import sysconfig

import pytest

from kata.project.editor import LAUNCHER
from tests.fake_runners import with_real_runners
from tests.support import snapshot, verdicts, write


def test_a_new_workspace_holds_only_the_first_assignment(start):
    assert set(snapshot(start())) == {
        ".gitignore",
        ".vscode/.gitignore",
        ".vscode/settings.json",
        "AGENTS.md",
        "README.md",
        "TODO.md",
        "adapter.py",
        "features/1-1.feature",
        "kata.toml",
        "poker/__init__.py",
        "pytest.ini",
        "tests/test_card.py",
    }


@pytest.mark.parametrize("language", ["ja", "en"])
def test_every_workspace_credits_the_exercise(start, language):
    readme = (start("--lang", language) / "README.md").read_text(encoding="utf-8")
    assert "TDDBC仙台07" in readme
    assert "CC BY-SA 2.1 JP" in readme


@pytest.mark.parametrize(("language", "rule"), [("en", "Stop at each green"), ("ja", "止まります")])
def test_an_assistant_finds_its_rules_in_the_workspaces_language(start, language, rule):
    assert rule in (start("--lang", language) / "AGENTS.md").read_text(encoding="utf-8")


def test_a_later_start_supplies_the_parents_solution(start):
    found = verdicts(start("--stage", "3-1"), "3-1")
    assert list(found.values()) == [*["passed"] * 4, "not_started"]


def test_a_solved_start_supplies_the_solution_itself(start):
    assert set(verdicts(start("--stage", "2-1", "--solved"), "2-1").values()) == {"passed"}


def test_a_folder_in_use_is_refused_untouched(kata, tmp_path):
    before = snapshot(write(tmp_path, {"mine/notes.txt": "keep"}))
    for target in ("mine", "mine/notes.txt"):
        run = kata("start", target)
        assert run.status == 2
        assert "in use" in run.err
    assert snapshot(tmp_path) == before


def test_start_says_plain_kata_only_where_the_terminal_knows_it(kata, monkeypatch):
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"))
    monkeypatch.delenv("UV", raising=False)
    assert "  kata show" in kata("start", "on-the-path").out
    monkeypatch.setenv("UV", "uv")
    assert f"  {LAUNCHER} show" in kata("start", "under-uv-run").out


def test_malformed_editor_settings_do_not_stop_a_start(kata, tmp_path):
    write(tmp_path, {"mine/.vscode/settings.json": "{"})
    run = kata("start", "mine")
    assert run.status == 0
    assert "not valid settings" in run.words


def test_a_fresh_git_repository_is_not_in_use(kata, tmp_path):
    write(tmp_path, {"mine/.git/HEAD": "ref"})
    assert kata("start", "mine").status == 0


def test_show_gives_the_current_task_and_no_more(start, kata):
    start("--stage", "2-1")
    shown = kata("show").words
    assert "2-1 Two-card categories" in shown
    assert "straight" not in shown.lower()
    assert "Hint" not in shown


def test_kata_alone_marks_the_current_assignment(start, kata):
    start("--stage", "2-1")
    (current,) = [line for line in kata().out.splitlines() if "you are here" in line]
    assert "2-1" in current


def test_kata_alone_lists_the_course_outside_a_workspace(kata):
    run = kata()
    assert run.status == 0
    assert "4-2" in run.out
    assert "kata start" in run.words


@with_real_runners
def test_commands_work_from_a_subfolder(start, kata, monkeypatch):
    monkeypatch.chdir(start("--solved") / "poker")
    for command in ("show", "test", "check"):
        assert kata(command).status == 0, command


def test_the_language_comes_from_the_option_then_the_workspace_then_the_locale(
    start, kata, monkeypatch
):
    monkeypatch.setenv("LANG", "ja_JP.UTF-8")
    assert "基本コース" in kata().out
    assert "使い方" in kata("check", "--help").out
    start("--lang", "en")
    assert "Card notation" in kata("show").out
    assert "文字列表記" in kata("show", "--lang", "ja").out
    assert "使い方" in kata("start", "--help", "--lang", "ja").out
    assert "文字列表記" in kata("--lang", "ja", "show").out


def test_show_opens_an_earlier_assignment_but_no_later_one(start, kata):
    start("--stage", "2-1")
    assert "has_same_suit" in kata("show", "1-2", "--solution").out
    assert kata("show", "2-2").status == 2
