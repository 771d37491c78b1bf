"""Shows what the coach says: one remark, the next step, and the look back."""

from kata.coach import Turn
from kata.coach.advice import next_step, remark
from kata.coach.rhythm import LookBack
from kata.course import Assignment
from kata.reports.screen import Screen
from kata.text import _

MOST_NAMED = 3
LOOK_BACK = _("Looking back on {id}: cycles from red to green {cycles}, largest step {lines} lines")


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
