"""What each file is, and which files each part of kata therefore takes."""

import io
import random
import zipfile

import pytest

from kata import hand_in
from kata.history.backups import changeable_files
from kata.history.capturing import capture
from kata.project import Project, files
from kata.project.copies import copy_solution
from kata.project.files import FileKind, is_kind, kinds_of, name_in, work_files
from kata.project.settings import Settings
from tests.support import write

AMONG_TESTS = FileKind.TEST | FileKind.IN_TEST_FOLDER


@pytest.mark.parametrize(
    ("name", "kinds"),
    [
        ("poker/card.py", FileKind.PYTHON),
        ("contest.py", FileKind.PYTHON),
        ("conftest.py", FileKind.PYTHON | FileKind.TEST),
        ("tests/hands.py", FileKind.PYTHON | AMONG_TESTS),
        ("lib/card.rb", FileKind.OTHER_LANGUAGE),
        ("card_test.go", FileKind.OTHER_LANGUAGE | FileKind.TEST),
        ("Poker.Tests/Cards.cs", FileKind.OTHER_LANGUAGE | FileKind.TEST),
        ("features/1-1.feature", FileKind.SCENARIOS | AMONG_TESTS),
        ("mine.feature.txt", FileKind.MISNAMED_SCENARIOS),
        ("hands.csv", FileKind.DATA),
        ("tests/hands.csv", FileKind.DATA | AMONG_TESTS),
        ("database.ini", FileKind.CONFIGURATION),
        ("pytest.ini", FileKind.CONFIGURATION | FileKind.BUILD_SETTINGS),
        ("kata.toml", FileKind.CONFIGURATION | FileKind.KATA_SETTINGS),
        ("Makefile", FileKind.BUILD_SETTINGS),
        ("app/build.gradle", FileKind.BUILD_SETTINGS),
        ("TODO.md", FileKind.NOTES | FileKind.TODO_LIST),
        ("docs/TODO.md", FileKind.NOTES),
        ("Card.class", FileKind.GENERATED),
        ("card.pyc", FileKind.GENERATED | FileKind.LEFTOVER),
        ("card.py~", FileKind.LEFTOVER),
        ("team.zip", FileKind.ARCHIVE | FileKind.LEFTOVER),
        ("TEAM.7Z", FileKind.ARCHIVE),
        ("photo.png", FileKind(0)),
    ],
)
def test_a_name_says_what_a_file_is(name, kinds):
    assert kinds_of(name) == kinds


@pytest.mark.parametrize(
    ("name", "source", "tests"),
    [
        ("test_a.py", "def test_a(): ...\nasync def test_ペア(: ...", ["test_a", "test_ペア"]),
        ("test_a.py", '"""\ndef test_example(): ...\n"""\n# def test_later(): ...', []),
        ("card.py", "def test_a(): ...", []),
        ("CardTest.java", "  @Test\n  void pair() {}", ["@Test"]),
        ("Card.java", "  @Test\n  void pair() {}", []),
        ("src/lib.rs", "#[test]\nfn pair() {}", ["#[test]"]),
        ("tests/notes.md", "def test_a(): ...", []),
    ],
)
def test_the_tests_that_a_file_defines(name, source, tests):
    assert files.tests_in(name, source.encode()) == tests


@pytest.mark.parametrize(
    ("name", "takers"),
    [
        ("poker/card.py", "snapshot backup hand-in copy"),
        ("lib/card.rb", "snapshot hand-in copy"),
        ("tests/table.png", "snapshot hand-in copy"),
        ("TODO.md", "backup hand-in copy"),
        ("kata.toml", "backup hand-in copy"),
        ("build/card.py", "backup copy"),
        ("tests/run.log", "hand-in copy"),
        ("card.py.bak", "copy"),
        (".env", ""),
        ("node_modules/deck.js", ""),
        ("partner/kata.toml", ""),
    ],
)
def test_each_part_takes_its_own_kinds(tmp_path, name, takers):
    project = Project(write(tmp_path / "work", {name: "x"}), Settings())
    copy = copy_solution(project.folder, tmp_path / "copy")
    taken = {
        "snapshot": name in capture(project),
        "backup": name in changeable_files(project.folder),
        "hand-in": name in zipfile.ZipFile(io.BytesIO(hand_in.packed(project))).namelist(),
        "copy": (copy / name).exists(),
    }
    assert [taker for taker in taken if taken[taker]] == takers.split()


def any_name(chance):
    folders = chance.choices(
        ["src", "tests", "カード", ".git", "node_modules"], k=chance.randrange(3)
    )
    stem = chance.choice(["card", "test_card", "CardTest", ".hidden", "a b", "[1]"])
    return "/".join([*folders, stem + chance.choice(["", ".py", ".rb", ".csv", ".md", ".pyc"])])


@pytest.mark.parametrize("seed", range(5))
def test_the_disk_and_the_names_alone_give_the_same_files(tmp_path, seed):
    chance = random.Random(seed)
    names = {any_name(chance) for _ in range(40)}
    write(tmp_path, dict.fromkeys(names, ""))
    theirs = {name for name in names if not any(map(files.is_tooling_name, name.split("/")))}
    assert {name_in(tmp_path, path) for path in work_files(tmp_path)} == theirs
    for kind in FileKind:
        found = {name_in(tmp_path, path) for path in work_files(tmp_path, kind)}
        assert found == {name for name in theirs if is_kind(name, kind)}
