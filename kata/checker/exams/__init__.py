"""One module per assignment, named as its stage is. Each defines EXAM."""

from importlib import import_module

from kata.checker.exam import Exam
from kata.course import Assignment


def exam_for(assignment: Assignment) -> Exam:
    exam: type[Exam] = import_module(f"{__name__}.{assignment.package}").EXAM
    return exam(worked=import_module(f"stages.{assignment.package}.adapter"))
