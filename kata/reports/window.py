"""The watch's output: one screenful on a terminal, and a scrolling report anywhere else."""

import math
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial
from typing import NamedTuple

from rich.text import Text as Styled

from kata.coach import Turn, todo
from kata.exercise import Exercise, has_exam, has_tasks, heading_of
from kata.project import Project
from kata.reports.screen import Screen
from kata.reports.testrun import show_coaching, show_light, show_recent, show_scenarios
from kata.testrun.results import Light, Problem, Run
from kata.text import Text, _

RECENT_LIGHTS = 20
# The light, and enough of a failure to act on.
LEAST_OF_THE_RUN = 4

WATCHING = _("  {time:%H:%M:%S}, watching (Ctrl-C stops)")
KEYS = _("t task  e examples  h hint  c check  n next  b back  o whole output  q quit")
KEYS_WITH_CHECK = _("t task  c check  n next  b back  o whole output  q quit")
KEYS_WITH_TASKS = _("t task  n next  b back  o whole output  q quit")
FEWEST_KEYS = _("b back  o whole output  q quit")
RUNNING = _("Running...")
STILL_RUNNING = _("Still running. A save or a key stops it.")
STOPPED = _("The run was stopped, so there is no light. Save a file, or press Space, to run again.")
MORE = _("Press Space to read on. (page {page} of {pages})")
TO_RETURN = _("Press Space, or save a file, to return to the light.")


def key_line(exercise: Exercise, project: Project) -> Text:
    """Return the line that names the keys which work in this project."""
    if exercise.supplies_workspace:
        return KEYS
    if has_exam(exercise):
        return KEYS_WITH_CHECK
    return KEYS_WITH_TASKS if has_tasks(exercise, project) else FEWEST_KEYS


class Section(NamedTuple):
    """A section is a part of a report that a small window may cut short."""

    write: Callable[[], None]
    # The lowest rank is the last to be cut.
    rank: int


class ScrollingReport:
    """This report prints each run below the one before, for output that cannot be redrawn."""

    def __init__(
        self, screen: Screen, earlier: Iterable[Light], exercise: Callable[[], Exercise]
    ) -> None:
        self._screen = screen
        self._exercise = exercise  # It is asked for each time, as kata.toml may have changed.
        self._recent = deque(earlier, RECENT_LIGHTS)
        self._is_lasting = False

    def running(self) -> None:
        """Say nothing when a run begins. Only a window can take the words away again."""
        self._is_lasting = False

    def still_running(self) -> None:
        """Say, once in a run, that it is taking its time."""
        if not self._is_lasting:
            self._is_lasting = True
            self._notice(STILL_RUNNING)

    def stopped(self, project: Project) -> None:
        self._notice(STOPPED, key_line(self._exercise(), project))

    def first_failure(self, project: Project, run: Run) -> None:
        """Say nothing yet, since the tests that are still to run may change the light."""

    def light(self, project: Project, run: Run) -> None:
        self._heading(project)
        self._screen.say()
        show_light(self._screen, run)
        self._screen.say()

    def result(self, turn: Turn) -> None:
        self._note_light(turn)
        show_scenarios(self._screen, turn.run, turn.has_the_same_goals)
        self._screen.say()
        show_recent(self._screen, self._recent)

    def refresh(self, turn: Turn) -> None:
        """Show the coaching for a turn, which can change without a new run."""
        show_coaching(self._screen, turn)
        self._screen.say()

    def add_finding(self, turn: Turn) -> None:
        """Show the type finding or the design finding, which comes after the other coaching."""
        self._screen.say(turn.on_types or turn.on_design or "", "cyan")
        self._screen.say()

    def on_the_list(self, turn: Turn | None, sections: Sequence[Section]) -> None:
        """Show what the exercise says about a TODO.md that was just saved."""
        for section in sections:
            section.write()
        self._screen.say()

    def page(self, text: str, number: int) -> bool:
        """Show a page, from 1, of a text that was just printed. Return whether more follow."""
        self._screen.say()
        self._screen.say(TO_RETURN, "dim")
        return False

    def _notice(self, *lines: Text) -> None:
        for line in lines:
            self._screen.say(line, "yellow")

    def _note_light(self, turn: Turn) -> None:
        if turn.light or not turn.run.awaits_a_test:
            self._recent.append(turn.run.light)

    def _heading(self, project: Project) -> None:
        heading = heading_of(self._exercise(), project, project.settings.stage)
        self._screen.row(heading, "bold", WATCHING.format(time=datetime.now()), "dim")


