"""`kata replay` steps through the change behind each light."""

import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from pathlib import Path

import click

from kata import course, history
from kata.cli.asking import confirm_spoiler, yes_option
from kata.cli.common import (
    file_option,
    json_option,
    kata_command,
    open_screen,
    print_json,
    to_assignment,
    write_output,
)
from kata.cli.keys import is_terminal, keyboard
from kata.cli.language import preferred_language
from kata.cli.localised import option
from kata.contract import JSON_FORMAT
from kata.course import Assignment
from kata.errors import KataError
from kata.history import lights
from kata.history.diffs import Frame
from kata.reports.replay import Viewer, show_frames
from kata.text import _
from kata.workbook import current_workspace, worked_steps, workspace_around

NO_LIGHTS = _("{id} has no lights yet: `kata log` shows which assignments have.")


@kata_command("replay")
@click.argument("stage", metavar="[ID]", required=False, callback=to_assignment)
@option("--worked", "is_worked", is_flag=True, about=_("Show the worked solution's steps."))
@yes_option
@file_option("--html", _("Write the steps as one page."))
@json_option
def replay(
    stage: Assignment | None, is_worked: bool, yes: bool, html: Path | None, as_json: bool
) -> None:
    screen, language = open_screen(), preferred_language(click.get_current_context())
    frames: Sequence[Frame]
    if is_worked:
        workspace = workspace_around(Path.cwd())
        stage = stage or (workspace.stage if workspace else course.FIRST)
        frames = worked_steps.frames(stage, language)
        with redirect_stdout(sys.stderr if as_json else sys.stdout):  # The question is no JSON.
            confirm_spoiler(open_screen(), [stage], yes)
    else:
        stage = stage or current_workspace().stage
        frames = _own_frames(current_workspace().folder, stage)
    if html:
        if not frames:
            raise KataError(NO_LIGHTS.format(id=stage.id))
        from kata.reports.replay_page import replay_page  # Slow to import.

        write_output(html, replay_page(stage.heading, frames, language, is_worked))
    if as_json:
        print_json({"format": JSON_FORMAT, "steps": [frame.to_json() for frame in frames]})
    elif html:
        screen.say(_("Open {path} in a browser, and step with the arrow keys.").format(path=html))
    elif not frames:
        screen.say(NO_LIGHTS.format(id=stage.id))
    elif is_terminal() and not screen.console.is_dumb_terminal:
        _step_through(Viewer(screen, stage.heading, frames))
    else:
        show_frames(screen, stage.heading, frames)


def _own_frames(folder: Path, stage: Assignment) -> list[Frame]:
    past = history.read(folder)
    return lights.frames(past, lights.timeline_of(past, stage.id).lights)


def _step_through(viewer: Viewer) -> None:
    with keyboard() as keys, viewer.screen.console.screen():
        viewer.draw()
        while (key := keys.read(None)) not in ("q", "\x1b"):
            viewer.press(key)
            viewer.draw()
