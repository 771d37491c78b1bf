"""Finds the Python that runs an own project's tests, and says whether our worker can run there."""

import os
import shutil
import sys
from dataclasses import dataclass
from importlib.metadata import distribution
from pathlib import Path

from kata.errors import KataError
from kata.process import guest
from kata.process.child import Child
from kata.process.source_locations import code_folders
from kata.process.worker import STARTUP_SECONDS
from kata.project.files import is_environment
from kata.text import _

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
    """Return the folder's own Python, or else the activated one, or else kata's."""
    # Our worker could not import a package of the project's that has our name.
    namesakes = (folder / code / n for code in code_folders(folder) for n in ("kata", "kata.py"))
    is_name_free = not any(path.exists() for path in namesakes)
    home = _environment_of(folder)
    if home is None or home.resolve() == Path(sys.prefix).resolve():
        return Interpreter(sys.executable, dict(os.environ), is_name_free)
    programs = os.pathsep.join(str(home / name) for name in ("bin", "Scripts", ""))
    if (python := shutil.which("python", path=programs)) is None:
        raise KataError(NO_PYTHON.format(folder=home))
    path = os.pathsep.join([str(Path(python).parent), *os.get_exec_path()])
    environment = os.environ | {"VIRTUAL_ENV": str(home), "PATH": path}
    # In the environment's folder, where no file of the project can pass for a library.
    status, lines = Child([python, "-c", QUESTION], home, environment).finish(STARTUP_SECONDS)
    if status:
        raise KataError(NO_PYTEST.format(python=python, cause="".join(lines[-1:])))
    return Interpreter(python, environment, is_name_free and "True" in lines)


def _environment_of(folder: Path) -> Path | None:
    activated = [os.environ.get("VIRTUAL_ENV")]
    if os.environ.get("CONDA_DEFAULT_ENV") != "base":  # conda activates that one unasked.
        activated.append(os.environ.get("CONDA_PREFIX"))
    homes = (folder.absolute() / name for name in (".venv", "venv", *activated) if name)
    return next(filter(is_environment, homes), None)
