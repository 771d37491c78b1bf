"""Puts the code and tests back as they stood at a light."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import pairwise
from pathlib import Path, PurePosixPath

from kata import history
from kata.errors import KataError
from kata.history import History, backups, lights
from kata.history.capturing import NEVER_KEPT, capture, is_code_or_test, is_executable
from kata.history.events import Probed, RecordedLight, WentBack
from kata.process.command_lines import find_program
from kata.project import Project, is_under_git
from kata.project.files import FileKind, is_compiled, is_kind, is_link, is_test
from kata.project.git import ask_git, try_git
from kata.testrun.results import Light
from kata.text import _

REFLOG = "reflog", "-z", "--no-show-signature", "--date=unix", "--format=%H %gd %gs"
# How the reflog words them. "commit (merge)" is not among them, as it ends a pull with conflicts.
OWN_COMMITS = "commit:", "commit (amend)"
REBASE_GOES_ON = re.compile(r"(rebase|pull)[^:]*\((?!start)")

NO_GREEN = _("{id} has had no green light yet.")
EARLIER_GREEN = _(
    "{id} has had no green light yet. `kata back {number}` goes back to the last one, in {other}."
)
NO_FILES = _(
    "light {number} has no files: an older kata recorded it, or .kata/steps.txt is missing or"
    " damaged. Nothing was changed."
)


@dataclass(frozen=True)
class WayBack:
    """A way back says what going back to a light would do, before anything is changed."""

    light: RecordedLight
    # Every file as it is to be. None removes it.
    files: dict[str, bytes | None]
    current: dict[str, bytes]
    # The files that could be run at the light, and cannot now.
    to_make_executable: set[str]
    # The files that stay as they are, because the light did not keep them.
    not_kept: list[str]
    # The last green before the light whose files were different, if there is one.
    earlier_green: int | None

    @property
    def changed(self) -> list[str]:
        differing = {name for name, data in self.files.items() if data != self.current.get(name)}
        return sorted(differing | (self.to_make_executable & self.files.keys()))

    def keeping_tests(self) -> "WayBack":
        """Return the same way back for the code alone."""
        code = {name: data for name, data in self.files.items() if not is_test(name)}
        return replace(self, files=code)


def way_back(project: Project, number: int | None) -> WayBack:
    """Plan the way to a light, by default this assignment's last green that had no slip."""
    past = history.read(project.folder)
    if number is None:
        number = light_before_a_slip(past)
    light = _last_green(past, project) if number is None else _light(past, number)
    if (then := lights.files_of(past, light)) is None:
        raise KataError(NO_FILES.format(number=light.number))
    folder, current = project.folder, capture(project, then)
    notes = lights.notes_at(past, light)
    # In a large project, a file that the light kept may no longer fit in a snapshot.
    unseen = (name for name in then.keys() - current.keys() if (folder / name).is_file())
    current |= {name: (folder / name).read_bytes() for name in unseen}
    left_out = set(notes.left_out)
    new = {name for name in current.keys() - then.keys() if is_code_or_test(name)}
    spared = {name for name in new if left_out & {name, *map(str, PurePosixPath(name).parents)}}
    not_kept = spared | {name for name in left_out if _would_be_missed(project, name)}
    lame = {name for name in notes.executable if not is_executable(folder / name)}
    others = (each for each in _sound_greens(past, light.stage) if each.files != light.files)
    earlier = max((each.number for each in others if each.number < light.number), default=None)
    files = dict.fromkeys(new - spared) | then
    return WayBack(light, files, current, lame, sorted(not_kept), earlier)


def brought_by_git(project: Project, since: datetime, suspects: Iterable[str] = ()) -> set[str]:
    """Return the files that a pull, a change of branch or the like has changed since a time.

    Submodules have moves of their own, which are looked for in those that hold the `suspects`.
    """
    folder = project.folder
    brought = _brought_into(folder, since) if is_under_git(folder) else set()
    for place in {parent for name in suspects for parent in PurePosixPath(name).parents[:-1]}:
        if (folder / place / ".git").exists():
            brought |= {f"{place}/{name}" for name in _brought_into(folder / place, since)}
    return brought


