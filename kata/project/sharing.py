"""Decides which files may leave the laptop. The zip, git's copy and every page ask here.

A file goes only if the work needs it, to be run or to be read. It stays all the same if git
ignores it, or if it looks like a key.
"""

import re
from collections.abc import Collection, Iterator, Set
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property, partial
from pathlib import Path, PurePosixPath

from kata.project import Project, files
from kata.project.credentials import is_credential
from kata.project.files import FileKind, is_kind
from kata.project.ignoring import ignored_among
from kata.textfiles import SIZE_LIMIT

WORK = FileKind.SOURCE | FileKind.MISNAMED_SCENARIOS | FileKind.IN_TEST_FOLDER
LISTS_AND_SETTINGS = FileKind.BUILD_SETTINGS | FileKind.KATA_SETTINGS | FileKind.TODO_LIST
GUIDES = {"README.md", "AGENTS.md"}
# What a command's arguments may name, without that being the language of the work.
NO_LANGUAGE = FileKind.DATA | FileKind.NOTES | FileKind.CONFIGURATION
# What separates the names in "data/cards.csv" or Path("data", "cards.csv").
QUOTED_NAME = re.compile(r"""["'`/\\]([^"'`/\\\n]+)(?=["'`/\\])""")


class Reason(Enum):
    """A reason says why a file stays on the laptop."""

    KEY = auto()
    IGNORED = auto()
    UNNEEDED = auto()


@dataclass(frozen=True)
class Selection:
    """A selection sorts a project's files, as they are now, into those that go and that stay."""

    names: list[str]
    # A build's folder stands for all that is in it, and its name ends with a slash.
    staying: dict[str, Reason]
    links: list[str]


class Sharing:
    """Says of any version of any file in one project whether it may leave.

    `read` names the data that the tests were seen to read, and `earlier` the files that only the
    history has.
    """

    def __init__(
        self, project: Project, read: Set[str] = frozenset(), earlier: Collection[str] = ()
    ) -> None:
        self._project, self._read, folder = project, read, project.folder
        self._is_built = partial(files.is_spare_output, folder)
        self._present, self._built, self._links = [], [], []
        for name in files.names_met(folder, None, self._is_passed_over, also=()):
            if files.is_link(path := folder / name) and not files.is_tooling_name(path.name):
                self._links.append(name)
            if path.is_file() and not path.is_symlink():
                self._present.append(name)
            elif path.is_dir() and self._is_built(path):
                self._built.append(f"{name}/")
        self._ignored = ignored_among(folder, {*self._present, *earlier})

    def why_not(self, name: str, data: bytes) -> Reason | None:
        """Return the reason that a file with these contents must stay, or None if it may go."""
        if name in self._ignored and not is_kind(name, FileKind.KATA_SETTINGS):
            return Reason.IGNORED
        if is_credential(name, data):
            return Reason.KEY
        return None if self._is_needed(name) else Reason.UNNEEDED

    def select(self) -> Selection:
        """Sort the files that the project has now."""
        names, staying = [], dict.fromkeys(self._built, Reason.UNNEEDED)
        for name in (each for each in self._present if not self._is_nobodys_work(each)):
            # A file that stays by its name alone is not opened: there may be gigabytes of them.
            if reason := self.why_not(name, b"") or self.why_not(name, self._opening_of(name)):
                staying[name] = reason
            else:
                names.append(name)
        return Selection(names, staying, sorted(self._links))

    def _is_nobodys_work(self, name: str) -> bool:
        """Say whether it is a leftover, or a handout's step, whose text the history has."""
        folder, steps = self._project.folder, self._project.settings.steps
        is_among_steps = steps is not None and (folder / name).parent == folder / steps
        is_a_step = is_among_steps and name.endswith(".md") and not self._is_needed(name)
        return is_a_step or is_kind(name, FileKind.LEFTOVER)

    def _is_passed_over(self, folder: Path) -> bool:
        return self._is_built(folder) or files.is_cache(folder)

    def _is_needed(self, name: str) -> bool:
        if is_kind(name, WORK | LISTS_AND_SETTINGS) or name in GUIDES or name in self._read:
            return True
        path, settings = PurePosixPath(name), self._project.settings
        # A review runs the adapter's command, with its libraries and whatever was compiled for it.
        is_compiled = is_kind(name, FileKind.GENERATED) and path.suffix != ".log"
        if settings.command and (is_compiled or files.BUILD_FOLDERS & {*path.parts[:-1]}):
            return True
        is_named = path.name in self._named or any(
            str(each) in self._named for each in path.parents[:-1]
        )
        return is_named or (path.suffix in self._endings and not is_kind(name, NO_LANGUAGE))

    @cached_property
    def _command_words(self) -> list[PurePosixPath]:
        settings = self._project.settings
        words = [*(settings.command or ()), *(settings.test_command or ())]
        return [PurePosixPath(word.replace("\\", "/")) for word in words]

    @cached_property
    def _endings(self) -> set[str]:
        """Return the endings of the files that the commands run, for a language new to kata."""
        return {word.suffix for word in self._command_words} - {""}

    @cached_property
    def _named(self) -> set[str]:
        """Return the names of the data, and of the folders of data, that the tests may use."""
        named = {word.name for word in self._command_words}
        for name in self._code_that_names_data():
            named.update(QUOTED_NAME.findall(self._opening_of(name).decode(errors="replace")))
        # To name a folder of code, as an import does, is not to use all that lies in it.
        code = (name for name in self._present if is_kind(name, FileKind.CODE))
        return named - {str(folder) for name in code for folder in PurePosixPath(name).parents}

    def _code_that_names_data(self) -> Iterator[str]:
        # Under pytest we see what the rest of the code reads for the tests, and need not guess.
        settings = self._project.settings
        is_seen = settings.own and settings.uses_pytest
        kinds = FileKind.TEST | FileKind.ADAPTER if is_seen else FileKind.CODE
        return (n for n in self._present if is_kind(n, FileKind.CODE) and is_kind(n, kinds))

    def _opening_of(self, name: str) -> bytes:
        with (self._project.folder / name).open("rb") as file:
            return file.read(SIZE_LIMIT)
