"""`kata examples` tries the examples in TODO.md on solutions that are known to be wrong."""

from cardgames.reports.examples import show_trial
from cardgames.workspace import current_workspace
from cardgames.workspace.examples import try_examples
from cardgames.workspace.nudges import nudge
from kata.terminal.dialogue import finish, open_screen, print_json
from kata.terminal.options import json_option, kata_command


@kata_command("examples")
@json_option
def examples(as_json: bool) -> None:
    screen, workspace = open_screen(), current_workspace()
    trial = try_examples(workspace)
    if as_json:
        print_json(trial.to_json(screen.language))
    else:
        show_trial(screen, trial, nudge(workspace, trial, asked=True))
    finish(trial.passed)
