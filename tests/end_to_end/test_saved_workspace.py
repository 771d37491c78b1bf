"""The projects and the hand-ins that earlier releases saved open whole.

tests/saved/README.md says what is in each.
"""

import hashlib
import json
import os
import shutil
import subprocess
import zipfile

import pytest

from cardgames import course
from cardgames.workspace.supplied import is_supplied_scenario
from kata.scenarios.features import keys_in
from tests.fake_runners import with_real_runners
from tests.in_process import with_real_pytest
from tests.support import REPOSITORY, require, snapshot

SAVED = REPOSITORY / "tests/saved"
HAND_IN = SAVED / "hand-in-790dbfc.zip"
PRINTED = json.loads((SAVED / "printed-790dbfc.json").read_bytes())
# That release wrongly showed no change at this light, which followed `kata back`.
PRINTED["replay"]["1-1"]["steps"][4]["diff"] = (
    "--- a/poker/card.py\n+++ b/poker/card.py\n@@ -1,2 +1,2 @@\n"
    " def notation(suit, rank):\n-    return suit + rank\n+    return rank + suit\n"
)
PRINTED_BY_THE_THIRD = json.loads((SAVED / "printed-b427290.json").read_bytes())


@pytest.fixture
def room(tmp_path):
    (tmp_path / "room").mkdir()
    return tmp_path / "room"


@pytest.fixture
def unpack(tmp_path, kata, monkeypatch):
    """Unpack a saved workspace, and go into it."""

    def run(name):
        shutil.unpack_archive(SAVED / name, tmp_path / "saved")
        monkeypatch.chdir(tmp_path / "saved")
        return tmp_path / "saved"

    return run


def light_numbers(kata):
    stages = json.loads(kata("log", "--json").out)["stages"]
    return [run["number"] for stage in stages for run in stage["runs"]]


def without_new_keys(now, then):
    """Return today's JSON without the keys that were added since, as a release may add some."""
    match now, then:
        case dict(), dict():
            return {key: without_new_keys(now[key], then[key]) for key in now if key in then}
        case list(), list() if len(now) == len(then):
            return list(map(without_new_keys, now, then))
    return now


def assert_prints(run, then):
    assert run.status == 0
    # Those releases had no name for a test that came with its code, and gave it one of these.
    as_then = (run.out.replace("test-with-code", old) for old in ("passing-test", "untested-code"))
    assert then in [without_new_keys(json.loads(printed), then) for printed in as_then]


def digests(folder, is_wanted):
    files = snapshot(folder).items()
    return {name: hashlib.sha256(data).hexdigest()[:16] for name, data in files if is_wanted(name)}


def digests_of_code_and_tests(folder):
    return digests(folder, lambda name: name.startswith(("poker/", "tests/")))


def git(*arguments):
    return subprocess.check_output([require("git"), *arguments], encoding="utf-8")


