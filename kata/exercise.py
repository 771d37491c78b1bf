"""An exercise is what a project is about. It is handed to the engines, which know none."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from kata import checker
from kata.adapter.client import Solution
from kata.assignment import Assignment
from kata.checker.results import CheckResult
from kata.checker.sitting import Sitting
from kata.errors import KataError
from kata.goals import Goals
from kata.history import History
from kata.history.events import AssignmentPassed, Supplied
from kata.project import Project, settings
from kata.project.files import readable, tests_in
from kata.project.writing import write_whole
from kata.scenarios.steps import Steps
from kata.text import Language, Text, _, verbatim

NO_ASSIGNMENTS = _("this command needs the workbook's assignments, and this project has none.")
UNKNOWN = _("there is no assignment '{typed}' (choose from {ids}).")


class Authorship(NamedTuple):
    """Authorship says how much of a project is the pair's own work, and how much was supplied."""

    # The files whose design is theirs to answer for.
    own_files: set[str]
    own_tests: int
    # The assignments whose solution they were given.
    supplied: tuple[Assignment, ...] = ()
    # Whether the code is just the worked solution of the current assignment.
    is_untouched: bool = False
    # The worked tests of the current assignment, each as its file and its function.
    worked_tests: frozenset[tuple[str, str]] = frozenset()

    def is_worked_test(self, node_id: str) -> bool:
        """Say whether pytest's `node_id` names one of the worked tests."""
        file, *_classes, function = node_id.partition("[")[0].split("::")
        return (file, function) in self.worked_tests


class Untidiness(NamedTuple):
    """An untidiness is one thing that an assignment asks to have refactored, and that is left."""

    kind: str
    file: str
    line: int
    message: Text
    # What it is about, such as a variable's name.
    subject: str


class Exercise:
    """An exercise has assignments, each with its functions and its exam.

    This class itself is a plain project's, with none. Here is a whole one:

        DOUBLE = Function("double", {"n": INTEGER}, Number(), verbatim("Return twice n."))

        class DoublingExam(Exam):
            def sweeps(self, full):
                cases = [self.case(Call(DOUBLE, (n,))) for n in range(100)]
                return [Sweep(verbatim("small numbers"), len(cases), lambda: cases)]

            def case(self, call):
                return Case(call, str(2 * call.arguments[0]))

            def rule_broken(self, case, actual):
                return Rule("twice", verbatim("A double is twice the number."))

        class Doubling(Exercise):
            assignments = (Assignment("1", verbatim("Doubling"), DoublingExam, (DOUBLE,)),)

            def goals(self, project):
                (first,) = self.assignments
                return CaseGoals(first, set(), {first: [Case(Call(DOUBLE, (3,)), "6")]})
    """

    assignments: Sequence[Assignment] = ()
    # Whether it lays out the project, and adds to its files at each assignment.
    supplies_workspace = False

    def find(self, typed: str) -> Assignment:
        """Return the assignment with this id."""
        by_id = {each.id: each for each in self.assignments}
        if typed not in by_id:
            raise KataError(UNKNOWN.format(typed=typed, ids=", ".join(by_id)))
        return by_id[typed]

    def refresh(self) -> Text | None:
        """Look for assignments that are new or corrected. Return what prevented that."""
        return None

    def catch_up(self) -> None:
        """Take in any correction to the assignments that have been reached, if that can be done."""

    @property
    def edition(self) -> object:
        """Return a value that differs once the assignments have changed."""
        return None

    @property
    def has_goals(self) -> bool:
        return has_exam(self)

    def task(self, assignment: Assignment, language: Language) -> str:
        """Return what the participant is asked to do, in Markdown."""
        return assignment.title[language]

    def move_to(self, project: Project, assignment: Assignment, language: Language) -> list[Text]:
        """Make it the project's current assignment, and return what to tell the participant."""
        changed = settings.with_values(project.folder, stage=assignment.id)
        write_whole(project.folder / settings.FILE_NAME, changed)
        return []

    def goals(self, project: Project) -> Goals | None:
        """Return the goals of the project's current assignment, if it has any."""
        return None

    def place_against(self, project: Project, check: list[tuple[str, ...]]) -> str | None:
        """Return where the pair's own examples contradict a check, given as lines of tokens."""
        return None

    def steps(self) -> Steps | None:
        """Return the steps that its scenarios are written with, if it uses Gherkin."""
        return None

    def last_started(self, solution: Solution) -> Assignment:
        """Return the last assignment that the solution's answers show an attempt at."""
        started = (a for a in reversed(self.assignments) if Sitting(a, solution).shows_a_start())
        return next(started, self.assignments[0])

    def check(
        self, solution: Solution, target: Assignment | None, options: checker.Options
    ) -> CheckResult:
        """Check a solution up to the target, which is by default the last that it has started."""
        return checker.check(solution, target or self.last_started(solution), options)

    def worked_code(self, assignment: Assignment) -> dict[str, str]:
        """Return the source of the assignment's worked solution by file, if it has one."""
        return {}

    def left_to_tidy(self, code: Mapping[str, str]) -> list[Untidiness]:
        """Return what is left in this Python code, at an assignment whose aim is to tidy."""
        return []

    def authorship(
        self, past: History, assignment: Assignment | None, files: Mapping[str, bytes]
    ) -> Authorship:
        """Tell the pair's own work from what the exercise supplied."""
        return Authorship(set(files), sum(len(tests_in(name, files[name])) for name in files))


def assignment_with_id(exercise: Exercise, id: str | None) -> Assignment | None:
    """Return the assignment for an id that kata saved, which may be a newer kata's."""
    return next((each for each in exercise.assignments if each.id == id), None)


def has_exam(exercise: Exercise) -> bool:
    """Say whether it asks for functions, and so has answers that can be checked."""
    return any(each.functions for each in exercise.assignments)


def assignment_to_check(exercise: Exercise, project: Project) -> Assignment | None:
    """Return the project's current assignment, if it has functions whose answers can be checked."""
    current = assignment_with_id(exercise, project.settings.stage)
    return current if current and any(each.functions for each in current.lineage) else None


def has_tasks(exercise: Exercise, project: Project) -> bool:
    """Say whether there are assignments to work through, or a handout that may yet bring some."""
    return bool(project.settings.steps or exercise.assignments)


def heading_of(exercise: Exercise, project: Project, id: str | None) -> Text:
    """Return the heading for an id in the history, or for a project that is on no assignment."""
    if assignment := assignment_with_id(exercise, id):
        return assignment.heading
    return verbatim(id or ("" if exercise.supplies_workspace else readable(project.folder.name)))


def named_in(exercise: Exercise, folder: Path, typed: str | None) -> Assignment | None:
    """Return the assignment for a setting of the folder's kata.toml, which an error names."""
    try:
        return None if typed is None else exercise.find(typed)
    except KataError as error:
        path = folder / settings.FILE_NAME
        raise KataError(settings.IN_FILE.format(path=path, problem=error.message)) from error


def passed_assignments(exercise: Exercise, past: History) -> set[Assignment]:
    passed = {event.stage for event in past.of_kind(AssignmentPassed)}
    return {each for each in exercise.assignments if each.id in passed}


def solved_assignments(exercise: Exercise, past: History) -> set[Assignment]:
    """Return those whose worked solution spoils nothing, as they were passed or supplied."""
    begun_at = {event.stage for event in past.of_kind(Supplied)}
    supplied = {each.parent for each in exercise.assignments if each.id in begun_at and each.parent}
    return {each for last in passed_assignments(exercise, past) | supplied for each in last.lineage}
