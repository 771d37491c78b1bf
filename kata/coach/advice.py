"""Chooses what the coach says about a turn: one remark, and the next step."""

from kata.coach import Turn
from kata.coach.rhythm import LONG_ON_RED
from kata.testrun.flaws import COMMA, DISCARDED, UNCALLED
from kata.testrun.results import Light
from kata.text import Text, _, verbatim

# The flaws that are shown under a light. The next step can speak only of those.
MOST_WARNINGS = 3
CHECKS_NOTHING = DISCARDED.kind, COMMA.kind, UNCALLED.kind

WRITE_THAT_TEST = _("Next: write that test, or go back with `kata back {number}`.")
MEND_THE_TEST = _("Next: mend the test above, so that it runs and can fail.")
THE_WAY_BACK = _("`kata back` returns to the last green.")


def next_step(turn: Turn) -> Text:
    run, tests = turn.run, turn.run.tests
    if turn.slip:
        return WRITE_THAT_TEST.format(number=turn.slip.good_light)
    if tests.hollow:
        return MEND_THE_TEST
    if tests.lack_a_command or any(each.name in ("pytest", "kata") for each in tests.problems):
        return _("Next: mend what is named above, so that tests can run.")
    if turn.broke_a_test or (run.regression and not tests.problems):
        return _with_the_way_back(_("Next: this passed before, so mend what broke it."), turn)
    if run.light is Light.RED and tests.problems:
        return _("Next: write the least code that makes it pass.")
    if tests.problems:
        return _("Next: make the test run. Write just enough for it to reach its assertion.")
    if any(flaw.kind in CHECKS_NOTHING for flaw in tests.flaws[:MOST_WARNINGS]):
        return MEND_THE_TEST
    return _("Next: run all the tests again.") if run.partial else turn.advice


def remark(turn: Turn) -> Text | None:
    if turn.slip:
        return turn.slip.message
    if turn.remark and turn.remark.kind == LONG_ON_RED.kind:
        return _with_the_way_back(turn.remark.message, turn)
    if turn.remark:
        return turn.remark.message
    if turn.not_recorded:
        return _("This light was not recorded: {error}").format(error=turn.not_recorded)
    return None


def _with_the_way_back(words: Text, turn: Turn) -> Text:
    return verbatim(" ").join([words, THE_WAY_BACK]) if turn.can_go_back else words
