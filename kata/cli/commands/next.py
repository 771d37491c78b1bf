"""`kata next` unlocks the next assignment, once the tests and the check pass."""

from contextlib import closing, nullcontext
from dataclasses import replace
from functools import partial

import click

from kata import history
from kata.cli.commands.check import check_with_progress
from kata.cli.commands.lessons import show_task
from kata.cli.language import preferred_language
from kata.cli.options import kata_command, timeout_option, yes_option
from kata.cli.terminal import confirm_at_a_terminal, finish, open_screen
from kata.coach import Coach
from kata.coach.rhythm import look_back
from kata.history.events import AssignmentPassed
from kata.reports.check import ALL_PASSED, show_check
from kata.reports.screen import Screen
from kata.reports.testrun import show_look_back, show_run
from kata.text import _
from kata.workbook import Workspace, current_workspace, progress
from kata.workbook.exercise import PokerExercise, Runners
from kata.workbook.supplied import is_supplied_test

MOST_MYPY_LINES = 10

NOT_YET = _("You are still on {heading}: mend the above, then try again.")
TRACK_DONE = _(
    "That completes: {track}. Well done!\n"
    "`kata` lists the tracks, and `kata goto ID --keep` starts one."
)
FURTHER = _("If you would like more, you are now on {heading}: `kata show` prints the task.")
NO_TEST = _(
    "You wrote no test of your own for {id}, and the tests are the exercise. Move on anyway?"
)
UNLOCKED = _("features/{id}.feature is unlocked, and TODO.md has a new list.")


@kata_command("next")
@yes_option
@timeout_option
@click.pass_obj
def next(runners: Runners | None, yes: bool, timeout: float) -> None:
    screen, workspace = open_screen(), current_workspace()
    exercise = PokerExercise(runners or Runners(), timeout)
    turn = Coach(exercise).test(workspace)
    show_run(screen, turn.run)
    if not (turn.run.passed and _check_passes(screen, workspace, exercise)):
        screen.say()
        screen.say(NOT_YET.format(heading=workspace.stage.heading), "bold")
        finish(succeeded=False)
    stage = workspace.stage
    past = look_back(
        history.read(workspace.folder), stage.id, partial(is_supplied_test, assignment=stage)
    )
    if not workspace.settings.uses_pytest:  # Another language's tests cannot be told apart.
        past = replace(past, tests_added=None)
    if past.tests_added == []:
        confirm_at_a_terminal(screen, NO_TEST.format(id=stage.id), yes)
    history.record(workspace, AssignmentPassed())
    following = stage.children[0] if stage.children else None
    if following is None or following.track != stage.track:
        screen.say(TRACK_DONE.format(track=stage.track), "bold green")
    if following:
        language = preferred_language()
        arrival = progress.move_on(workspace, following, language)
        for notice in arrival.notices or [UNLOCKED.format(id=following.id)]:
            screen.say(notice)
        screen.say()
        if following.track == stage.track:
            show_task(screen, following)
        else:
            screen.say(FURTHER.format(heading=following.heading))
    screen.say()
    show_look_back(screen, stage.id, past)


def _check_passes(screen: Screen, workspace: Workspace, exercise: PokerExercise) -> bool:
    """Run the check and show its result. mypy runs meanwhile, and only advises."""
    folder, command = workspace.folder, workspace.settings.command
    type_check = exercise.runners.type_check
    screen.say()
    with (
        nullcontext()
        if command
        else closing(type_check(folder, workspace.private / "mypy")) as mypy
    ):
        result = check_with_progress(screen, exercise.solution(workspace), workspace.stage)
        if not result.passed:
            show_check(screen, result)
            return False
        screen.say(ALL_PASSED.format(id=workspace.stage.id), "bold green")
        if mypy and (findings := mypy.findings()):
            screen.say(_("mypy noticed these. They do not hold you back:"), "yellow")
            screen.say("\n".join(findings[:MOST_MYPY_LINES]), indent=2)
    return True