class Window(ScrollingReport):
    """A window never scrolls, so the light stays in sight. What matters least is left out first."""

    def __init__(
        self, screen: Screen, earlier: Iterable[Light], exercise: Callable[[], Exercise]
    ) -> None:
        super().__init__(screen, earlier, exercise)
        # The lines of the last light, which stay in sight until there is another.
        self._last_light: list[Styled] = []
        self._is_light_current = False

    def running(self) -> None:
        super().running()
        self._is_light_current = False
        self._notice(RUNNING)

    def stopped(self, project: Project) -> None:
        self._is_light_current = False
        super().stopped(project)

    def first_failure(self, project: Project, run: Run) -> None:
        self._take_light(project, run)
        self._notice(STILL_RUNNING if self._is_lasting else RUNNING)

    def light(self, project: Project, run: Run) -> None:
        self._take_light(project, run)
        self._draw(self._last_light[: self._screen.console.height - 1])

    def result(self, turn: Turn) -> None:
        self._note_light(turn)
        self.refresh(turn)

    def refresh(self, turn: Turn) -> None:
        screen, height = self._screen, self._screen.console.height - 1
        run = self._lines_of(turn)
        advice = self._lines(lambda: show_coaching(screen, turn))
        if turn.on_types:  # Also beside a slip or a remark, since it may be their cause.
            advice = self._lines(partial(screen.say, turn.on_types, "cyan")) + advice
        if item := todo.next_item(self._exercise(), turn.project):
            advice += self._lines(lambda: screen.row("TODO: ", "bold", item))[:1]
        advice = advice[: max(height - 1 - min(len(run), LEAST_OF_THE_RUN), 0)]
        keys = self._lines(lambda: screen.say(key_line(self._exercise(), turn.project), "dim"))[:1]
        room = max(height - len(advice) - len(keys), 1)
        heading = self._lines(lambda: self._heading(turn.project), screen.say)
        recent = self._lines(screen.say, lambda: show_recent(screen, self._recent))
        if len(heading + run + recent) <= room:
            run = heading + run + recent
        elif len(run) > room:
            run = self._lines_of(replace(turn, run=_in_short(turn.run)))
        self._last_light = run[:room]
        self._draw(self._last_light + advice + keys)

    def add_finding(self, turn: Turn) -> None:
        self.refresh(turn)

    def on_the_list(self, turn: Turn | None, sections: Sequence[Section]) -> None:
        screen = self._screen
        light = self._lines(lambda: show_light(screen, turn.run))[:1] if turn else []
        keys = self._lines(lambda: screen.say(KEYS, "dim"))[:1]
        room = screen.console.height - 1 - len(light + keys)
        shown = {}
        for section in sorted(sections, key=lambda each: each.rank):
            shown[section] = self._lines(section.write)[: max(room, 0)]
            room -= len(shown[section])
        self._draw(light + [line for section in sections for line in shown[section]] + keys)

    def page(self, text: str, number: int) -> bool:
        screen, room = self._screen, max(self._screen.console.height - 3, 1)
        lines = self._lines(lambda: screen.console.print(Styled.from_ansi(text.rstrip("\n"))))
        pages = math.ceil(len(lines) / room)
        if pages > 1:
            self._draw(lines[(number - 1) * room : number * room])
        if number >= pages:
            return super().page(text, number)
        screen.say()
        screen.say(MORE.format(page=number, pages=pages), "bold")
        return True

    def _notice(self, *lines: Text) -> None:
        """Show the lines under the last light, which is dimmed unless this run gave it."""
        notice = self._lines(partial(super()._notice, *lines))
        light = self._last_light[: max(self._screen.console.height - 1 - len(notice), 0)]
        if not self._is_light_current:
            light = [Styled(line.plain, "dim") for line in light]
        self._draw(light + notice)

    def _take_light(self, project: Project, run: Run) -> None:
        lines = self._lines(lambda: self._heading(project), lambda: show_light(self._screen, run))
        self._last_light, self._is_light_current = lines, True

    def _lines_of(self, turn: Turn) -> list[Styled]:
        return self._lines(
            lambda: show_light(self._screen, turn.run),
            lambda: show_scenarios(self._screen, turn.run, turn.has_the_same_goals),
        )

    def _lines(self, *writers: Callable[[], None]) -> list[Styled]:
        with self._screen.console.capture() as written:
            for write in writers:
                write()
        return [Styled.from_ansi(line) for line in written.get().splitlines()]

    def _draw(self, lines: list[Styled]) -> None:
        with self._screen.console as console:  # In one write, so that it does not flicker.
            console.clear()
            for line in lines:
                console.print(line, no_wrap=True, overflow="crop")


def _in_short(run: Run) -> Run:
    def short(problem: Problem) -> Problem:
        return replace(problem, details=problem.gist or problem.details)

    return replace(
        run,
        tests=replace(run.tests, problems=list(map(short, run.tests.problems))),
        scenarios=replace(run.scenarios, problems=list(map(short, run.scenarios.problems))),
        regression=run.regression and short(run.regression),
        printed=[],
    )
