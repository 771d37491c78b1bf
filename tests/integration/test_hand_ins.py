"""Hand-ins come as people make them, and each gets its own row."""

import json
import os
import subprocess
import sys
import unicodedata
import zipfile

import pytest

from cardgames.workspace import Workspace
from kata.cli.exercises import exercise_of
from kata.errors import KataError
from kata.hand_in import give_to_git
from kata.history.team import remember
from kata.project import copies
from kata.project.settings import Settings
from kata.review import unpacking
from kata.review.hand_ins import HandIn, gather
from kata.review.teams import NO_DEPENDENCIES, Reviewer
from tests.support import commit_everything, write

SOLUTION = {"adapter.py": "import 表", "表.py": ""}


@pytest.fixture
def found(tmp_path):
    """Each team's name, with the files of its solution or else its problem."""

    def run(*paths):
        (tmp_path / "scratch").mkdir()
        return {
            hand_in.name: hand_in.problem.en if hand_in.problem else files(hand_in.folder)
            for hand_in in gather(list(map(str, paths)), tmp_path / "scratch").hand_ins
        }

    return run


@pytest.fixture
def noted(tmp_path_factory):
    """The name of each thing that has no row, with the reason."""

    def run(path):
        notes = gather([str(path)], tmp_path_factory.mktemp("scratch")).notes
        return {note.name: note.reason.en for note in notes}

    return run


@pytest.fixture(params=["folder", "zip"])
def room(request, tmp_path):
    """Makes a room of these files."""
    if request.param == "zip":
        return lambda contents: zipped(tmp_path / "room.zip", contents)
    return lambda contents: write(tmp_path / "room", contents)


def files(folder):
    return {path.name for path in folder.rglob("*") if path.is_file()}


def under(prefix, solution=SOLUTION):
    return {prefix + name: text for name, text in solution.items()}


class OldWindowsEntry(zipfile.ZipInfo):
    def _encodeFilenameFlags(self):
        return self.filename.encode("cp932"), self.flag_bits


class MacEntry(zipfile.ZipInfo):
    def _encodeFilenameFlags(self):
        return unicodedata.normalize("NFD", self.filename).encode(), self.flag_bits


def zipped(path, contents, entry=zipfile.ZipInfo):
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in contents.items():
            archive.writestr(entry(name), text, zipfile.ZIP_DEFLATED)
    return path


def test_a_folder_of_hand_ins_of_every_shape(tmp_path, found):
    room = tmp_path / "room"
    junk = {"__MACOSX/a/adapter.py": "", "a/.venv/x/adapter.py": "", "a/env/pyvenv.cfg": ""}
    write(room, under("plain team/") | under("nested/work/poker/") | {"notes.txt": ""})
    write(room, under(unicodedata.normalize("NFD", "ペア/")) | {"empty/poker/card.py": ""})
    zipped(room / "junk.zip", under("a/") | junk | {"a/env/lib/big.py": ""})
    zipped(room / "windows.ZIP", under("ソース\\"), OldWindowsEntry)
    zipped(room / "mac.zip", under("が/") | {"が/ポ.py": ""}, MacEntry)
    zipped(room / "from the school site/poker.zip", SOLUTION)
    zipped(room / "plain team.zip", SOLUTION)
    write(room, {"corrupt.zip": "PK", "packed.7z": "7z"})
    teams = found(room)
    assert "no adapter" in teams.pop("empty")
    assert "cannot be read as a zip" in teams.pop("corrupt")
    assert "zip" in teams.pop("packed")
    assert teams.pop("mac") == {*SOLUTION, "ポ.py"}
    names = ["plain team", "plain team (2)", "nested", "ペア", "junk", "windows"]
    assert teams == {name: set(SOLUTION) for name in [*names, "from the school site"]}


def test_one_zip_of_the_whole_room_gives_a_row_for_each_team(tmp_path, found):
    zipped(tmp_path / "inner.zip", SOLUTION)
    contents = under("room/甲/") | {"room/乙.zip": (tmp_path / "inner.zip").read_bytes()}
    contents["room/丙/poker/card.py"] = ""
    assert set(found(zipped(tmp_path / "all.zip", contents, OldWindowsEntry))) == {"甲", "乙", "丙"}


DRIVE = {"$Recycle.Bin/S-1/adapter.py": "", "System Volume Information/a": "", "lost+found/a": ""}


def test_a_drives_own_folders_are_no_teams(room, found):
    assert list(found(room(DRIVE | under("a/") | under("b/")))) == ["a", "b"]


@pytest.mark.parametrize("contents", [{}, DRIVE, {"README.txt": "Hand in here."}])
def test_a_room_without_code_has_no_teams(tmp_path, found, contents):
    (tmp_path / "room").mkdir()
    assert found(write(tmp_path / "room", contents)) == {}


