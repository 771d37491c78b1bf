"""Turns a hand-in that came as a zip file or a git URL into a folder."""

import lzma
import os
import re
import shutil
import stat
import zipfile
import zlib
from collections import Counter
from collections.abc import Sequence
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from kata.contract import ADAPTER
from kata.errors import KataError, problem_in
from kata.process.child import Child, OutOfMemory, TimedOut
from kata.process.command_lines import located
from kata.project import copies, settings
from kata.project.files import ENVIRONMENT_MARK, composed, is_tooling_name
from kata.text import _
from kata.textfiles import decoded

Entries = dict[PurePosixPath, zipfile.ZipInfo]

# These are above a hand-in's limits, as they count the virtual environments that are left out.
LARGEST_ARCHIVE = 1_000_000_000
MOST_ENTRIES = 100_000
UTF8_NAMES = 0x800
# Finder stores 1/2組 as 1:2組. Windows allows no such name, so there it gets the full-width form.
RESPELLED = {ord(sign): ord(sign) + 0xFEE0 for sign in ':*?"<>|'} if os.name == "nt" else {}

# What zipfile and its decompressors raise on a damaged file.
DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, ValueError, RuntimeError)

CLONE_SECONDS = 120
# The README's names for a project begin so, and tell no team from another.
EVERYONES_NAME = "my-"

UNREADABLE = _("it cannot be read as a zip file ({cause}).")
NOT_CLONED = _("git could not clone it: {cause}")


def unpack(archive: Path, folder: Path) -> set[Path]:
    """Unpack the participant's files, and return the outermost paths that were left out."""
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
    except DAMAGE as error:
        raise KataError(UNREADABLE.format(cause=type(error).__name__)) from error
    except OSError as error:
        raise KataError(UNREADABLE.format(cause=problem_in(error, with_path=False))) from error


def _listed(entries: list[zipfile.ZipInfo]) -> Entries:
    if len(entries) > MOST_ENTRIES:
        raise KataError(copies.TOO_MANY.format(limit=MOST_ENTRIES))
    # Some tools list the root itself, as "/".
    return {_path(name): entry for entry in entries if (name := _name(entry)) != "/"}


def _wanted(listed: Entries) -> Entries:
    """Return the files that are no links, and belong to no tool or virtual environment."""
    files = {
        path: entry
        for path, entry in listed.items()
        if not any(map(is_tooling_name, path.parts))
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
    """Return an entry's name as its author saw it."""
    name = entry.orig_filename
    # Without the UTF-8 flag zipfile assumes cp437, which gives the bytes back unharmed.
    name = name if entry.flag_bits & UTF8_NAMES else decoded(name.encode("cp437"))
    # Only now, because in cp932 the second byte of 表 is a backslash.
    return composed(name).replace("\\", "/")


def _path(name: str) -> PurePosixPath:
    """Return where an entry goes, and refuse one that would land outside the folder."""
    path = PurePosixPath(name.translate(RESPELLED))
    # Windows reads ".. " as "..".
    if re.match("([A-Za-z]:)?/", name) or any(not part.strip(". ") for part in path.parts):
        raise KataError(_("its entry {name} reaches outside its folder.").format(name=name))
    return path


def _extract(zipped: zipfile.ZipFile, entry: zipfile.ZipInfo, target: Path) -> None:
    if entry.flag_bits & 1:
        raise KataError(UNREADABLE.format(cause=_("it has a password")))
    target.parent.mkdir(parents=True, exist_ok=True)
    with zipped.open(entry) as source, target.open("wb") as file:
        shutil.copyfileobj(source, file)
    if entry.external_attr >> 16 & stat.S_IXUSR:
        target.chmod(0o755)


def is_url(path: str) -> bool:
    return bool(re.match(r"(https?|ssh|git|file)://|\w[\w.-]*@[\w.-]+:", path))


def repository_names(urls: Sequence[str]) -> dict[str, str]:
    """Name each URL by its owner, or by what tells it from the others, without credentials."""
    labels = {url: _labels(url) for url in urls}
    uses = Counter(label for its in labels.values() for label in set(its))
    return {
        url: next((label for label in its if uses[label] == 1), "/".join(its))
        for url, its in labels.items()
    }


def _labels(url: str) -> list[str]:
    """Return the parts of a URL that could name its team, the best first."""
    address, branch = _address_and_branch(url)
    path = re.sub(r"^\w+://[^/]*|^[^/]*:", "", address).strip("/").removesuffix(".git")
    labels = unquote(path).rstrip("/").split("/")[-2:]
    # On a disk, the folder above is seldom an owner.
    if url.startswith("file:") and not labels[-1].startswith(EVERYONES_NAME):
        labels.reverse()
    return [*labels, branch] if branch else labels


def _address_and_branch(url: str) -> tuple[str, str]:
    """Split URL#branch, or the address of a branch's page as a browser shows it."""
    page = re.fullmatch(r"(https?://[^/]+/[^/]+/[^#]+?)(?:/-)?/tree/([^#?]+?)/?(?:[#?].*)?", url)
    address, branch = page.groups() if page else url.partition("#")[::2]
    return address, unquote(branch)


def clone(url: str, folder: Path) -> None:
    # The facilitator's environment, as git needs their credentials and runs nobody's code.
    environment = os.environ | {"GIT_TERMINAL_PROMPT": "0"}
    address, branch = _address_and_branch(url)
    options = ["-q", "--depth=1", "-c", "core.symlinks=false"]
    if branch:
        options.append(f"--branch={branch}")
    command = ["git", "clone", *options, "--", address, folder.name]
    child = Child(located(command, folder.parent), folder.parent, environment)
    try:
        status, output = child.finish(CLONE_SECONDS)
    except (TimedOut, OutOfMemory) as error:
        raise KataError(NOT_CLONED.format(cause=_("it took too long"))) from error
    if status != 0:
        # Without what git quotes: the URL may hold a password, or a name that is to be hidden.
        cause = re.sub(r"'[^']*'", "...", output[0]) if output else status
        raise KataError(NOT_CLONED.format(cause=cause))
