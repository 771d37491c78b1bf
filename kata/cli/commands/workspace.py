"""`kata start`, `undo` and `submit` make, restore and hand in a whole project."""

from dataclasses import replace
from pathlib import Path

import click

from kata import hand_in
from kata.cli.commands.lights import announce, listed
from kata.cli.commands.show import current_or_first
from kata.cli.exercises import current_project, damaged_project, exercise_of, the_course
from kata.coach import own_project
from kata.errors import KataError
from kata.exercise import Exercise
from kata.hand_in import Destination
from kata.history import backups, team
from kata.history.undo import undo_to
from kata.process import command_lines
from kata.project import Project, is_under_git, open_project
from kata.project.editor import configure_editor, word_for_kata, write_launcher
from kata.project.files import is_unused, readable
from kata.project.sharing import Reason
from kata.reports.screen import Screen
from kata.terminal.dialogue import confirm_at_a_terminal, open_screen
from kata.terminal.language import option, preferred_language
from kata.terminal.options import kata_command, yes_option
from kata.text import _

NOT_ON_PATH = _("In this terminal, type {word} wherever you read `kata`.")
IN_VS_CODE = _("Open the workspace in VS Code, and its terminal knows plain `kata`.")

NO_FOLDER = _("your team is {name}. To hand in, run `kata submit FOLDER`.")
BY_GIT = _(
    "Your team is {name}, and its history so far is in .kata/handed-in. To hand in, run"
    " `git add -A`, then commit and push. Run `kata submit` again to add later lights."
)
ADD_BY_FORCE = _(
    "git is set to ignore .kata, so run `git add -f .kata/handed-in` before you commit."
)
AUTOMATIC = _(
    "`kata test --watch` hands in again after each light. `kata submit --manual` stops that."
)
OLD_NAME = _("It replaces {path}, which was under your old name.")
FILE_COUNT = _("Files handed in, with the history: {count}. `kata submit --list` lists them.")
ONLY_IN_HISTORY = _("And in the history only, as they were at earlier lights:")
LEFT_OUT = {
    Reason.KEY: _("Left out, as they look like keys or passwords ({count}): {names}"),
    Reason.IGNORED: _("Left out, as git ignores them ({count}): {names}"),
    Reason.UNNEEDED: _("Left out, as no test was seen to use them ({count}): {names}"),
}
ONLY_LIGHTS = _(
    "Of the history, only the lights and the moves go. For a replay with the earlier versions of"
    " your files, put share_history = true in kata.toml."
)
LINKS = _("Links are not handed in: {names}. If your code needs one, put a copy in its place.")

BACKUP_ROW = _("{number:>3}  {time:.16}  before `kata {command}`")
RESTORE = _(
    "This puts your files back as they were before `kata {command}`, after a backup. Go on?"
)
RESTORED = _(
    "Your files are as they were before `kata {command}`.\n"
    "What they replaced is in {backup}, and another `kata undo` brings that back."
)
OTHER_ASSIGNMENT = _("Undoing `kata {command}` returns you to {heading}.")


@kata_command("start")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@option(
    "--stage",
    metavar="ID",
    about=_("Start here, from the worked solution so far."),
)
@option("--solved", is_flag=True, about=_("Supply this assignment's solution too."))
@option(
    "--step",
    "frame",
    type=int,
    metavar="N",
    about=_("Take over after this step of `kata replay --worked`."),
)
@option("--own", is_flag=True, about=_("Coach a project of your own, new or existing."))
@option(
    "--steps",
    "handout",
    metavar="FOLDER",
    type=click.Path(path_type=Path),
    about=_("With --own: the exercise, as Markdown files."),
)
def start(
    folder: Path,
    stage: str | None,
    solved: bool,
    frame: int | None,
    own: bool,
    handout: Path | None,
) -> None:
    first = None if stage is None else the_course().find(stage)
    if solved and frame is not None:
        raise KataError(_("give --solved or --step, not both."))
    if own and (stage or solved or frame is not None):
        raise KataError(_("--own cannot go with --stage, --solved or --step."))
    if handout and not own:
        raise KataError(_("--steps needs --own."))
    screen, folder = open_screen(), folder.expanduser()
    if own:
        is_new = is_unused(folder)
        own_project.start(folder, preferred_language(), handout and handout.expanduser())
        exercise = exercise_of(project := open_project(folder))
        if problem := exercise.refresh():
            screen.say(problem, "yellow")
        current_or_first(screen, exercise, project, "start")
        write_launcher(folder)
        screen.say(_("Your project is ready. To begin:"))
        _show_how_to_begin(screen, folder, ["show", "test"] if handout else ["test"])
        if not is_new:
            screen.say(_("To pair with a coding assistant, copy these rules into AGENTS.md:"))
            screen.command(str(own_project.assistant_rules(preferred_language())))
        return
    from kata.cli import course  # Slow to import.

    first = first or the_course().assignments[0]
    course.start_workspace(folder, first.id, preferred_language(), solved, frame)
    write_launcher(folder)
    try:
        configure_editor(folder)
    except KataError as error:
        screen.say(error.message, "yellow")
    screen.say(_("Your workspace is ready, at {heading}. To begin:").format(heading=first.heading))
    _show_how_to_begin(screen, folder, ["show", "test"])
    if word_for_kata() != "kata":
        screen.say(IN_VS_CODE)


