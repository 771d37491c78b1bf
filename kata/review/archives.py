"""Unpacks a zip file, keeping every entry inside its folder."""

import lzma
import os
import re
import shutil
import stat
import zipfile
import zlib
from pathlib import Path, PurePosixPath

from kata.contract import ADAPTER
from kata.errors import KataError, problem_in
from kata.project import PRIVATE, copies, settings
from kata.project.files import ENVIRONMENT_MARK, NOT_THEIRS, composed
from kata.text import _
from kata.textfiles import decoded

Entries = dict[PurePosixPath, zipfile.ZipInfo]

# Before leaving out virtual environments, which is why these are above a hand-in's limits.
LARGEST_ARCHIVE = 1_000_000_000
MOST_ENTRIES = 100_000
UTF8_NAMES = 0x800
# Finder stores 1/2組 as 1:2組. Windows allows no such name, so there it gets the full-width form.
RESPELLED = {ord(sign): ord(sign) + 0xFEE0 for sign in ':*?"<>|'} if os.name == "nt" else {}

UNREADABLE = _("it cannot be read as a zip file ({cause}).")


def unpack(archive: Path, folder: Path) -> set[Path]:
    """Returns what it left out: the outermost of the paths that are not there."""
    if archive.stat().st_size > LARGEST_ARCHIVE:
        raise KataError(copies.TOO_LARGE.format(limit=LARGEST_ARCHIVE / 1e6))
    try:
        with zipfile.ZipFile(archive) as zipped:
            listed = _listed(zipped.infolist())
            entries = _wanted(listed)
            # zipfile never reads more of an entry than the size that it declares.
            copies.refuse_too_much(entry.file_size for entry in entries.values())
            folder.mkdir(parents=True)
            for name, entry in entries.items():
                _extract(zipped, entry, folder / name)
        return {
            _outermost_missing(folder / name) for name in listed if not (folder / name).exists()
        }
    except (
        zipfile.BadZipFile,
        zlib.error,
        lzma.LZMAError,
        EOFError,
        ValueError,
        RuntimeError,
    ) as e:
        raise KataError(UNREADABLE.format(cause=type(e).__name__)) from e
    except OSError as error:
        raise KataError(UNREADABLE.format(cause=problem_in(error, with_path=False))) from error


def _listed(entries: list[zipfile.ZipInfo]) -> Entries:
    if len(entries) > MOST_ENTRIES:
        raise KataError(copies.TOO_MANY.format(limit=MOST_ENTRIES))
    # Some tools list the root itself, as "/".
    return {_path(name): entry for entry in entries if (name := _name(entry)) != "/"}


def _wanted(listed: Entries) -> Entries:
    files = {
        path: entry
        for path, entry in listed.items()
        if not any(map(_is_junk, path.parts))
        and not _name(entry).endswith("/")
        and not stat.S_ISLNK(entry.external_attr >> 16)
    }
    marks = (path for path in files if path.name in (ADAPTER, settings.FILE_NAME))
    # After `python -m venv .` an environment is a solution too, or holds one.
    holders = {folder for mark in marks for folder in mark.parents}
    environments = {path.parent for path in files if path.name == ENVIRONMENT_MARK} - holders
    return {path: entry for path, entry in files.items() if environments.isdisjoint(path.parents)}


def _outermost_missing(path: Path) -> Path:
    return path if path.parent.exists() else _outermost_missing(path.parent)


def _name(entry: zipfile.ZipInfo) -> str:
    """Without the UTF-8 flag zipfile assumes cp437, which gives the bytes back unharmed."""
    name = entry.orig_filename
    name = name if entry.flag_bits & UTF8_NAMES else decoded(name.encode("cp437"))
    # Only now, because in cp932 the second byte of 表 is a backslash.
    return composed(name).replace("\\", "/")


def _path(name: str) -> PurePosixPath:
    path = PurePosixPath(name.translate(RESPELLED))
    # Windows reads ".. " as "..".
    if re.match("([A-Za-z]:)?/", name) or any(not part.strip(". ") for part in path.parts):
        raise KataError(_("its entry {name} reaches outside its folder.").format(name=name))
    return path


def _is_junk(part: str) -> bool:
    return part in NOT_THEIRS or (part.startswith(".") and part != PRIVATE)


def _extract(zipped: zipfile.ZipFile, entry: zipfile.ZipInfo, target: Path) -> None:
    if entry.flag_bits & 1:
        raise KataError(UNREADABLE.format(cause=_("it has a password")))
    target.parent.mkdir(parents=True, exist_ok=True)
    with zipped.open(entry) as source, target.open("wb") as file:
        shutil.copyfileobj(source, file)
    if entry.external_attr >> 16 & stat.S_IXUSR:
        target.chmod(0o755)
