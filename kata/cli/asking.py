"""Questions before a spoiler, or before a participant's files are replaced."""

import sys
from collections.abc import Iterable
from pathlib import Path

from kata.cli.common import finish
from kata.cli.localised import option
from kata.course import Assignment
from kata.history import events
from kata.reports.screen import Screen
from kata.text import Text, _, plain
from kata.workbook import workspace_around

ANSWERS = dict.fromkeys(("y", "yes", "はい"), True) | dict.fromkeys(
    ("", "n", "no", "いいえ"), False
)

SPOILER = _("This shows the worked solution of {id}, which you have not passed. Look anyway?")

yes_option = option("--yes", "-y", is_flag=True, about=_("Do not ask first."))


def confirm_spoiler(screen: Screen, shown: Iterable[Assignment], yes: bool) -> None:
    workspace = workspace_around(Path.cwd())
    solved = events.read(workspace.folder).solved if workspace else set()
    confirm_unsolved(screen, shown, solved, yes)


def confirm_unsolved(
    screen: Screen, shown: Iterable[Assignment], solved: set[Assignment], yes: bool
) -> None:
    unsolved = [assignment for assignment in shown if assignment not in solved]
    if unsolved and not yes:
        _confirm(screen, SPOILER.format(id=unsolved[-1].id))


def confirm_at_a_terminal(screen: Screen, question: Text, yes: bool) -> None:
    """A script is not asked: there is a backup, and nobody to answer."""
    if not yes and sys.stdin and sys.stdin.isatty():
        _confirm(screen, question)


def _confirm(screen: Screen, question: Text) -> None:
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
