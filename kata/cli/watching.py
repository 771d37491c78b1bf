"""Shows a light after every save, and at a terminal offers the other commands on keys."""

import contextlib
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import click

from kata import history
from kata.coach import Coach, Turn, has_types_checked, todo
from kata.coach.design import DesignFinding
from kata.coach.typecheck import TypeCheck
from kata.coach.watch import Watch
from kata.errors import KataError, problem_in
from kata.hand_in import Resubmitter
from kata.reports.screen import Screen
from kata.reports.testrun import show_whole_run
from kata.reports.window import STOPPED, ScrollingReport, Window, key_line
from kata.terminal.dialogue import WATCH_ANSWER, WATCH_SCREEN, print_json
from kata.terminal.keys import Keys, is_terminal, keyboard

# How often to look at the clock, TODO.md and the size of the window.
IDLE_SECONDS = 0.5
# Enter follows a key out of habit, or to confirm kana.
ENTER = "\r", "\n"


def watch_as_json(screen: Screen, watch: Watch, resubmitter: Resubmitter) -> None:
    """Print one line of JSON for each run, until Ctrl-C."""
    note = None
    while True:
        if turn := watch.run(lambda run: None):
            resubmitter.after_light()
            if turn.run.tests.problems:  # A green's line does not wait for the safety net.
                turn = watch.coach.probe(turn)
            print_json(watch.coach.speak(turn).to_json(screen.language))
        watch.prepare()
        while not watch.saves.wait():
            said, note = note, resubmitter.note
            if note and note != said:
                click.echo(screen.words(note), err=True)


def _invoke(name: str, **options: object) -> None:
    """Run another of kata's commands, as a part of this one."""
    context = click.get_current_context()
    kata = context.find_root().command
    if isinstance(kata, click.Group) and (command := kata.get_command(context, name)):
        context.invoke(command, **options)