def _show_how_to_begin(screen: Screen, folder: Path, commands: list[str]) -> None:
    if not folder.samefile(Path.cwd()):
        for line in command_lines.labelled(command_lines.go_into(folder)):
            screen.command(line)
    for command in commands:
        screen.command(f"{word_for_kata()} {command}")
    if (word := word_for_kata()) != "kata":
        screen.say(NOT_ON_PATH.format(word=word))


@kata_command("submit")
@click.argument("folder", metavar="[FOLDER]", required=False, type=click.Path(path_type=Path))
@option("--team", "typed", metavar="NAME", about=_("Your team's name."))
@option("--auto/--manual", default=None, about=_("Let the watch hand in again after each light."))
@option("--list", "listing", is_flag=True, about=_("List the files that would go, and stop."))
def submit(folder: Path | None, typed: str | None, auto: bool | None, listing: bool) -> None:
    screen, workspace = open_screen(), current_project()
    if listing:
        contents = hand_in.contents_of(workspace)
        screen.say("\n".join(map(readable, contents.selection.names)))
        if earlier := contents.only_in_history:
            screen.say(ONLY_IN_HISTORY)
            screen.say("\n".join(map(readable, earlier)))
        _say_what_stays(screen, contents)
        return
    name = team.name_of(workspace.folder) if typed is None else team.checked_name(typed)
    if name is None:
        raise KataError(_("give your team's name, this once: `kata submit FOLDER --team NAME`."))
    last = hand_in.remembered_destination(workspace.folder)
    if last and auto is False:  # Do this first, since the folder may have gone.
        hand_in.remember_destination(workspace, replace(last, automatic=False))
    if folder := folder or (last.folder if last else None):
        automatic = bool(last and last.automatic) if auto is None else auto
        destination = Destination(folder.resolve(), automatic)
    else:
        team.remember(workspace, name)
        if not is_under_git(workspace.folder):
            raise KataError(NO_FOLDER.format(name=name))
        hand_in.give_to_git(workspace)
        screen.say(BY_GIT.format(name=name))
        if hand_in.is_hidden_from_git(workspace):
            screen.say(ADD_BY_FORCE, "yellow")
        return
    with screen.waiting():
        path = hand_in.submit(workspace, destination, name)
    screen.say(_("Handed in: {path}").format(path=folder / path.name), "green")
    contents = hand_in.contents_of(workspace)
    count = len(contents.selection.names) + len(contents.only_in_history or ())
    screen.say(FILE_COUNT.format(count=count))
    _say_what_stays(screen, contents)
    for old_path in hand_in.withdraw_renamed(workspace, path):
        screen.say(OLD_NAME.format(path=folder / old_path.name))
    if automatic:
        screen.say(AUTOMATIC)


def _say_what_stays(screen: Screen, contents: hand_in.Contents) -> None:
    selection = contents.selection
    for reason, message in LEFT_OUT.items():
        if names := sorted(readable(n) for n, why in selection.staying.items() if why is reason):
            screen.say(message.format(count=len(names), names=listed(names)), "yellow")
    if selection.links:
        screen.say(LINKS.format(names=readable(listed(selection.links))), "yellow")
    if contents.only_in_history is None:
        screen.say(ONLY_LIGHTS)


@kata_command("undo")
@click.argument("number", metavar="[N]", type=int, required=False)
@option("--list", "listing", is_flag=True, about=_("List the backups, each with its N."))
@yes_option
def undo(number: int | None, listing: bool, yes: bool) -> None:
    screen, workspace = open_screen(), damaged_project()
    if listing and (made := backups.backups(workspace)):
        for each in made:
            time = each.about.time.replace("T", " ")
            screen.say(BACKUP_ROW.format(number=each.number, time=time, command=each.about.command))
            # An `About()` with only its defaults means that the file ABOUT could not be read.
            if name := each.lost() or (each.about == backups.About() and backups.ABOUT):
                screen.say(_("{name} is missing or damaged").format(name=name), "yellow", indent=5)
        return
    backup = backups.backup_to_restore(workspace, number)
    if (exercise := exercise_of(workspace)).supplies_workspace:
        _say_where_it_leads(screen, exercise, workspace, backup)
    else:
        changes = backups.changes_to_restore(workspace, backup)
        current = backups.changeable_files(workspace.folder, changes)
        differing = {name: data for name, data in changes.items() if data != current.get(name)}
        command = f"undo {backup.number}" if number is None else None
        announce(screen, workspace, differing, current, backup.time, command)
    confirm_at_a_terminal(screen, RESTORE.format(command=backup.about.command), yes)
    place = undo_to(workspace, backup).files.relative_to(workspace.folder)
    screen.say(RESTORED.format(backup=place, command=backup.about.command))


def _say_where_it_leads(
    screen: Screen, exercise: Exercise, workspace: Project, backup: backups.Backup
) -> None:
    """Say which assignment the participant will be on after restoring the backup."""
    try:
        stage = exercise.find(backup.stage or "")
    except KataError:
        return
    if stage.id == workspace.settings.stage:
        screen.say(_("You stay on {heading}.").format(heading=stage.heading))
    else:
        leaving = OTHER_ASSIGNMENT.format(command=backup.about.command, heading=stage.heading)
        screen.say(leaving, "yellow")
    if not backup.about.command.startswith(("back", "undo")):
        screen.say(_("To return only to your last green light, use `kata back` instead."))
