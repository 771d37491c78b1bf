"""Plays a feature's scenarios on the worked solution, in this process. It imports pytest."""

from pathlib import Path

from pytest_bdd.parser import Scenario

from cardgames.categories import NOT_A_CATEGORY
from cardgames.checking.exam import CourseExam
from cardgames.course import CourseAssignment
from cardgames.functions import FUNCTIONS, call_to
from cardgames.oracle import LEFT_OPEN, contradiction, deciding_exam
from cardgames.poker.categorising import categories_so_far
from cardgames.poker.joker_steps import card_at
from cardgames.poker.steps import UnknownCategory
from cardgames.steps import course_steps
from cardgames.workspace.example_results import Example, Rehearsed, Untried
from kata.adapter.call import Call
from kata.adapter.kinds import Outcome
from kata.errors import KataError
from kata.goals.adapter import Adapter, GoalMissed, WrongEnding
from kata.process.source_locations import describe
from kata.scenarios.features import ADDED_LINES, FeatureError, read_feature, rows
from kata.text import _, verbatim

OWN_STEP = _("This is not one of kata's steps, so it is not tried on the rules.")


class LeftOpen(Exception):
    """The rules so far do not decide what a step asks."""


class WorkedAdapter(Adapter):
    """Answers by the rules so far, and remembers the last question."""

    exam: CourseExam
    call: Call
    answered: str

    def __init__(self, stage: CourseAssignment) -> None:
        super().__init__(FUNCTIONS)
        self._stage = stage

    @property
    def has_just_dealt(self) -> bool:
        return self.call.name == "deal"

    def answer(self, function: str, *arguments: object) -> str:
        if self.raises(call_to(function, arguments)):
            raise GoalMissed(verbatim(self.answered))
        self.answered = super().answer(function, *arguments)
        return self.answered

    def expect(self, expected: str, function: str, *arguments: object) -> None:
        if self.answer(function, *arguments) != expected:
            raise WrongEnding(verbatim(self.answered), claimed=expected)

    def raises(self, call: Call) -> bool:
        if (exam := deciding_exam(self._stage, call)) is None:
            raise LeftOpen
        self.exam, self.call, self.answered = exam, call, exam.worked_case(call).expected
        return self.answered is Outcome.AN_ERROR

    def _reply(self, call: Call) -> str:
        return call.reply_from(getattr(self.exam.worked, call.name))


def rehearse(path: Path, file: str, stage: CourseAssignment) -> list[Rehearsed]:
    """Play every scenario of a feature, which messages call `file`, by this stage's rules."""
    try:
        feature = read_feature(path)
    except FeatureError as error:
        return [Rehearsed(file, unreadable=[Untried(file, error.line, error.cause)])]
    return [_rehearse(row.scenario, file, f"{file}::{row.key}", stage) for row in rows(feature)]


def _rehearse(scenario: Scenario, file: str, key: str, stage: CourseAssignment) -> Rehearsed:
    """Play the steps up to the first that fails or cannot be tried."""
    result, adapter, steps = Rehearsed(key), WorkedAdapter(stage), course_steps()
    given: dict[str, object] = {"kata_adapter": adapter}
    for step in scenario.steps:
        phrase = next(iter(steps.worded_like(step.name)), None)
        line = step.line_number - ADDED_LINES
        if phrase is None:
            result.skipped.append(Untried(file, line, OWN_STEP))
            if step.type == "then":
                continue
            break
        try:
            if phrase is card_at and "the_cards" in given and adapter.has_just_dealt:
                raise LeftOpen  # Which cards a seed deals is each solution's own business.
            steps.take(phrase, step.name, given)
        except LeftOpen:
            result.skipped.append(Untried(file, line, LEFT_OPEN.format(id=stage.id)))
        except GoalMissed as failure:
            claimed = failure.claimed if isinstance(failure, WrongEnding) else step.name
            wrong = contradiction(adapter.exam, adapter.call, claimed)
            result.examples.append(Example(file, line, adapter.call, claimed, wrong))
        except UnknownCategory as error:
            names = categories_so_far(stage, error.hand)
            reason = NOT_A_CATEGORY.format(name=error.name, names=names)
            result.unreadable.append(Untried(file, line, reason))
        except KataError as error:
            result.unreadable.append(Untried(file, line, error.message))
        except (ValueError, LookupError) as error:  # The worked solution refuses an illegal hand.
            result.unreadable.append(Untried(file, line, verbatim(describe(error))))
        else:
            if "kata_adapter" in phrase.parameters:
                result.examples.append(Example(file, line, adapter.call, adapter.answered, None))
            continue
        break
    return result
