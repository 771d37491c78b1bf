"""A command asks before it shows a spoiler, or replaces a participant's files."""

import sys
from collections.abc import Iterable
from pathlib import Path

from kata import history
from kata.cli.common import finish
from kata.cli.localised import option
from kata.course import Assignment
from kata.reports.screen import Screen
from kata.text import Text, _, plain
from kata.workbook import solved_assignments, workspace_around

ANSWERS = dict.fromkeys(("y", "yes", "はい"), True) | dict.fromkeys(
    ("", "n", "no", "いいえ"), False
)

SPOILER = _("This shows the worked solution of {id}, which you have not passed. Look anyway?")

yes_option = option("--yes", "-y", is_flag=True, about=_("Do not ask first."))


def confirm_spoiler(screen: Screen, shown: Iterable[Assignment], yes: bool) -> None:
    """Ask before showing a worked solution that the participant has not earned or been given."""
    if yes:
        return
    workspace = workspace_around(Path.cwd())
    solved = solved_assignments(history.read(workspace.folder)) if workspace else set()
    unsolved = [assignment for assignment in shown if assignment not in solved]
    if unsolved:
        _confirm(screen, SPOILER.format(id=unsolved[-1].id))


def confirm_at_a_terminal(screen: Screen, question: Text, yes: bool) -> None:
    """Ask a person, but not a script, which has nobody to answer."""
    if not yes and sys.stdin and sys.stdin.isatty():
        _confirm(screen, question)


def _confirm(screen: Screen, question: Text) -> None:
    """Ask until the answer is clear, and end the command unless it is yes."""
    answer = None
    while answer is None:
        screen.say(question)
        try:
            answer = ANSWERS.get(plain(input("[y/N] ")).strip().lower())
        except (EOFError, UnicodeDecodeError):
            answer = False
    if not answer:
        screen.say(_("Nothing was done. (--yes skips the question.)"))
        finish(succeeded=False)
