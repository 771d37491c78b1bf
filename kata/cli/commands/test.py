from kata.cli.common import (
    finish,
    json_option,
    kata_command,
    open_screen,
    print_json,
    timeout_option,
)
from kata.reports.testrun import advice, show_run
from kata.testrun.process import PytestProcess
from kata.workspace import current_workspace


@kata_command("test")
@json_option
@timeout_option
def command(as_json: bool, timeout: float) -> None:
    run = PytestProcess(current_workspace().folder).run(timeout)
    screen = open_screen()
    if as_json:
        print_json(run.to_json(screen.language))
    else:
        show_run(screen, run)
        screen.say()
        screen.say(advice(run))
    finish(run.passed)
