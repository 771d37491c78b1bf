"""Asks git about a project. kata needs no git, so without one every answer is empty."""

import os
import subprocess
from pathlib import Path

from kata.process.command_lines import find_program


def ask_git(folder: Path, *words: str) -> str:
    """Return what a git command prints in this folder, or nothing if it fails."""
    return try_git(folder, *words) or ""


def try_git(folder: Path, *words: str, given: str = "") -> str | None:
    """Return what a git command prints for the `given` input, or None if git cannot answer."""
    if not (git := find_program("git")):
        return None
    done = subprocess.run([git, *words], cwd=folder, input=os.fsencode(given), capture_output=True)
    # Git ends with 1 when its answer is "none".
    return os.fsdecode(done.stdout) if done.returncode in (0, 1) else None
