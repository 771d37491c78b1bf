"""`kata review` checks a whole room's hand-ins, once or whenever one changes."""

import contextlib
import hashlib
import json
import math
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path

import click

from kata.cli.exercises import OWN_NOT_AUDITED, exercise_of, the_course
from kata.errors import KataError, problem_in
from kata.exercise import UNKNOWN
from kata.reports.replay import MORE
from kata.reports.review import show_review
from kata.reports.review_files import ReviewFiles
from kata.reports.screen import Screen
from kata.review import review as run_review
from kata.review.hand_ins import gather
from kata.review.results import Review, Team
from kata.review.room_handout import room_handout
from kata.review.team_progress import read_team_progress
from kata.review.teams import Reviewer
from kata.review.unpacking import is_url
from kata.review.watching import Room, watched_room
from kata.terminal.dialogue import finish, open_screen, print_json, write_output
from kata.terminal.language import option, preferred_language
from kata.terminal.options import NOT_A_FOLDER, json_option, kata_command, timeout_option
from kata.terminal.outputs import file_option, refuse_unless_ours, write_report
from kata.text import Language, Text, _

WORKING = _("Checking the teams")

LOOK_SECONDS = 0.5
# With no news, only the time since green moves.
REDRAW_SECONDS = 60

NO_STAGE_TO_CHECK = _(
    "--stage needs answers to check, and these projects have no examples. Leave it out: each is"
    " shown at the step that it is on."
)
NOT_WRITTEN = _("{path} is out of date: {cause}")


@kata_command("review")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
@option("--stage", "typed_stage", metavar="ID", about=_("Check up to this assignment."))
@file_option("--html", _("Write a page for the projector."))
@file_option("--csv", _("Write the table for Excel."))
@file_option("--junit", _("Write JUnit XML for CI."))
@option(
    "--feedback",
    type=click.Path(path_type=Path),
    metavar="DIR",
    about=_("Write each team a page of its own. Includes --audit."),
)
@option("--watch", is_flag=True, about=_("Keep the table and the files current."))
@option("--audit", is_flag=True, about=_("Audit each team's tests."))
@option("--anonymous", is_flag=True, about=_("Hide the teams' names."))
@json_option
@timeout_option
def review(
    paths: tuple[str, ...],
    typed_stage: str | None,
    html: Path | None,
    csv: Path | None,
    junit: Path | None,
    feedback: Path | None,
    watch: bool,
    audit: bool,
    anonymous: bool,
    as_json: bool,
    timeout: float,
) -> None:
    screen, language = open_screen(), preferred_language()
    files = ReviewFiles(language, html, csv, junit, feedback)
    stage = None if typed_stage is None else _assignment_id(typed_stage, paths)
    with_audit = audit or feedback is not None
    reviewer = Reviewer(exercise_of, stage, timeout, files.has_pages, with_audit, OWN_NOT_AUDITED)
    disguise = TeamNumbers(paths, language).hide_names if anonymous else lambda found: found
    if feedback:
        if feedback.is_file():
            raise KataError(NOT_A_FOLDER.format(folder=feedback))
        feedback.mkdir(parents=True, exist_ok=True)
    ours = files.places
    if watch:
        if files.signal:
            refuse_unless_ours(files.signal)
        with watched_room(paths, reviewer, ours) as room:
            RoomWatch(screen, files, as_json).run(room, disguise)
    with screen.progress() as advance:
        advance(WORKING, 0)
        named = run_review(paths, reviewer, partial(advance, WORKING), ours)
    found = disguise(named)
    if stage and not found.has_exam:
        click.echo(NO_STAGE_TO_CHECK[language], err=True)
    try:
        if as_json:
            print_json(found.to_json(language))
        else:
            show_review(screen, found)
    finally:  # The files are wanted even if `head` has closed the pipe.
        for path, data in chain(files.contents(found), files.feedback_pages(named)):
            write_report(path, data)
    finish(found.passed)


