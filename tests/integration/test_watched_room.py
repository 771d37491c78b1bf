"""A watched room, one look at a time, with checks that finish only when the test says so."""

import shutil
from concurrent.futures import Future
from pathlib import Path

import pytest

from cardgames import course
from cardgames.workspace import open_workspace, progress
from kata.cli.exercises import exercise_of
from kata.history import lights
from kata.review.results import Team
from kata.review.teams import Reviewer
from kata.review.watching import Inbox, Room
from tests.support import append, write


class Checks(list):
    def submit(self, _review, hand_in):
        self.append((hand_in, future := Future()))
        return future

    def finish(self):
        for hand_in, future in self:
            if not future.done():
                future.set_result(Team(hand_in.name))


@pytest.fixture
def team(tmp_path):
    progress.start(tmp_path / "laptop", course.FIRST, "en", solved=False)
    return open_workspace(tmp_path / "laptop")


@pytest.fixture
def share(tmp_path):
    (tmp_path / "share").mkdir()
    return tmp_path / "share"


@pytest.fixture
def hand_in(team, share, tmp_path):
    def as_zip(name):
        zipped = shutil.make_archive(tmp_path / "draft", "zip", team.folder)
        return Path(zipped).replace(share / f"{name}.zip")

    return as_zip


@pytest.fixture
def room(share, hand_in, tmp_path):
    """Two teams, both checked."""
    hand_in("a")
    hand_in("b")
    (tmp_path / "scratch").mkdir()
    reviewer, checks = Reviewer(exercise_of, None, 5, with_work=True, with_audit=False), Checks()
    room = Room(Inbox([str(share)], tmp_path / "scratch", checks, set()), reviewer, checks)
    room.look()
    checks.finish()
    room.look()
    checks.clear()
    return room


def test_an_idle_room_has_no_news(room):
    assert not room.look()


def test_a_new_light_is_shown_and_replayed_and_checks_nothing(room, team, hand_in):
    for light in ("red", "green"):
        append(team.folder / "TODO.md", "- more")
        lights.record_light(team, light)
        hand_in("a")
        assert room.look()
        while room.read_accounts():
            pass
    assert [each.progress.light for each in room.review.teams] == ["green", None]
    assert [frame.light for frame in room.review.teams[0].account.frames] == ["red", "green"]
    assert room.pool == []


def test_only_the_account_of_a_team_that_moved_is_read_again(room, team, hand_in):
    while room.read_accounts():
        pass
    idle = room.review.teams[1].account
    lights.record_light(team, "red")
    lights.record_light(team, "green")
    hand_in("a")
    room.look()
    assert room.read_accounts()
    assert room.review.teams[0].account.cycles == 1
    assert room.review.teams[1].account is idle


def test_changed_code_is_checked_alone_and_its_light_does_not_wait(room, team, hand_in):
    append(team.folder / "adapter.py", "# changed")
    lights.record_light(team, "red")
    hand_in("b")
    room.look()
    assert [sent.name for sent, _future in room.pool] == ["b"]
    assert room.review.teams[1].is_checking
    assert room.review.teams[1].progress.light == "red"


def test_a_hand_in_is_kept_until_its_check_ends_and_no_longer(room, team, hand_in):
    append(team.folder / "adapter.py", "# changed")
    hand_in("b")
    room.look()
    ((sent, _future),) = room.pool
    hand_in("b")
    room.look()
    assert sent.folder.exists()
    room.pool.finish()
    room.look()
    assert not sent.folder.exists()


def test_one_new_zip_leaves_one_copy_of_each_team_and_checks_no_other(room, hand_in, tmp_path):
    hand_in("b")
    room.look()
    assert len(list(tmp_path.glob("scratch/**/adapter.py"))) == 2
    assert room.pool == []


def test_a_folder_is_followed_where_it_is(room, team, share):
    in_place = open_workspace(shutil.copytree(team.folder, share / "c"))
    room.look()
    lights.record_light(in_place, "amber")
    room.look()
    assert room.review.teams[2].progress.light == "amber"
    assert len(room.pool) == 1


def test_a_half_copied_zip_keeps_its_lights_until_it_is_whole(room, team, hand_in):
    lights.record_light(team, "red")
    zipped = hand_in("a")
    room.look()
    zipped.write_bytes(zipped.read_bytes()[:500])
    room.look()
    assert room.review.teams[0].progress.light == "red"
    assert "zip" in room.review.teams[0].problem.en
    hand_in("a")
    room.look()
    assert room.review.teams[0].problem is None
    assert room.pool == []


def test_teams_come_and_go_and_keep_their_aliases(room, share, hand_in):
    numbers = {}
    room.review.anonymous("en", numbers)
    before = dict(numbers)
    hand_in("c")
    (share / "a.zip").unlink()
    room.look()
    room.review.anonymous("en", numbers)
    assert [each.name for each in room.review.teams] == ["b", "c"]
    assert numbers == before | {"c": 3}


def test_a_share_that_goes_away_and_comes_back_loses_no_team(room, share):
    away = share.rename(share.with_name("away"))
    assert room.look()
    assert [each.name for each in room.review.teams] == ["a", "b"]
    assert [note.name for note in room.review.notes] == ["share"]
    away.rename(share)
    assert room.look()
    assert [each.name for each in room.review.teams] == ["a", "b"]
    assert room.review.notes == []
    assert room.pool == []


def test_the_reviews_own_files_are_no_hand_ins(team, share, tmp_path):
    shutil.copytree(team.folder, share / "blue")
    write(share, {"room.html": "", "feedback/blue.html": ""})
    ours = {str(share.resolve() / name) for name in ("room.html", "feedback")}
    inbox = Inbox([str(share)], tmp_path, Checks(), ours)
    inbox.look()
    assert [hand_in.name for hand_in in inbox.found.hand_ins] == ["blue"]
    assert inbox.found.notes == []