class TestTheFirstRelease:
    @pytest.fixture
    def folder(self, unpack):
        return unpack("workspace-1.0.zip")

    def test_its_history_is_all_there(self, folder, kata):
        log = json.loads(kata("log", "--json").out)
        colours = {stage["id"]: [run["light"] for run in stage["runs"]] for stage in log["stages"]}
        assert colours == {"1-1": ["red", "green", "green"]}
        assert "damaged_lines" not in log
        assert "1-1 カードの文字列表記 合格" in kata().words
        kata("goto", "1-1", "--keep")
        assert "ヒント 2/3" in kata("hint").words

    def test_each_of_its_backups_restores(self, folder, kata):
        others = {".gitignore", "README.md", "pytest.ini"}
        assert len(kata("undo", "--list").out.splitlines()) == 6
        for number in range(1, 7):
            assert kata("undo", number).status == 0
            restored = {name: data for name, data in snapshot(folder).items() if name not in others}
            assert restored == snapshot(folder / f".kata/backups/{number}/files")

    @with_real_pytest
    def test_it_is_tested_reviewed_and_moved_on(self, folder, kata):
        notes = (folder / "TODO.md").read_bytes()
        assert kata("test").status == 0
        assert kata("review", folder).status == 0
        assert kata("next").status == 0
        assert 'stage = "2-1"' in (folder / "kata.toml").read_text(encoding="utf-8")
        assert (folder / "TODO.md").read_bytes().startswith(notes)

    def test_its_lights_have_numbers_but_no_files(self, folder, kata):
        before = snapshot(folder)
        refusal = kata("back", 2, "--lang", "en")
        assert refusal.status == 2
        assert "older kata" in refusal.err
        assert snapshot(folder) == before
        assert kata("replay", "1-1", "--lang", "en").words.count("was not kept") == 3
        assert kata("test").status == 0
        assert light_numbers(kata) == [1, 2, 3, 4]
        assert kata("back").status == 0

    def test_its_features_do_not_count_as_edited(self, folder, kata):
        assert (folder / "features/1-2.feature").exists()
        kata("goto", "1-1", "--keep")
        assert not (folder / "features/1-2.feature").exists()

    def test_its_scenarios_count_as_supplied(self, folder):
        keys = keys_in(folder / "features/1-1.feature")
        assert {
            is_supplied_scenario(f"features/1-1.feature::{key}", course.FIRST) for key in keys
        } == {True}


class TestTheSecondRelease:
    @pytest.fixture
    def folder(self, unpack):
        return unpack("workspace-790dbfc.zip")

    def test_its_log_is_as_that_release_printed_it(self, folder, kata):
        log = kata("log", "--json")
        assert_prints(log, PRINTED["log"])
        assert "damaged_lines" not in log.out

    @pytest.mark.parametrize("stage", PRINTED["replay"])
    def test_its_replay_is_as_that_release_printed_it(self, folder, kata, stage):
        assert_prints(kata("replay", stage, "--json"), PRINTED["replay"][stage])

    @pytest.mark.parametrize("number", PRINTED["files"])
    def test_each_of_its_lights_restores(self, folder, kata, number):
        (folder / "poker/card.py").write_text("# Changed since.", encoding="utf-8")
        assert kata("back", number).status == 0
        assert digests_of_code_and_tests(folder) == PRINTED["files"][number]

    def test_back_finds_its_last_green(self, folder, kata):
        before = snapshot(folder)
        (folder / "poker/hand.py").unlink()
        assert kata("back").status == 0
        assert snapshot(folder) == before

    def test_its_backups_are_listed(self, folder, kata):
        commands = [line.split("`")[1] for line in kata("undo", "--list").out.splitlines()]
        assert commands == [
            "kata back 3",
            "kata undo 1",
            "kata back 3",
            "kata next (1-1 -> 1-2)",
            "kata goto 2-1 --keep",
        ]

    @pytest.mark.parametrize("number", range(1, 6))
    def test_each_of_its_backups_restores(self, folder, kata, number):
        before = snapshot(folder)
        untouched = {name: before[name] for name in (".gitignore", "README.md", "pytest.ini")}
        backup = snapshot(folder / f".kata/backups/{number}/files")
        assert kata("undo", number).status == 0
        assert snapshot(folder) == untouched | backup

    def test_its_progress_and_hints_go_on(self, folder, kata):
        assert "1-1 カードの文字列表記 合格" in kata().words
        kata("goto", "1-2", "--keep")
        assert "ヒント 3/3" in kata("hint").words

    @with_real_pytest
    def test_it_is_tested_moved_on_and_submitted_over_its_own_zip(self, folder, kata, room):
        shutil.copy(HAND_IN, room / "チーム赤.zip")
        notes = (folder / "TODO.md").read_bytes()
        assert kata("test").status == 0
        assert light_numbers(kata) == list(range(1, 12))
        assert kata("next").status == 0
        assert (folder / "TODO.md").read_bytes().startswith(notes)
        assert kata("submit", room).status == 0
        assert [path.name for path in room.iterdir()] == ["チーム赤.zip"]
        with zipfile.ZipFile(room / "チーム赤.zip") as hand_in:
            assert b'stage = "2-2"' in hand_in.read("kata.toml")

    def test_its_hand_in_is_reviewed_as_that_release_did(self, kata, room):
        shutil.copy(HAND_IN, room / "チーム赤.zip")
        assert_prints(kata("review", room, "--json"), PRINTED["review"])

    def test_its_hand_in_holds_every_light(self, unpack, kata):
        unpack(HAND_IN.name)
        assert_prints(kata("log", "--json"), PRINTED["log"])
        for stage, printed in PRINTED["replay"].items():
            assert_prints(kata("replay", stage, "--json"), printed)


