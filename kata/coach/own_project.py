"""An own project is one that is not on the course: the coach has its tests, and no oracle."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from kata import history
from kata.coach import IsOutdated
from kata.coach.design import DesignFinding, changed_code, findings_in
from kata.errors import KataError
from kata.history import lights
from kata.history.back import brought_by_git
from kata.history.events import RecordedLight, Suggested
from kata.project import (
    Aim,
    Project,
    make_private_folder,
    open_project,
    refuse_stashed_settings,
    settings,
)
from kata.project.files import composed, is_unused
from kata.project.writing import write_files
from kata.testrun.results import Run
from kata.testrun.runners import PytestProcess
from kata.testrun.suite import ProjectSuite
from kata.text import Language, Text, _

AGENTS = "AGENTS.md"
# With this, a plain `pytest` too finds the code that lies beside tests/.
PYTEST_SETTINGS = b'[tool.pytest.ini_options]\npythonpath = ["."]\n'

# Where people keep all sorts of files: in the home folder, at a drive's root, or in one another.
PERSONAL_FOLDER = re.compile(
    "Desktop|Documents|Downloads|Pictures|デスクトップ|ドキュメント|ダウンロード"
    "|OneDrive( - .+)?|Dropbox|Google Drive|My Drive|マイドライブ"
)
# Windows' drives and homes as WSL shows them, and the drives that macOS and Linux attach.
MOUNTED_DRIVE = re.compile(r"/mnt/[a-z](/Users(/[^/]+)?)?|/(Volumes|(run/)?media/[^/]+)/[^/]+")

NOT_ONE_PROJECT = _(
    "{folder} is a place for all sorts of files, which kata would record and hand in. Go into your"
    " project's own folder, or make one with `kata start DIR --own`."
)
COACHED_ALREADY = _("{folder} is a workspace already: go into it, and run `kata test`.")
FIRST_TEST = _("Next: write your first test.")
NEXT_TEST = _("Next: refactor while it is green, then write the next test.")


def assistant_rules(language: Language) -> Path:
    """Return kata's own copy of the rules for a coding assistant."""
    return Path(__file__).with_name("templates") / f"AGENTS.{language}.txt"


def is_general_folder(folder: Path) -> bool:
    """Say whether this is a drive's root, the home folder or above it, or a place like Desktop."""
    folder = folder.resolve()
    while PERSONAL_FOLDER.fullmatch(composed(folder.name)):
        folder = folder.parent
    is_drive = folder == folder.parent or MOUNTED_DRIVE.fullmatch(folder.as_posix())
    return bool(is_drive) or Path.home().resolve().is_relative_to(folder)


def start(folder: Path, language: Language, steps: Path | None = None) -> None:
    """Add kata's own files to a project. An unused folder becomes an empty pytest project."""
    if folder.is_file():
        raise KataError(_("{folder} is not a folder.").format(folder=folder))
    if (folder / settings.FILE_NAME).exists():
        raise KataError(COACHED_ALREADY.format(folder=folder))
    if is_general_folder(folder):
        raise KataError(NOT_ONE_PROJECT.format(folder=folder.resolve()))
    if folder.is_dir():
        refuse_stashed_settings(folder)
    if is_unused(folder):
        rules = assistant_rules(language).read_bytes()
        write_files(folder, {"pyproject.toml": PYTEST_SETTINGS, AGENTS: rules})
        (folder / "tests").mkdir()
    values = {"own": True, "lang": language} | ({"steps": str(steps.resolve())} if steps else {})
    write_files(folder, {settings.FILE_NAME: settings.with_values(folder, **values)})
    make_private_folder(folder)
    lights.mark_as_seen(open_project(folder), before={})


@dataclass(frozen=True)
class OwnExercise:
    pytest: Callable[..., PytestProcess]
    timeout: float
    # What the participant typed after `--`.
    arguments: Sequence[str] = ()

    def open(self, folder: Path) -> Project:
        return open_project(folder)

    def start_suite(self, folder: Path, warm_up: bool = False) -> ProjectSuite:
        suite = ProjectSuite(self.pytest, self.timeout, self.arguments)
        if warm_up:
            suite.warm_up(folder)
        return suite

    def safety_net(
        self, project: Project, light: RecordedLight, forgives_luck: bool, is_outdated: IsOutdated
    ) -> None:
        """Find no slip, since only an oracle could."""

    def is_right(self, project: Project, run: Run, is_outdated: IsOutdated) -> bool:
        return False

    def design_findings(
        self, project: Project, is_outdated: IsOutdated = lambda: False
    ) -> list[DesignFinding]:
        """Look only at the files that the pair has changed since kata first saw the project."""
        past = history.read(project.folder)
        for first in lights.sightings(past):
            if (inherited := past.store.files(first.files)) is not None:
                found = findings_in(changed_code(inherited, lights.files_now(project)))
                others = brought_by_git(project, first.time) if found else set()
                # A finding that was dropped after it had been shown would be praised as gone.
                others -= {each.file for each in past.of_kind(Suggested)}
                return [each for each in found if each.file not in others]
        return []

    def advise(self, aim: Aim, run: Run, has_begun: bool) -> Text:
        return NEXT_TEST if run.tests.ran else FIRST_TEST
