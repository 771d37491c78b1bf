"""The poker course, as the exercise that kata is handed."""

import hashlib
from collections.abc import Mapping
from functools import cache
from pathlib import Path

import cardgames
import kata
import stages
from cardgames import course
from cardgames.assignments.s9_2_make_the_change_easy.items import items_left
from cardgames.checking import course_check
from cardgames.course import material
from cardgames.course.manifest import ENTRY
from cardgames.goals import CourseGoals
from cardgames.steps import course_steps
from cardgames.workspace import Workspace, assignment_of, supplied
from kata import history
from kata.adapter.client import Solution
from kata.assignment import Assignment
from kata.checker import Options
from kata.checker.results import CheckResult
from kata.exercise import Authorship, Exercise, Untidiness, solved_assignments
from kata.history import History
from kata.project import Project
from kata.scenarios.steps import Steps
from kata.text import Language, Text, _

UNLOCKED = _("features/{id}.feature is unlocked, and TODO.md has a new list.")


class Poker(Exercise):
    """Poker supplies a workspace, and has a lesson and a worked solution for each assignment."""

    assignments = course.ASSIGNMENTS
    supplies_workspace = True

    def find(self, typed: str) -> course.CourseAssignment:
        return course.find(typed)

    @property
    def edition(self) -> str:
        return _digest_of_the_code()

    def task(self, assignment: Assignment, language: Language) -> str:
        return material.read_lesson(self.find(assignment.id), language).task

    def move_to(self, project: Project, assignment: Assignment, language: Language) -> list[Text]:
        from cardgames.workspace import progress  # Slow to import, and pytest loads this module.

        workspace = Workspace(project.folder, project.settings)
        arrival = progress.move_on(workspace, self.find(assignment.id), language)
        return arrival.notices or [UNLOCKED.format(id=assignment.id)]

    def goals(self, project: Project) -> CourseGoals:
        solved = solved_assignments(self, history.read(project.folder))
        return CourseGoals(assignment_of(project), solved)

    def place_against(self, project: Project, check: list[tuple[str, ...]]) -> str | None:
        from cardgames.workspace import doubts  # It imports this module.

        return doubts.place_against(Workspace(project.folder, project.settings), check)

    def steps(self) -> Steps:
        return course_steps()

    def last_started(self, solution: Solution) -> Assignment:
        return course_check.last_started(solution)

    def check(self, solution: Solution, target: Assignment | None, options: Options) -> CheckResult:
        return course_check.check(solution, self.find(target.id) if target else None, options)

    def worked_code(self, assignment: Assignment) -> dict[str, str]:
        return material.worked_code(self.find(assignment.id))

    def left_to_tidy(self, code: Mapping[str, str]) -> list[Untidiness]:
        return items_left(code)

    def authorship(
        self, past: History, assignment: Assignment | None, files: Mapping[str, bytes]
    ) -> Authorship:
        return supplied.authorship(past, self.find(assignment.id) if assignment else None, files)


@cache
def _digest_of_the_code() -> str:
    """Return a digest of all that the course's cases and their answers are worked out from."""
    return digest_of([Path(package.__path__[0]) for package in (kata, cardgames, stages)])


def digest_of(folders: list[Path]) -> str:
    files = (path for top in folders for name in ("*.py", ENTRY) for path in top.rglob(name))
    return hashlib.sha256(b"\0".join(map(Path.read_bytes, sorted(files)))).hexdigest()
