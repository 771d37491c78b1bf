"""Runs mypy in the background, and reads the errors that it reports."""

import json
import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from kata.process.child import python_command
from kata.process.import_path import code_folders
from kata.process.source_locations import Place

PATIENCE = 120
OPTIONS = (
    "--output=json",
    "--config-file=",  # With no name, so that no settings file changes what is reported.
    "--check-untyped-defs",
    "--strict-equality",
    "--explicit-package-bases",
    "--no-site-packages",  # Reading pytest's types would be most of the work.
)


class MypyError(NamedTuple):
    """An error is as mypy reports it, with its code and its English message."""

    place: Place
    code: str
    message: str


class TypeCheck:
    """A type check is one run of mypy, during which other work can go on.

    mypy's cache knows a file by its size and its time in whole seconds. So the run begins only
    once the second of the last save is over, or it could hide another save in that same second.
    """

    def __init__(self, folder: Path, cache: Path, names: Sequence[str]) -> None:
        self._folder, self._cache, self._names = folder, cache, names
        paths = filter(Path.exists, (folder / name for name in names))
        last_save = max((path.stat().st_mtime for path in paths), default=0)
        self._earliest = int(min(last_save, time.time())) + 1
        # A pipe would fill up while nobody reads it.
        self._output = tempfile.TemporaryFile()  # noqa: SIM115
        self._process: subprocess.Popen[bytes] | None = None
        self._start_if_due()

    def _start_if_due(self) -> subprocess.Popen[bytes] | None:
        if self._process is None and time.time() >= self._earliest:
            cache = f"--cache-dir={self._cache.relative_to(self._folder)}"
            paths = (f"./{name}" for name in self._names)  # A name may begin with - or @.
            self._process = subprocess.Popen(
                python_command("mypy", *OPTIONS, cache, *paths),
                cwd=self._folder,
                env=os.environ | {"MYPYPATH": os.pathsep.join(code_folders(self._folder))},
                stdin=subprocess.DEVNULL,
                stdout=self._output,
                stderr=subprocess.STDOUT,
            )
        return self._process

    @property
    def has_ended(self) -> bool:
        process = self._start_if_due()
        return process is not None and process.poll() is not None

    def errors(self) -> list[MypyError]:
        """Wait for mypy, and return its errors. There are none if it could not do its work."""
        while not (process := self._start_if_due()):
            time.sleep(0.05)
        try:
            process.wait(PATIENCE)
        except subprocess.TimeoutExpired:
            return []
        self._output.seek(0)
        output = self._output.read()
        if b"INTERNAL ERROR" in output:  # Mostly it is a damaged cache.
            shutil.rmtree(self._cache, ignore_errors=True)
            return []
        # What stops mypy from starting, such as a syntax error, may come as plain text.
        reports = (json.loads(line) for line in output.splitlines() if line.startswith(b'{"'))
        return [
            MypyError(Place(Path(x["file"]).as_posix(), x["line"]), x["code"], x["message"])
            for x in reports
            if x["severity"] == "error"
        ]

    def close(self) -> None:
        with self._output:
            if self._process:
                self._process.kill()
                self._process.wait()
