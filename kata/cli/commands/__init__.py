"""Each command is a function of its own name, and is listed here.

`kata --help` prints this list, and so imports none of the commands.
"""

from types import ModuleType

from kata.terminal.language import Command
from kata.text import _

ABOUT = _(
    "Learn test-driven development on poker. Alone, it shows the assignments and your progress."
)
GROUPS = {
    _("The loop"): {
        "start": _("Make a workspace."),
        "show": _("Print the current task."),
        "test": _("Run the tests. With --watch, on every save."),
        "next": _("Move on, once the tests and the check pass."),
    },
    _("Checking, and handing in"): {
        "examples": _("Try the examples in TODO.md on wrong solutions."),
        "check": _("Try a solution on every hand."),
        "submit": _("Hand in your work."),
    },
    _("When you are stuck"): {
        "hint": _("Give the next hint."),
        "back": _("Go back to the last green, or to light N."),
        "goto": _("Catch up, or start another track."),
        "undo": _("Take back the last next, goto, back or undo."),
    },
    _("Looking back"): {
        "log": _("Show your cycles and their lights."),
        "replay": _("Step through the change behind each light."),
        "audit": _("Find the tests that are missing."),
        "diff": _("Show how the worked solution changed."),
    },
    _("Setting up, and facilitating"): {
        "doctor": _("Prove that this machine is ready."),
        "adapter": _("Write an adapter: python, ruby, javascript, java, go or php."),
        "review": _("Check a whole room's solutions."),
    },
    _("Trying the rules"): {
        "deal": _("Deal cards from a shuffled deck."),
        "judge": _("Say which hand wins, and why."),
        "play": _("Play blackjack or joker poker."),
    },
}
SUMMARIES = {name: summary for group in GROUPS.values() for name, summary in group.items()}


def command_named(name: str) -> Command | None:
    """Import a command, and give it its summary for its help."""
    if (module := _module_of(name)) is None:
        return None
    command: Command = getattr(module, name)
    command.about = SUMMARIES[name]
    return command


def _module_of(name: str) -> ModuleType | None:
    match name:
        case "start" | "submit" | "undo":
            from kata.cli.commands import workspace

            return workspace
        case "show":
            from kata.cli.commands import show

            return show
        case "test":
            from kata.cli.commands import test

            return test
        case "next":
            from kata.cli.commands import next

            return next
        case "check":
            from kata.cli.commands import check

            return check
        case "audit":
            from kata.cli.commands import audit

            return audit
        case "log" | "replay" | "back":
            from kata.cli.commands import lights

            return lights
        case "doctor" | "adapter":
            from kata.cli.commands import setting_up

            return setting_up
        case "review":
            from kata.cli.commands import review

            return review
        case "hint" | "diff" | "goto":
            from cardgames.commands import lessons

            return lessons
        case "examples":
            from cardgames.commands import examples

            return examples
        case "deal" | "judge" | "play":
            from cardgames.commands import games

            return games
    return None
