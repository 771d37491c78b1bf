"""Finds the Python that runs an own project's tests, and says whether our worker can run there."""

import contextlib
import os
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

from kata.errors import KataError
from kata.process import guest
from kata.process.child import Child, ChildError
from kata.process.command_lines import find_program, located
from kata.process.import_path import code_folders
from kata.process.worker import STARTUP_SECONDS
from kata.project import is_under_git
from kata.project.files import is_environment
from kata.project.settings import read_settings
from kata.text import _
from kata.textfiles import read_text

USUAL_NAMES = ".venv", "venv", "env", ".env"
ACTIVATION = "VIRTUAL_ENV", "CONDA_PREFIX"
PYPROJECT = "pyproject.toml"
PIPFILE = "Pipfile"

# Any Python 3 can answer this. The worker needs Python 3.11 and pytest 8.1.
QUESTION = """
import sys, pytest
print(sys.version_info >= (3, 11) and pytest.version_tuple[:2] >= (8, 1))
"""

NO_PYTHON = _("The virtual environment {folder} has no working Python. Make it again.")
NO_PYTEST = _(
    "pytest does not start in this project's virtual environment: {cause}\n"
    "Install it there: `{python} -m pip install pytest`, or with uv, `uv add --dev pytest`."
)


@dataclass(frozen=True)
class Interpreter:
    """An interpreter is a Python, with the variables that activating its environment would set."""

    python: str
    environment: dict[str, str]
    can_host_worker: bool

    @property
    def worker_command(self) -> list[str]:
        return [self.python, "-P", guest.__file__, str(distribution("coverage").locate_file(""))]


def interpreter_of(folder: Path) -> Interpreter:
    """Return the Python of the project's environment, or else kata's."""
    # Our worker could not import a package of the project's that has our name.
    namesakes = (folder / code / n for code in code_folders(folder) for n in ("kata", "kata.py"))
    is_name_free = not any(path.exists() for path in namesakes)
    home = environment_of(folder)
    if home is None or _is_katas(home):
        return Interpreter(sys.executable, dict(os.environ), is_name_free)
    pythons = (find_program("python", home / name) for name in ("bin", "Scripts", ""))
    if (python := next(filter(None, pythons), None)) is None:
        raise KataError(NO_PYTHON.format(folder=home))
    path = os.pathsep.join([str(Path(python).parent), *os.get_exec_path()])
    environment = os.environ | {"VIRTUAL_ENV": str(home), "PATH": path}
    # In the environment's folder, where no file of the project can pass for a library.
    status, lines = Child([python, "-c", QUESTION], home, environment).finish(STARTUP_SECONDS)
    if status:
        raise KataError(NO_PYTEST.format(python=python, cause="".join(lines[-1:])))
    return Interpreter(python, environment, is_name_free and "True" in lines)


def interpreter_for_adapter(folder: Path) -> Interpreter | None:
    """Return an own project's Python, whose libraries its adapter may need, or None for kata's."""
    try:
        settings = read_settings(folder)
        home = environment_of(folder) if settings.own and not settings.command else None
        if home is None or _is_katas(home):
            return None
        interpreter = _interpreter_in(folder, home)
    except (KataError, OSError):  # The run of its tests says what is wrong.
        return None
    return interpreter if interpreter.can_host_worker else None


@cache  # The watch asks after every save, and the answer takes a process.
def _interpreter_in(folder: Path, environment: Path) -> Interpreter:
    return interpreter_of(folder)


def environment_of(folder: Path) -> Path | None:
    """Return the project's virtual environment, or None if none is found."""
    return next(filter(is_environment, _likely_environments(folder)), None)


def enclosing_folders(folder: Path) -> Iterator[Path]:
    """Yield the folder, and then those above it that belong to the same repository or package."""
    folder, home = folder.resolve(), Path.home().resolve()
    yield folder
    is_in_repository = is_under_git(folder)
    while not (folder / ".git").exists() and folder != folder.parent:
        if home.is_relative_to(folder := folder.parent):
            return
        if is_in_repository or any((folder / name).exists() for name in (PYPROJECT, PIPFILE)):
            yield folder


def _likely_environments(folder: Path) -> Iterator[Path]:
    """Yield the places to look, best first. Asking a tool is slow, so each is yielded on demand."""
    own, *outer = enclosing_folders(folder)
    yield from (own / name for name in USUAL_NAMES)
    for each in (own, *outer):
        if (each / "uv.lock").exists():  # A workspace has one, at its root.
            yield each / os.environ.get("UV_PROJECT_ENVIRONMENT", ".venv")
        if question := _question_for_the_tool(each):
            with contextlib.suppress(KataError, OSError, ChildError):  # It has made none.
                yield _ask(question, each)
    activated = [os.environ.get("VIRTUAL_ENV")]
    if os.environ.get("CONDA_DEFAULT_ENV") != "base":  # conda activates that one unasked.
        activated.append(os.environ.get("CONDA_PREFIX"))
    yield from (own / name for name in activated if name and not _is_katas(own / name))
    yield from (each / name for each in outer for name in USUAL_NAMES)


def _question_for_the_tool(folder: Path) -> tuple[str, ...] | None:
    """Return the command that prints the environment of a tool that keeps it somewhere else."""
    settings = read_text(folder / PYPROJECT) if (folder / PYPROJECT).is_file() else ""
    if (folder / "poetry.lock").exists() or "[tool.poetry" in settings:
        return "poetry", "env", "info", "--path"
    if (folder / PIPFILE).exists():
        return "pipenv", "--venv"
    if (folder / "hatch.toml").exists() or "[tool.hatch.envs" in settings:
        return "hatch", "env", "find"
    if (folder / ".pdm-python").exists():
        return "pdm", "info", "--python"
    return None


@cache  # The watch would wait a second at each save. A failure is not cached.
def _ask(question: tuple[str, ...], folder: Path) -> Path:
    # These tools answer with any activated environment, which may well be kata's.
    variables = {name: value for name, value in os.environ.items() if name not in ACTIVATION}
    _status, lines = Child(located(question, folder), folder, variables).finish(STARTUP_SECONDS)
    paths = [Path(line) for line in lines if Path(line).is_absolute()]
    # PDM names the Python, which is in the environment's bin or Scripts.
    for path in (*paths, *(python.parent.parent for python in paths)):
        if is_environment(path):
            return path
    raise FileNotFoundError(question)


def _is_katas(environment: Path) -> bool:
    return environment.resolve() == Path(sys.prefix).resolve()
