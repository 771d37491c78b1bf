"""Runs mypy in the background, and reads the errors that it reports."""

import json
import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from kata.process.child import python_command
from kata.process.source_locations import Place, code_folders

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
    """A type check is one run of mypy. It starts at once, so other work can go on meanwhile."""

    def __init__(self, folder: Path, cache: Path, names: Iterable[str]) -> None:
        self._cache = cache
        # A pipe would fill up while nobody reads it.
        self._output = tempfile.TemporaryFile()  # noqa: SIM115
        paths = (f"./{name}" for name in names)  # A name may begin with - or @.
        self._process = subprocess.Popen(
            python_command("mypy", *OPTIONS, f"--cache-dir={cache.relative_to(folder)}", *paths),
            cwd=folder,
            env=os.environ | {"MYPYPATH": os.pathsep.join(code_folders(folder))},
            stdin=subprocess.DEVNULL,
            stdout=self._output,
            stderr=subprocess.STDOUT,
        )

    @property
    def has_ended(self) -> bool:
        return self._process.poll() is not None

    def errors(self) -> list[MypyError]:
        """Wait for mypy, and return its errors. There are none if it could not do its work."""
        try:
            self._process.wait(PATIENCE)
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
        with self._output, self._process:
            self._process.kill()
