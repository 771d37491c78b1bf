import json

import pytest

from cardgames import course
from cardgames.cards import show
from cardgames.course.mistakes import mistakes_of
from kata import history
from kata.history.events import NudgeGiven
from tests.support import EVERY_ASSIGNMENT, append, write


def listing(folder, stage, *lines):
    write(folder, {"TODO.md": "\n".join([f"## {stage}", *lines])})


def trial(kata):
    return json.loads(kata("examples", "--json").out)


def caught(kata):
    return [mistake["id"] for mistake in trial(kata)["mistakes"] if mistake["caught"]]


@EVERY_ASSIGNMENT
def test_every_supplied_list_is_read_without_complaint(start, kata, assignment):
    start("--stage", assignment.id, "--lang", "ja")
    found = trial(kata)
    assert found["unreadable"] == []
    assert found["skipped"] == []
    assert all(example["right"] for example in found["examples"])
    assert bool(found["examples"]) == bool(found["mistakes"])
    assert kata("examples").status == (1 if found["mistakes"] else 0)


def test_a_wrong_example_is_named_with_its_rule_and_catches_nothing(start, kata):
    listing(start("--stage", "2-2"), "2-2", "a note", "2♠ A♥ → high card", "2♠ 1♥ → pair")
    run = kata("examples")
    assert run.status == 1
    assert "TODO.md:3: 2♠ A♥ → high card contradicts the rules." in run.words
    assert "The ace neighbours the 2" in run.words
    assert "TODO.md:4: '1♥' is not a card" in run.words
    assert "Your examples catch 0 of" in run.words
    assert trial(kata)["examples"] == [
        {
            "file": "TODO.md",
            "line": 3,
            "input": "2♠ A♥",
            "expected": "high_card",
            "right": False,
            "rule": "ace-low-straight",
        }
    ]


def test_examples_inside_a_comment_are_notes(start, kata):
    comment = ["<!-- later:", "2♠ A♥ → pair", "## 3-1", "--> 2♠ 3♠ → straight flush"]
    listing(start("--stage", "2-2"), "2-2", *comment, "note <!-- 5♠ 6♥ → pair -->")
    found = trial(kata)
    assert [(example["line"], example["right"]) for example in found["examples"]] == [(5, True)]
    assert found["unreadable"] == []


def test_a_mistyped_category_in_a_scenario_lists_those_that_exist_so_far(start, kata):
    steps = "Given the hand 2♠ 2♥\nThen its category is piar\n"
    feature = f"Feature: Mine\nScenario: A typo\n{steps}"
    write(start("--stage", "2-1"), {"features/mine.feature": feature})
    assert "'piar' is not a category: high card, pair, flush." in kata("examples").words


def test_a_list_that_catches_every_mistake_passes(start, kata):
    stage = course.find("2-2")
    hands = [mistake.example[0] for mistake in mistakes_of(stage)]
    lines = [f"{show(hand)} → {stage.worked.hand(hand).name}" for hand in hands]
    listing(start("--stage", "2-2"), "2-2", *lines)
    run = kata("examples")
    assert run.status == 0
    assert f"catch {len(hands)} of {len(hands)}" in run.words
    assert "the ace neighbours only K" in run.words


def test_help_grows_only_when_asked_and_names_no_mistake(start, kata):
    start("--stage", "2-2")
    first = mistakes_of(course.find("2-2"))[0]
    gentle, stronger = (nudge.en for nudge in first.nudges)
    trial(kata)
    asked = [kata("examples").words for _ in range(4)]
    assert [gentle in words for words in asked] == [True, False, False, False]
    assert [stronger in words for words in asked] == [False, True, False, False]
    assert [show(first.example[0]) in words for words in asked] == [False, False, True, True]
    assert first.name.en not in " ".join(asked)