def test_empty_folders_are_teams_only_if_several_are_named_and_not_watched(tmp_path):
    paths = [str(write(tmp_path / name, {"README.txt": ""})) for name in "ab"]
    assert gather(paths, tmp_path, is_watched=True).hand_ins == []
    assert [hand_in.name for hand_in in gather(paths, tmp_path).hand_ins] == ["a", "b"]


@pytest.mark.parametrize(
    ("output", "packages", "is_excused"),
    [
        ("sh: 1: jest: not found", '{"devDependencies": {"jest": "29"}}', True),
        ("Cannot find package 'chai'", '{"devDependencies": {"chai": "5"}}', True),
        ("Cannot find module './card'", '{"devDependencies": {"eslint": "9"}}', False),
        ("AssertionError: 2 == 3", '{"devDependencies": {"eslint": "9"}}', False),
        ("card: not found", "{}", False),
    ],
)
def test_tests_that_lack_their_packages_were_not_run(tmp_path, output, packages, is_excused):
    command = json.dumps([sys.executable, "-c", f"raise SystemExit({output!r})"])
    settings = f'stage = "1-1"\ntest_command = {command}'
    write(tmp_path, SOLUTION | {"kata.toml": settings, "package.json": packages})
    team = Reviewer(exercise_of, None, 10, with_work=True, with_audit=False).review(
        HandIn("a", tmp_path)
    )
    assert team.work.not_run == (NO_DEPENDENCIES if is_excused else None)


def test_tests_whose_runner_is_not_installed_were_not_run(tmp_path):
    write(tmp_path, SOLUTION | {"kata.toml": 'stage = "1-1"\ntest_command = ["no-such-runner"]'})
    team = Reviewer(exercise_of, None, 10, with_work=True, with_audit=False).review(
        HandIn("a", tmp_path)
    )
    assert team.work.not_run.en == "not run, since no-such-runner is not on this computer"


def test_paths_with_one_name_each_get_a_row(tmp_path, found):
    write(tmp_path, under("a/poker/") | under("b/poker/") | under("c/deep/er/"))
    assert list(found(tmp_path / "a/poker", tmp_path / "b/poker", tmp_path / "c")) == [
        "poker",
        "poker (2)",
        "c",
    ]


def test_a_git_url_is_cloned_and_a_dead_one_says_so(tmp_path, found):
    repository = write(tmp_path / "team.git", SOLUTION)
    commit_everything(repository)
    teams = found(repository.as_uri(), (tmp_path / "gone").as_uri())
    assert set(SOLUTION) <= teams["team"]
    assert "git" in teams["gone"]


def test_a_repository_takes_its_teams_name_or_its_owners(tmp_path, found):
    named = write(tmp_path / "a/my-poker", SOLUTION)
    remember(Workspace(named, Settings()), "青組")
    give_to_git(Workspace(named, Settings()))
    nameless = write(tmp_path / "b/my-poker", SOLUTION)
    urls = [commit_everything(folder).as_uri() for folder in (named, nameless)]
    assert list(found(*urls)) == ["青組", "b"]


def test_a_git_url_may_name_a_branch(tmp_path, found):
    repository = commit_everything(write(tmp_path / "room", SOLUTION))
    subprocess.run(["git", "branch", "pair/1"], cwd=repository, check=True)
    url = commit_everything(write(repository, {"later.py": ""})).as_uri()
    teams = found(f"{url}#pair/1", f"{url}#typo")
    assert "adapter.py" in teams["pair/1"]
    assert "later.py" not in teams["pair/1"]
    assert "git could not clone it" in teams["typo"]


@pytest.mark.parametrize(
    "names",
    [
        {"https://me:secret@example.org/red/poker.git": "red", "git@example.org:b/poker": "b"},
        {"https://example.org/class/red": "red", "https://example.org/class/blue/": "blue"},
        {"https://example.org/a/b/tree/x/1": "x/1", "https://example.org/a/b/-/tree/y?z=1": "y"},
    ],
)
def test_a_repository_is_named_by_what_tells_it_from_the_others(names):
    assert unpacking.repository_names(list(names)) == names


def test_a_remembered_name_is_shown_unless_it_is_shared(tmp_path, found):
    for folder, name in {"my-poker": "青組", "monday": "red", "tuesday": "red"}.items():
        remember(Workspace(write(tmp_path / "room" / folder, SOLUTION), Settings()), name)
    assert list(found(tmp_path / "room")) == ["monday", "青組", "tuesday"]


@pytest.mark.parametrize(
    "name", ["../out.py", "a/../../out.py", "..\\out.py", "/out.py", "C:/out.py"]
)
def test_an_entry_cannot_reach_outside_its_folder(tmp_path, found, name):
    assert "outside" in found(zipped(tmp_path / "a.zip", SOLUTION | {name: ""}))["a"]
    assert list(tmp_path.rglob("out.py")) == []


def test_a_link_in_an_archive_is_left_out(tmp_path, found):
    path = zipped(tmp_path / "a.zip", SOLUTION)
    link = zipfile.ZipInfo("secret")
    link.external_attr = 0o120777 << 16
    with zipfile.ZipFile(path, "a") as archive:
        archive.writestr(link, "../../secret")
    assert found(path) == {"a": set(SOLUTION)}


