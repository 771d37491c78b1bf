"""Builds the solutions that the tests check."""

import contextlib
import os
import shutil
import subprocess
import textwrap
import time
from pathlib import Path

import psutil
import pytest

from cardgames import course
from cardgames.course.material import worked_code
from kata.adapter.client import Solution
from tests.fakes import CASES, check

REPOSITORY = Path(__file__).parents[1]
EVERY_ASSIGNMENT = pytest.mark.parametrize("assignment", course.ASSIGNMENTS, ids=lambda a: a.id)


def slow_case(*values):
    """Mark a case that waits for a real time-out."""
    return pytest.param(*values, marks=pytest.mark.slow)


def write(folder, files):
    for name, text in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text), encoding="utf-8")
    return folder


def worked(folder, stage):
    return write(folder, worked_code(course.find(stage)))


def edit(path, old, new):
    source = path.read_text(encoding="utf-8")
    assert old in source, f"{old!r} is not in {path.name}"
    path.write_text(source.replace(old, new), encoding="utf-8")


def append(path, code):
    with path.open("a", encoding="utf-8") as file:
        file.write("\n" + textwrap.dedent(code))


def results(folder, stage, **options):
    """The check's result for each assignment, by id."""
    checked = check(Solution(folder, **options), stage and course.find(stage), remembered=CASES)
    return {stage.assignment.id: stage for stage in checked.stages}


def result(folder, stage):
    """Of one assignment, without the wait for its ancestors."""
    (found,) = check(Solution(folder), course.find(stage), ancestors=False, remembered=CASES).stages
    return found


def verdicts(folder, stage, **options):
    return {id: found.verdict for id, found in results(folder, stage, **options).items()}


def snapshot(folder, ignoring=".kata"):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file() and ignoring not in path.relative_to(folder).parts
    }


def processes_in(folder, patience=5):
    """Those still running in the folder, once the killed ones have had time to go."""
    deadline = time.monotonic() + patience
    while True:
        running = [
            process
            for process in psutil.process_iter(["cwd"])
            if process.info["cwd"] == str(folder) and process != psutil.Process()
        ]
        if not running or time.monotonic() > deadline:
            return running
        time.sleep(0.05)


def require(*programs):
    """The first that is installed. `.ci/run` installs them all, so there a missing one fails."""
    if found := next(filter(None, map(shutil.which, programs)), None):
        return found
    missing = pytest.fail if os.environ.get("KATA_NEEDS_ALL_TOOLS") else pytest.skip
    return missing(f"needs {programs[0]}")


def commit_everything(folder):
    git = [require("git"), "-c", "user.name=test", "-c", "user.email=test@example.org"]
    for command in (["init", "-q"], ["add", "."], ["commit", "-qm", "Everything"]):
        subprocess.run([*git, *command], cwd=folder, check=True)
    return folder


def link(path, target):
    """Make a symbolic link, or skip the test where none can be made."""
    with contextlib.suppress(OSError):
        path.symlink_to(target)
    if not path.is_symlink():  # Windows asks for a privilege, and Wine silently makes nothing.
        pytest.skip("needs symbolic links")
