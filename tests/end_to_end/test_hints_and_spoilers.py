import pytest

from cardgames import course
from cardgames.course.material import read_lesson
from kata import history
from kata.history.events import SolutionOpened


def test_hints_come_one_at_a_time_and_then_all_together(start, kata):
    start("--stage", "2-2")
    shown = [kata("hint").words for _ in range(4)]
    assert [[f"Hint {n} of 3" in text for n in (1, 2, 3)] for text in shown] == [
        [True, False, False],
        [False, True, False],
        [False, False, True],
        [True, True, True],
    ]
    assert read_lesson(course.find("2-2"), "en").hints[0][:20] in shown[0]


def test_each_assignment_starts_from_its_first_hint(start, kata):
    start()
    kata("hint")
    kata("goto", "1-2")
    assert "Hint 1 of 3" in kata("hint").out


@pytest.mark.parametrize("command", [["diff"], ["show", "--solution"]])
@pytest.mark.parametrize(
    ("typed", "shown"), [("Ｙ\n", True), ("?\nはい\n", True), ("いいえ\n", False), ("", False)]
)
def test_an_unpassed_solution_is_shown_only_after_a_yes(start, kata, command, typed, shown):
    start("--stage", "2-2")
    run = kata(*command, typed=typed)
    assert ("are_neighbours" in run.out) == shown
    assert run.status == (0 if shown else 1)


def test_yes_answers_in_advance(kata):
    assert "+    def has_same_suit" in kata("diff", "1-1", "1-2", "--yes").out


def test_what_was_passed_or_supplied_needs_no_asking(start, kata):
    start("--stage", "1-2", "--solved")
    kata("next")
    assert "+    def has_same_suit" in kata("diff", "1-1", "1-2").out


def test_skipping_ahead_with_your_own_code_spoils_nothing(start, kata):
    start()
    kata("goto", "2-2", "--keep")
    assert kata("diff", "1-1", "1-2").status == 1


@pytest.mark.parametrize(
    ("arguments", "heading"), [([], "2-1 -> 2-2"), (["1-2"], "1-2 -> 2-2"), (["3-1"], "2-2 -> 3-1")]
)
def test_diff_fills_in_what_is_left_out(start, kata, arguments, heading):
    start("--stage", "2-2")
    assert heading in kata("diff", *arguments, "--yes").out


@pytest.mark.parametrize(
    ("command", "opened"),
    [
        ("show --solution --yes", [("1-2", False)]),
        ("show 1-1 --solution", [("1-1", True)]),
        ("replay --worked --yes --json", [("1-2", False)]),
        ("diff --yes", [("1-1", True), ("1-2", False)]),
        ("diff", []),  # Nobody answers the question, so nothing is shown.
    ],
)
def test_the_history_records_which_solution_was_opened(start, kata, command, opened):
    folder = start("--stage", "1-2")
    kata(*command.split())
    events = history.read(folder).of_kind(SolutionOpened)
    assert [(each.assignment, each.earned) for each in events] == opened
