"""One module per assignment, named as its stage is. Each defines EXAM."""

from functools import cache
from importlib import import_module

from kata.checker.exam import Exam
from kata.course import Assignment


@cache
def exam_for(assignment: Assignment) -> Exam:
    exam: type[Exam] = import_module(f"kata.assignments.{assignment.package}.exam").EXAM
    return exam(assignment)
