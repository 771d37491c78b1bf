"""Steps as one page that needs no network."""

from collections.abc import Sequence

from kata.history.diffs import Frame, WorkedFrame
from kata.reports import replay
from kata.reports.templating import templates
from kata.reports.testrun import LIGHTS
from kata.text import Language, Text, _

WORDS = {
    "previous": _("Previous"),
    "next": _("Next"),
    "unchanged": replay.UNCHANGED,
    "not_kept": replay.NOT_KEPT,
    "predict": _("Which light? Press → to see."),
    "deleted": _("(deleted)"),
}


def as_page(
    title: Text, frames: Sequence[Frame], language: Language, is_worked: bool = False
) -> bytes:
    name = "demonstration.html.jinja" if is_worked else "replay.html.jinja"
    template = templates(language).get_template(name)
    page = template.render(
        title=title,
        frames=frames,
        words=WORDS,
        lights=LIGHTS,
        sides=replay.sides,
        file_label=replay.file_label,
        other_side=_other_side,
    )
    return page.encode()


def _other_side(so_far: Sequence[WorkedFrame]) -> dict[str, list[str]]:
    """To predict a new test's light, a room must see the latest code, and the other way round."""
    *earlier, frame = so_far
    folder = "poker/" if frame.step.kind in ("test", "triangulate") else "tests/test_"
    if frame.step.kind in ("test", "triangulate", "stub", "fake", "generalise", "obvious"):
        for each in reversed(earlier):
            for name, lines in each.listings.items():
                if name.startswith(folder) and not name.endswith("__init__.py"):
                    kept = [f" {line[1:]}".rstrip() for line in lines if line[:1] != "-"]
                    return {name: kept} if kept and name not in frame.listings else {}
    return {}
