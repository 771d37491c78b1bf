"""Times every command on a small project and on one ten times as large, poker and a handout alike.

A project of size n has n tests, 2n lights, n examples and a room of n / 10 teams.
"""

import shutil
import subprocess
import time
from collections.abc import Iterator
from itertools import combinations, islice, product
from pathlib import Path

from benchmarks.measure import ENVIRONMENT, KATA, Row, run
from kata.history import lights
from kata.history.lights import Results
from kata.project import Project
from kata.project.settings import read_settings
from kata.testrun.results import Light

SIZES = 20, 200
IN_BOTH = (
    *("show", "test", "check", "audit", "log", "replay", "back 2 --yes", "undo --yes"),
    *("next --yes", "submit ../hand-ins --team red", "review ../room", "doctor"),
)
IN_POKER = "examples", "hint", "diff 1-1 1-2", "goto 3-1 --yes", "deal", "judge 2s2h 3s4h"

POKER_TEST = """
def test_{n}_is_a_pair_or_not():
    hand = Hand((Card{first}, Card{second}))
    assert (hand.category is Category.PAIR) is {is_pair}
"""
HANDOUT_TEST = "\ndef test_{n}_items():\n    assert price([{n}, 3]) == {price}\n"
PRICE = """
def price(items):
    total = sum(items)
    return total - 10 if total >= 15 else total
"""


def _poker(folder: Path, size: int) -> list[str]:
    """Start a workspace with `size` examples on its list, and return the parts of a test file."""
    run([KATA, "start", folder, "--stage", "2-2", "--solved", "--lang", "en"], folder.parent)
    hands = list(islice(combinations(product("♠♥", "23456789JQK"), 2), size))
    items = "".join(f"- [x] {a[1]}{a[0]} {b[1]}{b[0]} → pair\n" for a, b in hands)
    (folder / "TODO.md").write_text(f"# 2-2\n{items}", encoding="utf-8")
    tests = (
        POKER_TEST.format(n=n, first=a, second=b, is_pair=a[1] == b[1])
        for n, (a, b) in enumerate(hands)
    )
    return ["from poker import Card, Category, Hand\n", *tests]


def _handout(folder: Path, size: int) -> list[str]:
    """Start a project on a handout of `size` examples, and return the parts of a test file."""
    prices = {n: n + 3 - 10 * (n + 3 >= 15) for n in range(size)}
    examples = "".join(f"price([{n}, 3]) => {price}\n" for n, price in prices.items())
    (steps := folder / "steps").mkdir(parents=True)
    (steps / "1.md").write_text(f"# Prices\n```examples\n{examples}```\n", encoding="utf-8")
    (steps / "2.md").write_text("# Refunds\n", encoding="utf-8")
    run([KATA, "start", ".", "--own", "--steps", "steps", "--lang", "en"], folder)
    (folder / "shop.py").write_text(PRICE, encoding="utf-8")
    (folder / "adapter.py").write_text("from shop import price\n", encoding="utf-8")
    tests = (HANDOUT_TEST.format(n=n, price=price) for n, price in prices.items())
    return ["from shop import price\n", *tests]


def _add_history(folder: Path, parts: list[str]) -> None:
    """Write the test file a test at a time, with a red light and a green one for each."""
    project, file = Project(folder, read_settings(folder)), folder / "tests/test_ours.py"
    file.parent.mkdir(exist_ok=True)
    for count, light in product(range(1, len(parts)), (Light.RED, Light.GREEN)):
        file.write_text("".join(parts[: count + 1]) + f"# {light}\n", encoding="utf-8")
        is_green = light is Light.GREEN
        outcomes = {
            f"tests/test_ours.py::test_{n}": n < count or is_green for n in range(count + 1)
        }
        lights.record_light(project, light, results=Results(is_green, outcomes))


def _seconds(command: str, original: Path) -> float:
    """Time the command on a copy, since it may change the project."""
    folder = original.with_name("copy")
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(original, folder)
    if command.startswith("undo"):
        run([KATA, "back", "2", "--yes"], folder)
    started = time.perf_counter()
    done = subprocess.run(
        [KATA, *command.split()], cwd=folder, env=ENVIRONMENT, input=b"", capture_output=True
    )
    if done.returncode > 1:  # 1 only says that it found something.
        raise RuntimeError(f"kata {command}: {done.stderr.decode()}")
    return time.perf_counter() - started


def every_command(scratch: Path) -> Iterator[Row]:
    for name, start, commands in (
        ("poker", _poker, IN_BOTH + IN_POKER),
        ("a handout", _handout, IN_BOTH),
    ):
        projects = [scratch / f"{name} {size}" / "project" for size in SIZES]
        for folder, size in zip(projects, SIZES, strict=True):
            for place in ("room", "hand-ins"):
                folder.with_name(place).mkdir(parents=True)
            _add_history(folder, start(folder, size))
            run([KATA, "test"], folder)
            for team in range(size // 10):
                run([KATA, "submit", "../room", "--team", f"team {team}"], folder)
        for command in commands:
            small, large = (_seconds(command, folder) for folder in projects)
            yield Row(f"`{command.split()[0]}` in {name}", f"{small:.1f} s, {large:.1f} s")
