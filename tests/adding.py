"""A whole exercise with no cards in it: add two numbers, and then stop at a hundred."""

from itertools import product

from kata.adapter.call import Call, Function
from kata.adapter.kinds import INTEGER, Number
from kata.assignment import Assignment
from kata.exam import Case, Exam, Rule, Sweep
from kata.exercise import Exercise
from kata.goals import CaseGoals
from kata.text import verbatim

ADD = Function("add", {"a": INTEGER, "b": INTEGER}, Number(), verbatim("Return the sum."))
SUM = Rule("sum", verbatim("The answer is the sum."))
LIMIT = Rule("limit", verbatim("No answer is above 100."))


class SumExam(Exam):
    def sweeps(self, full):
        calls = [Call(ADD, pair) for pair in product(range(0, 100, 7), repeat=2)]
        cases = list(filter(None, map(self.case, calls)))
        return [Sweep(verbatim("multiples of seven"), len(cases), lambda: cases)]

    def case(self, call):
        return Case(call, str(sum(call.arguments))) if sum(call.arguments) <= 100 else None

    def rule_broken(self, case, actual):
        return LIMIT if sum(case.call.arguments) > 100 else SUM


class LimitExam(SumExam):
    def case(self, call):
        return Case(call, str(min(sum(call.arguments), 100)))


FIRST = Assignment("1", verbatim("Add"), SumExam, functions=(ADD,))
SECOND = Assignment("2", verbatim("Stop at 100"), LimitExam, parent=FIRST)
GOALS = {FIRST: [Case(Call(ADD, (3, 8)), "11")], SECOND: [Case(Call(ADD, (90, 90)), "100")]}


class Adding(Exercise):
    assignments = (FIRST, SECOND)

    def goals(self, project):
        return CaseGoals(self.find(project.settings.stage), set(), GOALS)
