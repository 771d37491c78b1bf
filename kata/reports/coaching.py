"""What the coach says: the next step, one remark, and a look back."""

from kata.coach import LookBack, Turn
from kata.coach.rhythm import GrewWithoutRed, LongRed, SeveralFailed
from kata.course import Assignment
from kata.reports.screen import Screen
from kata.reports.testrun import MOST_WARNINGS
from kata.testrun.flaws import COMMA, DISCARDED, UNCALLED
from kata.testrun.results import Light, Problem
from kata.text import Text, _, verbatim
from kata.workbook.own_scenarios import CONTRADICTION

MOST_NAMED = 3
CHECKS_NOTHING = DISCARDED.kind, COMMA.kind, UNCALLED.kind

SLIP = _("Your tests stayed green, but {call} gave {before} a moment ago, and now gives {now}.")
WRITE_THAT_TEST = _("Next: write that test, or go back with `kata back {number}`.")
GREW = _(
    "More hands are right than before, and no test failed first. For new behaviour, begin on red."
)
SEVERAL = _(
    "{count} new tests failed at once. One at a time keeps the step small: the rest can wait in"
    " TODO.md."
)
LONG_RED = _("No green for {minutes} minutes. A smaller step may be quicker.")
OFFER = _("`kata back` returns to the last green.")
CONNECT = _(
    "Next: refactor, then write the next test. Once your code can answer, connect the adapter."
)
REACH_THE_GOAL = _("Next: refactor, then write your own test for the goal above.")
MEND_THE_TEST = _("Next: mend the test above, so that it runs and can fail.")
MEND_THE_SCENARIO = _("Next: correct the scenario above, so that it agrees with the rules.")
LOOK_BACK = _("Looking back on {id}: cycles from red to green {cycles}, largest step {lines} lines")


def next_step(turn: Turn) -> Text:
    run, tests = turn.run, turn.run.tests
    if turn.slip:
        return WRITE_THAT_TEST.format(number=turn.slip.good_light)
    if tests.hollow:
        return MEND_THE_TEST
    if tests.lack_a_command or any(
        problem.name in ("pytest", "kata") for problem in tests.problems
    ):
        return _("Next: mend what is named above, so that tests can run.")
    if turn.broke_a_test or (run.regression and not tests.problems):
        return _with_the_way_back(_("Next: this passed before, so mend what broke it."), turn)
    if run.light is Light.RED and tests.problems:
        return _("Next: write the least code that makes it pass.")
    if tests.problems:
        return _("Next: make the test run. Write just enough for it to reach its assertion.")
    if any(flaw.kind in CHECKS_NOTHING for flaw in tests.flaws[:MOST_WARNINGS]):
        return MEND_THE_TEST
    if run.partial:
        return _("Next: run all the tests again.")
    if any(flaw.kind == CONTRADICTION.kind for flaw in run.scenarios.flaws[:1]):
        return MEND_THE_SCENARIO
    if run.scenarios.flaws:
        return _("Next: bring back the missing scenarios, as shown above.")
    if (first := run.scenarios.first_problem) and first.contradicts_rules:
        return MEND_THE_SCENARIO
    if not tests.ran:
        return _("Next: take an item from TODO.md, and write your first test in tests/.")
    return _step_towards(run.scenarios.first_problem)


def _step_towards(goal: Problem | None) -> Text:
    if goal is None:
        return _("Next: refactor while it is green, then run `kata next`.")
    if goal.light is Light.AMBER:
        return _("Next: mend what keeps the scenario above from getting an answer.")
    return CONNECT if goal.is_unconnected else REACH_THE_GOAL


def remark(turn: Turn) -> Text | None:
    if turn.slip:
        finding = turn.slip.finding
        say = finding.call.answer_kind.say
        now = say(finding.actual) if finding.answered else verbatim(finding.actual or "?")
        return SLIP.format(call=finding.call, before=say(finding.expected), now=now)
    match turn.remark:
        case GrewWithoutRed():
            return GREW
        case SeveralFailed(count):
            return SEVERAL.format(count=count)
        case LongRed(minutes):
            return _with_the_way_back(LONG_RED.format(minutes=minutes), turn)
    if turn.not_recorded:
        return _("This light was not recorded: {error}").format(error=turn.not_recorded)
    return None


def _with_the_way_back(words: Text, turn: Turn) -> Text:
    return verbatim(" ").join([words, OFFER]) if turn.can_go_back else words


def show_look_back(screen: Screen, stage: Assignment, past: LookBack) -> None:
    facts = LOOK_BACK.format(id=stage.id, cycles=past.cycles, lines=past.largest_step)
    if past.tests_added is None:
        screen.say(facts)
        return
    screen.say(_("{facts}, tests added {count}").format(facts=facts, count=len(past.tests_added)))
    if names := [name.rpartition("::")[2] for name in past.never_failed]:
        shown = [*names[:MOST_NAMED], *(["..."] if names[MOST_NAMED:] else [])]
        screen.say(_("Never seen to fail: {names}").format(names=", ".join(shown)), indent=2)
    screen.say(_("`kata audit` finds the mistakes that your tests would miss."), indent=2)


def show_coaching(screen: Screen, turn: Turn) -> None:
    if words := remark(turn):
        screen.say(words, "bold yellow" if turn.slip else "yellow")
    screen.say(next_step(turn))
    if turn.not_handed_in:
        screen.say(turn.not_handed_in, "yellow")
