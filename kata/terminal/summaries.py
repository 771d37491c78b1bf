"""Each command is a function of its own name, and is listed here.

`kata --help` prints this list, and so imports none of the commands.
"""

from kata.text import Text as Text
from kata.text import _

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
# The commands that share a module. Each of the others has a module of its own name.
SHARED_MODULES = {
    **dict.fromkeys(("start", "goto", "undo", "submit"), "workspace"),
    **dict.fromkeys(("show", "hint", "diff"), "lessons"),
    **dict.fromkeys(("log", "replay", "back"), "lights"),
    **dict.fromkeys(("doctor", "adapter"), "setting_up"),
    **dict.fromkeys(("deal", "judge", "play"), "games"),
}
SUMMARIES = {name: summary for group in GROUPS.values() for name, summary in group.items()}
