"""This report ends an assignment: its tests as a specification, its list, and its habits."""

from kata.coach.look_back import LookBack
from kata.reports.screen import Screen
from kata.text import Text, _

# The next task has to fit below them.
MOST_SENTENCES = 12
MOST_ITEMS = 4

LOOK_BACK = _("Looking back on {id}")
SPECIFICATION = _("Your new tests, read as a specification. Do their names tell the rules?")
NOT_TICKED = _("Not ticked in TODO.md:")
AGAINST_THE_RULES = _("On your list, and against the rules:")
MORE = _("and {count} more")


def show_look_back(
    screen: Screen,
    stage: str,
    debrief: LookBack,
    otherwise: Text | None,
    open_items: list[str],
    wrong_examples: list[Text],
) -> None:
    """Show the debrief. `otherwise` is the thing to try if the pair's moves suggest none."""
    to_try = debrief.to_try or otherwise
    if debrief.specification or open_items or wrong_examples or debrief.went_well or to_try:
        screen.say(LOOK_BACK.format(id=stage), "bold")
    _show_specification(screen, debrief.specification)
    for title, items in (AGAINST_THE_RULES, wrong_examples), (NOT_TICKED, open_items):
        if items:
            screen.say(title, "yellow", indent=2)
        for item in items[:MOST_ITEMS]:
            screen.row("    - ", "", item)
        _show_how_many_more(screen, len(items) - MOST_ITEMS)
    if debrief.went_well:
        screen.say(_("Went well: {what}").format(what=debrief.went_well), indent=2)
    if to_try:
        screen.say(_("Try next: {what}").format(what=to_try), indent=2)


def _show_specification(screen: Screen, specification: dict[str, list[str]]) -> None:
    if specification:
        screen.say(SPECIFICATION, indent=2)
    count = 0
    for heading, sentences in specification.items():
        if count < MOST_SENTENCES:
            screen.say(heading, "cyan", indent=4)
            for sentence in sentences[: MOST_SENTENCES - count]:
                screen.row("    - ", "", sentence)
        count += len(sentences)
    _show_how_many_more(screen, count - MOST_SENTENCES)


def _show_how_many_more(screen: Screen, count: int) -> None:
    if count > 0:
        screen.say(MORE.format(count=count), indent=4)
