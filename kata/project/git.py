"""Asks git about a project. kata needs no git, so without one every answer is empty."""

import os
import shutil
import subprocess
from pathlib import Path


def ask_git(folder: Path, *words: str) -> str:
    """Return what a git command prints in this folder."""
    if not (git := shutil.which("git")):
        return ""
    return os.fsdecode(subprocess.run([git, *words], cwd=folder, capture_output=True).stdout)


def personal_ignore_file(folder: Path) -> Path:
    """Return the file in which the user tells git what to ignore in every repository."""
    if named := ask_git(folder, "config", "--path", "--get", "core.excludesFile").strip():
        return folder / named
    return Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config", "git/ignore")


def exclude_file(top: Path) -> Path:
    """Return the file that lists what git ignores in this clone alone."""
    if (top / ".git").is_file():  # In a linked worktree or a submodule, it only points elsewhere.
        return top / ask_git(top, "rev-parse", "--git-path", "info/exclude").strip()
    return top / ".git/info/exclude"
