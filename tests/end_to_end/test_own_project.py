"""`kata start --own`, and the commands in the project that it starts."""

import json
import re
import subprocess
import sys

import pytest

from kata.contract import NO_LIMIT
from kata.exercise import NO_ASSIGNMENTS
from kata.testrun.results import Run
from tests.fake_runners import FakePytest, FakeRunners, with_real_runners
from tests.support import append, commit_everything, require, snapshot, write

WORKBOOK_WORDS = re.compile(
    r"\b(cards?|hands|poker|adapters?|scenarios?|assignments?)\b|TODO"
    r"|カード|手札|ポーカー|アダプター|シナリオ|課題",
    re.IGNORECASE,
)
LONG_FUNCTION = "def total():\n" + "    print()\n" * 45
PASSING = "from stack import size\n\n\ndef test_a_new_stack_is_empty():\n    assert size() == 0\n"
LEGACY = {
    "legacy.py": LONG_FUNCTION,
    "stack.py": "def size():\n    return 0\n",
    "tests/test_stack.py": PASSING,
}


@with_real_runners
def test_the_tests_of_a_new_project_import_its_code_at_once(kata, start):
    folder = start("--own")
    write(folder, LEGACY)
    run = kata("test", "--json")
    assert (run.status, json.loads(run.out)["tests"]["passed"]) == (0, 1)


@pytest.fixture
def runners():
    return FakeRunners(scenarios={})


@pytest.fixture
def project(kata, tmp_path, monkeypatch):
    """A repository with some legacy code, in which kata has been started."""
    folder = commit_everything(write(tmp_path / "shop", LEGACY))
    monkeypatch.chdir(folder)
    assert kata("start", ".", "--own").status == 0
    return folder


def git(*words):
    person = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    return subprocess.run([require("git"), *person, *words], check=True, capture_output=True).stdout


def merge_from_a_colleague(folder, files):
    git("switch", "-c", "theirs")
    write(folder, files)
    git("add", *files)
    git("commit", "-m", "Their work")
    git("switch", "-")
    git("merge", "theirs")


def test_an_existing_project_gains_only_kata_toml_even_after_the_doctor(kata, project, monkeypatch):
    monkeypatch.setattr("kata.cli.course.problem_in_a_round", lambda: None)
    kata("test")
    assert not WORKBOOK_WORDS.search(kata("doctor").out.replace(sys.executable, ""))
    assert git("status", "--porcelain") == b"?? kata.toml\n"


@pytest.mark.parametrize("options", [["--stage", "2-1"], ["--solved"], ["--step", "0"]])
def test_the_options_of_the_course_are_refused(kata, tmp_path, options):
    assert "--own cannot go with" in kata("start", "new", "--own", *options).err
    assert not (tmp_path / "new").exists()


def test_a_file_is_refused(kata, project):
    assert kata("start", "stack.py", "--own").err == "kata: stack.py is not a folder.\n"


def test_a_workspace_is_not_started_again(kata, start):
    before = snapshot(folder := start())
    assert "is a workspace already" in kata("start", ".", "--own").err
    assert snapshot(folder) == before


def test_the_history_outlives_a_kata_toml_that_git_has_cleaned_away(kata, project):
    kata("test")
    git("clean", "-f")
    assert "`kata start . --own`" in kata("log").err
    kata("start", ".", "--own")
    assert "GREEN #1" in kata("log").out


@pytest.mark.parametrize("language", ["en", "ja"])
def test_the_loop_has_no_word_of_the_workbook(kata, project, runners, tmp_path, language):
    def say(*commands):
        for command in commands:
            run = kata("--lang", language, *command.split())
            assert not WORKBOOK_WORDS.search(run.out + run.err), command
            statuses.append(run.status)

    statuses = []
    say("", "log", "replay", "back", "undo", "test")
    append(project / "tests/test_stack.py", "def test_push(): ...\ndef test_pop(): ...")
    runners.tests |= {f"tests/test_stack.py::test_{name}": False for name in ("push", "pop")}
    (tmp_path / "room").mkdir()
    say("test", "log", "replay", "replay --html ../page.html", "back", "undo", "undo --list")
    say("replay nowhere", "submit --list", "submit ../room --team A")
    assert statuses == [0, 0, 0, 2, 2, 0, 1, *[0] * 9]


@pytest.mark.parametrize(
    "command",
    ["check", "audit", "hint", "examples", "diff", "goto 2-1", "adapter ruby", "show --steps"],
)
def test_a_command_that_needs_the_oracle_says_so_in_one_line(kata, project, command):
    run = kata(*command.split())
    assert (run.status, run.out, run.err) == (2, "", f"kata: {NO_ASSIGNMENTS.en}\n")


