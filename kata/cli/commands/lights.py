"""`kata log`, `replay` and `back` list the recorded lights, show each, and return to one."""

import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from dataclasses import replace
from datetime import datetime
from pathlib import Path

import click

from kata import history
from kata.cli.exercises import current_project, exercise_of
from kata.coach.moves import frames_with_moves, moves_of
from kata.contract import ADAPTER, JSON_FORMAT
from kata.errors import KataError
from kata.exercise import assignment_with_id, heading_of
from kata.history import lights
from kata.history.back import WayBack, brought_by_git, cannot_ask_git, take, way_back
from kata.history.backups import Changes, Files
from kata.history.diffs import Frame, changes_between
from kata.history.public_copy import public_history
from kata.new_adapter.stubs import with_stubs
from kata.project import Project
from kata.reports.progress import NO_LIGHTS_YET, show_damage, show_log
from kata.reports.replay import Viewer, file_label, show_frames
from kata.reports.screen import Screen
from kata.reports.testrun import LIGHTS
from kata.terminal.dialogue import (
    ask,
    can_ask,
    confirm_at_a_terminal,
    open_screen,
    print_json,
)
from kata.terminal.keys import is_terminal, keyboard
from kata.terminal.language import option, preferred_language
from kata.terminal.options import json_option, kata_command, yes_option
from kata.terminal.outputs import file_option, write_report
from kata.text import Language, _

MOST_NAMES = 20

NO_LIGHTS = _("{id} has no lights yet: `kata log` shows where there are some.")

ALREADY = _("Your code and tests are already as at light {number} ({light}).")
CODE_ALREADY = _("Your code is already as at light {number} ({light}).")
FURTHER = _("`kata back {number}` goes to the green before that.")
ONLY_THE_CODE = _("Keep your tests? With y only the code goes back, and with n the tests do too.")
NOTHING_ELSE = _("Everything else is already as at light {number} ({light}).")
REPLACE = _("This puts these files back as at light {number} ({light}), after a backup. Go on?")
BY_GIT = _(
    "This would also take back what a git pull, a change of branch or the like did to: {names}"
)
GIT_IS_SILENT = _(
    "git could not be asked about this repository, so these changes may take back a pull."
)
SAVED_MEANWHILE = _("A file was saved while kata was asking, so here is the plan again.")
NOT_DONE = _("nothing was changed. To go back all the same, run `kata {command}`.")
RESTORED = _("Back at light {number} ({light}). Changed: {names}\n`kata undo` takes this back.")
TESTS_STAY = _("Your tests stay as they are.")
NOT_KEPT = _(
    "These stay as they are, since light {number} could not keep them (a key, a link, a file over"
    " 1 MB, or more than 5 MB in all, for example): {names}"
)
STAYING = _("That light is from {other}. You stay on {id}, with its scenarios.")


@kata_command("log")
@json_option
def log(as_json: bool) -> None:
    screen, project = open_screen(), current_project()
    past = history.read(project.folder)
    with screen.waiting():
        timelines, moves = lights.timelines(past), moves_of(past, past.lights)
    if as_json:
        stages = [timeline.to_json(moves) for timeline in timelines]
        damage = {"damaged_lines": past.damaged_lines} if past.damaged_lines else {}
        print_json({"format": JSON_FORMAT, "stages": stages, **damage})
    else:
        show_log(screen, exercise_of(project), project, timelines, moves)
        show_damage(screen, past)


@kata_command("replay")
@click.argument("named", metavar="[ID]", required=False)
@option("--worked", "is_worked", is_flag=True, about=_("Show the worked solution's steps."))
@yes_option
@file_option("--html", _("Write the steps as one page."))
@json_option
def replay(named: str | None, is_worked: bool, yes: bool, html: Path | None, as_json: bool) -> None:
    screen, language = open_screen(), preferred_language()
    frames: Sequence[Frame]
    if is_worked:
        from kata.cli import course  # Slow to import.

        with redirect_stdout(sys.stderr if as_json else sys.stdout):  # The question is no JSON.
            heading, frames = course.walkthrough_of(named, language, yes)
    else:
        project = current_project()
        if (exercise := exercise_of(project)).supplies_workspace:
            named = project.settings.stage if named is None else exercise.find(named).id
        past, heading = history.read(project.folder), heading_of(exercise, project, named)
        shown = lights.timeline_of(past, named).lights if named else past.lights
        with screen.waiting():
            frames = frames_with_moves(public_history(project) if html else past, shown)
    no_lights = NO_LIGHTS.format(id=named) if named else NO_LIGHTS_YET
    if html:
        if not frames:
            raise KataError(no_lights)
        from kata.reports.replay_page import replay_page  # Slow to import.

        write_report(html, replay_page(heading, frames, language, is_worked))
    if as_json:
        print_json({"format": JSON_FORMAT, "steps": [frame.to_json() for frame in frames]})
    elif html:
        screen.say(_("Open {path} in a browser, and step with the arrow keys.").format(path=html))
    elif not frames:
        screen.say(no_lights)
    elif is_terminal() and not screen.console.is_dumb_terminal:
        _view(Viewer(screen, heading, frames))
    else:
        show_frames(screen, heading, frames)


