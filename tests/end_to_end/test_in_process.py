"""The runners that most of these tests use report what the real workers do."""

from cardgames.cards import read_cards
from cardgames.functions import call_to
from kata.cli.exercises import exercise_of, project_in
from kata.coach import Coach
from kata.coach.runners import Runners
from tests.in_process import IN_PROCESS
from tests.support import append, write

FILES = {
    "rules.py": """
        def category(a, b):
            if a[1] == b[1]:
                return "pair"
            if a[0] == b[0]:
                return "flush"
            return "high_card"
    """,
    "tests/test_mine.py": """
        import pytest
        from rules import category

        @pytest.mark.parametrize("second", ["♥3", "♥4"])
        def test_one_passes_and_one_fails(second):
            assert category("♠3", second) == "pair"

        def test_raises_an_error():
            assert category("♠3", None) == "pair"

        @pytest.mark.skip
        def test_is_set_aside():
            assert category("♠3", "♠4") == "flush"
    """,
    "tests/test_unfinished.py": "from rules import compare",
}


def report_of(runners, folder):
    project = project_in(folder)
    coach = Coach(exercise_of(project), 60, runners)
    run = coach.start_suite(folder).run(project, on_light=lambda run: None)
    with coach.solution(project) as solution:
        reply = solution.ask(call_to("hand", (read_cards("2s 3s"),)))
    return {
        "tests": (run.tests.passed, run.tests.skipped, run.tests.outcomes),
        "problems": [(each.name, each.light, each.key) for each in run.tests.problems],
        "lines run": run.lines_run,
        "scenarios": run.scenarios,
        "reply": reply,
    }


def test_they_agree_on_the_tests_the_lines_the_scenarios_and_the_adapter(start):
    folder = write(start("--stage", "2-2"), FILES)
    append(folder / "adapter.py", "from rules import category\ndef hand(c): return category(*c)")
    real = report_of(Runners(), folder)
    assert [light for _name, light, _key in real["problems"]] == ["amber", "red", "amber"]
    assert real["lines run"]["rules.py"] == {2, 3, 4, 5, 7}
    assert set(real["scenarios"].outcomes.values()) == {True, False}
    assert report_of(IN_PROCESS, folder) == real
