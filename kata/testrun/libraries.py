"""Reads which libraries a project asks for, to tell a missing one from a module not yet written."""

import contextlib
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name

from kata.process.child import Child
from kata.process.worker import STARTUP_SECONDS
from kata.project.files import FileKind, is_test, name_in, work_files
from kata.project.settings import FILE_NAME
from kata.testrun.flaws import Flaw
from kata.testrun.interpreters import enclosing_folders, environment_of
from kata.testrun.results import Tally
from kata.text import _
from kata.textfiles import read_text

INSTALLED = """
from importlib.metadata import distributions
for each in distributions():
    print(each.metadata["Name"])
"""
MOST_LIBRARIES = 10_000

NOT_FOUND = re.compile(r"ModuleNotFoundError: No module named '(\w+)'")
PLACE = re.compile(r"^(.+\.py):(\d+):", re.MULTILINE)

NOT_INSTALLED = Flaw(
    "missing-library", _("The library {name} is not installed in {environment}. Install it there.")
)
NOT_IN_KATAS_PYTHON = Flaw(
    NOT_INSTALLED.kind,
    _(
        "The library {name} is missing: no virtual environment was found for this project, so the"
        " tests ran on kata's own Python. Make one, with pytest and the project's libraries."
    ),
)
MAY_BE_A_LIBRARY = Flaw(
    "missing-module",
    _(
        "The tests ran on kata's own Python, as no virtual environment was found for this project."
        " If {name} is a library, make one that has it and pytest."
    ),
)


def warning_of_missing_library(folder: Path, tests: Tally) -> Flaw | None:
    """Warn if the first problem is an import that fails, and a library may be what it lacks."""
    details = tests.first_problem.details.en if tests.first_problem else ""
    if not (missing := NOT_FOUND.search(details)):
        return None
    name, environment = missing[1], environment_of(folder)
    # PyYAML is imported as yaml, and python-dateutil as dateutil.
    spellings = {canonicalize_name(prefix + name) for prefix in ("", "py", "python-")}
    if spellings & declared_libraries(folder, with_optional=True):
        flaw = NOT_INSTALLED if environment else NOT_IN_KATAS_PYTHON
    elif environment is None and _has_code(folder):
        flaw = MAY_BE_A_LIBRARY
    else:
        return None
    file, line = [(FILE_NAME, "1"), *PLACE.findall(details)][-1]
    return flaw.at(file, int(line), name=name, environment=environment)


def _has_code(folder: Path) -> bool:
    return any(not is_test(name_in(folder, path)) for path in work_files(folder, FileKind.PYTHON))


def missing_libraries(folder: Path, python: str) -> list[str]:
    """Return the libraries that the project needs, and that this Python does not have."""
    if not (needed := declared_libraries(folder)):
        return []
    # In Python's own folder, where no file of the project can pass for a library.
    status, lines = Child([python, "-c", INSTALLED], Path(python).parent).finish(
        STARTUP_SECONDS, MOST_LIBRARIES
    )
    return [] if status else sorted(needed - set(map(canonicalize_name, lines)))


def declared_libraries(folder: Path, with_optional: bool = False) -> set[str]:
    """Return the names in pyproject.toml, Pipfile and requirements.txt that apply on this system.

    The optional ones are the extras, those for development, and those of the folders above.
    """
    names: set[str] = set()
    for each in enclosing_folders(folder) if with_optional else [folder]:
        # A file that is not as its tool wants it is for that tool to report.
        with contextlib.suppress(tomllib.TOMLDecodeError, AttributeError, TypeError):
            names.update(map(_name_of, _requirements_in(each, with_optional)))
    return names - {"", "python"}


def _requirements_in(folder: Path, with_optional: bool) -> Iterator[object]:
    for path in folder.glob("requirements*.txt" if with_optional else "requirements.txt"):
        yield from (line.partition("#")[0].strip(" \\") for line in read_text(path).splitlines())
    pipfile, pyproject = _table(folder / "Pipfile"), _table(folder / "pyproject.toml")
    project, poetry = pyproject.get("project", {}), pyproject.get("tool", {}).get("poetry", {})
    yield from project.get("dependencies", [])
    # A table in place of a version may make the library optional, or for one system only.
    for name, version in (pipfile.get("packages", {}) | poetry.get("dependencies", {})).items():
        if with_optional or isinstance(version, str):
            yield name
    if with_optional:
        groups = [pipfile.get("dev-packages", {}), *pyproject.get("dependency-groups", {}).values()]
        groups += project.get("optional-dependencies", {}).values()
        groups += (group.get("dependencies", {}) for group in poetry.get("group", {}).values())
        yield from (requirement for group in groups for requirement in group)


def _table(path: Path) -> dict[str, Any]:
    return tomllib.loads(read_text(path)) if path.is_file() else {}


def _name_of(line: object) -> str:
    """Return the name of the library that a line requires on this system, or else nothing."""
    try:
        requirement = Requirement(str(line))
    except InvalidRequirement:
        return ""
    applies = requirement.marker is None or requirement.marker.evaluate()
    return canonicalize_name(requirement.name) if applies else ""
