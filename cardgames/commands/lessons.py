"""`kata hint`, `diff` and `goto` help whoever is stuck, as far as giving the worked solution."""

import os
from pathlib import Path

import click

from cardgames import course
from cardgames.course import CourseAssignment, material, walkthrough
from cardgames.course.material import read_lesson
from cardgames.exercise import Poker
from cardgames.reports.diff import show_diff
from cardgames.workspace import current_workspace, progress, worked_frames, workspace_around
from kata import history
from kata.errors import KataError
from kata.exercise import NO_ASSIGNMENTS, solved_assignments
from kata.history.events import HintGiven, SolutionOpened
from kata.project import Aim
from kata.project.settings import nearest_settings_folder, read_settings
from kata.reports.replay import WorkedFrame
from kata.reports.screen import Screen
from kata.terminal.dialogue import confirm, confirm_at_a_terminal, open_screen
from kata.terminal.language import option, preferred_language
from kata.terminal.options import kata_command, yes_option
from kata.text import Language, Text, _, verbatim

SPOILER = _("This shows the worked solution of {id}, which you have not passed. Look anyway?")

WITH_A_HANDOUT = _(
    "`kata next` moves on to the next step, and `kata show NAME` prints an earlier one."
)
WALKTHROUGH = _("To compare with our steps: `kata replay {id} --worked`")
WORKED_SOLUTION = _("To compare with our solution: `kata show {id} --solution`")
REPLACE = _(
    "This replaces your code and tests with the worked solution up to just before {id}, after a"
    " backup. Go on?"
)
REPLACED = _("Your code and tests are now the worked solution up to just before {id}.")
INHERIT = _("This replaces your code and tests with the code of {id}, after a backup. Go on?")
INHERITED = _("You have inherited the code in poker/. It has no tests.")
ARRIVED = _(
    "You are now on {heading}: `kata show` prints the task.\n"
    "Your files as they were are in {backup}, and `kata undo` brings them back."
)

NO_MORE = _("Those are all the hints. `kata show --solution` walks through the worked solution.")


def to_assignment_here(_ctx: click.Context, _parameter: object, typed: str | None) -> object:
    """Turn a typed ID into its assignment, for a command that is about the current workspace."""
    folder = nearest_settings_folder(Path.cwd())
    if folder and (settings := read_settings(folder)).own:
        instead = [WITH_A_HANDOUT] if settings.steps else []
        raise KataError(verbatim(" ").join([NO_ASSIGNMENTS, *instead]))
    return None if typed is None else course.find(typed)


def show_solution(screen: Screen, id: str, yes: bool) -> None:
    """Walk through an assignment's worked solution, for `kata show --solution`."""
    assignment = course.find(id)
    confirm_spoiler(screen, [assignment], yes)
    screen.markdown(material.walkthrough_file(assignment, screen.language).read_text("utf-8"))


def walkthrough_of(
    typed: str | None, language: Language, yes: bool
) -> tuple[Text, list[WorkedFrame]]:
    """Return the heading and the frames for `kata replay --worked`, once the user has agreed."""
    workspace = workspace_around(Path.cwd())
    current = workspace.stage if workspace else course.FIRST
    assignment = current if typed is None else course.find(typed)
    frames = worked_frames.frames(assignment, language)
    confirm_spoiler(open_screen(), [assignment], yes)
    return assignment.heading, frames


def worked_solution_tip(id: str) -> Text:
    """Return the line that says how to see the worked solution of an assignment just passed."""
    is_recorded = course.find(id) in walkthrough.recorded()
    return (WALKTHROUGH if is_recorded else WORKED_SOLUTION).format(id=id)


@kata_command("diff")
@click.argument("before", metavar="[FROM]", required=False, callback=to_assignment_here)
@click.argument("after", metavar="[TO]", required=False, callback=to_assignment_here)
@yes_option
def diff(before: CourseAssignment | None, after: CourseAssignment | None, yes: bool) -> None:
    if after is None:
        before, after = _span(before)
    screen = open_screen()
    confirm_spoiler(screen, [before, after] if before else [after], yes)
    show_diff(screen, before, after)


def _span(named: CourseAssignment | None) -> tuple[CourseAssignment | None, CourseAssignment]:
    """Return the two assignments to compare, when the user named one or none.

    An earlier assignment is compared with the current one, and any other with its parent.
    """
    workspace = workspace_around(Path.cwd())
    if workspace and named in workspace.stage.lineage[:-1]:
        return named, workspace.stage
    after = named or current_workspace().stage
    return after.parent, after


def confirm_spoiler(screen: Screen, shown: list[CourseAssignment], yes: bool) -> None:
    """Ask before showing a worked solution that the participant has not earned or been given.

    The history then records that it was opened.
    """
    workspace = workspace_around(Path.cwd())
    solved = solved_assignments(Poker(), history.read(workspace.folder)) if workspace else set()
    unsolved = [assignment for assignment in shown if assignment not in solved]
    if unsolved and not yes:
        confirm(screen, SPOILER.format(id=unsolved[-1].id))
    if workspace and os.access(workspace.folder, os.W_OK):  # A read-only copy can still be read.
        for each in shown:
            history.record(workspace, SolutionOpened(each.id, earned=each in solved))


@kata_command("hint")
def hint() -> None:
    screen, workspace = open_screen(), current_workspace()
    hints = list(enumerate(read_lesson(workspace.stage, screen.language).hints, start=1))
    earlier = history.read(workspace.folder).of_kind(HintGiven)
    given = sum(event.stage == workspace.stage.id for event in earlier)
    for number, hint in hints[given : given + 1] or hints:
        screen.say(_("Hint {number} of {count}").format(number=number, count=len(hints)), "bold")
        screen.markdown(hint)
        screen.say()
    if given + 1 >= len(hints):
        screen.say(NO_MORE)
    history.record(workspace, HintGiven())


@kata_command("goto")
@click.argument("stage", metavar="ID", callback=to_assignment_here)
@option("--keep", is_flag=True, about=_("Keep your code: only unlock the assignment."))
@yes_option
def goto(stage: CourseAssignment, keep: bool, yes: bool) -> None:
    screen, workspace = open_screen(), current_workspace()
    language = preferred_language()
    if keep:
        arrival = progress.go_with_own_code(workspace, stage, language)
    else:
        ask, done = (INHERIT, INHERITED) if stage.aim is Aim.PIN else (REPLACE, REPLACED)
        confirm_at_a_terminal(screen, ask.format(id=stage.id), yes)
        arrival = progress.catch_up(workspace, stage, language)
        screen.say(done.format(id=stage.id))
    for notice in arrival.notices:
        screen.say(notice, "yellow")
    place = arrival.backup.files.relative_to(workspace.folder)
    screen.say(ARRIVED.format(heading=stage.heading, backup=place))
