"""Times the watch on a generated project of 2,000 files and 500 tests."""

import statistics
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import KATA, Row, run
from benchmarks.watching import THINKING_SECONDS, WATCH, watching

PACKAGES, MODULES, TESTS = 100, 18, 5
IDLE_SECONDS = 10
FUNCTION = (
    "def times_{n}(value):\n    if value is None:\n        return 0\n    return value * {n}\n"
)
TEST = "def test_times_{n}():\n    assert part_{n}.times_{n}(2) == 2 * {n}\n"


def generate(folder: Path) -> None:
    """Write packages of 19 files and a test file each. The tests import 500 of the modules."""
    (folder / "tests").mkdir(parents=True)
    code = "\n\n".join(FUNCTION.format(n=n) for n in range(10))
    imported = ", ".join(f"part_{n}" for n in range(TESTS))
    tests = "\n\n".join(TEST.format(n=n) for n in range(TESTS))
    for package in (f"area_{number}" for number in range(PACKAGES)):
        files = {f"{package}/part_{n}.py": f"# {package} {n}\n{code}" for n in range(MODULES)}
        files[f"{package}/__init__.py"] = ""
        files[f"tests/test_{package}.py"] = f"from {package} import {imported}\n\n\n{tests}"
        (folder / package).mkdir()
        for name, text in files.items():
            (folder / name).write_text(text, encoding="utf-8")


def watch(scratch: Path) -> Iterator[Row]:
    generate(folder := scratch / "own")
    run([KATA, "start", folder, "--own", "--lang", "en"], scratch)
    pytest, rounds = [sys.executable, "-m", "pytest", "-q"], []
    run(pytest, folder)
    with watching(WATCH, folder, [b"Your tests:"]) as watcher:
        for _ in range(9):
            time.sleep(THINKING_SECONDS)
            alone = run(pytest, folder)
            rounds.append((watcher.save("area_0/part_0.py")[0], alone))
        time.sleep(THINKING_SECONDS)
        idle = watcher.process.cpu_percent(IDLE_SECONDS)
    light, alone = (statistics.median(column) for column in zip(*rounds, strict=True))
    extra = sorted(ours - theirs for ours, theirs in rounds)
    figure = f"{statistics.median(extra):+.2f} s ({light:.2f} s, {alone:.2f} s)"
    yield Row("save to light, less `pytest` alone", figure, "0.15 s")
    yield Row("the least and the most of 9 saves", f"{extra[0]:+.2f} s, {extra[-1]:+.2f} s")
    yield Row("the idle watch's share of one core", f"{idle:.0f}%")