def _view(viewer: Viewer) -> None:
    with keyboard() as keys, viewer.screen.console.screen():
        viewer.draw()
        while (key := keys.read(None)) not in ("q", "\x1b"):
            viewer.press(key)
            viewer.draw()


@kata_command("back")
@click.argument("number", metavar="[N]", type=int, required=False)
@option("--keep-tests", is_flag=True, about=_("Take back only the code."))
@yes_option
def back(number: int | None, keep_tests: bool, yes: bool) -> None:
    """Put the files back as at a light, by default the last green, after asking."""
    screen, project = open_screen(), current_project()
    way = _way_back(project, number, screen.language)
    code = way.keeping_tests()
    # The watch has no options, so a person is asked, but only when both code and tests changed.
    if number is None and not (keep_tests or yes) and can_ask():
        keep_tests = code.changed not in ([], way.changed) and ask(screen, ONLY_THE_CODE)
    if keep_tests:
        screen.say(TESTS_STAY)

    def planned() -> WayBack:
        whole = _way_back(project, way.light.number, screen.language)
        return whole.keeping_tests() if keep_tests else whole

    while (agreed := _agree_on(screen, project, planned(), number, keep_tests, yes)) is not None:
        if (latest := planned()).current == agreed.current:
            take(project, latest)
            screen.say(RESTORED.format(**_facts_of(latest)))
            return
        screen.say(SAVED_MEANWHILE, "yellow")


def _way_back(project: Project, number: int | None, language: Language) -> WayBack:
    """Plan the way to a light. From another assignment's, this one's features and stubs stay."""
    way, exercise = way_back(project, number), exercise_of(project)
    current = assignment_with_id(exercise, project.settings.stage)
    if current is None or not _is_from_another_assignment(project, way):
        return way
    features = {f"features/{each.id}.feature" for each in exercise.assignments}
    files = {name: data for name, data in way.files.items() if name not in features}
    if (adapter := files.get(ADAPTER)) is not None and not project.settings.command:
        files[ADAPTER] = with_stubs(adapter, current, language)
    return replace(way, files=files)


def _is_from_another_assignment(project: Project, way: WayBack) -> bool:
    """Say whether the light's files are those that were supplied for another assignment."""
    return exercise_of(project).supplies_workspace and way.light.stage != project.settings.stage


def _facts_of(way: WayBack) -> dict[str, object]:
    light, _colour = LIGHTS[way.light.light]
    return {"number": way.light.number, "light": light, "names": listed(way.changed)}


def _agree_on(
    screen: Screen,
    project: Project,
    way: WayBack,
    number: int | None,
    keep_tests: bool,
    yes: bool,
) -> WayBack | None:
    """Show the way back and ask about it. Return it, or None if it would change nothing."""
    facts = _facts_of(way)
    if _is_from_another_assignment(project, way):
        screen.say(STAYING.format(other=way.light.stage, id=project.settings.stage), "yellow")
    if way.not_kept:
        names = listed(way.not_kept)
        screen.say(NOT_KEPT.format(number=way.light.number, names=names), "yellow")
    if not way.changed:
        already = CODE_ALREADY if keep_tests else ALREADY
        screen.say((NOTHING_ELSE if way.not_kept else already).format(**facts))
        if number is None and way.earlier_green and not keep_tests:
            screen.say(FURTHER.format(number=way.earlier_green))
        return None
    changes = {name: way.files[name] for name in way.changed}
    command = f"back {way.light.number}" if number is None else None
    announce(screen, project, changes, way.current, way.light.time, command)
    confirm_at_a_terminal(screen, REPLACE.format(**facts), yes)
    return way


def announce(
    screen: Screen,
    project: Project,
    changes: Changes,
    current: Files,
    since: datetime,
    insisting: str | None,
) -> None:
    """Show what a return to an earlier time will change, and warn if git brought any of it.

    An own project refuses instead, if the user named no number: `insisting` is the command that
    names it. A workspace only warns, since scripts rely on its exit code.
    """
    screen.say(_("What changes:"))
    before = {name: current[name] for name in changes if name in current}
    after = {name: data for name, data in changes.items() if data is not None}
    for each in changes_between(before, after):
        screen.row(f"  {screen.words(file_label(each))}  ", "", f"+{each.added} -{each.removed}")
    if brought := sorted(brought_by_git(project, since, changes) & changes.keys()):
        screen.say(BY_GIT.format(names=listed(brought)), "yellow")
    elif cannot_ask_git(project, since):
        screen.say(GIT_IS_SILENT, "yellow")
    else:
        return
    if insisting and not exercise_of(project).supplies_workspace:
        raise KataError(NOT_DONE.format(command=insisting))


def listed(names: list[str]) -> str:
    more = len(names) - MOST_NAMES
    return ", ".join(names[:MOST_NAMES]) + (f", ... (+{more})" if more > 0 else "")
