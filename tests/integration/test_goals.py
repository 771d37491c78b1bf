"""Goals are put straight to the adapter, whether they are plain cases or scenarios."""

import shutil

import pytest

from cardgames import course
from cardgames.course import material
from cardgames.goals import CourseGoals
from cardgames.steps import course_steps
from kata.adapter.call import Call, Function
from kata.adapter.kinds import INTEGER, Number, Outcome
from kata.assignment import Assignment
from kata.exam import Case
from kata.goals import CaseGoals
from kata.goals.suite import GoalSuite
from kata.project import Project
from kata.project.settings import Settings
from kata.scenarios import ONLY_SCENARIOS
from kata.scenarios.direct import read_goals
from kata.testrun.results import Light, Run
from kata.testrun.runners import PytestProcess
from kata.text import LANGUAGES, verbatim
from tests.fake_runners import tally_of
from tests.support import REPOSITORY, write


class PassingTests:
    def run(self, project, on_light):
        return Run(tests=tally_of({"test_it": True}))

    def stop(self):
        pass


def run_goals(folder, goals, timeout=60):
    suite = GoalSuite(PassingTests(), PytestProcess(folder), lambda project: goals, timeout)
    return suite.run(Project(folder, Settings()), lambda run: None)


HALVE = Function("halve", {"n": INTEGER}, Number(), verbatim("Halve an even number."))
EVENS = Assignment("evens", verbatim("Evens"), make_exam=None, functions=(HALVE,))
ODDS = Assignment("odds", verbatim("Odds"), make_exam=None, parent=EVENS)
CASES = {
    EVENS: [Case(Call(HALVE, (4,)), "2"), Case(Call(HALVE, (10,)), "5")],
    ODDS: [Case(Call(HALVE, (3,)), Outcome.AN_ERROR), Case(Call(HALVE, (5,)), Outcome.AN_ERROR)],
}
FAKED = """
    def halve(n):
        assert n != 3
        return 2
"""


def test_plain_cases_are_goals_and_one_of_a_finished_assignment_is_a_regression(tmp_path):
    run = run_goals(write(tmp_path, {"adapter.py": FAKED}), CaseGoals(ODDS, {EVENS}, CASES))
    assert list(run.scenarios.outcomes.values()) == [True, False, True, False]
    assert run.light is Light.RED
    assert run.regression.name == "evens: halve(10)"
    assert run.regression.details.en == "halve(10): expected 5, got 2"
    assert "adapter.py" in run.files_read
    # The same 2 is wrong for 10, so it was right for 4 by luck.
    assert [*run.scenarios.outcomes_without_luck.values()] == [False, True, False]


def test_a_goal_that_never_ends_is_stopped_and_placed(tmp_path):
    write(tmp_path, {"adapter.py": "def halve(n):\n    while True: pass"})
    [problem] = run_goals(tmp_path, CaseGoals(EVENS, set(), CASES), timeout=0.5).scenarios.problems
    assert problem.name == "evens: halve(4)"
    assert problem.details.en.startswith("adapter.py:2: Stopped after 0.5 seconds.")


FEATURE = "Feature: a\nScenario: b\nGiven the hand 3s 3h\nThen its category is pair\n"
SETTINGS = "[pytest]\naddopts = -p kata.scenarios.plugin\npythonpath = .\n"
WORKSPACE = {"features/a.feature": FEATURE, "pytest.ini": SETTINGS}


def test_scenarios_in_katas_own_words_need_no_pytest(tmp_path):
    write(tmp_path, WORKSPACE | {"tests/conftest.py": "import pytest"})
    write(tmp_path, {"features/a.feature": "@wip @作業中\n" + FEATURE})
    [goal] = read_goals(tmp_path, course_steps())
    assert goal.name == "features/a.feature::test_1_b"


@pytest.mark.parametrize(
    "change",
    [
        {"features/conftest.py": "import pytest"},
        {"conftest.py": "import pytest"},
        {"tests/conftest.py": "def pytest_bdd_before_step(): ..."},
        {"features/a.feature": FEATURE + "And it is lucky"},
        {"features/a.feature": "@skip\n" + FEATURE},
        {"features/b.feature": "not Gherkin"},
        {"tests/b.feature": FEATURE},
        {"pytest.ini": SETTINGS.replace("plugin", "plugin -p my_steps")},
        {"pytest.ini": SETTINGS.replace("plugin", "plugin\n  -p my_steps")},
    ],
)
def test_whatever_pytest_could_run_otherwise_is_left_to_it(tmp_path, change):
    assert read_goals(write(tmp_path, WORKSPACE | change), course_steps()) is None


# The last stage of each game. Later rules fail some earlier scenarios, and `same_rank` goes wrong
# in every other way, so that the texts of failures are compared too.
EVERY_GAME = """
    import sys
    from tests.fakes import right_answers

    for stage in ("9-3", "8-4", "7-3"):
        globals().update(vars(right_answers(stage)))

    def chatter():
        while True:
            print("x" * 9999)

    faults = [sys.exit, input, breakpoint, chatter, lambda: None, lambda: print("a") or 1 / 0]

    def same_rank(a, b):
        if not faults:
            raise NotImplementedError
        return faults.pop()()
"""


@pytest.mark.slow
def test_pytest_bdd_and_the_direct_way_agree_on_every_supplied_feature(tmp_path, monkeypatch):
    write(tmp_path, {"adapter.py": EVERY_GAME})
    for language in LANGUAGES:
        (features := tmp_path / "features" / language).mkdir(parents=True)
        for assignment in course.ASSIGNMENTS:
            shutil.copy(material.feature_file(assignment, language), features)
    monkeypatch.setenv("PYTHONPATH", str(REPOSITORY))
    goals = read_goals(tmp_path, course_steps())

    directly = run_goals(tmp_path, CourseGoals(course.FIRST, set())).scenarios
    by_pytest_bdd = PytestProcess(tmp_path).run(60, ONLY_SCENARIOS).scenarios

    assert directly.ran == len(goals) > directly.passed > len(directly.problems)
    assert directly == by_pytest_bdd
