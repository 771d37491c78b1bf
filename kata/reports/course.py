"""These reports show the list of assignments, and one assignment's task."""

from itertools import groupby
from pathlib import Path

from kata import course, history
from kata.course import Assignment
from kata.course.material import read_lesson
from kata.reports.log import show_damage
from kata.reports.screen import Screen, padded
from kata.text import Text, _, verbatim
from kata.workbook import Workspace, passed_assignments

PASSED = _("passed")
HERE = _("<- you are here")
TO_BEGIN = _("Make a workspace with `kata start DIR`. `kata --help` lists the commands.")
TO_GO_ON = _("`kata show` prints the task, `kata test` runs the tests, `kata next` moves on.")


def show_course(screen: Screen, workspace: Workspace | None) -> None:
    past = history.read(workspace.folder) if workspace else history.History(Path(), [], [])
    passed = passed_assignments(past)
    for track, assignments in groupby(course.ASSIGNMENTS, lambda assignment: assignment.track):
        screen.say(track, "bold")
        for assignment in assignments:
            status, style = _status(workspace, assignment, assignment in passed)
            heading = screen.words(assignment.heading)
            screen.row(f"  {padded(heading, 40) if status else heading}", "", status, style)
        screen.say()
    show_damage(screen, past)
    screen.say(TO_GO_ON if workspace else TO_BEGIN)


def show_task(screen: Screen, assignment: Assignment) -> None:
    screen.say(assignment.heading, "bold")
    screen.say()
    screen.markdown(read_lesson(assignment, screen.language).task)


def _status(
    workspace: Workspace | None, assignment: Assignment, passed: bool
) -> tuple[Text | str, str]:
    """Return the words to put beside an assignment, and their style."""
    if workspace is None:
        return "", ""
    if assignment == workspace.stage:
        return verbatim(" ").join([PASSED, HERE] if passed else [HERE]), "bold cyan"
    if passed:
        return PASSED, "green"
    return (_("skipped") if assignment in workspace.stage.lineage else ""), "dim"
