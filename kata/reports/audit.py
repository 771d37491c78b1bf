"""This report shows what `kata audit` found: each gap, with the test that would close it."""

from kata.adapter.kinds import AN_ERROR, Outcome
from kata.audit.results import Audit, Gap
from kata.reports.check import should_be
from kata.reports.screen import Screen
from kata.text import Text, _

MOST_GAPS = 5

SUMMARY = _(
    "Of {changes} small changes to your code, your tests caught {caught} and missed {missed};"
    " for {same}, no difference was found."
)
NO_GAPS = _("No gaps found.")
WRONG_ALREADY = _("The tests pass, but some answers are wrong or missing: see `kata check`.")
WOULD_GIVE = _("With it: {actual}. {should_be}")
MORE = _("The missed changes come down to {all} tests. Write these first, then audit again.")


def show_audit(screen: Screen, audit: Audit) -> None:
    if not audit.tests:
        screen.say(_("You have no tests yet."), "bold")
    changes = audit.caught + audit.missed + audit.no_difference
    screen.say(
        SUMMARY.format(
            changes=changes, caught=audit.caught, missed=audit.missed, same=audit.no_difference
        )
    )
    for number, gap in enumerate(audit.gaps[:MOST_GAPS], start=1):
        screen.say()
        _show_gap(screen, number, gap)
    if not audit.gaps and audit.misses_wrong_answers:
        screen.say(WRONG_ALREADY, "bold yellow")
    elif not audit.gaps:
        screen.say(NO_GAPS, "bold green")
    elif len(audit.gaps) > MOST_GAPS:
        screen.say()
        screen.say(MORE.format(all=len(audit.gaps)))


def unnoticed(gap: Gap) -> Text:
    """Return the sentence that introduces a change that no test caught."""
    return _("No test would notice this change to {place}:").format(place=gap.finding.place)


def _show_gap(screen: Screen, number: int, gap: Gap) -> None:
    finding = gap.finding
    screen.row(f"{number}. ", "bold", finding.rule.text, "bold")
    screen.say(unnoticed(gap), indent=3)
    for sign, code, style in (("-", gap.change.before, "red"), ("+", gap.change.after, "green")):
        for line in code.splitlines():
            screen.code(f"   {sign} {line}", style)
    is_error = finding.actual is Outcome.AN_ERROR
    actual = AN_ERROR if is_error else finding.call.answer_kind.say(finding.actual)
    screen.say(WOULD_GIVE.format(actual=actual, should_be=should_be(finding)), indent=3)
    screen.say(_("The test to write, better still calling the code directly:"), indent=3)
    for line in filter(None, gap.test.splitlines()):
        screen.command(f"   {line}")
