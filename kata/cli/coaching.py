"""Makes the coach for a command, and has it run the tests: once, or after every save."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from pathlib import Path

from kata.cli import exercises
from kata.coach import Coach
from kata.coach.runners import Runners
from kata.project import Project
from kata.reports.testrun import show_coaching, show_run
from kata.terminal.dialogue import finish, open_screen, print_json
from kata.terminal.options import only_if_typed
from kata.testrun.runners import PytestProcess

Opened = tuple[Project, Coach]


def coach_for(
    project: Project, runners: Runners | None, timeout: float, arguments: Sequence[str] = ()
) -> Coach:
    exercise = exercises.exercise_of(project)
    exercise.catch_up()
    limit = timeout if exercise.supplies_workspace else only_if_typed(timeout)
    return Coach(exercise, limit, runners or Runners(), arguments)


def open_with_coach(
    folder: Path, runners: Runners | None, timeout: float, arguments: Sequence[str]
) -> Opened:
    project = exercises.project_in(folder)
    return project, coach_for(project, runners, timeout, arguments)


def run_once(project: Project, coach: Coach, worker: PytestProcess | None, as_json: bool) -> None:
    """Show one turn, and exit. `worker` is one that has been started for the tests already."""
    screen, suite = open_screen(), coach.start_suite(project.folder, worker)
    with ExitStack() as at_the_end:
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


def watch(reopen: Callable[[], Opened], poll: bool, as_json: bool) -> None:
    """Show a turn after every save, until the participant leaves."""
    from kata.cli.watching import WatchSession, watch_as_json  # Slow to import.
    from kata.coach.watch import Watch
    from kata.hand_in import Resubmitter

    screen, (project, coach) = open_screen(), reopen()
    with ExitStack() as at_the_end:
        resubmitter = Resubmitter(project.folder)
        at_the_end.callback(resubmitter.wait)
        watching = at_the_end.enter_context(closing(Watch(project, poll, coach, reopen)))
        if as_json:
            watch_as_json(screen, watching, resubmitter)
        else:
            WatchSession(screen, watching, resubmitter).run()
