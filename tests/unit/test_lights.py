"""The files behind the lights: which are kept, and that they come back as they were."""

import json
import random
from dataclasses import fields
from unittest.mock import Mock

import pytest

from cardgames import course
from cardgames.course.material import worked_code
from cardgames.workspace import Workspace
from kata import history
from kata.history import lights, store
from kata.history.capturing import capture
from kata.history.events import KINDS, Probed
from kata.project import HISTORY, STORE
from kata.project.files import is_test
from kata.project.settings import Settings
from kata.testrun.results import Light
from tests.support import write


@pytest.fixture
def workspace(tmp_path):
    return Workspace(tmp_path, Settings())


@pytest.fixture
def no_ignored_files(monkeypatch):
    """Spares a test that records hundreds of lights from asking git at each."""
    monkeypatch.setattr("kata.history.capturing.ignored_among", lambda folder, names: set())


def record(workspace, files):
    return lights.record_light(workspace, "green", files)


def recorded(workspace):
    return history.read(workspace.folder).lights


def files_of(workspace, light):
    return lights.files_of(history.read(workspace.folder), light)


def test_tests_are_told_from_code_in_any_language():
    tests = ["tests/hands.py", "card_test.go", "card.spec.ts", "CardTest.java", "spec/a.rb"]
    tests += ["test_card.py", "src/test/java/A.java", "Poker.Tests/A.cs", "my.feature", "tests.py"]
    code = ["contest.py", "adapter.py", "poker/latest.rb", "Testament.java", "inspect.js"]
    assert list(filter(is_test, tests + code)) == tests


def test_code_tests_and_data_are_kept_but_no_build_output(workspace):
    kept = ["a.py", "a.ts", "tests/hands.dat", "cases.csv", "Makefile", "src/main/build/A.java"]
    kept += ["poker/out/__init__.py"]
    left = ["a.js", "dist/b.js", "target/c.json", "tests/A.class", ".git/a.py", "node_modules/a.js"]
    left += ["TODO.md", "メモ.txt", "kata.toml", "photo.png"]
    write(workspace.folder, dict.fromkeys(kept + left, "") | {"huge.json": "0" * 1_000_001})
    assert set(capture(workspace)) == set(kept)


def test_a_save_during_the_run_is_not_given_its_light(workspace):
    write(workspace.folder, {"a.py": "ran"})
    before_the_run = capture(workspace)
    write(workspace.folder, {"a.py": "saved meanwhile"})
    light = lights.record_light(workspace, "green", before_the_run)
    assert files_of(workspace, light) == {"a.py": b"ran"}


def test_a_light_is_read_back_as_it_was_recorded(workspace):
    record(workspace, {"a.py": b"1\n2\n"})
    light = record(workspace, {"a.py": b"1\n3\n4\n"})
    assert recorded(workspace)[-1] == light
    assert light.added == 2
    assert light.removed == 1


@pytest.mark.usefixtures("no_ignored_files")
def test_any_series_of_edits_comes_back_byte_for_byte(workspace):
    chance, files, saved = random.Random(1), {}, []
    for _ in range(60):
        name = chance.choice(["a.py", "tests/日本語 b.json", "c\udc83.rb"])
        old = files.get(name, chance.randbytes(900))
        cut = chance.randrange(len(old) + 1)
        files = files | {name: chance.choice([old[:cut] + b"\r\n" + old[cut:], old[:cut], b""])}
        files.pop(chance.choice([name, *[None] * 5]), None)
        saved.append(files)
        record(workspace, files)
    assert [files_of(workspace, light) for light in recorded(workspace)] == saved


