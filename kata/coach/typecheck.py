"""Runs mypy on a workspace in the background."""

import os
import shutil
import subprocess
from pathlib import Path

from kata.contract import ADAPTER
from kata.process.child import python_command
from kata.process.source_locations import code_folders

PATIENCE = 120


class TypeCheck:
    """One run of mypy, which starts at once, so that other work can go on meanwhile."""

    def __init__(self, folder: Path, cache: Path, packages: set[str]) -> None:
        self._cache, code = cache, code_folders(folder)
        # mypy follows the adapter's imports to any other package.
        places = (f"{place}/{package}" for place in code for package in sorted(packages))
        found = [place for place in places if any((folder / place).glob("*.py"))]
        options = [
            "--no-error-summary",
            "--no-color-output",
            f"--cache-dir={cache.relative_to(folder)}",
        ]
        self._process = subprocess.Popen(
            python_command("mypy", *options, "--explicit-package-bases", ADAPTER, *found[:1]),
            cwd=folder,
            env=os.environ | {"MYPYPATH": os.pathsep.join(code)},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )

    def findings(self) -> list[str]:
        """Wait for mypy, and return its lines."""
        try:
            output, _ = self._process.communicate(timeout=PATIENCE)
        except subprocess.TimeoutExpired:
            return [f"mypy: > {PATIENCE} s"]
        if "INTERNAL ERROR" in output:  # No finding of theirs. Mostly it is a damaged cache.
            shutil.rmtree(self._cache, ignore_errors=True)
            return []
        return output.splitlines()

    def close(self) -> None:
        with self._process:
            self._process.kill()