class WatchSession:
    """A session waits for saves and keys, and keeps the window up to date until `q`."""

    def __init__(self, screen: Screen, watch: Watch, resubmitter: Resubmitter) -> None:
        self._screen, self._watch, self._resubmitter = screen, watch, resubmitter
        earlier = (each.light for each in history.read(watch.project.folder).lights)
        self._keys = Keys() if is_terminal() else None  # It keeps whatever was typed ahead.
        # The key that stopped a run, and is still to be acted on.
        self._stopping_key: str | None = None
        # None once a run has been stopped, since the files then have no light.
        self._turn: Turn | None = None
        # Whether mypy is still to look at that turn, and the design findings that wait for it.
        self._awaits_types = False
        self._design: list[DesignFinding] | None = None
        can_redraw = self._keys and not screen.console.legacy_windows
        report = Window if can_redraw else ScrollingReport
        self._report = report(screen, earlier, lambda: watch.coach.exercise)
        # While a command's output is on the screen, in place of the light.
        self._is_reading = False
        # That output, and the number of the page to show next, or 0 after the last.
        self._output, self._next_page = "", 0
        self._surroundings: object = None
        self._list = todo.ListSaves(watch.project)

    def run(self) -> None:
        click.get_current_context().meta[WATCH_SCREEN] = self._screen
        if self._keys:
            click.get_current_context().meta[WATCH_ANSWER] = partial(self._answer, self._keys)
        self._test()
        while True:
            stopping_key, self._stopping_key = self._stopping_key, None
            if not (key := stopping_key or self._until_a_key()):
                self._test()
            elif key == "q":
                return
            elif action := self._actions().get(key):
                self._perform(action, changes_files=key in ("n", "b"))
            elif key == " " and self._is_reading and self._next_page:
                self._show_page(self._next_page)
            elif key not in ENTER and not stopping_key:
                self._return_to_the_light()

    def _until_a_key(self) -> str | None:
        """Return the next key, or None if a save comes first."""
        last_look = time.monotonic()
        with self._keyboard(), self._type_check() as check:
            while not (key := self._typed()) and not self._watch.saves.wait():
                if check and self._awaits_types and check.has_ended:
                    self._show_types(check)
                elif self._list.is_saved() and self._coach.exercise.supplies_workspace:
                    self._try_the_list()
                elif time.monotonic() - last_look > IDLE_SECONDS and not self._is_reading:
                    last_look = time.monotonic()
                    self._update(self._coach.with_time_passed)
        return key

    def _type_check(self) -> contextlib.AbstractContextManager[TypeCheck | None]:
        """Start mypy, if it is due. It runs only while the watch is idle, so it delays nothing."""
        if self._awaits_types and not self._is_reading:
            return contextlib.closing(self._coach.start_type_check(self._watch.project))
        return contextlib.nullcontext()

    def _show_types(self, check: TypeCheck) -> None:
        self._awaits_types = False
        if self._turn and not self._watch.saves.is_outdated():
            self._turn = self._coach.with_types(replace(self._turn, design=self._design), check)
            if self._turn.on_types or self._turn.on_design:
                self._report.add_finding(self._turn)

    def _answer(self, keys: Keys) -> bool:
        """Wait for the key that answers a command's question. Only `y` means yes."""
        with keyboard():
            self._screen.say("[y/n]", "bold")
            while (key := keys.read(None)) in ENTER:
                pass
        return key == "y"

    def _keyboard(self) -> contextlib.AbstractContextManager[object]:
        return keyboard() if self._keys else contextlib.nullcontext()

    def _typed(self) -> str | None:
        return self._keys.read(0) if self._keys else None

    def _return_to_the_light(self) -> None:
        self._is_reading = False
        if self._turn:
            self._report.refresh(self._turn)
        else:
            self._test()

    def _test(self) -> None:
        watch, report = self._watch, self._report
        self._list = todo.ListSaves(watch.project)  # If both were saved, the run matters more.
        self._is_reading = self._awaits_types = False
        report.running()
        with self._keyboard():
            self._turn = watch.run(
                lambda run: report.light(watch.project, run),
                self._has_a_key,
                lambda run: report.first_failure(watch.project, run),
            )
            if self._turn:
                self._resubmitter.after_light()
                report.result(self._turn)
                self._surroundings = self._look_around()
                probed = self._coach.probe(self._turn, watch.saves.is_outdated)
                self._awaits_types = (
                    has_types_checked(probed.project) and probed.project.settings.remarks
                )
                if self._awaits_types:  # A design finding is said once, so it must not be replaced.
                    self._design, probed = probed.design, replace(probed, design=None)
                self._update(lambda _: self._coach.speak(probed))
            elif self._stopping_key:
                report.stopped(watch.project)
        watch.prepare()

    def _has_a_key(self) -> bool:
        """Say that the run is taking its time, and return whether a key has come to stop it."""
        self._report.still_running()
        key = self._typed()
        self._stopping_key = None if key in ENTER else key
        return self._stopping_key is not None

    def _try_the_list(self) -> None:
        from kata.cli import course  # Slow to import.

        try:
            sections = course.sections_on_the_list(self._screen, self._watch.project)
        except (KataError, OSError) as error:
            self._screen.say(problem_in(error), "yellow")
            return
        if sections:
            self._is_reading = False
            self._report.on_the_list(self._turn, sections)
            self._surroundings = self._look_around()

    def _update(self, change: Callable[[Turn], Turn]) -> None:
        if self._turn is None:
            return
        turn = replace(change(self._turn), not_handed_in=self._resubmitter.note)
        surroundings = self._look_around()
        if turn != self._turn or surroundings != self._surroundings:
            self._report.refresh(turn)
        self._turn, self._surroundings = turn, surroundings

    def _look_around(self) -> object:
        """Return what the window shows apart from the run, to see whether that has changed."""
        exercise, project = self._coach.exercise, self._watch.project
        return self._keys and (todo.next_item(exercise, project), self._screen.console.size)

    @property
    def _coach(self) -> Coach:
        return self._watch.coach

    def _actions(self) -> dict[str, Callable[[], object]]:
        project, timeout = self._watch.project, self._coach.timeout
        actions: dict[str, Callable[[], object]] = {
            "t": partial(_invoke, "show"),
            "e": partial(_invoke, "examples"),
            "h": partial(_invoke, "hint"),
            "c": partial(_invoke, "check", folder=project.folder, timeout=timeout),
            "n": partial(_invoke, "next", timeout=timeout),
            "b": partial(_invoke, "back"),
            "o": self._show_whole_run,
        }
        offered = key_line(self._coach.exercise, project).en.split()
        return {key: action for key, action in actions.items() if key in offered}

    def _show_whole_run(self) -> None:
        if self._turn:
            show_whole_run(self._screen, self._turn.run)
        else:
            self._screen.say(STOPPED, "yellow")

    def _perform(self, action: Callable[[], object], changes_files: bool) -> None:
        """Run a key's command, and leave its output on the screen until the next key or save."""
        console = self._screen.console
        console.clear()
        console.record = True
        self._list = todo.ListSaves(self._watch.project)  # An earlier save must not wipe this.
        try:
            with contextlib.suppress(click.exceptions.Exit):  # The command ends, not the watch.
                action()
        except (KataError, OSError) as error:
            self._screen.say(problem_in(error), "yellow")
        self._output, console.record = console.export_text(styles=True), False
        self._resubmitter.after_light()  # A hint is news to the facilitator too.
        # Test now and unseen, or the run for the command's own changes would wipe its output.
        if changes_files and self._watch.saves.look():
            with console.capture():
                self._test()
        self._show_page(1)

    def _show_page(self, number: int) -> None:
        self._next_page = number + 1 if self._report.page(self._output, number) else 0
        self._is_reading = True
