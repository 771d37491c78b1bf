"""The report of `kata show --steps`."""

from kata.reports.screen import Screen
from kata.scenarios.steps import Steps
from kata.text import Text, _

GIVING = _("Steps for Given or When")
CHECKING = _("Steps for the Then after them")
ALONE = _("Steps that need no other")


def show_wordings(screen: Screen, steps: Steps) -> None:
    phrases = steps.phrases
    checks = [phrase for phrase in phrases if not phrase.gives]
    fixtures = dict.fromkeys(phrase.gives for phrase in phrases if phrase.gives)
    screen.say(_("Write your own values in place of the dots. Any keyword may begin any step."))
    for name in fixtures:
        screen.say()
        _list(screen, GIVING, [p.wording for p in phrases if p.gives == name])
        _list(screen, CHECKING, [p.wording for p in checks if name in p.parameters])
    screen.say()
    _list(screen, ALONE, [p.wording for p in checks if fixtures.keys().isdisjoint(p.parameters)])


def _list(screen: Screen, heading: Text, wordings: list[Text]) -> None:
    if wordings:
        screen.say(heading, "bold")
    for wording in wordings:
        screen.say(wording, indent=2)
