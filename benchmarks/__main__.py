import os
import platform
import sys
import tempfile
from pathlib import Path

from benchmarks import (
    auditing,
    checking,
    commands,
    own_project,
    reviewing,
    room,
    suites,
    testing,
    watching,
    wrong_solutions,
)

BENCHMARKS = {
    "start-up": checking.start_up,
    "core": checking.core,
    "tracks": checking.tracks,
    "full": checking.full,
    "watch": watching.watch,
    "test": testing.after_an_edit,
    "safety-net": watching.safety_net,
    "watch-memory": watching.memory,
    "own-project": own_project.watch,
    "review": reviewing.review,
    "wrong": wrong_solutions.check_and_review,
    "large-review": reviewing.large_review,
    "watched-room": room.watched,
    "review-page": room.page,
    "tests": suites.quick,
    "slow-tests": suites.slow,
    "audit": auditing.audit,
    "next": auditing.moving_on,
    "commands": commands.every_command,
}

names = sys.argv[1:] or list(BENCHMARKS)
if unknown := set(names) - set(BENCHMARKS):
    sys.exit(f"No benchmark {', '.join(sorted(unknown))}: choose from {', '.join(BENCHMARKS)}.")
system = f"{platform.system()} {platform.machine()}"
print(f"Python {platform.python_version()}, {system}, {os.cpu_count()} cores\n")
print("| What | Measured | At most |\n|---|---|---|")
with tempfile.TemporaryDirectory() as scratch:
    for name in names:
        for row in BENCHMARKS[name](Path(scratch)):
            print(f"| {' | '.join(row)} |", flush=True)
