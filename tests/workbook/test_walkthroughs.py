"""The walkthroughs keep to what they teach. `python -m scripts.walkthroughs` mends a stale page."""

from itertools import pairwise

import pytest

from cardgames import course
from cardgames.course import material
from cardgames.course.walkthrough import read_failures, read_walkthrough, recorded
from cardgames.workspace import contents, worked_frames
from cardgames.workspace.examples import read_example
from kata.adapter.call import Batch
from kata.adapter.kinds import Outcome
from kata.audit.runner import MutantRunner
from kata.checker.probes import probes_for
from kata.contract import ADAPTER
from kata.process.worker import Worker
from kata.text import LANGUAGES
from scripts.step_runner import SECONDS, code_in, failure_lines, lay_out, run_steps
from scripts.walkthroughs import page

pytestmark = pytest.mark.parametrize("assignment", recorded(), ids=lambda a: a.id)
BOTH_LANGUAGES = pytest.mark.parametrize("language", LANGUAGES)

TIDYING = ("refactor", "specify")

# The move that each kind of step describes, by the light that follows it.
MOVES = {
    "list": {"red": "other", "amber": "other", "green": "other"},
    "scenario": {"green": "other"},
    "define": {"green": "other"},
    "test": {"red": "failing-test", "amber": "failing-test", "green": "passing-test"},
    "triangulate": {"red": "failing-test"},
    "stub": {"red": "failing-test"},
    "fake": {"green": "passing"},
    "generalise": {"green": "passing"},
    "obvious": {"green": "passing", "red": "breaking"},
    "pin": {"green": "changing-test"},
    "refactor": {"green": "refactoring"},
    "specify": {"green": "refactoring"},
    "break": {"red": "breaking"},
    "restore": {"green": "passing"},
    "retreat": {"green": "going-back"},
    "connect": {"green": "other"},
}
# Tidying that leaves other checks than it found, or changes only comments, is no refactoring.
NOT_REFACTORING = {
    ("1-1", 9): "removing-tests",
    # A helper that no test calls comes and goes, and the adapter alone changes.
    **dict.fromkeys([("1-2", 12), ("1-2", 14), ("1-2", 17)], "other"),
    ("4-1", 22): "passing-test",
    ("4-2", 14): "passing-test",
    **dict.fromkeys(
        [("1-1", 19), ("2-1", 15), ("2-2", 17), ("3-1", 14), ("3-2", 15), ("9-2", 16)], "other"
    ),
}
# It imports late, so that it can be connected before there is any code.
EARLY_ADAPTER = b"""
def _card(card):
    from poker.card import Card
    return Card(*card)
def _hand(cards):
    from poker import Hand
    return Hand(tuple(map(_card, cards)))
def notation(*card): return _card(card).notation
def same_suit(a, b): return _card(a).has_same_suit(_card(b))
def same_rank(a, b): return _card(a).has_same_rank(_card(b))
def hand(cards): return _hand(cards).category
def compare(a, b):
    import poker
    return poker.compare(_hand(a), _hand(b))
"""


@BOTH_LANGUAGES
def test_the_last_step_is_the_stage_and_its_tests(assignment, language):
    last = worked_frames.states(assignment, language)[-1]
    code = {name: last[name] for name in last if not name.startswith(("TODO.md", "features/"))}
    assert code == contents.code(assignment, language, solved=True)


@BOTH_LANGUAGES
def test_the_lesson_is_made_from_the_steps(assignment, language):
    written = material.walkthrough_file(assignment, language).read_text(encoding="utf-8")
    assert written == page(assignment, language)


def test_it_begins_with_a_list_and_ends_with_a_specification(assignment):
    frames = read_walkthrough(assignment).frames
    first, *_, last = (each for each in frames if each.kind not in ("scenario", "define"))
    assert first.kind == "list"
    assert last.kind == "specify"


