"""Chooses the few calls that best show where a room disagrees. Nobody knows who is right."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Self

from kata.adapter.call import Call, complexity
from kata.adapter.kinds import Outcome
from kata.assignment import Assignment

MOST_SHOWN = 3

Teams = frozenset[str]


class RefusalShare(IntEnum):
    """How much of a difference is about refusing the call. A refused call may make no sense."""

    NONE = 0
    PART = 1
    ALL = 2


@dataclass(frozen=True)
class Difference:
    """A call on which teams that pass one assignment's examples give different answers."""

    assignment: Assignment
    call: Call
    # Each answer that was given, and by whom.
    answers: dict[str, list[str]]

    @classmethod
    def of(cls, assignment: Assignment, call: Call, by_team: Mapping[str, str]) -> Self:
        """Group the teams. Answers are in the order of their spelling, which favours none."""
        answers = defaultdict(list)
        for team, answer in sorted(by_team.items(), key=lambda each: each[1]):
            answers[answer].append(team)
        return cls(assignment, call, dict(answers))

    @property
    def teams(self) -> Teams:
        return frozenset().union(*self.answers.values())

    @property
    def refusers(self) -> Teams:
        return frozenset(self.answers.get(Outcome.AN_ERROR, ()))

    @property
    def refusal(self) -> RefusalShare:
        if not self.refusers:
            return RefusalShare.NONE
        return RefusalShare.ALL if len(self.answers) == 2 else RefusalShare.PART

    @property
    def split(self) -> tuple[frozenset[Teams], Teams]:
        """Return who agrees with whom, and who refuses, whatever the answers are."""
        return frozenset(map(frozenset, self.answers.values())), self.refusers

    @property
    def minorities(self) -> list[Teams]:
        """Return the teams outside the largest group, once for each group of that size."""
        groups = list(map(frozenset, self.answers.values()))
        if self.refusal is RefusalShare.PART:
            groups.remove(self.refusers)
        largest = max(map(len, groups))
        return [frozenset().union(*groups) - each for each in groups if len(each) == largest]

    def labelled(self, labels: Mapping[str, str]) -> Self:
        """Return it with labels for names, in the labels' order, as the alphabet would tell."""
        answers = {
            answer: [label for name, label in labels.items() if name in teams]
            for answer, teams in self.answers.items()
        }
        return replace(self, answers=answers)

    def to_json(self) -> dict[str, object]:
        answers = {
            "error" if answer is Outcome.AN_ERROR else answer: teams
            for answer, teams in self.answers.items()
        }
        call = self.call
        return {
            "step": self.assignment.id,
            "call": call.name,
            "input": call.input,
            "answers": answers,
        }


def most_telling(differences: Iterable[Difference]) -> list[Difference]:
    """Return one difference for each of a few causes, which between them concern the most teams."""
    causes = _one_for_each_cause(differences)
    chosen: list[Difference] = []
    shown: Teams = frozenset()
    while causes and len(chosen) < MOST_SHOWN:
        best = min(causes, key=lambda each: (each.refusal, -len(each.minorities[0] - shown)))
        causes.remove(best)
        # Teams that check their input do so in many ways, and that is one thing to discuss.
        if best.refusal is not RefusalShare.ALL or best.minorities[0] - shown:
            chosen.append(best)
            shown |= best.minorities[0]
    return chosen


def _one_for_each_cause(differences: Iterable[Difference]) -> list[Difference]:
    """Leave out a difference if each team that stands apart in it does so in a more basic one."""
    causes: list[Difference] = []
    known: list[Teams] = []
    for difference in sorted(differences, key=_most_basic_first):
        minorities = difference.minorities
        if not any(m == frozenset().union(*(k for k in known if k <= m)) for m in minorities):
            causes.append(difference)
            known.append(minorities[0])
    return causes


def _most_basic_first(difference: Difference) -> tuple[object, ...]:
    apart, teams = len(difference.minorities[0]), len(difference.teams)
    return difference.refusal, apart, -teams, complexity(difference.call)
