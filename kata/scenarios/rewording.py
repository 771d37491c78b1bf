"""Tells a participant how to write a step that is worded otherwise, in the feature's language."""

import re
from pathlib import Path

from pytest_bdd.parser import Step

from kata.scenarios.features import Row
from kata.scenarios.steps import DOTS, Steps
from kata.text import Text, _, plain, verbatim

GIVEN, AND = _("Given"), _("And")

UNKNOWN_STEP = _("No step is worded like this.")
NEAREST = _("The nearest wording is:")
NEAREST_WITH_DOTS = _("The nearest wording is this, with your own values in place of the dots:")
CHOICES = _("The nearest wordings are these. Choose one:")
NEEDLESS = _("The other lines say all that is needed, so you can delete this one.")
OTHER_WAYS = _("`kata show --steps` lists every wording. The task of 3-1 shows how to define one.")


def explain_unknown(steps: Steps, row: Row, step: Step, folder: Path) -> Text:
    """Say that no step is worded like this one, and what to write in its place."""
    nearest = steps.nearest_to(step, row.steps, folder)
    parts = [UNKNOWN_STEP]
    if nearest.is_needless:
        parts.append(NEEDLESS)
    elif lines := nearest_lines(steps, row, step, folder):
        has_dots = any(DOTS in line for line in lines)
        heading = CHOICES if nearest.are_choices else NEAREST_WITH_DOTS if has_dots else NEAREST
        parts.append(_listed(heading, lines))
    return verbatim("\n  ").join([*parts, OTHER_WAYS])


def advice_on_wording(steps: Steps, row: Row, step: Step, folder: Path) -> Text | None:
    """Reword a step that matched by chance, as `the hand is 3♠ 3♥` does with "is" for a card."""
    taken = [phrase.arguments_in(step.name) for phrase in steps.worded_like(step.name)]
    meant = [values for _phrase, values in steps.nearest_to(step, row.steps, folder).phrases]
    if not taken or not meant or not all(meant) or meant[0] in taken:
        return None
    return _listed(NEAREST, nearest_lines(steps, row, step, folder))


def nearest_lines(steps: Steps, row: Row, step: Step, folder: Path) -> list[str]:
    """Return whole lines of Gherkin, to be pasted in place of the step."""
    nearest = steps.nearest_to(step, row.steps, folder)
    columns = re.findall("<([^<>]+)>", row.template.steps[row.steps.index(step)].name)
    cells = {plain(row.values[column]): f"<{column}>" for column in columns}
    lines: list[str] = []
    for phrase, values in nearest.phrases:
        keyword = step.keyword.strip()
        if phrase.gives and lines:
            keyword = AND[row.language]
        elif phrase.gives and step.type == "then":
            keyword = GIVEN[row.language]
        lines.append(f"{keyword} {phrase.filled(_with_columns(values, cells))[row.language]}")
    return lines


def _with_columns(values: dict[str, str], cells: dict[str, str]) -> dict[str, str]:
    """Put an outline's columns back, or give no values, since one row's would not suit the rest."""
    if not cells:
        return values
    cell = "|".join(map(re.escape, sorted(cells, key=len, reverse=True)))
    general = {name: re.sub(cell, lambda m: cells[m[0]], value) for name, value in values.items()}
    return general if any(column in str(general) for column in cells.values()) else {}


def _listed(heading: Text, lines: list[str]) -> Text:
    listing = "".join(f"\n    {line}" for line in lines)
    return Text(heading.en + listing, heading.ja + listing)
