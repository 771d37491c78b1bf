"""This report shows a replay on the terminal, with the tests' change apart from the code's."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rich.text import Text as Styled

from kata.history.diffs import FileDiff, Frame
from kata.reports.encoding import one_line
from kata.reports.screen import Screen
from kata.reports.testrun import LIGHTS, NO_LIGHT
from kata.testrun.results import Light
from kata.text import Text, _, verbatim

STYLES = {"+": "green", "-": "red", "@": "dim"}

UNCHANGED = _("No change.")
NOT_KEPT = _(
    "This light's change was not kept: it dates from an older kata, or .kata/steps.txt is missing"
    " or damaged."
)
NO_LINES = _("{name} (not text, or only its line ends or encoding changed)")
MORE = _("{count} more lines")


@dataclass(frozen=True, kw_only=True)
class WorkedFrame(Frame):
    """A worked frame is one of a walkthrough, with what a lesson needs in order to explain it."""

    title: Text
    # The heading of the part that begins here, if one does.
    part: Text | None
    # The items that it adds to the to-do list, and those that it ticks.
    added: tuple[Text, ...]
    done: tuple[Text, ...]
    # By file, the change cut down for a lesson or a projector. A deleted file has no lines.
    listings: dict[str, list[str]]
    # What else a room must see to predict the light: the code under test, or the test.
    other_side: dict[str, list[str]]
    failure: list[str]
    # It is shown once the light is known.
    remark: Text | None


def light_of(frame: Frame) -> tuple[Text, str]:
    """Return the name and colour of a frame's light, as `kata test` showed it."""
    # A walkthrough's red with no failure to show is that of the scenarios, before the first test.
    awaits_a_test = (
        isinstance(frame, WorkedFrame) and frame.light is Light.RED and not frame.failure
    )
    return NO_LIGHT if awaits_a_test else LIGHTS[frame.light]


def sides(changes: list[FileDiff]) -> list[tuple[Text, list[FileDiff]]]:
    """Return the changes to the tests and those to the code, each under a heading."""
    return [
        (_("Test changes"), [change for change in changes if change.is_test]),
        (_("Code changes"), [change for change in changes if not change.is_test]),
    ]


def file_label(change: FileDiff) -> Text:
    name = one_line(change.name)
    if change.renamed_from:
        return _("{name} (renamed from {old})").format(name=name, old=one_line(change.renamed_from))
    if change.is_new or change.is_deleted:
        return (_("{name} (new)") if change.is_new else _("{name} (deleted)")).format(name=name)
    return verbatim(name) if change.lines else NO_LINES.format(name=name)


def show_frames(screen: Screen, title: Text, frames: Sequence[Frame]) -> None:
    """Print every frame in turn, where no keys can be read."""
    screen.say(title, "bold")
    for index, frame in enumerate(frames):
        screen.say()
        for line in (_heading(screen, frames, index), *_body(screen, frame)):
            screen.console.print(line, soft_wrap=True)


@dataclass
class Viewer:
    """The viewer shows one frame a screen, and the arrow keys step and scroll."""

    screen: Screen
    title: Text
    frames: Sequence[Frame]
    index: int = 0
    top: int = 0

    def press(self, key: str | None) -> None:
        if key in ("up", "down"):
            self.top += max(self._body_height // 2, 1) * (1 if key == "down" else -1)
        elif key in ("left", "right"):
            wanted = self.index + (1 if key == "right" else -1)
            self.index, self.top = min(max(wanted, 0), len(self.frames) - 1), 0

    def draw(self) -> None:
        screen, console = self.screen, self.screen.console
        body = _body(screen, self.frames[self.index])
        rows = [row for line in body for row in line.wrap(console, console.width, overflow="fold")]
        self.top = max(min(self.top, len(rows) - self._body_height), 0)
        heading = _heading(screen, self.frames, self.index).append(f"  {screen.words(self.title)}")
        footer = Styled(screen.words(_("Left/Right: step   Up/Down: scroll   q: quit")), "dim")
        if (below := len(rows) - self.top - self._body_height) > 0:
            footer.append(f"   {screen.words(MORE.format(count=below))}", "not dim yellow")
        shown = (rows + [Styled()] * self._body_height)[self.top : self.top + self._body_height]
        with console:  # In one write, so that it does not flicker.
            console.clear()
            page = Styled("\n").join([heading, *shown, footer])
            console.print(page, no_wrap=True, overflow="crop", end="")

    @property
    def _body_height(self) -> int:
        return max(self.screen.console.height - 2, 1)


def _heading(screen: Screen, frames: Sequence[Frame], index: int) -> Styled:
    word, colour = light_of(frames[index])
    light = f"#{frames[index].number} {screen.words(word)}"
    return Styled.assemble((light, f"bold {colour}"), f"  ({index + 1}/{len(frames)})")


def _lesson(screen: Screen, frame: WorkedFrame) -> Iterator[Styled]:
    """Yield what a walkthrough says about the frame."""
    yield Styled(screen.words(frame.title), "bold")
    yield Styled(screen.words(frame.caption or ""))
    yield from (Styled(f"  {screen.words(line)}", LIGHTS[frame.light][1]) for line in frame.failure)
    if frame.remark:
        yield Styled(screen.words(frame.remark))


def _body(screen: Screen, frame: Frame) -> Iterator[Styled]:
    if isinstance(frame, WorkedFrame):
        yield from _lesson(screen, frame)
    elif frame.caption:
        yield Styled(screen.words(frame.caption))
    if not frame.changes:
        yield Styled(screen.words(NOT_KEPT if frame.changes is None else UNCHANGED), "dim")
    for heading, changes in sides(frame.changes or []):
        if changes:
            yield Styled()
            yield Styled(screen.words(heading), "bold underline")
        for change in changes:
            yield Styled(screen.words(file_label(change)), "bold")
            yield from (Styled(screen.words(ln), STYLES.get(ln[:1], "")) for ln in change.lines)
