"""Shows how the worked solution changed between two assignments."""

from cardgames.course import CourseAssignment
from cardgames.course.material import worked_code
from kata.history.diffs import hunks
from kata.reports.replay import STYLES
from kata.reports.screen import Screen


def show_diff(screen: Screen, before: CourseAssignment | None, after: CourseAssignment) -> None:
    old, new = worked_code(before) if before else {}, worked_code(after)
    screen.say(f"{before.id} -> {after.id}" if before else after.id, "bold")
    # Reversed, so that the solution in poker/ comes before adapter.py.
    for name in sorted(old | new, reverse=True):
        if lines := hunks(old.get(name, "").encode(), new.get(name, "").encode()):
            screen.say()
            screen.say(name, "bold underline")
            for line in lines:
                screen.code(line, STYLES.get(line[0], ""))