def _brought_into(folder: Path, since: datetime) -> set[str]:
    """Read git's reflog, which lists each move of HEAD. The pair's own commits bring nothing."""

    def differing(*commits: str) -> set[str]:
        words = ("diff", "-z", "--name-only", "--no-renames", "--relative", *commits)
        return set(ask_git(folder, *words).split("\0")[:-1])

    entries = [each.split(" ", 2) for each in ask_git(folder, *REFLOG).split("\0")[:-1]]
    names: set[str] = set()
    moves: list[tuple[str, str]] = []
    for (old, _time, _action), (new, time, action) in pairwise(reversed(entries)):
        if int(time.strip("HEAD@{}")) < int(since.timestamp()) or action.startswith(OWN_COMMITS):
            continue
        if action.startswith("reset") and ask_git(folder, "merge-base", old, new).strip() == new:
            # Only --hard touches the files, and it leaves them as the commit has them.
            names |= differing(old, new) - differing(new)
        else:
            # A rebase takes commits away and brings them back, so it counts as one move.
            moves.append((moves.pop()[0] if moves and REBASE_GOES_ON.match(action) else old, new))
    return names.union(*(differing(*move) for move in moves))


def cannot_ask_git(project: Project, since: datetime) -> bool:
    """Say whether a pull may have changed files since a time, with no way to ask git about it."""
    folder = project.folder
    if not find_program("git"):  # A program such as GitHub Desktop has a git of its own.
        log = folder / ".git/logs/HEAD"
        return log.is_file() and log.stat().st_mtime >= since.timestamp()
    if not is_under_git(folder) or try_git(folder, *REFLOG) is not None:
        return False
    has_no_commit = try_git(folder, "rev-parse", "--quiet", "--verify", "HEAD") == ""
    return not has_no_commit


def _would_be_missed(project: Project, name: str) -> bool:
    """Return whether it is a link, a source, or data outside the tests that the run read."""
    path = project.folder / name
    matters = is_kind(name, FileKind.SOURCE) or not is_code_or_test(name)
    if not matters or is_kind(name, NEVER_KEPT) or is_compiled(path):
        return False
    return path.is_file() or is_link(path)


def take(project: Project, way: WayBack) -> None:
    """Go back as planned, keeping a backup of the files as they are now."""
    command = f"back {way.light.number}"
    changes = {name: way.files[name] for name in way.changed}
    before = lights.files_now(project)
    backups.change(project, changes, command, executable=way.to_make_executable & changes.keys())
    history.record(project, WentBack(way.light.number))
    lights.mark_as_seen(project, before, command)


def _light(past: History, number: int) -> RecordedLight:
    for light in past.lights:
        if light.number == number:
            return light
    raise KataError(_("there is no light {number}: see `kata log`.").format(number=number))


def light_before_a_slip(past: History) -> int | None:
    """Return the light to go back to while a slip stands, as the last green is not that one."""
    probed = past.since_code_was_replaced().of_kind(Probed)
    if probed and probed[-1].has_slipped:
        return next((each.number for each in reversed(probed) if not each.has_slipped), None)
    return None


def _sound_greens(past: History, stage: str | None) -> list[RecordedLight]:
    """Return an assignment's green lights, less those on which the safety net found a slip."""
    slipped = {each.number for each in past.of_kind(Probed) if each.has_slipped}
    own = lights.timeline_of(past, stage).lights
    return [each for each in own if each.light is Light.GREEN and each.number not in slipped]


def _last_green(past: History, project: Project) -> RecordedLight:
    stage = project.settings.stage
    greens = [light for light in past.lights if light.light is Light.GREEN]
    if project.settings.own:  # A new step changes no file, so any step's green will do.
        if not greens:
            raise KataError(_("there has been no green light yet."))
        return greens[-1]
    if own := _sound_greens(past, stage) or [light for light in greens if light.stage == stage]:
        return own[-1]
    if not greens:
        raise KataError(NO_GREEN.format(id=stage))
    raise KataError(
        EARLIER_GREEN.format(id=stage, number=greens[-1].number, other=greens[-1].stage)
    )
