"""The audit beside two mutation tools, and `kata next` where it has to audit.

The tools get one workspace at 4-2 with 15 tests. A reported change is a non-bug if the changed
solution still passes `kata check`.
"""

import ast
import json
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

from benchmarks.measure import ENVIRONMENT, KATA, Command, Row, ratio, run, solved_workspace
from kata.audit.mutations import mutants_of

MUTMUT = Path(KATA).with_name("mutmut")
CONFIGURATION = """\
[tool.pytest.ini_options]
pythonpath = ["."]

[tool.mutmut]
source_paths = ["poker/"]
pytest_add_cli_args_test_selection = ["tests/"]
"""


def _workspace(scratch: Path, name: str) -> Path:
    folder, solved = scratch / name, solved_workspace(scratch, "4-2")
    shutil.copytree(solved / "poker", folder / "poker", ignore=shutil.ignore_patterns("*.pyc"))
    for file in ("adapter.py", "kata.toml"):
        shutil.copy(solved / file, folder)
    (folder / "tests").mkdir()
    shutil.copy(Path(__file__).with_name("fifteen_tests.py.txt"), folder / "tests/test_poker.py")
    (folder / "pyproject.toml").write_text(CONFIGURATION, encoding="utf-8")
    return folder


def _timed(command: Command, folder: Path) -> tuple[float, str]:
    started = time.perf_counter()
    done = subprocess.run(command, cwd=folder, env=ENVIRONMENT, capture_output=True)
    return time.perf_counter() - started, done.stdout.decode()


def _still_passes(folder: Path) -> bool:
    command = [KATA, "check", "--stage", "4-2", str(folder)]
    return subprocess.run(command, env=ENVIRONMENT, capture_output=True).returncode == 0


def _still_passes_with(path: Path, source: str) -> bool:
    original = path.read_bytes()
    path.write_text(source, encoding="utf-8")
    passes = _still_passes(path.parents[1])
    path.write_bytes(original)
    return passes


def _ours(folder: Path) -> list[bool]:
    """Return, for each change that the audit reports, whether it is a non-bug."""
    _, output = _timed([KATA, "audit", "--json"], folder)
    non_bugs = []
    for gap in json.loads(output)["gaps"]:
        path = folder / gap["file"]
        changes = mutants_of(gap["file"], path.read_text(encoding="utf-8"))
        shown = (gap["line"], gap["change"]["after"])
        change = next(change for change in changes if (change.line, change.after) == shown)
        non_bugs.append(_still_passes_with(path, change.source))
    return non_bugs


def _mutmut(folder: Path) -> list[bool]:
    """Return, for each change that mutmut reports, whether it is a non-bug."""
    _timed([MUTMUT, "run"], folder)
    results = (
        line.strip().split(": ") for line in _timed([MUTMUT, "results"], folder)[1].splitlines()
    )
    missed = [name for name, status in results if status in ("survived", "no tests")]
    return [_still_passes_mutant(folder, name) for name in missed]


def _still_passes_mutant(folder: Path, name: str) -> bool:
    copy = shutil.copytree(folder, folder.with_name(f"{folder.name} applied"), dirs_exist_ok=True)
    _timed([MUTMUT, "apply", name], copy)
    return _still_passes(copy)


def _gremlins(folder: Path) -> tuple[float, list[bool]]:
    options = [
        "--gremlins",
        "--gremlin-targets=poker",
        "--gremlin-parallel",
        "--gremlin-report=json",
    ]
    seconds, _ = _timed([sys.executable, "-m", "pytest", *options], folder)
    report = json.loads((folder / "coverage/gremlins/gremlins.json").read_bytes())
    transform = import_module("pytest_gremlins.instrumentation.transformer").transform_source
    non_bugs = []
    for result in report["results"]:
        if result["status"] == "survived":
            path = Path(result["file_path"])
            gremlins, tree = transform(path.read_text(encoding="utf-8"), str(path))
            assert result["gremlin_id"] in [gremlin.gremlin_id for gremlin in gremlins]
            switch = f"__gremlin_active__ = {result['gremlin_id']!r}\n"
            non_bugs.append(_still_passes_with(path, switch + ast.unparse(tree)))
    return seconds, non_bugs


def audit(scratch: Path) -> Iterator[Row]:
    gremlins, non_bugs_of_gremlins = _gremlins(_workspace(scratch, "gremlins"))
    reported = {
        "`kata audit`": _ours(_workspace(scratch, "ours")),
        "mutmut": _mutmut(_workspace(scratch, "mutmut")),
        "pytest-gremlins": non_bugs_of_gremlins,
    }
    # One run of each varies by a quarter. Each needs a new workspace, as mutmut keeps its results.
    commands: list[Command] = [[KATA, "audit", "--json"], [MUTMUT, "run"]]
    rounds = [
        [_timed(each, _workspace(scratch, f"{number} {n}"))[0] for n, each in enumerate(commands)]
        for number in range(5)
    ]
    ours, mutmut = map(statistics.median, zip(*rounds, strict=True))
    yield ratio("`kata audit` / mutmut (forking)", ours, mutmut, "1.2")
    yield ratio("`kata audit` / pytest-gremlins (parallel)", ours, gremlins)
    for name, non_bugs in reported.items():
        yield Row(f"non-bugs among what {name} reports", f"{sum(non_bugs)} of {len(non_bugs)}")


def moving_on(scratch: Path) -> Iterator[Row]:
    """Time `kata next` on the worked solutions. `run` raises unless it accepts them."""
    stages, rounds = ["9-1", "9-2"], []
    for number in range(3):
        # Each round needs new copies, since the command moves a workspace on.
        copies = [
            shutil.copytree(solved_workspace(scratch, id), scratch / f"next {id} {number}")
            for id in stages
        ]
        check = run([KATA, "check"], solved_workspace(scratch, "4-2"))
        rounds.append([check, *(run([KATA, "next", "--yes"], copy) for copy in copies)])
    check, *others = map(statistics.median, zip(*rounds, strict=True))
    for id, seconds in zip(stages, others, strict=True):
        yield ratio(f"`kata next` at {id} / check of 4-2", seconds, check, "2.5")
