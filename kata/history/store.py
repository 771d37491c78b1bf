"""Keeps the files and results of every light in .kata/steps.txt, which is only ever added to.

Each line holds one version of one file: its digest, the digest of its base or "-", and the
compressed bytes. The base is an earlier version, stored in full, that serves as zlib's dictionary,
so a small edit takes a small line.
Being text, the store survives git's line ends and merges, and a torn line costs only itself.
"""

import base64
import hashlib
import json
import re
import zlib
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

from kata.history.capturing import MOST_BYTES
from kata.history.saved_json import parsed_json
from kata.project import STORE, read_record, record_parts, record_path
from kata.project.writing import append_lines

NO_BASE = "-"
# Nothing outside the workspace, and nothing hidden: a store may be somebody else's.
SAFE_NAME = re.compile(r"(?![A-Za-z]:)[^./\\\0][^/\\\0]*(/[^./\\\0][^/\\\0]*)*")


class Store:
    """A snapshot is known by the digest of its listing, which names the digest of each file."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._lines: dict[str, str] = {}
        self._stamp: list[tuple[int, int]] = []

    def refresh(self) -> None:
        if (stamp := self._current_stamp()) != self._stamp:
            text = read_record(self._folder, STORE).decode("ascii", errors="replace")
            self._lines = dict(line.partition(" ")[::2] for line in text.splitlines())
            self._stamp = stamp

    def files(self, snapshot: str | None) -> dict[str, bytes] | None:
        """Return all the files of a snapshot, or None: a part would pass for the whole."""
        if (listing := self.listing(snapshot)) is None:
            return None
        files, size = {}, 0
        for name, digest in listing.items():
            if (data := self.read(digest)) is None or (size := size + len(data)) > MOST_BYTES:
                return None
            files[name] = data
        return files

    def add_snapshot(self, files: Mapping[str, bytes], previous: str | None) -> str:
        """Store these files, and return their snapshot's digest. Hold the project's lock."""
        earlier = self.listing(previous) or {}
        listing = {n: _digest(data) for n, data in files.items() if SAFE_NAME.fullmatch(n)}
        self._append([(files[name], earlier.get(name)) for name in listing])
        return self.add(json.dumps(listing, sort_keys=True).encode(), previous)

    def add(self, data: bytes, similar: str | None) -> str:
        """Store bytes that resemble those stored as `similar`, and return their digest."""
        self._append([(data, similar)])
        return _digest(data)

    def _append(self, versions: list[tuple[bytes, str | None]]) -> None:
        self.refresh()  # Or the new stamp would hide what another terminal has added.
        new = {
            digest: self._packed(data, similar)
            for data, similar in versions
            if self.read(digest := _digest(data)) is None
        }
        if new:
            path = record_path(self._folder, STORE)
            append_lines(path, [f"{digest} {line}" for digest, line in new.items()])
            self._lines |= new
            self._stamp = self._current_stamp()

    def read(self, digest: str | None) -> bytes | None:
        """Return the bytes that have this digest, or None if they are missing or damaged."""
        base, _space, packed = self._lines.get(digest or "", "").partition(" ")
        return _unpacked(digest, packed, self._in_full(base) or b"") if digest else None

    def results(self, digest: str | None) -> bytes | None:
        """Return the saved results of a light's tests."""
        return self.read(digest)

    def listing(self, snapshot: str | None) -> dict[str, str] | None:
        listing = parsed_json(self.read(snapshot))
        if isinstance(listing, dict) and all(map(SAFE_NAME.fullmatch, listing)):
            return {name: str(digest) for name, digest in listing.items()}
        return None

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

    def _current_stamp(self) -> list[tuple[int, int]]:
        statuses = map(Path.stat, record_parts(self._folder, STORE))
        return [(status.st_size, status.st_mtime_ns) for status in statuses]


def open_store(folder: Path) -> Store:
    """Open a project's store. Its file is read again only if something else has changed it."""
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


@lru_cache(maxsize=1024)  # From one light to the next, nearly everything is the same.
def _unpacked(digest: str, packed: str, dictionary: bytes) -> bytes | None:
    unpacker = zlib.decompressobj(zdict=dictionary)
    try:
        data = unpacker.decompress(base64.b64decode(packed), MOST_BYTES)
    except (ValueError, zlib.error):
        return None
    return data if _digest(data) == digest else None
