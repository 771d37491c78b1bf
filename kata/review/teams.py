"""Reviews one team's hand-in, on a copy and without the facilitator's environment."""

import re
import tempfile
from dataclasses import dataclass, field, replace
from pathlib import Path

from cardgames import course
from cardgames.course import Assignment
from cardgames.exercise import Poker
from cardgames.workspace.supplied import own_files
from kata.adapter.client import Solution
from kata.audit import audit
from kata.audit.results import Audit
from kata.checker import Options
from kata.checker.remembering import Remembered
from kata.coach.dead_code import dead_code
from kata.coach.design import MOST_BYTES, Files, changed_code, findings_in
from kata.errors import KataError, problem_in
from kata.history.capturing import capture
from kata.process.command_lines import find_program
from kata.process.source_locations import describe, without_folder
from kata.project import Project
from kata.project.copies import bare_environment, copy_solution
from kata.project.files import FileKind, is_kind, is_test, name_in, work_files
from kata.project.settings import Settings, read_settings
from kata.review.hand_ins import HandIn
from kata.review.public_work import copy_without_secrets, read_public_work
from kata.review.results import Team, Work
from kata.testrun.results import Tally
from kata.testrun.undiscovered_tests import tests_not_run
from kata.text import Text, _, verbatim
from kata.textfiles import decoded, read_text
from kata.workbook.suite import run_without_scenarios

SOURCE_SHOWN = 100_000
# Files that ask for packages, with the word by which they do so.
PACKAGE_LISTS = {"package.json": b"ependencies", "Gemfile": b"gem", "composer.json": b"require"}
# How shells, Node, Ruby and PHP say that a program or a package is missing.
NOT_INSTALLED = re.compile(
    r": (command )?not found|is not recognized|認識されていません|npm (error|ERR!) (network|npx)"
    r"|Cannot find (module|package) '([\w@][^:]|.*node_modules)|GemNotFound|bundle install"
    r"|cannot load such file -- \w|(Could not open|Failed opening).*vendor"
)

NO_DEPENDENCIES = _("not run, since the packages that they need were not handed in")
NO_PROGRAM = _("not run, since {program} is not on this computer")
OWN_NOT_AUDITED = _(
    "The audit is only for the poker course: an own project has no right answers to compare with."
)


@dataclass(frozen=True)
class Reviewer:
    """How each team is reviewed.

    Without a `stage`, a team is checked up to its own. `with_work` also runs its tests and reads
    its code, for the page.
    """

    stage: Assignment | None
    timeout: float
    with_work: bool
    with_audit: bool
    remembered: Remembered = field(default_factory=Remembered)

    def review(self, hand_in: HandIn) -> Team:
        """Return the team's results, or the problem that stopped its review."""
        if hand_in.folder is None:
            return Team(hand_in.name, problem=hand_in.problem)
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            try:
                return self._review(hand_in.name, hand_in.folder, Path(scratch).resolve())
            except KataError as error:
                return Team(
                    hand_in.name, problem=_without_path(error.message, Path(scratch, "check"))
                )
            except OSError as error:
                return Team(hand_in.name, problem=problem_in(error, with_path=False))
            except Exception as error:  # Whatever one hand-in does, the room gets its table.
                return Team(hand_in.name, problem=verbatim(describe(error)))

    def _review(self, name: str, original: Path, scratch: Path) -> Team:
        folder, environment = copy_solution(original, scratch / "check"), bare_environment(scratch)
        if (settings := read_settings(folder)).own:
            team = _own_project(name, Project(original, settings))
            return replace(team, audit=OWN_NOT_AUDITED if self.with_audit else None)
        solution = Solution(
            folder, settings.command, self.timeout, environment, copied_from=original
        )
        target, only = self.stage or course.named_in(folder), course.only_in(folder)
        public = copy_without_secrets(Project(original, settings), scratch / "public")
        files = capture(Project(public, settings))
        result = Poker().check(solution, target, Options(only=only, remembered=self.remembered))
        stage = course.find(result.target.id)
        code = {n: decoded(data) for n, data in files.items() if is_kind(n, FileKind.CODE)}
        own = own_files(original, stage, files)
        design = [each for each in findings_in(files) if each.file in own]
        # Until every answer is right, unused code may be code that is still being written.
        if result.passed and not settings.command:
            design = dead_code(files, Poker(), stage) + design
        team = Team(name, result, design=design, code=code, own_files=own)
        if self.with_audit:
            team = replace(team, audit=self._audit(public, original, stage, environment))
        if self.with_work:
            folder = copy_solution(public, scratch / "tests")
            sources = _sources(folder, settings)
            tests = run_without_scenarios(
                Project(folder, settings), self.timeout, environment, copied_from=original
            )
            tests.problems = [
                replace(p, details=_without_path(p.details, folder)) for p in tests.problems
            ]
            why = _lacking(folder, settings, tests) or tests_not_run(folder, settings, tests)
            team = replace(team, work=Work(tests, sources, why))
        return team

    def _audit(
        self, folder: Path, original: Path, target: Assignment, environment: dict[str, str]
    ) -> Audit | Text:
        try:
            return audit(
                folder,
                Poker(),
                target,
                timeout=self.timeout,
                workers=1,
                environment=environment,
                copied_from=original,
            )
        except KataError as error:
            return _without_path(error.message, folder)
        except (OSError, SyntaxError, RecursionError) as error:
            return verbatim(describe(error))