def test_each_item_is_listed_before_it_is_ticked_on_a_green(assignment):
    waiting = set()
    for step in read_walkthrough(assignment).frames:
        waiting |= set(step.added)
        assert waiting >= set(step.done), step.number
        assert step.light == "green" or not step.done, step.number
        waiting -= set(step.done)
    assert waiting == set()


def test_tidying_goes_from_green_to_green(assignment):
    for before, step in pairwise(read_walkthrough(assignment).frames):
        if step.kind in TIDYING:
            assert before.light == "green", step.number
            assert step.light == "green", step.number


def test_new_behaviour_answers_a_failing_test(assignment):
    for before, step in pairwise(read_walkthrough(assignment).frames):
        if step.kind in ("stub", "fake", "generalise", "obvious"):
            assert before.light != "green", step.number


@pytest.mark.slow
@pytest.mark.usefixtures("one_worker")
@pytest.mark.parametrize("adapter", [EARLY_ADAPTER, None], ids=["connected first", "last"])
def test_the_coach_agrees_with_every_step(assignment, adapter, tmp_path):
    if adapter and course.FIRST not in assignment.lineage:
        pytest.skip("inherited code comes with its adapter connected")
    steps, failures = read_walkthrough(assignment).frames, read_failures(assignment)
    turns = list(run_steps(assignment, tmp_path, adapter))
    assert [(step.number, turn.move) for step, turn in zip(steps, turns, strict=True)] == [
        (
            each.number,
            NOT_REFACTORING.get((assignment.id, each.number), MOVES[each.kind][each.light]),
        )
        for each in steps
    ]
    for step, turn in zip(steps, turns, strict=True):
        run = turn.run
        assert (turn.remark, turn.slip) == (None, None), step.number
        assert run.light == step.light or (adapter and run.awaits_a_test), step.number
        assert failure_lines(run) == failures.get(step.number, []), step.number
        assert len(run.tests.problems) <= 1, step.number
        assert run.tests.flaws == [], step.number
        # Only what a step breaks for its own tests too may show in the scenarios.
        assert turn.move == "breaking" or not run.regression, step.number
    assert turns[-1].run.passed
    assert [own_outcomes(turn.run) for turn in turns] == list(ticks_of_scenarios(steps))


def own_outcomes(run):
    return [run.scenarios.outcomes[key] for key in run.scenarios.own]


def ticks_of_scenarios(frames):
    """Yield, after each frame, whether the list has ticked each scenario written so far."""
    written, done = [], set()
    for frame in frames:
        written += frame.added if frame.kind == "scenario" else ()
        done |= set(frame.done)
        yield [item in done for item in written]


@pytest.mark.slow
def test_tidying_changes_no_answer(assignment, tmp_path):
    states = worked_frames.states(assignment, "en")
    calls = [probe.case.call for probe in probes_for(assignment)]
    worker = Worker(MutantRunner, tmp_path)

    def answers(files):
        # Through the finished adapter, since the step's own may not be connected yet.
        lay_out(tmp_path, files | {ADAPTER: states[-1][ADAPTER]})
        worker.request(MutantRunner.forget).result(SECONDS)
        worker.request(MutantRunner.prepare, ["."]).result(SECONDS)
        return worker.request(MutantRunner.answers, Batch(calls)).result(SECONDS)

    try:
        for step in read_walkthrough(assignment).frames:
            before, after = states[step.number - 1], states[step.number]
            if step.kind in TIDYING and code_in(before) != code_in(after):
                expected = answers(before)
                assert set(expected) != {Outcome.AN_ERROR}, step.number
                assert answers(after) == expected, step.number
    finally:
        worker.stop()


@BOTH_LANGUAGES
def test_an_example_on_the_list_is_one_that_kata_reads_as_right(assignment, language):
    todo = worked_frames.states(assignment, language)[-1]["TODO.md"].decode()
    for line in todo.splitlines():
        example = read_example(line, assignment)
        assert (example is not None) == ("→" in line), line
        if example:
            call, expected = example
            reply = call.reply_from(getattr(assignment.worked, call.name))
            assert call.answer_kind.read(reply) == expected, line
