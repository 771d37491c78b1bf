import re
from functools import cache

import pytest
from pytest_bdd.feature import get_feature

from cardgames import course
from cardgames.course import material
from cardgames.functions import FUNCTIONS
from cardgames.steps import course_steps
from kata.adapter.failures import Failure
from kata.goals.adapter import Adapter, GoalMissed
from kata.scenarios import WITH_SCENARIOS
from kata.testrun.results import Light
from kata.testrun.runners import PytestProcess
from kata.text import LANGUAGES
from tests.fakes import FakeSolution, right_answers
from tests.mistakes import EVERY_MISTAKE, MISTAKE
from tests.support import EVERY_ASSIGNMENT

STEPS = course_steps()
BOTH_LANGUAGES = pytest.mark.parametrize("language", LANGUAGES)


@cache
def scenarios(assignment, language):
    """The steps of each scenario, and of each row of an outline."""
    path = material.feature_file(assignment, language)
    return [
        [step.name for step in outline.render(row).steps]
        for outline in get_feature(str(path.parent), path.name).scenarios.values()
        for row in [row for table in outline.examples for row in table.as_contexts()] or [{}]
    ]


def examples(assignment, language):
    """Each example, as the cards that each of its steps names."""
    return [
        [re.findall(r"(?:10|[2-9AJQK])[♠♥♣♦]", step) for step in steps]
        for steps in scenarios(assignment, language)
    ]


class FakeAdapter(Adapter):
    def __init__(self, solution):
        super().__init__(FUNCTIONS)
        self._solution = solution

    def _reply(self, call):
        return self._solution.ask(call)

    def raises(self, call):
        return isinstance(self._reply(call), Failure)


def passes(steps, solution):
    """Runs a scenario's steps as `kata test` does, without starting pytest."""
    given = {"kata_adapter": FakeAdapter(solution)}
    for step in steps:
        (phrase,) = STEPS.worded_like(step)
        try:
            STEPS.take(phrase, step, given)
        except GoalMissed:
            return False
    return True


@EVERY_ASSIGNMENT
def test_both_languages_have_the_same_examples(assignment):
    english = examples(assignment, "en")
    assert english != []
    assert examples(assignment, "ja") == english


@pytest.mark.slow
@EVERY_ASSIGNMENT
def test_a_feature_is_red_until_its_assignment_is_done(start, assignment):
    folder = start("--stage", assignment.id, "--lang", "ja")
    for other in folder.glob("features/*.feature"):
        if other.stem != assignment.id:
            other.unlink()
    run = PytestProcess(folder).run(30, WITH_SCENARIOS)
    assert run.tests.problems == []
    assert run.scenarios.ran == len(examples(assignment, "ja"))
    # Inherited code answers rightly before the work on it begins.
    assert (run.scenarios.problems == []) is assignment.aim.keeps_answers


@EVERY_ASSIGNMENT
@BOTH_LANGUAGES
def test_the_right_answers_pass_a_feature(assignment, language):
    solution = FakeSolution.worked(assignment.id)
    assert [steps for steps in scenarios(assignment, language) if not passes(steps, solution)] == []


@EVERY_MISTAKE
@BOTH_LANGUAGES
def test_its_assignments_feature_catches_a_mistake(mistake, language):
    solution = FakeSolution.making(mistake)
    assert not all(passes(steps, solution) for steps in scenarios(mistake.assignment, language))


def test_a_mistake_in_a_workspace_turns_only_its_own_feature_red(start):
    mistake = MISTAKE["the ace neighbours only K"]
    folder = start("--stage", mistake.stage, "--solved")
    mistake.make(folder)
    problems = PytestProcess(folder).run(30, WITH_SCENARIOS).scenarios.problems
    assert {problem.name.partition(":")[0] for problem in problems} == {"features/2-2.feature"}
    assert {problem.light for problem in problems} == {Light.RED}


@pytest.mark.parametrize(
    ("stage", "steps"),
    [
        ("1-1", ["a card with suit ♠ and rank 3", "its notation is 3♠"]),
        ("1-1", ["スートが ♠ でランクが 3 のカードがある", "文字列表記は 3♠ である"]),
        ("1-2", ["the cards 3♠ and A♠", "they have the same suit"]),
        ("1-2", ["2枚のカード 3♠ と A♠ がある", "スートは同じである"]),
        ("2-1", ["the hand 3♠ 3♥", "its category is pair"]),
        ("2-1", ["手札が 3♠ 3♥ である", "役は ペア である"]),
        ("3-1", ["the first hand is 3♠ 3♥", "the second hand is 2♠ 4♥", "the first hand wins"]),
        ("3-1", ["1人目の手札が 3♠ 3♥ である", "2人目の手札が 2♠ 4♥ である", "1人目の勝ちである"]),
        ("6-1", ["dealing 53 cards is refused"]),
        ("6-1", ["53 枚配ろうとするとエラーになる"]),
    ],
)
def test_a_released_wording_that_the_features_no_longer_use_still_works(stage, steps):
    assert passes(steps, FakeSolution.worked(stage))


@BOTH_LANGUAGES
def test_the_deal_from_53_fails_if_the_deck_lacks_its_joker(language):
    solution = FakeSolution.worked("7-3", deck=lambda joker: right_answers("7-3").deck(False))
    assert not all(passes(steps, solution) for steps in scenarios(course.find("7-3"), language))