@pytest.mark.usefixtures("no_ignored_files")
def test_a_kill_at_any_byte_costs_only_the_light_being_recorded(workspace):
    first, second = {"a.py": b"1"}, {"a.py": b"2"}
    paths = [workspace.private / STORE, workspace.private / HISTORY]
    record(workspace, first)
    old_store, old_history = (path.read_bytes() for path in paths)
    record(workspace, second)
    new_store, new_history = (path.read_bytes() for path in paths)
    moments = [(new_store[:n], old_history) for n in range(len(old_store), len(new_store))]
    moments += [(new_store, new_history[:n]) for n in range(len(old_history), len(new_history))]
    for moment in moments:
        for path, data in zip(paths, moment, strict=True):
            path.write_bytes(data)
        record(workspace, second)
        earliest, *later = (files_of(workspace, light) for light in recorded(workspace))
        assert earliest == first
        assert later in ([second], [second, second])


def test_a_damaged_store_gives_no_wrong_files_and_mends_itself(workspace):
    files = {"a.py": b"kept"}
    light = record(workspace, files)
    path = workspace.private / STORE
    sound = path.read_bytes()
    for damage in [b"", b"\xff\0", sound[:20] + b"AAAA" + sound[20:], sound.splitlines()[1]]:
        path.write_bytes(damage)
        assert files_of(workspace, light) is None
        record(workspace, files)
        assert files_of(workspace, light) == files


@pytest.mark.parametrize("name", ["../a.py", "/a.py", "C:a.py", "a\\..\\b.py", ".git/config"])
def test_a_snapshot_that_names_a_file_outside_the_work_is_refused(workspace, monkeypatch, name):
    with monkeypatch.context() as patch:
        patch.setattr(store, "SAFE_NAME", Mock())
        light = record(workspace, {name: b""})
    assert files_of(workspace, light) is None


def test_numbers_stay_unique_in_a_history_that_git_merged(workspace):
    record(workspace, {})
    path = workspace.private / HISTORY
    path.write_bytes(path.read_bytes() * 2)
    record(workspace, {})
    assert [light.number for light in recorded(workspace)] == [1, 2, 3]


def test_the_safety_net_names_a_merged_light_by_its_new_number(workspace):
    record(workspace, {})
    history.record(workspace, Probed(1))
    path = workspace.private / HISTORY
    path.write_bytes(path.read_bytes() * 2)
    assert [each.number for each in history.read(workspace.folder).of_kind(Probed)] == [1, 2]


def test_a_light_keeps_its_files_however_long_their_names_are(workspace):
    files = {f"{'長' * 70}/{number}.py": b"" for number in range(2500)}
    assert files_of(workspace, record(workspace, files)) == files


@pytest.mark.parametrize("kind", KINDS.values())
def test_every_kind_of_event_is_read_back_as_it_was_recorded(workspace, kind):
    samples = {int: 7, bool: True, str: "表", str | None: "abc", Light: Light.RED}
    event = kind(*(samples[each.type] for each in fields(kind) if not each.kw_only))
    history.record(workspace, event)
    assert history.read(workspace.folder).events == [event]


def test_the_results_of_a_light_are_kept_with_it(workspace):
    results = lights.Results(False, {"test_a.py::test_表": False}, {"a.feature::b": True}, ["b.py"])
    light = lights.record_light(workspace, "red", {}, results)
    assert lights.results_of(history.read(workspace.folder), light) == results


def test_recording_does_not_parse_the_whole_history_again(workspace, monkeypatch):
    record(workspace, {})
    path = workspace.private / HISTORY
    path.write_bytes(path.read_bytes() * 1000)
    monkeypatch.setattr(json, "loads", Mock(wraps=json.loads))
    record(workspace, {})
    assert json.loads.call_count < 10


@pytest.mark.usefixtures("no_ignored_files")
def test_a_light_takes_less_than_its_share_of_5_mb_for_2000(workspace):
    files = {name: code.encode() for name, code in worked_code(course.LAST_OF_CORE).items()}
    chance = random.Random(1)
    names = [f"tests/test_hand.py::test_{chance.random()}" for _ in range(300)]
    for count in range(200, 300):
        files[chance.choice(list(files))] += f"# {chance.random()}\n".encode()
        results = lights.Results(True, dict.fromkeys(names[:count], True))
        lights.record_light(workspace, "green", files, results)
    assert sum(path.stat().st_size for path in workspace.private.iterdir()) / 100 < 5e6 / 2000
