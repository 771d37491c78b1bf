"""Decides whether work on inherited code is done. Its answers were right from the start."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from kata import history
from kata.assignment import Assignment
from kata.audit.results import Audit
from kata.cli.commands.audit import audit_in_background
from kata.coach import Coach
from kata.coach.design import DesignFinding
from kata.exercise import Exercise
from kata.history.lights import files_now
from kata.project import Aim, Project
from kata.reports.audit import NO_GAPS
from kata.reports.screen import Screen
from kata.text import Text, _

MOST_FINDINGS = 5

LEFT_TO_TIDY = _("Things left to refactor: {count}. Begin with the first.")
NOT_PINNED = _(
    "No test would notice a change at: {places}. Read those lines, and pin what they do."
    " `kata audit` tells you which tests to write."
)
CODE_CHANGED = _(
    "The code in {package}/ is not as you inherited it, and here only tests may be added. Take"
    " back your changes, or copy {package}/ from a new `kata start DIR --stage {id}`."
)


def keeps_inherited_code(
    screen: Screen, coach: Coach, project: Project, assignment: Assignment
) -> bool:
    """Say whether code that is only to be pinned down is unchanged, and if not, what to do."""
    if assignment.aim is not Aim.PIN:
        return True
    exercise, past = coach.exercise, history.read(project.folder)
    if exercise.authorship(past, assignment, files_now(project)).is_untouched:
        return True
    package = ", ".join(sorted(packages_of(exercise, assignment)))
    screen.say(CODE_CHANGED.format(package=package, id=assignment.id), "yellow")
    return False


@contextmanager
def audit_meanwhile(
    screen: Screen, coach: Coach, project: Project, assignment: Assignment
) -> Iterator[Callable[[], Audit] | None]:
    """Begin the audit, if the aim needs one, and provide a function that waits for its result."""
    if not assignment.aim.keeps_answers:
        yield None
        return
    with audit_in_background(
        screen, coach.exercise, project.folder, assignment, coach.timeout
    ) as wait_for_audit:
        yield wait_for_audit


def meets_its_aim(
    screen: Screen,
    coach: Coach,
    project: Project,
    assignment: Assignment,
    wait_for_audit: Callable[[], Audit] | None,
) -> bool:
    """Say whether the work is done where right answers do not show it, and show what is left."""
    if assignment.aim is Aim.TIDY and (left := coach.design_findings(project)):
        show_findings(screen, LEFT_TO_TIDY, left)
        return False
    if wait_for_audit is None:
        return True
    found = wait_for_audit()
    # Only the places: the audit's own report would give away the quirks that are to be found.
    places = ", ".join(dict.fromkeys(str(gap.finding.place) for gap in found.gaps[:MOST_FINDINGS]))
    screen.say(NOT_PINNED.format(places=places) if places else NO_GAPS, "bold")
    return not found.gaps


def show_findings(screen: Screen, heading: Text, findings: list[DesignFinding]) -> None:
    screen.say(heading.format(count=len(findings)), "bold")
    for finding in findings[:MOST_FINDINGS]:
        screen.say(finding.message, indent=2)


def packages_of(exercise: Exercise, assignment: Assignment) -> set[str]:
    """Return the packages in which the exercise expects the code: those of its worked solution."""
    return {name.partition("/")[0] for name in exercise.worked_code(assignment) if "/" in name}
