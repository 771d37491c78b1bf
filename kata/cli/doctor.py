"""Checks that a machine is ready for a workshop, and says how to mend what is not."""

import contextlib
import platform
import sys
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement

from kata.cli import course
from kata.cli.exercises import current_project, exercise_of
from kata.errors import KataError, problem_in
from kata.history.migration import records_tracked_by_git
from kata.process import command_lines
from kata.project import (
    Project,
    nearest_project_folder,
    open_damaged_project,
)
from kata.project.editor import configure_editor, write_launcher
from kata.project.files import FileKind, work_files
from kata.project.settings import Settings, nearest_settings_folder
from kata.testrun.interpreters import environment_of, interpreter_of
from kata.testrun.libraries import missing_libraries
from kata.testrun.undiscovered_tests import warning_of_unrun_tests
from kata.text import Text, _, verbatim

EVENT_TRIES = 10

REINSTALL = _("Some are missing or too old. Run:")
WORKSPACE = _("This workspace's launcher and VS Code settings")
MENDED = _("They now point at this Python. If VS Code is open, open the folder again.")
IN_GIT = _("The history in git")
UNTRACK = _(
    "Git tracks a copy that kata no longer adds to. To hand the history in by git, run"
    " `kata submit` before you commit. Then you may run this in the workspace's top folder, and"
    " every light stays:"
)
CONSOLE = _("The console's encoding: {encoding}")
NO_JAPANESE = _("For Japanese, set the environment variable PYTHONUTF8 to 1.")
NO_EVENTS = _(
    "None came, as is usual on WSL and Docker mounts. The watch still works; `--poll` makes it"
    " react sooner."
)
TESTS = _("This project's tests")
NO_TEST_COMMAND = _("They are not in Python. `kata test` shows what to add to kata.toml.")
ITS_PYTHON = _("The tests' Python: {python}")
KATAS_PYTHON = _("The tests' Python: kata's own, as no virtual environment was found")
INSTALL_THEM = _("It lacks {names}. Install the project's libraries there.")
MAKE_AN_ENVIRONMENT = _(
    "It lacks {names}. Make a virtual environment for the project, with pytest and those. If Poetry"
    " or pipenv has made one, put that tool on the PATH."
)
ROUND = _("A round from red to green")
NO_ROUND = _(
    "{problem}\nInstall kata again into a new virtual environment, and unset PYTEST_ADDOPTS and"
    " PYTHONPATH."
)


@dataclass(frozen=True)
class Diagnosis:
    """One thing that was checked. It is sound if it has no remedy."""

    subject: Text
    remedy: Text | None = None
    # Whether the workshop cannot go on without the remedy.
    blocks: bool = False
    commands: Sequence[str] = ()


def examine(encoding: str) -> Iterator[Diagnosis]:
    """Yield each diagnosis as it is made. `encoding` is the console's."""
    # Installers refuse a Python that is too old, so the question is only which one this is.
    yield Diagnosis(verbatim(f"Python {platform.python_version()} ({sys.executable})"))
    yield _packages()
    remedy = course.NO_SYMBOLS
    if folder := nearest_settings_folder(Path.cwd()):
        yield _mend_workspace(folder)
        yield from _committed_records(folder)
    try:
        if nearest_project_folder(Path.cwd()):
            project = current_project()
            if not exercise_of(project).supplies_workspace:
                remedy = NO_JAPANESE
            yield from _what_runs_the_tests(project)
    except KataError as error:
        yield Diagnosis(_("This workspace"), error.message, blocks=True)
    shows_all = "♠課題".encode(encoding, "ignore").decode(encoding) == "♠課題"
    yield Diagnosis(CONSOLE.format(encoding=encoding), None if shows_all else remedy)
    yield Diagnosis(_("File events in this folder"), None if _file_events_come() else NO_EVENTS)
    problem = course.problem_in_a_round()
    yield Diagnosis(ROUND, problem and NO_ROUND.format(problem=problem), blocks=bool(problem))


def _packages() -> Diagnosis:
    needed = map(Requirement, metadata.requires("poker-kata") or ())
    subject = _("Packages")
    if wanted := [str(requirement) for requirement in needed if not _is_met(requirement)]:
        lines = command_lines.labelled(command_lines.install(wanted))
        return Diagnosis(subject, REINSTALL, blocks=True, commands=lines)
    return Diagnosis(subject)


def _mend_workspace(folder: Path) -> Diagnosis:
    """Point the launcher and the editor's settings at this Python.

    The workspace may come from another laptop, or have neither.
    """
    try:
        project = open_damaged_project(folder)
        with project.lock():  # It also takes the records out of git's reach.
            # The editor's settings are theirs in an own project, which a broken kata.toml may hide.
            if project.settings == Settings() or not exercise_of(project).supplies_workspace:
                write_launcher(folder)
                return Diagnosis(_("This project's launcher"))
            changed = [write_launcher(folder), configure_editor(folder)]
    except (KataError, OSError) as error:
        return Diagnosis(WORKSPACE, problem_in(error))
    return Diagnosis(WORKSPACE, MENDED if any(changed) else None)


def _what_runs_the_tests(project: Project) -> Iterator[Diagnosis]:
    """Check the project's test command, or else the Python of an own project."""
    folder, settings = project.folder, project.settings
    try:
        if settings.test_command:
            command_lines.located(settings.test_command, folder)
            yield Diagnosis(TESTS)
        elif exercise_of(project).supplies_workspace:
            return
        elif not _has_python(folder) and warning_of_unrun_tests(folder, settings):
            yield Diagnosis(TESTS, NO_TEST_COMMAND, blocks=True)
        else:
            yield _python_of(folder)
    except (KataError, OSError) as error:
        yield Diagnosis(TESTS, problem_in(error), blocks=True)


def _has_python(folder: Path) -> bool:
    return any(work_files(folder, FileKind.PYTHON))


def _python_of(folder: Path) -> Diagnosis:
    python = interpreter_of(folder).python
    if environment_of(folder):
        subject, remedy = ITS_PYTHON.format(python=python), INSTALL_THEM
    else:
        subject, remedy = KATAS_PYTHON, MAKE_AN_ENVIRONMENT
    if names := missing_libraries(folder, python):
        return Diagnosis(subject, remedy.format(names=", ".join(names)), blocks=True)
    return Diagnosis(subject)


def _committed_records(folder: Path) -> Iterator[Diagnosis]:
    """Offer to untrack the history, which git would overwrite at a change of branch."""
    if names := records_tracked_by_git(folder):
        yield Diagnosis(IN_GIT, UNTRACK, commands=[f"git rm --cached {' '.join(names)}"])


def _is_met(requirement: Requirement) -> bool:
    try:
        return requirement.specifier.contains(metadata.version(requirement.name), prereleases=True)
    except metadata.PackageNotFoundError:
        return False


def _file_events_come() -> bool:
    """Return whether a save is reported in the current folder: it depends on the file system."""
    # Each of these errors means that the watch would get no events either.
    with contextlib.suppress(ImportError, OSError, RuntimeError):
        import watchfiles

        with tempfile.TemporaryDirectory(
            prefix="kata-doctor-", dir=Path.cwd(), ignore_cleanup_errors=True
        ) as folder:
            events = watchfiles.watch(
                folder, rust_timeout=100, yield_on_timeout=True, force_polling=False
            )
            for _attempt in range(EVENT_TRIES):
                if next(events):
                    return True
                Path(folder, "saved.py").write_bytes(b"# saved")
    return False
