from itertools import count

from kata.checker.steady import steady_answers
from kata.handout.exam import ExamplesExam
from tests.fakes import FakeSolution

EXAM = ExamplesExam(
    "1.md", "```examples\nhalf(2) => 1\nhalf(8) => 4\nroll(1) => 1\nroll(6) => 3\n```"
)


def answers(**functions):
    steady = steady_answers(FakeSolution(**functions), EXAM.open_calls())
    return {str(call): answer for call, answer in steady.items()}


def test_a_function_whose_answers_vary_is_left_out_and_the_others_are_kept():
    ticks = count()
    steady = answers(half=lambda n: n / 2, roll=lambda n: next(ticks) if n == 3 else n)
    assert steady["half(4)"] == "2"
    assert [call for call in steady if call.startswith("roll")] == []


def test_an_error_is_an_answer_but_a_function_that_is_not_connected_has_none():
    steady = answers(half=lambda n: 1 / (n - 4))
    assert steady["half(4)"] == "an error"
    assert [call for call in steady if call.startswith("roll")] == []
