"""kata and git share a folder: git is never refused, and neither loses the other's work."""

import itertools
import random
import re
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest

from cardgames.workspace import open_workspace
from kata import history
from kata.cli.doctor import examine
from kata.history import lights, team
from kata.testrun.results import Light
from tests.fake_runners import FakeRunners, with_real_runners
from tests.support import REPOSITORY, require, snapshot, write


@pytest.fixture
def runners():
    return FakeRunners()


def git(*arguments):
    """Run git in the current folder, and fail the test if it refuses."""
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    command = [require("git"), *identity, "-c", "core.autocrlf=false", *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def commit():
    git("add", "-A")
    git("commit", "--allow-empty", "-m", "Work")


def make_repository(folder):
    git("init", "-b", "main", folder)
    commit()


def work_in(folder):
    return {name: data for name, data in snapshot(folder).items() if not name.startswith(".git/")}


def files_of_each_light(folder):
    past = history.read(folder)
    return [lights.files_of(past, light) for light in past.lights]


@pytest.fixture
def new(start):
    make_repository(folder := start())
    return folder


@pytest.fixture
def made_later(start, kata):
    folder = start()
    kata("test")
    make_repository(folder)
    return folder


@pytest.fixture
def inside_a_bigger_one(start):
    folder = start()
    (folder / ".gitignore").unlink()
    make_repository(folder.parent)
    return folder


@pytest.fixture
def with_a_committed_history(kata, tmp_path, monkeypatch):
    with zipfile.ZipFile(REPOSITORY / "tests/saved/workspace-790dbfc.zip") as saved:
        saved.extractall(folder := tmp_path / "old")
    monkeypatch.chdir(folder)
    make_repository(folder)
    return folder


@pytest.fixture(params=["new", "made_later", "inside_a_bigger_one", "with_a_committed_history"])
def folder(request):
    return request.getfixturevalue(request.param)


class Pair:
    """A pair at work. Each move checks what it must leave as it was."""

    def __init__(self, folder, kata, seed):
        self.folder, self.kata, self.chance = folder, kata, random.Random(seed)
        self.lights = files_of_each_light(folder)

    def edit(self):
        name = self.chance.choice(["poker/mine.py", "tests/test_mine.py", "lib/表.rb"])
        write(self.folder, {name: f"# {self.chance.random()}\n"})

    def light(self):
        status = git("status", "--porcelain", "-uall")
        assert self.kata("test").status == 0
        assert git("status", "--porcelain", "-uall") == status
        self.lights.append(files_of_each_light(self.folder)[-1])
        assert self.lights[-1].items() <= work_in(self.folder).items()

    def back(self):
        self.light()
        number = self.chance.randint(max(len(self.lights) - 2, 1), len(self.lights))
        assert self.kata("back", number).status == 0

    def back_and_undo(self):
        self.light()
        number = len(self.lights)
        self.edit()
        before = work_in(self.folder)
        self.kata("back", number)
        assert self.lights[-1].items() <= work_in(self.folder).items()
        self.kata("undo")
        assert work_in(self.folder) == before

    def stash(self):
        self.edit()
        before = work_in(self.folder)
        git("stash", "-u")
        self.light()
        git("stash", "pop")
        assert work_in(self.folder) == before

    def discard(self):
        git("checkout", ".")
        git("clean", "-fd")

    def reset(self):
        git("reset", "--hard")

    def hand_in(self):
        assert self.kata("submit", "--team", "red").status == 0

    def branch_and_merge(self):
        commit()
        git("switch", "-C", "side")
        self.edit()
        self.light()
        self.hand_in()
        commit()
        self.light()
        git("switch", "main")
        self.light()
        self.hand_in()
        commit()
        git("merge", "--no-edit", "side")


@pytest.mark.parametrize("seed", [1, pytest.param(2, marks=pytest.mark.slow)])
def test_in_any_order_nothing_is_lost_and_git_is_never_refused(folder, kata, seed):
    pair = Pair(folder, kata, f"{seed} {folder.name}")
    pair.light()
    moves = [pair.edit, pair.light, pair.back, pair.back_and_undo, pair.stash, pair.discard]
    moves += [pair.reset, pair.hand_in, pair.branch_and_merge, commit]
    for move in pair.chance.sample(moves * seed, len(moves) * seed):
        move()
        assert files_of_each_light(folder) == pair.lights
    assert [light.number for light in history.read(folder).lights] == list(
        range(1, len(pair.lights) + 1)
    )


def test_a_clone_has_the_history_that_was_handed_in_and_goes_on_from_it(
    folder, kata, tmp_path_factory, monkeypatch
):
    pair = Pair(folder, kata, 1)
    pair.branch_and_merge()
    top, clone = Path(git("rev-parse", "--show-toplevel").strip()), tmp_path_factory.mktemp("clone")
    git("clone", top, clone)
    clone /= folder.relative_to(top)
    assert files_of_each_light(clone) == pair.lights
    assert team.name_of(clone) == "red"
    monkeypatch.chdir(clone)
    kata("test")
    assert files_of_each_light(clone)[:-1] == pair.lights
    assert not git("status", "--porcelain")


def test_what_git_ignores_is_not_in_the_history_that_it_is_given(new, kata, tmp_path):
    write(new, {".gitignore": "private/", "private/key.py": "secret"})
    kata("test")
    kata("submit", "--team", "red")
    commit()
    git("clone", new, tmp_path / "clone")
    (files,) = files_of_each_light(tmp_path / "clone")
    assert "adapter.py" in files
    assert "private/key.py" not in files


def test_a_team_still_submits_after_discarding_its_changes(folder, kata, tmp_path_factory):
    room = tmp_path_factory.mktemp("room")
    kata("test")
    kata("submit", room, "--team", "red")
    git("checkout", ".")
    assert kata("submit").status == 0
    shutil.unpack_archive(room / "red.zip", room / "red")
    assert files_of_each_light(room / "red") == files_of_each_light(folder)


def test_the_doctor_offers_to_untrack_a_committed_history(with_a_committed_history, kata):
    def offers():
        # The later checks are slow, and are not about git.
        early = itertools.islice(examine("utf-8"), 4)
        return [line for each in early for line in each.commands if line.startswith("git")]

    before = files_of_each_light(with_a_committed_history)
    (offer,) = offers()
    git("branch", "old")
    git(*offer.split()[1:])
    commit()
    assert not offers()
    kata("test")
    git("switch", "old")
    git("switch", "main")
    assert files_of_each_light(with_a_committed_history)[:-1] == before


@with_real_runners
def test_a_real_run_leaves_nothing_for_git_to_see(inside_a_bigger_one, kata):
    write(inside_a_bigger_one, {"tests/test_first.py": "def test_first(): assert len('') == 1"})
    git("add", ".")
    git("commit", "-m", "Write a test")
    kata("test")
    assert len(files_of_each_light(inside_a_bigger_one)) == 1
    assert not git("status", "--porcelain")


def test_what_a_repository_excludes_is_private_in_its_linked_worktree(new, kata, monkeypatch):
    write(new, {".git/info/exclude": "keys.json"})
    git("worktree", "add", "-b", "side", linked := new.parent / "linked")
    monkeypatch.chdir(write(linked, {"keys.json": "hunter2"}))
    assert "git ignores them (1): keys.json" in kata("submit", "--list").words


def test_the_commands_for_handing_in_by_git_carry_a_history_that_git_ignores(new, kata):
    write(new, {".git/info/exclude": ".kata/"})
    kata("test")
    for command in re.findall("`git (.*?)`", kata("submit", "--team", "red").words):
        git(*command.split())
    assert "history.jsonl" in git("ls-files", ".kata")


def test_adding_by_force_is_not_asked_for_where_git_sees_the_history(folder, kata):
    kata("test")
    assert "git add -f" not in kata("submit", "--team", "red").words


def test_back_warns_when_its_light_is_from_another_branch(new, kata):
    git("switch", "-c", "side")
    write(new, {"poker/extra.py": "", "tests/test_extra.py": "def test_extra(): assert 1"})
    commit()
    lights.record_light(open_workspace(new), Light.GREEN)
    git("switch", "main")
    run = kata("back")
    assert "a change of branch or the like did to: poker/extra.py" in run.words
    assert run.status == 0
