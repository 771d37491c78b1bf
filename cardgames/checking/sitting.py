"""Marks and diagnoses a solution of a card game, with what only such a game needs.

A solution may have moved on to the next assignment's rules, or still play with fewer cards. It
may compare with `is`, depend on the order of the cards, or shuffle unfairly.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from cardgames.advice import about_pasted_suits
from cardgames.calls import SEPARATE_STRINGS, SHARED_STRINGS, dealt_from, reorderings
from cardgames.checking.exam import CourseExam, exam_for
from cardgames.checking.pasted_suits import suits_in_other_languages
from cardgames.course import CourseAssignment
from kata.adapter.call import Call
from kata.adapter.client import Solution
from kata.adapter.connections import Replies
from kata.adapter.failures import Failure, FailureKind
from kata.checker.marking import Findings, Marking, answer_in, answered
from kata.checker.remembering import CaseBatch, Remembered
from kata.checker.results import Finding, Verdict
from kata.checker.sitting import SharedReplies, Sitting
from kata.exam import Case, Rule
from kata.text import _

IS_FOR_EQUALS = Rule(
    "is-for-equals",
    _(
        "Compare suits and ranks with `==` or `!=`, not with `is`. `is` asks whether two strings"
        " are one object, and equal strings need not be."
    ),
    cure=_("Next: change that `is` to `==`, and check again."),
)
# A call is asked this often with each deck, so that chance is not taken for an `is`.
ASKED_WITH_EACH_DECK = 10
ORDER_MATTERS = _("It is right for {input}, but the order of the cards never matters.")


class CardMarking(Marking):
    """A marking that chooses among suspected rules, and knows the parent's answers."""

    _exam: CourseExam

    def __init__(self, exam: CourseExam, explaining: CourseExam) -> None:
        super().__init__(exam)
        # The exam whose rules fit the solution, which may have moved on.
        self.explaining = explaining
        self._broken: list[Rule] = []
        self._all_as_parent = True

    def add(self, batch: CaseBatch, replies: Replies) -> None:
        super().add(batch, replies)
        self._all_as_parent = self._all_as_parent and all(
            (actual := answer_in(case.call.function, reply)) is not None
            and actual == self._exam.parents_answer(case)
            for case, reply in answered(batch, replies)
        )

    def add_joint_mistakes(self) -> None:
        for rule, case, actual, evidence, test in self._exam.joint_mistakes(self._free_answers):
            finding = Finding(rule, case.call, case.expected, actual, remark=evidence, test=test)
            self._findings.add(finding)

    @property
    def findings(self) -> list[Finding]:
        regrouped = Findings(map(self.overridden, self._findings))
        return sorted(regrouped, key=lambda finding: (finding.answered, -finding.count))

    @property
    def verdict(self) -> Verdict:
        return Verdict.NOT_STARTED if self._all_as_parent else super().verdict

    def overridden(self, finding: Finding) -> Finding:
        """Return the finding under the one rule that explains most answers, if there is one."""
        rule = self._exam.overriding_rule(finding.expected, finding.actual, self.tally)
        return replace(finding, rule=rule) if rule else finding

    def wrong_answer(self, case: Case, actual: str) -> Finding:
        """Choose the rule to name. One mistake spoils many cases, so a broken rule comes first."""
        case = case if self.explaining is self._exam else self.explaining.worked_case(case.call)
        suspects = self.explaining.suspects(case, actual)
        candidates = [*suspects, *self._broken] if self._exam.last_resort in suspects else suspects
        rule = next((rule for rule in candidates if rule in self._broken), suspects[-1])
        if rule not in self._broken:
            self._broken.append(rule)
        return Finding(rule, case.call, case.expected, actual)


class CardSitting(Sitting):
    """One solution's sitting of one of the course's exams."""

    assignment: CourseAssignment
    exam: CourseExam
    marking: CardMarking

    def __init__(
        self, assignment: CourseAssignment, solution: Solution, remembered: Remembered | None = None
    ) -> None:
        super().__init__(assignment, solution, remembered)
        self.marking = CardMarking(self.exam, exam_for(self.exam.explains_with(self._answer_to)))

    def sweep(self, full: bool, progress: Callable[[float], None], shared: SharedReplies) -> None:
        super().sweep(full, progress, shared)
        self.marking.add_joint_mistakes()

    def shows_a_start(self) -> bool:
        hallmark = self.exam.hallmark()
        if hallmark and self._answer_to(hallmark.call) != hallmark.expected:
            return False
        return super().shows_a_start()

    def verdict(self) -> Verdict:
        marking, smaller = self.marking, self.exam.smaller_call
        if smaller is None or marking.cut_short or self.exam.is_begun(marking.tally):
            return marking.verdict
        handles_fewer_cards = not isinstance(self.solution.ask(smaller), Failure)
        return Verdict.NOT_STARTED if handles_fewer_cards else marking.verdict

    def may_be_begun(self) -> bool:
        """Return whether the answers would show an attempt, but for a wrong one to the hallmark."""
        hallmark = self.exam.hallmark()
        if hallmark is None or self._answer_to(hallmark.call) in (None, hallmark.expected):
            return False
        return super().shows_a_start()

    def _answer_to(self, call: Call) -> str | None:
        return answer_in(call.function, self.solution.ask(call))

    def _cases_to_repeat(self) -> Iterable[Case]:
        """Give each card strings of its own this time, which shows up an `is` written for `==`."""
        cases = self.exam.repeats()
        return (case._replace(call=dealt_from(SEPARATE_STRINGS, case.call)) for case in cases)

    def _diagnosed(self) -> tuple[Finding, ...]:
        return tuple(map(self._with_advice_on_suits, super()._diagnosed()))

    def _with_advice_on_suits(self, finding: Finding) -> Finding:
        """Explain an error in another language. A Python worker gives its own advice."""
        is_an_error = finding.rule.id == FailureKind.EXCEPTION and not finding.is_about_loading
        if not (is_an_error and self.solution.command):
            return finding
        spelled = list(suits_in_other_languages(self.solution.folder))
        return replace(finding, advice=about_pasted_suits(finding.call.input, spelled))

    def _hidden_causes(self, findings: list[Finding]) -> list[Rule | None]:
        causes = zip(findings, super()._hidden_causes(findings), strict=True)
        return [cause or self._identity(finding) for finding, cause in causes]

    def _identity(self, finding: Finding) -> Rule | None:
        """Return the rule broken if the answer is right just when equal strings are one object."""
        if (case := self.exam.case(finding.call)) is None:
            return None
        times = ASKED_WITH_EACH_DECK
        decks = [SHARED_STRINGS] * times + [SEPARATE_STRINGS] * times
        cases = [case._replace(call=dealt_from(deck, case.call)) for deck in decks]
        right = [not wrong for _, wrong in self._marked([cases])]
        return IS_FOR_EQUALS if right == [True] * times + [False] * times else None

    def _simplest(self, finding: Finding) -> Finding:
        """Add a remark if the simplest case is right with its cards in another order."""
        finding = super()._simplest(finding)
        right = [call for call, wrong in self._tried(reorderings(finding.call)) if not wrong]
        return (
            replace(finding, remark=ORDER_MATTERS.format(input=right[0].input))
            if right
            else finding
        )

    def _marked(self, batches: list[list[Case]]) -> Iterator[tuple[Call, Finding | None]]:
        for call, finding in super()._marked(batches):
            yield call, finding and self.marking.overridden(finding)
