"""A scenario that was right and fails now is a regression. Any other that fails is a goal."""

import pytest

from cardgames import course
from cardgames.course.material import feature_file
from cardgames.exercise import Poker
from kata import history
from kata.coach import Coach
from kata.history.events import AssignmentPassed
from kata.history.lights import Results, record_light
from kata.project import Project
from kata.project.settings import Settings
from kata.testrun.results import Light
from tests.in_process import IN_PROCESS
from tests.support import write

GREEN = {"tests/test_it.py": "def test_it(): assert len('ab') == 2"}
RIGHT = {"adapter.py": "def notation(suit, rank): return rank + suit"}
WRONG = {"adapter.py": "def notation(suit, rank): return suit + rank"}
SUPPLIED = feature_file(course.FIRST, "en").read_text(encoding="utf-8")


def scenario(name, rank):
    steps = f"Given a card with suit ♠ and rank {rank}\nThen its notation is {rank}♠"
    return f"Scenario: {name}\n{steps}\n"


def outline(*ranks):
    rows = "".join(f"|{rank}|\n" for rank in ranks)
    return f"{scenario('rows', '<rank>')}Examples:\n|rank|\n{rows}"


def feature(*scenarios):
    return {"features/1-1.feature": "Feature: mine\n" + "".join(scenarios)}


def run_at(stage, folder, finished=()):
    """The run, which is recorded, and the lights that were announced."""
    for each in finished:
        history.record(Project(folder, Settings(stage=each)), AssignmentPassed())
    lights = []
    suite = Coach(Poker(), timeout=60, runners=IN_PROCESS).start_suite(folder)
    project = Project(folder, Settings(stage=stage))
    run = suite.run(project, lambda run: lights.append(run.light))
    record_light(project, run.light, results=Results.of(run, project))
    return run, lights


def test_a_scenario_is_known_again_when_it_is_moved_but_not_when_it_is_edited(tmp_path):
    before = feature(scenario("edited", 2), scenario("twin", 3), scenario("twin", 4), outline(5, 6))
    after = feature(
        scenario("edited", 7), outline(8, 6, 5), scenario("twin", 4), scenario("twin", 3)
    )
    first, _ = run_at("1-1", write(tmp_path, GREEN | RIGHT | before))
    assert first.tests.outcomes == {"tests/test_it.py::test_it": True}
    assert list(first.scenarios.outcomes.values()) == [True] * 5

    passed = set(first.scenarios.outcomes)
    second, lights = run_at("1-1", write(tmp_path, WRONG | after))
    known = [key in passed for key in second.scenarios.outcomes]
    assert known == [False, False, True, True, True, True]
    assert not any(second.scenarios.outcomes.values())
    assert "6♠" in second.to_json("en")["regression"]["details"]
    assert lights == [Light.RED]


def test_only_the_supplied_scenarios_of_a_finished_assignment_must_pass(tmp_path):
    with_mine = SUPPLIED.replace("  Rule:", scenario("mine", 9) + "  Rule:", 1)
    write(tmp_path, GREEN | WRONG | {"features/1-1.feature": with_mine})
    run, lights = run_at("1-2", tmp_path, finished=["1-1"])
    assert "mine" in run.scenarios.first_problem.details.en
    assert "The three of spades" in run.regression.details.en
    assert lights == [Light.RED]


@pytest.mark.parametrize("stage", ["1-1", "1-2"])
def test_the_current_or_a_skipped_assignment_is_a_goal(tmp_path, stage):
    write(tmp_path, GREEN | WRONG | {"features/1-1.feature": SUPPLIED})
    run, lights = run_at(stage, tmp_path)
    assert run.scenarios.problems
    assert run.to_json("en")["regression"] is None
    assert lights == [Light.GREEN]


def test_a_test_that_cannot_run_keeps_the_light_amber(tmp_path):
    files = {"tests/test_it.py": "import nowhere", "features/1-1.feature": SUPPLIED}
    run, lights = run_at("1-2", write(tmp_path, WRONG | files), finished=["1-1"])
    assert run.regression
    assert run.light is Light.AMBER
    assert lights == [Light.AMBER]