def _own_project(name: str, project: Project) -> Team:
    """Read an own project. Nothing is run: there is no oracle, and its packages are not here."""
    work = read_public_work(project)
    files: Files = {file: data for file, data in work.files.items() if is_kind(file, FileKind.CODE)}
    if sum(map(len, files.values())) > MOST_BYTES:
        files = changed_code(
            {}, {file: files[file] for file in files if file in work.summary.changed}
        )
    code = {file: decoded(files[file]) for file in sorted(files, key=is_test)}
    design = findings_in(files)
    return Team(name, work=Work(None, code), design=design, code=code, own_files=set(code))


def _lacking(folder: Path, settings: Settings, tests: Tally) -> Text | None:
    """Return what the test command lacked on this computer, if that is why it failed."""
    if not (settings.test_command and tests.problems):
        return None
    program = settings.test_command[0]
    if not (find_program(program) or find_program(program, folder)):
        return NO_PROGRAM.format(program=program)
    lists = work_files(folder, FileKind.DATA | FileKind.BUILD_SETTINGS)
    asks = any(p.name in PACKAGE_LISTS and PACKAGE_LISTS[p.name] in p.read_bytes() for p in lists)
    return NO_DEPENDENCIES if asks and NOT_INSTALLED.search(tests.problems[0].details.en) else None


def _sources(folder: Path, settings: Settings) -> dict[str, str]:
    """Return the code to show: the solution first, and no more than a person could read."""
    kinds = FileKind.CODE if settings.is_python else FileKind.OTHER_LANGUAGE
    paths = sorted(work_files(folder, kinds), key=lambda path: _is_support(name_in(folder, path)))
    sources, room = {}, SOURCE_SHOWN
    for path in paths:
        try:
            text = read_text(path) if path.stat().st_size <= room else "..."
        except KataError:
            text = decoded(path.read_bytes())
        room -= len(text)
        sources[name_in(folder, path)] = text
    return sources


def _is_support(name: str) -> bool:
    """Return whether a file is a test, or connects the solution to kata."""
    return is_test(name) or any(word in name.lower() for word in ("adapter", "kata"))


def _without_path(message: Text, copy: Path) -> Text:
    """Remove the temporary copy's path, which would tell the facilitator nothing."""
    return Text(*(without_folder(m, copy.resolve()) for m in (message.en, message.ja)))
