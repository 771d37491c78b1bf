import os
import time
from pathlib import PurePosixPath, PureWindowsPath

import pytest

from kata.process.bytecode import mirrors_of, remove_doubtful_bytecode
from tests.support import write

# Ahead of now, since the time at which a file was made counts too, and cannot be set.
SAVED_AT = int(time.time()) + 86_400


def write_at(path, moment):
    write(path.parent, {path.name: ""})
    os.utime(path, (moment, moment))
    return path


@pytest.mark.parametrize("name", ["card.cpython-311.pyc", "card.cpython-311-pytest-9.0.pyc"])
@pytest.mark.parametrize(("seconds_later", "is_kept"), [(0, False), (2, False), (3, True)])
def test_bytecode_stays_only_if_written_well_after_its_source(
    tmp_path, name, seconds_later, is_kept
):
    package, prefix = tmp_path / "poker", tmp_path / ".cache"
    write_at(package / "card.py", SAVED_AT)
    beside = write_at(package / "__pycache__" / name, SAVED_AT + seconds_later)
    apart = write_at(prefix / package.relative_to(package.anchor) / name, SAVED_AT + seconds_later)
    remove_doubtful_bytecode(tmp_path)
    assert (beside.exists(), apart.exists()) == (is_kept, True)
    remove_doubtful_bytecode(tmp_path, prefix)
    assert apart.exists() == is_kept


@pytest.mark.parametrize("name", ["card.pyc", "env/site-packages/__pycache__/card.cpython-311.pyc"])
def test_a_participants_own_file_and_a_librarys_bytecode_stay(tmp_path, name):
    write_at(tmp_path / "card.py", SAVED_AT)
    write_at(tmp_path / "env/site-packages/card.py", SAVED_AT)
    compiled = write_at(tmp_path / name, SAVED_AT)
    remove_doubtful_bytecode(tmp_path)
    assert compiled.exists()


def test_bytecode_goes_when_an_old_file_takes_the_place_of_its_source(tmp_path):
    compiled = write_at(tmp_path / "__pycache__/card.cpython-311.pyc", time.time() - 60)
    write_at(tmp_path / "other.py", time.time() - 120).rename(tmp_path / "card.py")
    remove_doubtful_bytecode(tmp_path)
    assert not compiled.exists()


@pytest.mark.skipif(os.name == "nt", reason="needs the time of a rename")
@pytest.mark.parametrize(("is_moved", "is_kept"), [(False, True), (True, False)])
def test_bytecode_goes_when_another_folder_takes_the_place_of_its_own(
    tmp_path, monkeypatch, is_moved, is_kept
):
    monkeypatch.setattr("kata.process.bytecode.DOUBTFUL_SECONDS", 0)
    prefix, package = tmp_path / ".cache", tmp_path / "poker/rules"
    write(tmp_path, {"poker/rules/card.py": "", "other/rules/card.py": ""})
    time.sleep(0.02)  # Longer than a tick of the file system's clock.
    mirror = prefix / package.relative_to(package.anchor)
    compiled = write(mirror, {"card.cpython-311.pyc": ""}) / "card.cpython-311.pyc"
    time.sleep(0.02)
    write(package, {"new.py": ""})
    if is_moved:
        (tmp_path / "poker").rename(tmp_path / "old")
        (tmp_path / "other").rename(tmp_path / "poker")
    remove_doubtful_bytecode(tmp_path, prefix)
    assert compiled.exists() == is_kept


@pytest.mark.parametrize(
    ("folder", "mirrors"),
    [
        (PurePosixPath("/home/poker"), {"home/poker"}),
        (PureWindowsPath(r"C:\Users\poker"), {"Users/poker"}),
        (PureWindowsPath(r"\\server\share\poker"), {"poker", "server/share/poker"}),
    ],
)
def test_on_a_network_share_python_and_pytest_keep_bytecode_in_different_places(folder, mirrors):
    assert {mirror.as_posix() for mirror in mirrors_of(folder)} == mirrors
