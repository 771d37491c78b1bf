"""Puts the code and tests back as they stood at a light."""

from dataclasses import dataclass

from kata import course
from kata.adapter.stubs import with_stubs
from kata.contract import ADAPTER
from kata.course import Assignment
from kata.errors import KataError
from kata.history import backups, lights
from kata.history.capturing import capture, is_code_or_test
from kata.history.lights import RecordedLight
from kata.project import settings
from kata.testrun.results import Light
from kata.text import Language, _
from kata.workbook import Workspace, contents

EARLIER_GREEN = _(
    "{id} has had no green light yet. `kata back {number}` goes back to the last one, in {other}."
)
NO_FILES = _(
    "light {number} has no files: an older kata recorded it, or .kata/steps.txt is missing or"
    " damaged. Nothing was changed."
)


@dataclass(frozen=True)
class WayBack:
    assignment: Assignment
    step: RecordedLight
    # Every file as it is to be, so that the backup holds them all.
    files: backups.Changes
    changed: list[str]


def way_back(workspace: Workspace, number: int | None, language: Language) -> WayBack:
    """The assignment never changes, so from another one its scenarios and stubs are kept."""
    assignment, step = _light(workspace, number)
    if (then := lights.files_of(workspace.folder, step)) is None:
        raise KataError(NO_FILES.format(number=step.number))
    now = capture(workspace)
    kept = {contents.TODO, settings.FILE_NAME}
    if assignment != workspace.stage:
        kept |= set(map(contents.feature_name, course.ASSIGNMENTS))
        if ADAPTER in then and not workspace.settings.command:
            then[ADAPTER] = with_stubs(then[ADAPTER], workspace.stage, language)
    wanted = dict.fromkeys(filter(is_code_or_test, now)) | then
    files = {name: data for name, data in wanted.items() if name not in kept}
    changed = sorted(name for name, data in files.items() if data != now.get(name))
    return WayBack(assignment, step, files, changed)


def take(workspace: Workspace, way: WayBack) -> None:
    command = f"back {way.step.number}"
    backups.change(workspace, way.files, command)
    lights.mark_as_seen(workspace, command)


def _light(workspace: Workspace, number: int | None) -> tuple[Assignment, RecordedLight]:
    timelines = lights.timelines(workspace.folder)
    found = {step.number: (each.assignment, step) for each in timelines for step in each.steps}
    if number is not None:
        if number not in found:
            raise KataError(_("there is no light {number}: see `kata log`.").format(number=number))
        return found[number]
    greens = {n: stage for n, (stage, step) in found.items() if step.light is Light.GREEN}
    if own := [n for n, stage in greens.items() if stage == workspace.stage]:
        return found[max(own)]
    if not greens:
        raise KataError(_("{id} has had no green light yet.").format(id=workspace.stage.id))
    last = max(greens)
    raise KataError(EARLIER_GREEN.format(id=workspace.stage.id, number=last, other=greens[last].id))