def test_what_is_left_open_is_not_counted_and_earlier_rules_still_hold(start, kata):
    listing(start("--stage", "3-1"), "3-1", "2♠ 2♥ vs 3♠ 3♥ → draw", "2♠ 3♠ → flush")
    found = trial(kata)
    assert [line["line"] for line in found["skipped"]] == [2]
    assert [example["rule"] for example in found["examples"]] == ["straight-flush"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp932"])
def test_any_usual_encoding_is_read(start, kata, encoding):
    todo = start("--stage", "2-2") / "TODO.md"
    todo.write_bytes("＃＃　課題２－２\r\n・２Ｓ・ＡＨ→ストレート\r\n".encode(encoding))
    assert caught(kata) == ["ace-only-next-to-king", "ace-next-to-nothing"]


def test_a_missing_heading_or_list_is_named(start, kata):
    folder = start("--stage", "2-2")
    listing(folder, "2-1", "2♠ A♥ → straight")
    assert "Put `## 2-2 Two-card straights` above" in kata("examples").words
    (folder / "TODO.md").unlink()
    assert "Put `## 2-2 Two-card straights` above" in kata("examples").words


def scenario(hand, category):
    return f"Scenario: {category}\nGiven the hand {hand}\nThen its category is {category}\n"


def test_a_scenario_added_to_a_supplied_feature_counts_and_the_supplied_do_not(start, kata):
    folder = start("--stage", "2-2")
    append(folder / "features/2-2.feature", scenario("2♠ A♣", "straight"))
    assert caught(kata) == ["ace-only-next-to-king", "ace-next-to-nothing"]


@pytest.mark.parametrize(
    ("stage", "steps", "rule"),
    [
        ("1-2", "Given the cards 2s and 3s\nThen they have the same rank", "same-rank"),
        ("6-1", "Then dealing 52 cards is refused", "deal"),
        ("6-1", "When I deal 53 cards with seed 1\nThen there is no joker", "deal-limit"),
        (
            "7-3",
            "Given a poker deck stacked with 2s 2h 5d 7c 9s 3s 4h 6d 8c Js\n"
            "Then the showdown goes to the second player",
            "showdown",
        ),
        (
            "8-1",
            "Given a blackjack deck stacked with Ks 8h Qd 8c\nThen the player wins",
            "draw",
        ),
    ],
)
def test_a_scenario_of_any_game_is_tried_on_the_rules(start, kata, stage, steps, rule):
    write(start("--stage", stage), {"features/mine.feature": f"Feature: a\nScenario: b\n{steps}"})
    assert [example["rule"] for example in trial(kata)["examples"]] == [rule]


def test_a_scenario_that_contradicts_the_rules_is_no_goal(start, kata):
    folder = start("--stage", "2-2")
    wrong = scenario("K♠ 2♥", "straight") + scenario("2♠ A♥", "high card")
    write(folder, {"features/mine.feature": f"Feature: mine\n{wrong}"})
    run = kata("test")
    assert run.status == 1
    assert "features/mine.feature:4 This scenario contradicts the rules" in run.words
    assert "Warning: features/mine.feature:7: This scenario contradicts" in run.words
    assert "The ace neighbours the 2" in run.words
    assert "goal" not in run.words


def test_the_step_wordings_are_listed_in_the_chosen_language(kata):
    english = kata("show", "--steps").out
    assert "  the hand ...\n" in english
    assert "  the result is ...\n" in english
    assert "?" not in english
    assert "the_hand" not in english
    assert "  役は ... である\n" in kata("show", "--steps", "--lang", "ja").out


@pytest.mark.slow
def test_the_watch_tries_a_saved_list_without_a_run_or_using_up_a_nudge(start, kata, terminal):
    folder = start("--stage", "2-2")
    watch = terminal("test", "--watch")
    watch.expect("e examples")
    for count, line in enumerate(["2♠ 2♥ → pair", "2♠ 3♠ → straight flush"], start=1):
        append(folder / "TODO.md", line)
        watch.expect(f"catch {count} of")
    watch.send("e")
    watch.expect("for a stronger nudge")
    watch.expect("Press Space")
    watch.send("q")
    watch.read()
    past = history.read(folder)
    assert len(past.lights) == 1
    assert len(past.of_kind(NudgeGiven)) == 1  # The one that `e` asked for.