@pytest.mark.parametrize(("limit", "value"), [("MOST_FILES", 1), ("MOST_BYTES", 5)])
def test_an_archive_past_a_limit_is_refused_before_unpacking(tmp_path, monkeypatch, limit, value):
    monkeypatch.setattr(copies, limit, value)
    with pytest.raises(KataError, match="more than"):
        unpacking.unpack(zipped(tmp_path / "a.zip", SOLUTION), tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_a_zip_that_holds_itself_again_and_again_is_given_up(tmp_path, found):
    path = zipped(tmp_path / "a.zip", SOLUTION)
    for _ in range(6):
        path = zipped(tmp_path / "a.zip", {"a.zip": path.read_bytes()})
    assert "no adapter" in found(path)["a"]


@pytest.mark.skipif(os.name != "posix" or os.uname().sysname != "Linux", reason="needs raw names")
def test_a_folder_named_in_cp932_is_readable(tmp_path, found):
    write(tmp_path / "room", under(os.fsdecode("青組/".encode("cp932"))) | under("b/"))
    assert set(found(tmp_path / "room")) == {"青組", "b"}


@pytest.mark.parametrize("paths", [["room"], ["room/team 2", "room/team 10"]])
def test_what_lies_beside_a_teams_solution_is_no_team(tmp_path, found, paths):
    for team in ("team 2", "team 10"):
        write(tmp_path / "room" / team, under("poker/") | {"docs/a.md": "", "slides.tar.gz": ""})
    assert list(found(*(tmp_path / path for path in paths))) == ["team 2", "team 10"]


def test_a_workspace_that_is_or_lies_in_an_environment_is_checked(room, found, noted):
    environment = {"pyvenv.cfg": "", "bin/tool.py": "", "lib/site-packages/x/adapter.py": ""}
    path = room(
        under("a/", SOLUTION | environment)
        | under("b/", under("poker/") | environment)
        | under("venv/", environment)
    )
    teams = found(path)
    assert list(teams) == ["a", "b"]
    assert set(SOLUTION) <= teams["a"]
    assert teams["b"] == set(SOLUTION)
    assert "installed packages" in noted(path)["venv"]


def test_whatever_has_no_row_has_a_note(room, found, noted):
    path = room(
        under("a/")
        | under("a/second try/")
        | under(".hidden/")
        | under("b/old/")
        | {"b/final.zip": "PK", "b/new/card.py": "", "team.py": "", ".DS_Store": ""}
    )
    notes = noted(path)
    assert list(found(path)) == ["a", "b"]
    assert set(notes) == {"team.py", ".hidden", "a/second try", "b/final.zip", "b/new"}
    assert "cannot be read as a zip" in notes["b/final.zip"]


def test_a_stray_adapter_hides_no_team(room, noted):
    path = room(under("a/") | {"b.zip": "", "adapter.py": ""})
    assert set(noted(path)) == {"room/a", "room/b.zip"}


def test_a_room_in_which_nobody_has_an_adapter_names_everyone(room, noted):
    assert set(noted(room({"a/card.py": "", "b/card.py": ""}))) == {"room/a", "room/b"}


def test_a_near_miss_of_the_adapters_name_is_named(room, found):
    misses = {
        "a": "adaptor.py",
        "b": "adapter.py.txt",
        "c": "ａｄａｐｔｅｒ.py",
        "d": "kata.toml.txt",
    }
    contents = {f"{team}/poker/{name}": "" for team, name in misses.items()}
    teams = found(room(contents | {"a/poker/kata.toml": 'stage = "1-1"'}))
    for team, name in misses.items():
        assert f"should {name} be named" in teams[team]


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the two names are one")
def test_an_adapter_with_a_capital_is_named(room, found):
    assert "Adapter.py" in found(room(under("a/") | {"b/Adapter.py": ""}))["b"]


def test_the_workbook_beside_a_workspace_is_no_team(room, found, noted):
    stages = under("stages/s1_1_notation/") | under("stages/s1_2_same_suit_same_rank/")
    sources = "kata/cli/__init__.py kata/cli/commands/adapter.py cardgames/exercise.py"
    clone = stages | dict.fromkeys(sources.split(), "")
    path = room(
        under("a/", stages | under("mine/")) | under("b/", under("clone/", clone) | under("mine/"))
    )
    assert found(path) == {"a": set(SOLUTION), "b": set(SOLUTION)}
    assert "workbook" in noted(path)["a/stages"]


def test_a_name_that_finder_stored_with_a_colon_is_checked(tmp_path, found):
    teams = found(zipped(tmp_path / "room.zip", under("1:2組/") | under("A:B/")))
    assert list(teams) == (["1：2組", "A：B"] if os.name == "nt" else ["1:2組", "A:B"])
    assert list(teams.values()) == [set(SOLUTION), set(SOLUTION)]
