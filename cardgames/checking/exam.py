"""The base of the course's exams, whose right answers come from the worked solutions."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from types import ModuleType
from typing import NamedTuple

from cardgames.checking.interview import Interview
from cardgames.course import CourseAssignment
from kata import assignment
from kata.adapter.call import Call
from kata.checker.marking import Tally
from kata.checker.results import Finding
from kata.exam import Case, Exam, Rule, Sweep
from kata.text import Text


class JointMistake(NamedTuple):
    """A mistake that only many answers together show, such as a biased shuffle."""

    rule: Rule
    case: Case
    actual: str
    evidence: Text
    test: Text


class CourseExam(Exam):
    """An exam of the course. `sitting` and `causes` use what it adds to an `Exam`."""

    # If it is about one adapter function on hands of one size: that function, and that size.
    function: str | None = None
    size: int | None = None
    # A call that an ancestor answers, if this assignment is the same call on larger hands.
    smaller_call: Call | None = None
    # Whether it counts as not started for as long as its parent does.
    needs_parent = False
    # Whether its child asks the same questions, by rules that replace these.
    is_superseded = False
    # Whether later assignments add to its rules, so that the latest one decides its calls.
    is_extended_later = False
    # Whether it asks how something is written, and no rule of play.
    is_about_spelling = False
    # A rule to name only if no other is broken.
    last_resort: Rule | None = None

    def __init__(self, assignment: CourseAssignment) -> None:
        self.assignment = assignment
        self.worked = assignment.worked

    def answer_before(self, call: Call) -> str:
        """Return the answer of the parent's worked solution."""
        return answer_of(self.assignment.lineage[-2].worked, call)

    def answer_after(self, call: Call) -> str:
        """Return the answer of the first child's worked solution."""
        return answer_of(self.assignment.children[0].worked, call)

    def suspects(self, case: Case, actual: str) -> list[Rule]:
        """Return the rules that could explain a wrong answer, the most particular last."""
        return [self.rule_broken(case, actual)]

    def rule_against_claim(self, case: Case, claimed: str) -> Rule:
        """Return the rule to quote against one wrong example, with no other answers to go by."""
        return self.rule_broken(case, claimed)

    def repeats(self) -> Iterable[Case]:
        """Return the cases to ask again, to catch answers that depend on earlier calls."""
        return self.probes()

    def case(self, call: Call) -> Case | None:
        return self.worked_case(call)

    def worked_case(self, call: Call) -> Case:
        """Return the case that expects the worked solution's answer."""
        return Case(call, answer_of(self.worked, call))

    def sweep_of(self, calls: Sequence[Call], description: Text) -> Sweep:
        return Sweep(description, len(calls), lambda: map(self.worked_case, calls))

    def joint_mistakes(self, free_answers: Mapping[Call, str]) -> Iterable[JointMistake]:
        """Return the mistakes in the accepted answers to calls with several right ones."""
        return ()

    def overriding_rule(self, expected: str, actual: str, tally: Tally) -> Rule | None:
        """Return a single rule that explains this wrong answer and many more, if one does."""
        return None

    def explains_with(self, answer_to: Callable[[Call], str | None]) -> CourseAssignment:
        """Return the assignment whose rules fit this solution, which may have moved on."""
        return self.assignment

    def parents_answer(self, case: Case) -> str | None:
        """Return what a solution that has only finished the parent would say, if anything."""
        return None

    def is_begun(self, tally: Tally) -> bool:
        """Return whether the answers are an attempt, and not code for fewer cards at work."""
        return any(actual is not None for _, actual in tally)

    def hallmark(self) -> Case | None:
        """Return a case that a solution must get right for this assignment to count as started."""
        return None

    def consequences(self, interview: Interview, wrong_answers: list[Finding]) -> set[Call]:
        """Return the calls that are wrong only because a more basic answer is wrong."""
        return set()

    def repetitions(self, wrong_answers: list[Finding]) -> set[Call]:
        """Return the calls that may well show the same unnamed mistake under a further rule."""
        return set()


def answer_of(worked: ModuleType, call: Call) -> str:
    """Return a worked adapter's answer, in the spelling that answers are compared in."""
    answer = call.answer_kind.read(call.reply_from(getattr(worked, call.name)))
    assert answer is not None, f"the worked solution has no answer to {call}"
    return answer


def exam_for(of: assignment.Assignment) -> CourseExam:
    """Return the exam of one of the course's assignments."""
    assert isinstance(of.exam, CourseExam)
    return of.exam
