"""The poker course, as the exercise that kata is handed."""

from cardgames import course
from cardgames.checking import course_check
from kata.adapter.client import Solution
from kata.assignment import Assignment
from kata.checker import Options
from kata.checker.results import CheckResult
from kata.exercise import Exercise


class Poker(Exercise):
    assignments = course.ASSIGNMENTS

    def find(self, typed: str) -> course.Assignment:
        return course.find(typed)

    def last_started(self, solution: Solution) -> Assignment:
        return course_check.last_started(solution)

    def check(self, solution: Solution, target: Assignment | None, options: Options) -> CheckResult:
        return course_check.check(solution, self.find(target.id) if target else None, options)