def _assignment_id(typed: str, paths: tuple[str, ...]) -> str:
    """Return the id that was meant. A room of own projects is not offered the course's ids."""
    try:
        return the_course().find(typed).id
    except KataError:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            folders = [each.folder for each in gather(paths, Path(scratch)).hand_ins if each.folder]
            teams = [read_team_progress(folder, exercise_of) for folder in folders]
            handout = room_handout(folders)
        if handout:
            with contextlib.suppress(KataError):  # Its words are for a participant.
                return handout.find(typed).id
            ids = ", ".join(each.id for each in handout.assignments)
            raise KataError(UNKNOWN.format(typed=typed, ids=ids)) from None
        if teams and not any(team.has_exam for team in teams):
            raise KataError(NO_STAGE_TO_CHECK) from None
        raise


class TeamNumbers:
    """This keeps the numbers of a room's teams from one review to the next.

    They are saved with the facilitator's own settings, since the whole room may see its folder.
    """

    def __init__(self, paths: tuple[str, ...], language: Language) -> None:
        room = sorted(path if is_url(path) else str(Path(path).resolve()) for path in paths)
        digest = hashlib.sha256(json.dumps(room).encode()).hexdigest()[:16]
        self._file = Path(click.get_app_dir("kata"), f"teams-{digest}.json")
        self._language = language
        try:
            names = json.loads(self._file.read_bytes())
            self._numbers = {name: number for number, name in enumerate(names, start=1)}
        except (OSError, ValueError, TypeError):  # The room is new, or its file is damaged.
            self._numbers = {}

    def hide_names(self, review: Review) -> Review:
        known = len(self._numbers)
        hidden = review.anonymous(self._language, self._numbers)
        if len(self._numbers) > known:
            try:
                self._file.parent.mkdir(parents=True, exist_ok=True)
                write_output(self._file, json.dumps(list(self._numbers)).encode())
            except OSError as error:  # The review itself is still worth having.
                note = NOT_WRITTEN.format(path=self._file, cause=problem_in(error, with_path=False))
                click.echo(note[self._language], err=True)
        return hidden


class RoomWatch:
    """This watch keeps the terminal and the review's files current, until Ctrl-C."""

    def __init__(self, screen: Screen, files: ReviewFiles, as_json: bool) -> None:
        self._screen, self._files, self._as_json = screen, files, as_json
        self._shown: object = None
        self._given_feedback: list[Team] = []
        self._failures: list[Text] = []

    def run(self, room: Room, disguise: Callable[[Review], Review]) -> None:
        drawn_at, size = -math.inf, None
        try:
            while True:
                is_news = room.look() or time.monotonic() > drawn_at + REDRAW_SECONDS
                if is_news or size != self._screen.console.size:
                    self._show(disguise(room.review))
                    drawn_at, size = time.monotonic(), self._screen.console.size
                # After the table, so that it does not wait for accounts, replays or the page.
                if room.read_accounts() or is_news:
                    self._write(review := disguise(room.review), named=room.review)
                    self._show(review)
                time.sleep(LOOK_SECONDS)
        finally:
            if self._files.signal:
                self._files.signal.unlink(missing_ok=True)

    def _show(self, review: Review) -> None:
        """Draw the review, unless it would look just as it does."""
        screen, console = self._screen, self._screen.console
        if self._as_json:
            if (document := review.to_json(screen.language)) != self._shown:
                print_json(document)
                self._shown = document
            return
        with console.capture() as captured:
            screen.say(_("Watching the hand-ins. Ctrl-C stops."), "dim")
            for failure in self._failures:
                screen.say(failure, "yellow")
            show_review(screen, review)
        lines = captured.get().splitlines()
        # What scrolled off the top would be the teams that most need help.
        if console.is_terminal and len(lines) >= console.height:
            room = max(console.height - 2, 1)
            lines = [*lines[:room], screen.words(MORE.format(count=len(lines) - room))]
        if lines != self._shown:
            console.clear()
            print("\n".join(lines), flush=True)
            self._shown = lines

    def _write(self, review: Review, named: Review) -> None:
        """Write the files, and the feedback of the teams that have changed."""
        changed = replace(named, teams=[t for t in named.teams if t not in self._given_feedback])
        files = self._files.contents(review, version=str(time.time_ns()))
        self._failures = []
        for path, data in chain(files, self._files.feedback_pages(changed)):
            try:
                write_report(path, data)
            except KataError as error:
                self._failures.append(error.message)
            except OSError as error:  # A file that Excel holds open must not stop the watch.
                cause = problem_in(error, with_path=False)
                self._failures.append(NOT_WRITTEN.format(path=path, cause=cause))
        if not self._failures:
            self._given_feedback = named.teams
