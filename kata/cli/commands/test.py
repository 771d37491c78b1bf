"""`kata test` runs the tests and shows the light, once or after every save."""

from contextlib import ExitStack
from typing import TYPE_CHECKING

import click

from kata.project import current_project_folder, open_project
from kata.terminal.language import option
from kata.terminal.options import json_option, kata_command, timeout_option
from kata.testrun.runners import PytestProcess
from kata.text import _

if TYPE_CHECKING:
    from kata.coach.runners import Runners


@kata_command("test")
@option("--watch", is_flag=True, about=_("Run again on every save."))
@option("--poll", is_flag=True, about=_("Watch without file events (WSL, Docker)."))
@json_option
@timeout_option
@click.argument("arguments", metavar="[-- PYTEST_ARGS]", nargs=-1)
@click.pass_obj
def test(
    runners: "Runners | None",
    watch: bool,
    poll: bool,
    as_json: bool,
    timeout: float,
    arguments: tuple[str, ...],
) -> None:
    folder, is_watching = current_project_folder(), watch or poll
    with ExitStack() as at_the_end:
        worker = None
        # A workspace's worker imports pytest while we import the coach.
        if not is_watching and not open_project(folder).settings.own:
            worker = (runners.pytest if runners else PytestProcess)(folder)
            at_the_end.callback(worker.stop)
        from kata.cli import coaching

        def open_with_coach() -> coaching.Opened:
            return coaching.open_with_coach(folder, runners, timeout, arguments)

        if is_watching:
            coaching.watch(open_with_coach, poll, as_json)
        else:
            coaching.run_once(*open_with_coach(), worker, as_json)
