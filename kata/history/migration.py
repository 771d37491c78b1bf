"""Knows how earlier releases saved things, and gives today's code what it expects of them.

No other module knows an old format. Nothing is rewritten on the disk, since hand-ins and git hold
copies of the history, and know its lines by their bytes. Each old form is migrated as it is read.

Two need no code. A field that an old event lacks takes its default, and the lights of release 1.0,
which had no numbers, are numbered by the rule that a light's number always rises.
"""

from collections.abc import Mapping
from pathlib import Path

from kata.contract import ADAPTER
from kata.history.case_ids import numbered
from kata.project import HISTORY, PRIVATE, STORE, is_under_git, settings
from kata.project.files import TODO, is_project, name_in
from kata.project.git import ask_git


def outcomes_of_tests(saved: Mapping[str, bool]) -> dict[str, bool]:
    """Return saved outcomes by today's ids. Ids used to hold the values of their parameters."""
    return numbered(saved)


def marks_of_hand_in(comment: bytes, ours: list[bytes]) -> set[bytes]:
    """Return the marks of the folder that wrote a zip. Zips used to have none, so may be ours."""
    return set(comment.split() or ours)


def records_tracked_by_git(folder: Path) -> list[str]:
    """Return those of the history's two files that git tracks, as kata used to let it."""
    records = f"{PRIVATE}/{HISTORY}", f"{PRIVATE}/{STORE}"
    return ask_git(folder, "ls-files", *records).split() if is_under_git(folder) else []


def lost_from_unlisted_backup(copies: Path, saved: Mapping[str, bytes]) -> str | None:
    """Return the name of something that has gone from a backup which does not list its files.

    Release 1.0 kept no list. But every workspace had a kata.toml and some code, and no backup had
    an empty folder.
    """
    if (toml := saved.get(settings.FILE_NAME)) is None:
        return settings.FILE_NAME
    if saved.keys() <= {settings.FILE_NAME, TODO} and b"command" not in toml:
        return ADAPTER
    empty = (path for path in copies.rglob("*") if path.is_dir() and not any(path.iterdir()))
    return next((f"{name_in(copies, folder)}/*" for folder in empty), None)


def files_to_restore(folder: Path, saved: Mapping[str, bytes]) -> dict[str, bytes]:
    """Return a backup's files, less those that a project inside this one still has.

    Release 1.0 backed up and removed such files. Only those that are gone should come back.
    """

    def is_still_there(name: str) -> bool:
        holders = (folder / parent for parent in Path(name).parents[:-1])
        return (folder / name).exists() and any(map(is_project, holders))

    return {name: data for name, data in saved.items() if not is_still_there(name)}
