"""One `kata test` after an edit, as an assistant runs it, against plain pytest."""

import shutil
import statistics
import sys
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from benchmarks.measure import KATA, Command, Row, ratio, run, solved_workspace
from cardgames.workspace import open_workspace
from kata import history
from kata.history import lights
from kata.testrun.results import Light

ROUNDS, LIGHTS = 7, 300
PYTEST: Command = [sys.executable, "-m", "pytest", "-q"]

_edits = count()


def _edit(folder: Path) -> None:
    """Give the code a statement that it never had, so that the safety net must probe it again."""
    card = folder / "poker/card.py"
    code = card.read_text(encoding="utf-8").partition("\nEDIT = ")[0]
    card.write_text(f"{code}\nEDIT = {next(_edits)}\n", encoding="utf-8")


def _add_lights(folder: Path) -> None:
    workspace, past = open_workspace(folder), history.read(folder)
    results = lights.results_of(past, past.lights[-1])
    for number in range(LIGHTS):
        _edit(folder)
        lights.record_light(workspace, Light.GREEN if number % 2 else Light.RED, results=results)


def _rows(folder: Path, where: str) -> Iterator[Row]:
    def after_an_edit(command: Command) -> float:
        _edit(folder)
        return run(command, folder)

    commands: list[Command] = [PYTEST, [KATA, "test"], [KATA, "test", "--json"]]
    rounds = [list(map(after_an_edit, commands)) for _ in range(ROUNDS)]
    pytest, plain, as_json = map(statistics.median, zip(*rounds, strict=True))
    yield ratio(f"`kata test` after an edit at 4-2 / `pytest`, {where}", plain, pytest, "1.5")
    yield ratio("the same with `--json`", as_json, pytest, "1.5")


def after_an_edit(scratch: Path) -> Iterator[Row]:
    folder = shutil.copytree(solved_workspace(scratch, "4-2"), scratch / "edited")
    run([KATA, "test"], folder)
    yield from _rows(folder, "in a new workspace")
    _add_lights(folder)
    yield from _rows(folder, f"after {LIGHTS} lights")
