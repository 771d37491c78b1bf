"""`kata test` runs the tests and shows the light, once or after every save."""

from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

import click

from kata.cli.coaching import coach_for
from kata.cli.exercises import project_in
from kata.coach import Coach
from kata.coach.runners import Runners
from kata.coach.watch import Watch
from kata.project import Project, current_project_folder
from kata.reports.testrun import show_coaching, show_run
from kata.terminal.dialogue import finish, open_screen, print_json
from kata.terminal.language import option
from kata.terminal.options import json_option, kata_command, timeout_option
from kata.text import _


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
    def open_with_coach(folder: Path) -> tuple[Project, Coach]:
        project = project_in(folder)
        return project, coach_for(project, runners, timeout, arguments)

    screen = open_screen()
    project, coach = open_with_coach(current_project_folder())
    if watch or poll:
        from kata.cli.watching import WatchSession, watch_as_json  # Slow to import.
        from kata.hand_in import Resubmitter  # Slow to import.

        with ExitStack() as at_the_end:
            resubmitter = Resubmitter(project.folder)
            at_the_end.callback(resubmitter.wait)
            reopen = partial(open_with_coach, project.folder)
            watching = at_the_end.enter_context(closing(Watch(project, poll, coach, reopen)))
            if as_json:
                watch_as_json(screen, watching, resubmitter)
            else:
                WatchSession(screen, watching, resubmitter).run()
        return
    with ExitStack() as at_the_end:
        suite = coach.start_suite(project.folder)
        at_the_end.callback(suite.stop)
        coach = at_the_end.enter_context(coach.with_a_head_start(project))
        with screen.waiting():
            turn = coach.test(project, suite)
        if not as_json:
            show_run(screen, turn.run, turn.has_the_same_goals)
            screen.say()
        with screen.waiting():  # After the light, so that the light does not wait.
            turn = coach.speak(coach.probe(turn))
    if as_json:
        slip = turn.slip and turn.slip.details
        design = [each.to_json(screen.language) for each in turn.design or ()]
        print_json(turn.to_json(screen.language) | {"slip": slip, "design": design})
    else:
        show_coaching(screen, turn)
    finish(turn.run.passed)
