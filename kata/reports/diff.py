"""How the worked solution changed between two assignments."""

import difflib

from kata.course import Assignment
from kata.course.material import worked_code
from kata.reports.screen import Screen

STYLES = {"+": "green", "-": "red", "@": "dim"}


def show_diff(screen: Screen, before: Assignment | None, after: Assignment) -> None:
    old, new = worked_code(before) if before else {}, worked_code(after)
    screen.say(f"{before.id} -> {after.id}" if before else after.id, "bold")
    for name in sorted(old | new, reverse=True):
        lines = difflib.unified_diff(old.get(name, "").splitlines(), new.get(name, "").splitlines())
        if changes := list(lines)[2:]:  # The first two would only repeat the name.
            screen.say()
            screen.say(name, "bold underline")
            for line in changes:
                screen.code(line.rstrip("\n"), STYLES.get(line[0], ""))
