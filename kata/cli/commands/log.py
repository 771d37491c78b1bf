from kata.cli.common import json_option, kata_command, open_screen, print_json
from kata.contract import JSON_FORMAT
from kata.reports.log import show_log
from kata.workspace import current_workspace, lights


@kata_command("log")
@json_option
def command(as_json: bool) -> None:
    timelines = lights.timelines(current_workspace().folder)
    if as_json:
        print_json(
            {"format": JSON_FORMAT, "stages": [timeline.to_json() for timeline in timelines]}
        )
    else:
        show_log(open_screen(), timelines)
