"""The files behind every light: .kata/steps.txt, one version of a file a line, only ever added to.

A line is a digest, the digest of its base or "-", and the compressed bytes. The base is an earlier
version, stored in full, that serves as zlib's dictionary: a small edit then takes a small line.
Being text, it survives git's line ends and merges, and a torn line costs only itself.
"""

import base64
import contextlib
import hashlib
import json
import re
import zlib
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

from kata.history.capturing import LARGEST_FILE, MOST_BYTES
from kata.project import PRIVATE
from kata.project.writing import append_lines

FILE_NAME = "steps.txt"
NO_BASE = "-"
# Nothing outside the workspace, and nothing hidden: a store may be somebody else's.
SAFE_NAME = re.compile(r"(?![A-Za-z]:)[^./\\\0][^/\\\0]*(/[^./\\\0][^/\\\0]*)*")


class Store:
    """A snapshot is known by the digest of its listing, which names the digest of each file."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / PRIVATE / FILE_NAME
        self._lines: dict[str, str] = {}
        self._stamp: tuple[int, int] | None = None

    def refresh(self) -> None:
        if (stamp := self._current_stamp()) != self._stamp:
            text = self._path.read_text(encoding="ascii", errors="replace") if stamp else ""
            self._lines = dict(line.partition(" ")[::2] for line in text.splitlines())
            self._stamp = stamp

    def files(self, snapshot: str | None) -> dict[str, bytes] | None:
        """All of them, or None: part of a snapshot would pass for the whole."""
        if (listing := self._listing(snapshot)) is None:
            return None
        files, size = {}, 0
        for name, digest in listing.items():
            if (data := self._read(digest)) is None or (size := size + len(data)) > MOST_BYTES:
                return None
            files[name] = data
        return files

    def add(self, files: Mapping[str, bytes], previous: str | None) -> str:
        """Hold the workspace's lock, and refresh first."""
        earlier = self._listing(previous) or {}
        listing = {n: _digest(data) for n, data in files.items() if SAFE_NAME.fullmatch(n)}
        listed = json.dumps(listing, sort_keys=True).encode()
        versions = [(files[name], earlier.get(name)) for name in listing] + [(listed, previous)]
        new = {
            digest: self._packed(data, before)
            for data, before in versions
            if self._read(digest := _digest(data)) is None
        }
        if new:
            append_lines(self._path, [f"{digest} {line}" for digest, line in new.items()])
            self._lines |= new
            self._stamp = self._current_stamp()
        return _digest(listed)

    def _listing(self, snapshot: str | None) -> dict[str, str] | None:
        with contextlib.suppress(ValueError, RecursionError):
            match json.loads(self._read(snapshot or "") or b""):
                case dict(listing) if all(map(SAFE_NAME.fullmatch, listing)):
                    return {name: str(digest) for name, digest in listing.items()}
        return None

    def _read(self, digest: str) -> bytes | None:
        base, _space, packed = self._lines.get(digest, "").partition(" ")
        return _unpacked(digest, packed, self._in_full(base) or b"")

    def _in_full(self, digest: str) -> bytes | None:
        return _unpacked(digest, self._lines.get(digest, "").partition(" ")[2], b"")

    def _packed(self, data: bytes, before: str | None) -> str:
        alone = _compressed(data, b"")
        base = self._lines.get(before or "", NO_BASE).partition(" ")[0]
        base = before if before and base == NO_BASE else base
        if dictionary := self._in_full(base):
            change = _compressed(data, dictionary)
            if len(change) < len(alone) / 3:  # Otherwise it has drifted, and is the next base.
                return f"{base} {change}"
        return f"{NO_BASE} {alone}"

    def _current_stamp(self) -> tuple[int, int] | None:
        if not self._path.is_file():
            return None
        status = self._path.stat()
        return status.st_size, status.st_mtime_ns


def open_store(folder: Path) -> Store:
    """The file is read again only if something else has changed it."""
    store = _store_of(folder)
    store.refresh()
    return store


@lru_cache(maxsize=1)
def _store_of(folder: Path) -> Store:
    return Store(folder)


def _digest(data: bytes) -> str:
    return hashlib.blake2b(data, digest_size=8).hexdigest()


def _compressed(data: bytes, dictionary: bytes) -> str:
    packer = zlib.compressobj(zdict=dictionary)
    return base64.b64encode(packer.compress(data) + packer.flush()).decode()


@lru_cache(maxsize=128)  # From one light to the next, nearly every file is the same.
def _unpacked(digest: str, packed: str, dictionary: bytes) -> bytes | None:
    with contextlib.suppress(ValueError, zlib.error):
        unpacker = zlib.decompressobj(zdict=dictionary)
        data = unpacker.decompress(base64.b64decode(packed), LARGEST_FILE)
        return data if _digest(data) == digest else None
    return None