@pytest.mark.parametrize("project", PRINTED_BY_THE_THIRD)
class TestTheThirdRelease:
    @pytest.fixture
    def folder(self, project, unpack):
        return unpack(f"{project}-b427290.zip")

    @pytest.fixture
    def printed(self, project):
        return PRINTED_BY_THE_THIRD[project]

    @pytest.fixture
    def hand_in(self, project, printed, room):
        return shutil.copy(
            SAVED / f"{project}-hand-in-b427290.zip", room / f"{printed['team']}.zip"
        )

    def test_its_log_and_replays_are_as_that_release_printed_them(self, folder, kata, printed):
        log = kata("log", "--json")
        assert_prints(log, printed["log"])
        assert "damaged_lines" not in log.out
        for stage, replay in printed["replay"].items():
            assert_prints(kata("replay", *filter(None, [stage]), "--json"), replay)

    def test_each_of_its_lights_restores(self, folder, kata, printed):
        for number, files in printed["files"].items():
            assert kata("back", number).status == 0
            restored = digests(folder, lambda name: name.endswith(".py"))
            assert restored.keys() == files.keys()
            # At a light of 1-1, `back` adds the stubs of 1-2 to the adapter.
            assert all(restored[name] == files[name] for name in files.keys() - {"adapter.py"})

    def test_each_of_its_backups_is_listed_and_restores(self, folder, kata, printed):
        listed = kata("undo", "--list").out.splitlines()
        assert [line.split("`")[1] for line in listed] == printed["backups"]
        for number in range(1, len(listed) + 1):
            backup = snapshot(folder / f".kata/backups/{number}/files")
            saved = {name.removesuffix(".saved"): data for name, data in backup.items()}
            assert kata("undo", number).status == 0
            assert saved.items() <= snapshot(folder).items()

    @with_real_runners
    def test_it_is_tested_and_submitted_over_its_own_zip(self, folder, kata, printed, hand_in):
        assert kata("test").status == 0
        assert light_numbers(kata) == list(range(1, len(printed["files"]) + 2))
        # The zip names the folder that wrote it, and this one is a copy.
        assert kata("submit", hand_in.parent).status == 2
        with zipfile.ZipFile(hand_in, "a") as zipped:
            zipped.comment = hashlib.sha256(os.fsencode(folder.resolve())).hexdigest().encode()
        assert kata("submit", hand_in.parent).status == 0
        assert list(hand_in.parent.iterdir()) == [hand_in]
        with zipfile.ZipFile(hand_in) as zipped:
            history = zipped.read(".kata/history.jsonl")
        assert history.count(b'"event": "light"') == len(printed["files"]) + 1

    def test_git_is_given_only_the_new_events(self, folder, kata):
        assert kata("submit", "--team", "renamed").status == 0
        (added,) = git("status", "--porcelain", "*.jsonl").splitlines()
        (line,) = (folder / added.removeprefix("?? ")).read_bytes().splitlines()
        assert json.loads(line)["name"] == "renamed"

    def test_its_zip_is_reviewed_as_that_release_did(self, kata, printed, hand_in):
        assert_prints(kata("review", hand_in.parent, "--json"), printed["review"])

    def test_its_clone_is_reviewed_as_that_release_did(self, folder, kata, printed, room):
        git("clone", folder, room / printed["team"])
        assert_prints(kata("review", room, "--json"), printed["review_of_clone"])
