"""Plays a feature's scenarios on the worked solution, in this process. It imports pytest."""

from collections.abc import Iterator
from pathlib import Path

from pytest_bdd.parser import Scenario, Step

from kata.adapter.call import Call
from kata.adapter.fixture import Adapter, StepFailure
from kata.adapter.kinds import Outcome
from kata.checker.exam import Exam
from kata.checker.oracle import LEFT_OPEN, contradiction, deciding_exam
from kata.course import Assignment
from kata.errors import KataError
from kata.process.source_locations import describe
from kata.scenarios.collecting import rows
from kata.scenarios.failures import NOT_GIVEN
from kata.scenarios.features import ADDED_LINES, FeatureError, read_feature
from kata.scenarios.steps import Phrase, WrongEnding
from kata.scenarios.steps.deck import card_at
from kata.scenarios.wordings import all_phrases
from kata.text import _, verbatim
from kata.workbook.example_results import Example, Rehearsed, Untried

OWN_STEP = _("This is not one of kata's steps, so it is not tried on the rules.")


class LeftOpen(Exception):
    pass


class WorkedAdapter(Adapter):
    """Answers by the rules so far, and remembers the last question."""

    exam: Exam
    call: Call
    answered: str

    def __init__(self, stage: Assignment) -> None:
        self._stage = stage

    def answer(self, function: str, *arguments: object) -> str:
        if self.raises(Call(function, arguments)):
            raise StepFailure(verbatim(self.answered))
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
        return call.reply_from(getattr(self.exam.worked, call.function))


def rehearse(path: Path, file: str, stage: Assignment) -> list[Rehearsed]:
    try:
        feature = read_feature(path)
    except FeatureError as error:
        return [Rehearsed(file, unreadable=[Untried(file, error.line, error.cause)])]
    return [
        _rehearse(row.template.render(row.values), file, f"{file}::{row.key}", stage)
        for row in rows(feature)
    ]


def _rehearse(scenario: Scenario, file: str, key: str, stage: Assignment) -> Rehearsed:
    result, adapter = Rehearsed(key), WorkedAdapter(stage)
    given: dict[str, object] = {"kata_adapter": adapter}
    for step, phrase in _with_phrases(scenario):
        line = step.line_number - ADDED_LINES
        if phrase is None:
            result.skipped.append(Untried(file, line, OWN_STEP))
            if step.type == "then":
                continue
            break
        try:
            _take(step, phrase, given, adapter)
        except LeftOpen:
            result.skipped.append(Untried(file, line, LEFT_OPEN.format(id=stage.id)))
        except StepFailure as failure:
            claimed = failure.claimed if isinstance(failure, WrongEnding) else step.name
            wrong = contradiction(adapter.exam, adapter.call, claimed)
            result.examples.append(Example(file, line, adapter.call, claimed, wrong))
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


def _with_phrases(scenario: Scenario) -> Iterator[tuple[Step, Phrase | None]]:
    phrases = all_phrases()
    for step in scenario.steps:
        yield step, next((phrase for phrase in phrases if phrase.is_matching(step.name)), None)


def _take(step: Step, phrase: Phrase, given: dict[str, object], adapter: WorkedAdapter) -> None:
    known = given | (phrase.parse_arguments(step.name) or {})
    if missing := [name for name in phrase.parameters if name not in known]:
        raise KataError(NOT_GIVEN.format(name=missing[0]))
    if phrase.function is card_at and adapter.call.function == "deal":
        raise LeftOpen  # Which cards a seed deals is each solution's own business.
    result = phrase.function(*(known[name] for name in phrase.parameters))
    if phrase.gives:
        given[phrase.gives] = result
