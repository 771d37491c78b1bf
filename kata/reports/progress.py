"""These reports show how far a participant has got: the assignments, and the log of lights.

They give facts for the group to discuss, and no score.
"""

from collections.abc import Mapping
from datetime import timedelta
from itertools import count, groupby
from pathlib import Path

from rich.padding import Padding
from rich.text import Text as Styled

from kata import history
from kata.assignment import Assignment
from kata.coach.moves import MOVE_NAMES, Move
from kata.exercise import Exercise, assignment_with_id, heading_of, passed_assignments
from kata.history import History
from kata.history.events import RecordedLight
from kata.history.lights import Cycle, Timeline
from kata.project import Project
from kata.reports.screen import Screen, Words, padded
from kata.reports.testrun import LIGHTS
from kata.text import Text, _, verbatim

PASSED = _("passed")
HERE = _("<- you are here")
TO_BEGIN = _("Make a workspace with `kata start DIR`. `kata --help` lists the commands.")
TO_GO_ON = _("`kata show` prints the task, `kata test` runs the tests, `kata next` moves on.")

NO_LIGHTS_YET = _("No lights yet: `kata test` records one each time.")
FACTS = _("Runs: {runs}. Longest stretch on red or amber: {red}. Largest step: {lines}.")
NO_RED = _("Before the first red")
REPLAY_AND_BACK_TIP = _(
    "`kata replay` shows the change behind each light, and `kata back N` returns to light #N."
)
DAMAGED = _(
    "Damaged lines of .kata/history.jsonl were skipped: {count}, the first being line {line}."
)


def show_assignments(screen: Screen, exercise: Exercise, workspace: Project | None) -> None:
    past = history.read(workspace.folder) if workspace else history.History(Path(), [], [])
    passed = passed_assignments(exercise, past)
    current = assignment_with_id(exercise, workspace.settings.stage) if workspace else None
    for track, assignments in groupby(exercise.assignments, lambda assignment: assignment.track):
        screen.say(track, "bold")
        for assignment in assignments:
            status, style = _status(current, assignment, assignment in passed)
            heading = screen.words(assignment.heading)
            screen.row(f"  {padded(heading, 40) if status else heading}", "", status, style)
        screen.say()
    show_damage(screen, past)
    screen.say(TO_GO_ON if workspace else TO_BEGIN)


def _status(
    current: Assignment | None, assignment: Assignment, passed: bool
) -> tuple[Text | str, str]:
    """Return the words to put beside an assignment, and their style."""
    if current is None:
        return "", ""
    if assignment == current:
        return verbatim(" ").join([PASSED, HERE] if passed else [HERE]), "bold cyan"
    if passed:
        return PASSED, "green"
    return (_("skipped") if assignment in current.lineage else ""), "dim"


def show_log(
    screen: Screen,
    exercise: Exercise,
    project: Project,
    timelines: list[Timeline],
    moves: Mapping[int, Move],
) -> None:
    if not timelines:
        screen.say(NO_LIGHTS_YET)
    eventful = [each for each in timelines if any(map(_is_eventful, each.stretches))]
    for timeline in eventful or timelines[-1:]:
        screen.say(heading_of(exercise, project, timeline.stage), "bold")
        numbers = count(1)
        for each in filter(_is_eventful, timeline.stretches) if eventful else timeline.stretches:
            name = _("Cycle {number}").format(number=next(numbers)) if each.is_complete else ""
            name = name or (_("Not green yet") if each.failing else NO_RED)
            _show_cycle(screen, name, each, moves)
        screen.say(facts(timeline), indent=2)
        screen.say()
    if timelines:
        screen.say(REPLAY_AND_BACK_TIP, "dim")


def _is_eventful(stretch: Cycle) -> bool:
    """Say whether a test failed or a line changed, as neither does when a green is run again."""
    return bool(stretch.failing) or any(each.added or each.removed for each in stretch.lights)


def _show_cycle(screen: Screen, name: Words, cycle: Cycle, moves: Mapping[int, Move]) -> None:
    first, last = cycle.lights[0], cycle.lights[-1]
    added = sum(each.added for each in cycle.lights)
    removed = sum(each.removed for each in cycle.lights)
    size = f"{first.time:%m-%d %H:%M}  {screen.words(_duration(last.time - first.time))}"
    screen.row(f"  {screen.words(name)}  ", "bold", f"{size}  +{added} -{removed}", "dim")
    line = []
    for (light, move), lights in groupby(cycle.lights, lambda at: (at.light, moves.get(at.number))):
        word, colour = LIGHTS[light]
        name = screen.words(MOVE_NAMES[move]) if move in MOVE_NAMES else ""
        line.append(Styled(f"{screen.words(word)} {_span(list(lights))} {name}".strip(), colour))
    screen.console.print(Padding.indent(Styled(" > ").join(line), 4))


def _span(lights: list[RecordedLight]) -> str:
    first, last = lights[0].number, lights[-1].number
    return f"#{first}" if first == last else f"#{first}-{last}"


def show_damage(screen: Screen, past: History) -> None:
    if lines := past.damaged_lines:
        screen.say(DAMAGED.format(count=len(lines), line=lines[0]), "yellow")


def facts(timeline: Timeline) -> Text:
    red = _duration(timeline.longest_red)
    return FACTS.format(runs=len(timeline.lights), red=red, lines=line_count(timeline.largest_size))


def line_count(count: int) -> Text:
    return _("1 line") if count == 1 else _("{count} lines").format(count=count)


def _duration(time: timedelta) -> Text:
    minutes, seconds = divmod(int(time.total_seconds()), 60)
    wording = _("{minutes} min {seconds} s") if minutes else _("{seconds} s")
    return wording.format(minutes=minutes, seconds=seconds)
