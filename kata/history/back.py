"""Puts the code and tests back as they stood at a light."""

from dataclasses import dataclass

from kata import history
from kata.errors import KataError
from kata.history import History, backups, lights
from kata.history.capturing import capture, is_code_or_test
from kata.history.events import RecordedLight, WentBack
from kata.project import Project
from kata.testrun.results import Light
from kata.text import _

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

    @property
    def changed(self) -> list[str]:
        return sorted(name for name, data in self.files.items() if data != self.current.get(name))


def way_back(project: Project, number: int | None) -> WayBack:
    """Plan the way to a light, by default the last green one of the current assignment."""
    past = history.read(project.folder)
    light = _last_green(past, project.settings.stage) if number is None else _light(past, number)
    if (then := lights.files_of(past, light)) is None:
        raise KataError(NO_FILES.format(number=light.number))
    current = capture(project)
    return WayBack(light, dict.fromkeys(filter(is_code_or_test, current)) | then, current)


def take(project: Project, way: WayBack) -> None:
    """Go back as planned, keeping a backup of the files as they are now."""
    command = f"back {way.light.number}"
    backups.change(project, way.files, command)
    history.record(project, WentBack(way.light.number))
    lights.mark_as_seen(project, command)


def _light(past: History, number: int) -> RecordedLight:
    for light in past.lights:
        if light.number == number:
            return light
    raise KataError(_("there is no light {number}: see `kata log`.").format(number=number))


def _last_green(past: History, stage: str | None) -> RecordedLight:
    greens = [light for light in past.lights if light.light is Light.GREEN]
    if own := [light for light in greens if light.stage == stage]:
        return own[-1]
    if not greens:
        raise KataError(NO_GREEN.format(id=stage))
    raise KataError(
        EARLIER_GREEN.format(id=stage, number=greens[-1].number, other=greens[-1].stage)
    )
