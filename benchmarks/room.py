"""A watched room of 30 teams with 300 lights each, and its page in a browser."""

import json
import shutil
import statistics
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import psutil
from playwright.sync_api import sync_playwright

from benchmarks.measure import ENVIRONMENT, KATA, Row, run, solved_workspace
from cardgames.workspace import Workspace, open_workspace
from kata.history import lights
from kata.testrun.results import Light

TEAMS, LIGHTS = 30, 300
IDLE_SECONDS = 60


def _busy_team(scratch: Path) -> Workspace:
    """Each light follows a change to a test file."""
    folder = scratch / "busy team"
    if not folder.exists():
        workspace = open_workspace(shutil.copytree(solved_workspace(scratch, "2-2"), folder))
        for number in range(LIGHTS):
            tests = (f"def test_{n}():\n    assert {n} < {n + 1}\n\n" for n in range(number + 1))
            (folder / "tests/test_ours.py").write_text("".join(tests), encoding="utf-8")
            lights.record_light(workspace, Light.GREEN if number % 2 else Light.RED)
    return open_workspace(folder)


def _hand_in(team: Workspace, room: Path, number: int) -> None:
    zipped = shutil.make_archive(str(room.with_name("draft")), "zip", team.folder)
    Path(zipped).replace(room / f"team {number}.zip")


def _room(scratch: Path, name: str) -> Path:
    (room := scratch / name).mkdir()
    for number in range(TEAMS):
        _hand_in(_busy_team(scratch), room, number)
    return room


def watched(scratch: Path) -> Iterator[Row]:
    room, team, page = _room(scratch, "watched"), _busy_team(scratch), scratch / "watched.html"
    command = [KATA, "review", str(room), "--watch", "--json", "--html", str(page)]
    watch = psutil.Popen(command, env=ENVIRONMENT, stdout=subprocess.PIPE)
    reports: Iterator[list[Any]] = (json.loads(line)["teams"] for line in watch.stdout)
    try:
        next(teams for teams in reports if not any("checking" in each for each in teams))
        lights.record_light(team, Light.AMBER)
        shown, written = [], []
        for number in range(5):
            time.sleep(2.1)
            _hand_in(team, room, number)
            started, before = time.perf_counter(), page.stat().st_mtime_ns
            next(teams for teams in reports if teams[number]["light"] == "amber")
            shown.append(time.perf_counter() - started)
            while page.stat().st_mtime_ns == before:
                time.sleep(0.02)
            written.append(time.perf_counter() - started)
        yield Row("a new light among 30 zips, slowest of 5", f"{max(shown):.2f} s", "3 s")
        yield Row("the same, until the page is written", f"{max(written):.2f} s", "3 s")
        used = sum(watch.cpu_times()[:4])
        time.sleep(IDLE_SECONDS)
        share = (sum(watch.cpu_times()[:4]) - used) / IDLE_SECONDS
        yield Row("the idle room's share of one core", f"{share:.1%}", "2%")
    finally:
        watch.terminate()
        watch.communicate()


def page(scratch: Path) -> Iterator[Row]:
    file = scratch / "room.html"
    run([KATA, "review", _room(scratch, "room"), "--html", file], scratch)
    yield Row(
        "the page of 30 teams, 300 lights each", f"{file.stat().st_size / 1e6:.1f} MB", "20 MB"
    )
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        times = []
        for tab in [browser.new_page() for _ in range(3)]:
            started = time.perf_counter()
            tab.goto(file.as_uri())
            tab.locator("table").wait_for()
            times.append(time.perf_counter() - started)
    yield Row("opening it in Chromium", f"{statistics.median(times):.2f} s", "2 s")