def test_design_findings_are_only_about_files_that_the_pair_has_changed(kata, project):
    def files_with_findings():
        return {each["file"] for each in json.loads(kata("test", "--json").out)["design"]}

    assert files_with_findings() == set()
    merge_from_a_colleague(project, {"theirs.py": LONG_FUNCTION})
    assert files_with_findings() == set()
    write(project, {"ours.py": LONG_FUNCTION})
    assert files_with_findings() == {"ours.py"}


@pytest.mark.parametrize(("bring", "is_silent"), [(write, False), (merge_from_a_colleague, True)])
def test_a_remark_is_only_about_what_the_pair_wrote(kata, project, runners, bring, is_silent):
    kata("test")
    bring(project, {"tests/test_more.py": "def test_push(): ...\ndef test_pop(): ..."})
    runners.tests |= {f"tests/test_more.py::test_{name}": False for name in ("push", "pop")}
    assert (json.loads(kata("test", "--json").out)["remark"] is None) == is_silent


def test_back_shows_its_changes_first_and_minds_no_commit_of_the_pairs(kata, project):
    kata("test")
    git("switch", "-c", "ours")
    write(project, {"stack.py": "", "new.py": "NEW = 1\n"})
    git("commit", "-am", "Our work")
    assert kata("back").words.startswith(
        "What changes: new.py (deleted) +0 -1 stack.py +2 -0 Back at light 1"
    )


def test_back_takes_back_what_git_brought_only_when_given_the_number(kata, project):
    kata("test")
    merge_from_a_colleague(project, {"彼らの.py": "THEIRS = 1\n"})
    refused = kata("back", "--yes")
    assert "or the like did to: 彼らの.py" in refused.words
    assert "`kata back 1`" in refused.err
    assert (project / "彼らの.py").exists()
    assert kata("back", 1).status == 0
    assert not (project / "彼らの.py").exists()
    kata("undo", 1)
    assert (project / "彼らの.py").exists()


def test_undo_does_not_remove_what_git_has_brought_since(kata, project):
    kata("test")
    write(project, {"stack.py": ""})
    kata("back")
    merge_from_a_colleague(project, {"theirs.py": "THEIRS = 1\n"})
    assert "`kata undo 1`" in kata("undo").err
    assert (project / "theirs.py").exists()


def test_back_leaves_alone_what_did_not_fit_in_the_snapshot(kata, project, monkeypatch):
    monkeypatch.setattr("kata.history.capturing.MOST_BYTES", 1000)
    write(project, {"zoo.py": "#" * 2000})
    kata("test")
    write(project, {"zoo.py": "# Shorter.", "legacy.py": LONG_FUNCTION + "#" * 300})
    run = kata("back")
    assert "for example): zoo.py What changes: legacy.py +0 -1 Back at" in run.words
    assert (project / "zoo.py").read_text() == "# Shorter."


@pytest.mark.slow
@with_real_runners
def test_the_watch_offers_only_the_keys_that_work(project, terminal):
    with terminal("test", "--watch") as session:
        session.expect("GREEN")
        session.expect("b back  o whole output  q quit")
        session.send("ehcntq")
        shown = session.before + session.read()
    assert not WORKBOOK_WORDS.search(shown)


def test_a_slow_test_is_stopped_only_if_a_timeout_is_given(kata, start, monkeypatch):
    limits = []
    monkeypatch.setattr(FakePytest, "run", lambda self, limit, *_: limits.append(limit) or Run())
    start("--own")
    kata("test")
    kata("test", "--timeout", "5")
    assert limits == [NO_LIMIT, 5]


@pytest.mark.parametrize(
    ("name", "source", "command"),
    [
        ("test/a.test.js", "require('../package.json')", ["node", "--test"]),
        ("test_a.py", "def test_a(): ...", [sys.executable, "-m", "pytest", "-onorecursedirs="]),
    ],
    ids=["node", "pytest"],
)
def test_a_runner_that_looks_into_kata_finds_no_test_in_a_backup(
    kata, start, name, source, command
):
    folder = write(start("--own"), {name: source, "package.json": "{}"})
    kata("test")
    write(folder, {name: f"{source}\n\n"})
    edited = (folder / name).read_bytes()
    kata("back")
    assert subprocess.run([require(command[0]), *command[1:]], capture_output=True).returncode == 0
    kata("undo")
    assert (folder / name).read_bytes() == edited
