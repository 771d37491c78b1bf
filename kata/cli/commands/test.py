"""`kata test` runs the tests and shows the light, once or after every save."""

from contextlib import ExitStack, closing

import click

from cardgames.workspace import current_project
from kata.coach import Coach
from kata.coach.own_project import OwnExercise
from kata.coach.watch import Watch
from kata.reports.testrun import show_coaching, show_run
from kata.terminal.dialogue import finish, open_screen, print_json
from kata.terminal.language import option
from kata.terminal.options import json_option, kata_command, own_timeout, timeout_option
from kata.text import _
from kata.workbook.exercise import PokerExercise, Runners


@kata_command("test")
@option("--watch", is_flag=True, about=_("Run again on every save."))
@option("--poll", is_flag=True, about=_("Watch without file events (WSL, Docker)."))
@json_option
@timeout_option
@click.argument("arguments", metavar="[-- PYTEST_ARGS]", nargs=-1)
@click.pass_obj
def test(
    runners: Runners | None,
    watch: bool,
    poll: bool,
    as_json: bool,
    timeout: float,
    arguments: tuple[str, ...],
) -> None:
    screen, project, runners = open_screen(), current_project(), runners or Runners()
    if project.settings.own:
        timeout = own_timeout(timeout)
        coach = Coach(OwnExercise(runners.pytest, timeout, arguments))
    else:
        coach = Coach(PokerExercise(runners, timeout, arguments))
    if watch or poll:
        from kata.cli.watching import WatchSession, watch_as_json  # It imports the other commands.
        from kata.hand_in import Resubmitter  # Slow to import.

        with ExitStack() as at_the_end:
            resubmitter = Resubmitter(project.folder)
            at_the_end.callback(resubmitter.wait)
            watching = at_the_end.enter_context(closing(Watch(project, poll, coach)))
            if as_json:
                watch_as_json(screen, watching, resubmitter)
            else:
                WatchSession(screen, watching, resubmitter, timeout).run()
        return
    turn = coach.test(project)
    if not as_json:
        show_run(screen, turn.run)
        screen.say()
    turn = coach.speak(coach.probe(turn))  # After the light, so that the light does not wait.
    if as_json:
        slip = turn.slip and turn.slip.details
        design = [each.to_json(screen.language) for each in turn.design or ()]
        print_json(turn.to_json(screen.language) | {"slip": slip, "design": design})
    else:
        show_coaching(screen, turn)
    finish(turn.run.passed)
