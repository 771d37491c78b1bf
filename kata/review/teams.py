"""Reviews one team's hand-in, on a copy and without the facilitator's environment."""

import re
import tempfile
from dataclasses import dataclass, field, replace
from pathlib import Path

from kata.adapter.client import Solution
from kata.assignment import Assignment
from kata.audit.results import Audit
from kata.audit.search import audit
from kata.checker import Options
from kata.checker.remembering import Remembered
from kata.checker.results import CheckResult
from kata.coach.dead_code import dead_code
from kata.coach.design import MOST_BYTES, changed_code, findings_in
from kata.coach.edits import Files
from kata.errors import KataError, problem_in
from kata.exercise import Exercise, assignment_to_check, assignment_with_id, has_exam, named_in
from kata.handout import Handout
from kata.process.command_lines import find_program
from kata.process.source_locations import describe, without_folder
from kata.project import Project
from kata.project.copies import bare_environment, copy_solution
from kata.project.files import FileKind, is_kind, is_test, name_in, work_files
from kata.project.settings import Settings, read_settings
from kata.review.hand_ins import HandIn
from kata.review.own_examples import check_each
from kata.review.public_work import copy_without_secrets, read_public_work
from kata.review.results import Team, Work
from kata.review.team_progress import ExerciseOf
from kata.scenarios.own_tests import run_without_scenarios
from kata.testrun.results import Tally
from kata.testrun.undiscovered_tests import tests_not_run
from kata.text import Text, _, verbatim
from kata.textfiles import decoded, read_text

Environment = dict[str, str]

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


@dataclass(frozen=True)
class Reviewer:
    """How each team is reviewed.

    Without an `assignment`, a team is checked up to its own. `with_work` also runs its tests and
    reads its code, for the page.
    """

    exercise_of: ExerciseOf
    assignment: str | None
    timeout: float
    with_work: bool
    with_audit: bool
    # What stands in place of the audit of a team that has no exam.
    without_audit: Text | None = None
    remembered: Remembered = field(default_factory=Remembered)
    # The text by which every team with a handout is judged, if that has examples.
    handout: Handout | None = None

    def exercise_for(self, project: Project) -> Exercise:
        """Return the room's handout for a team that has come to its examples, or else its own."""
        handout = self.handout if project.settings.steps is not None else None
        if handout and (self.assignment or assignment_to_check(handout, project)):
            return handout
        return self.exercise_of(project)

    def review(self, hand_in: HandIn) -> Team:
        """Return the team's results, or the problem that stopped its review."""
        if hand_in.folder is None:
            return Team(hand_in.name, problem=hand_in.problem)
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            try:
                return self._review(hand_in.name, hand_in.folder, Path(scratch).resolve())
            except KataError as error:
                problem = _without_path(error.message, Path(scratch, "check"))
            except OSError as error:
                problem = problem_in(error, with_path=False)
            except Exception as error:  # Whatever one hand-in does, the room gets its table.
                problem = verbatim(describe(error))
        return Team(hand_in.name, problem=problem)

    def _review(self, name: str, original: Path, scratch: Path) -> Team:
        copy, environment = copy_solution(original, scratch / "check"), bare_environment(scratch)
        project = Project(original, read_settings(copy))
        exercise = self.exercise_for(project)
        result = self._check(project, exercise, copy, environment) if has_exam(exercise) else None
        team = _with_design(Team(name, result), project, exercise)
        if result is None:  # Nothing is run, since the project's packages are not here.
            why = self.without_audit if self.with_audit else None
            return replace(team, work=Work(None, team.code), audit=why)
        if not (self.with_audit or self.with_work):
            return team
        public = copy_without_secrets(project, scratch / "public")
        if self.with_audit:
            audited = self._audit(public, original, exercise, result.target, environment)
            team = replace(team, audit=audited)
        if self.with_work:
            work = self._work(project, copy_solution(public, scratch / "tests"), environment)
            team = replace(team, work=replace(work, worked=exercise.worked_code(result.target)))
        return team

    def _check(
        self, project: Project, exercise: Exercise, copy: Path, environment: Environment
    ) -> CheckResult:
        settings, original = project.settings, project.folder
        solution = Solution(copy, settings.command, self.timeout, environment, copied_from=original)
        asked_for = exercise.find(self.assignment) if self.assignment else None
        target = asked_for or named_in(exercise, copy, settings.stage)
        if target and exercise is self.handout:
            return check_each(solution, target, assignment_with_id(exercise, settings.stage))
        only = named_in(exercise, copy, settings.only)
        options = Options(only=only, remembered=self.remembered, with_causes=True)
        return exercise.check(solution, target, options)

    def _audit(
        self, copy: Path, original: Path, exercise: Exercise, target: Assignment, env: Environment
    ) -> Audit | Text:
        try:
            return audit(
                copy,
                exercise,
                target,
                timeout=self.timeout,
                workers=1,
                environment=env,
                copied_from=original,
            )
        except KataError as error:
            return _without_path(error.message, copy)
        except (OSError, SyntaxError, RecursionError) as error:
            return verbatim(describe(error))

    def _work(self, project: Project, copy: Path, environment: Environment) -> Work:
        settings = project.settings
        sources = _sources(copy, settings)
        tests = run_without_scenarios(
            Project(copy, settings), self.timeout, environment, copied_from=project.folder
        )
        tests.problems = [
            replace(p, details=_without_path(p.details, copy)) for p in tests.problems
        ]
        why_not_run = _lacking(copy, settings, tests) or tests_not_run(copy, settings, tests)
        return Work(tests, sources, why_not_run)


def _with_design(team: Team, project: Project, exercise: Exercise) -> Team:
    """Add the team's code, and what is worth refactoring in the part that is its own."""
    public = read_public_work(project, exercise)
    files: Files = {n: data for n, data in public.files.items() if is_kind(n, FileKind.CODE)}
    # A project that was there before kata may be far larger than the work that was done in it.
    if not exercise.supplies_workspace and sum(map(len, files.values())) > MOST_BYTES:
        files = changed_code({}, {n: files[n] for n in files if n in public.summary.changed})
    own = exercise.authorship(public.past, team.target, files).own_files
    design = [each for each in findings_in(files) if each.file in own]
    # Until every answer is right, unused code may be code that is still being written.
    if team.result and team.result.passed and not project.settings.command:
        design = dead_code(public.files, exercise, team.result.target) + design
    code = {name: decoded(files[name]) for name in sorted(files, key=is_test)}
    return replace(team, design=design, code=code, own_files=own)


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
