from kata import history
from kata.cli.common import json_option, kata_command, open_screen, print_json
from kata.contract import JSON_FORMAT
from kata.history import lights
from kata.reports.log import show_damage, show_log
from kata.workbook import current_workspace


@kata_command("log")
@json_option
def command(as_json: bool) -> None:
    past = history.read(current_workspace().folder)
    timelines = lights.timelines(past)
    if as_json:
        stages = [timeline.to_json() for timeline in timelines]
        damage = {"damaged_lines": past.damaged_lines} if past.damaged_lines else {}
        print_json({"format": JSON_FORMAT, "stages": stages, **damage})
    else:
        screen = open_screen()
        show_log(screen, timelines)
        show_damage(screen, past)
