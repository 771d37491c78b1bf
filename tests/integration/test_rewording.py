"""A step that is worded otherwise gets the nearest wording, with the participant's own values."""

import pytest

from cardgames.steps import course_steps
from kata.scenarios.features import read_feature, rows
from kata.scenarios.rewording import nearest_lines
from tests.support import write


@pytest.fixture
def suggested(tmp_path):
    """Return the lines that are suggested for the step of a scenario that is marked with `>`."""

    def suggested(assignment, scenario):
        lines = scenario.split(" / ")
        heading = "Feature: a\nScenario: b" if lines[0][1].isascii() else "機能: a\nシナリオ: b"
        feature = "\n".join([heading, *(line.removeprefix(">") for line in lines)])
        write(tmp_path, {"kata.toml": f'stage = "{assignment}"', "a.feature": feature})
        row = next(rows(read_feature(tmp_path / "a.feature")))
        [step] = [step for step, line in zip(row.steps, lines, strict=False) if line[0] == ">"]
        return " / ".join(nearest_lines(course_steps(), row, step, tmp_path))

    return suggested


@pytest.mark.parametrize(
    ("assignment", "scenario", "expected"),
    [
        (
            "1-1",
            ">前提 スペードの3がある / ならば 3♠と表示される",
            "前提 カード スペードの3 がある",
        ),
        ("1-1", ">前提 スートが♠、ランクが3のカード / ならば 表記は3♠", "前提 カード ♠ 3 がある"),
        (
            "1-1",
            "前提 カード 3♠ がある / >ならば「♠3」と表示される",
            "ならば 文字列表記は ♠3 である",
        ),
        ("1-1", ">Given a 3 of spades / Then it prints 3♠", "Given the card 3 of spades"),
        ("1-1", 'Given the card 3♠ / >Then it is shown as "3♠"', "Then its notation is 3♠"),
        ("1-2", ">前提 3♠とA♠がある / ならば 同じスートだ", "前提 2枚のカード 3♠ と A♠ がある"),
        ("1-2", "前提 3♠とA♠ / >ならば 同じマークである", "ならば スートは同じである"),
        ("1-2", "前提 3♠とA♠ / >ならば ランクは同じではない", "ならば ランクは異なる"),
        ("1-2", "Given 3♠ A♥ / >Then same suit is false", "Then they have different suits"),
        ("1-2", "Given 3♠ A♥ / >Then the suits differ", "Then they have different suits"),
        ("2-1", ">Given I have 3♠ and A♠ / Then the suits match", "Given the cards 3♠ and A♠"),
        (
            "2-1",
            ">前提 スペードの3とハートの3を持っている / ならば ペアになる",
            "前提 手札が スペードの3, ハートの3 である",
        ),
        ("2-1", ">前提手札は　３♠　３♥ / ならば ペア", "前提 手札が 3♠ 3♥ である"),
        ("2-1", ">前提 I have 3s 3h / ならば ペア", "前提 手札が 3s 3h である"),
        ("2-1", "前提 3♠ 3♥ / >ならば ペアになる", "ならば 役は ペア である"),
        ("2-1", "前提 3♠ 3♥ / >ならば　役はワンペアです", "ならば 役は ワンペア である"),
        ("2-1", ">Given I have 3♠ and 3♥ / Then it is a pair", "Given the hand 3♠ 3♥"),
        ("2-1", ">Given the hand is 3♠ 3♥ / Then it is a pair", "Given the hand 3♠ 3♥"),
        ("2-1", "Given 3♠ 3♥ / >Then it is a pair", "Then its category is pair"),
        ("2-2", "Given 3♠ 4♠ / >Then it's a straight flush", "Then its category is straight flush"),
        ("2-2", "前提 3♠ 4♠ / >ならば ストレートと判定される", "ならば 役は ストレート である"),
        ("3-1", ">前提 自分は3♠ 3♥ / ならば 自分が勝つ", "前提 1人目の手札が 3♠ 3♥ である"),
        ("3-1", "前提 3♠ 3♥ / >ならば 1人目は2人目に負ける", "ならば 2人目の勝ちである"),
        ("3-1", "前提 3♠ 3♥ / >ならば 1人目より2人目が強い", "ならば 2人目の勝ちである"),
        ("3-1", "Given 3♠ 3♥ / >Then player 1 loses", "Then the second hand wins"),
        ("3-2", "Given 3♠ 3♥ / >Then it is a tie", "Then the hands draw"),
        (
            "3-1",
            "Given the first hand is 3♠ 3♥ / >And player 2 has 2♠ 7♠ / Then player 1 wins",
            "And the second hand is 2♠ 7♠",
        ),
        (
            "3-2",
            ">When 3♠ 3♥ plays against 4♠ 4♥ / Then the second hand wins",
            "When the first hand is 3♠ 3♥ / And the second hand is 4♠ 4♥",
        ),
        (
            "3-1",
            ">ならば 2♠ 2♥ は A♣ K♦ に勝つ",
            "前提 1人目の手札が 2♠ 2♥ である / かつ 2人目の手札が A♣ K♦ である"
            " / ならば 1人目の勝ちである",
        ),
        ("2-1", ">Then 3♠ 3♥ is a pair", "Given the hand 3♠ 3♥ / Then its category is pair"),
        (
            "2-1",
            ">Given I hold <cards> / Then it is a pair / Examples: / | cards | / | 3♠ 3♥ |",
            "Given the hand <cards>",
        ),
    ],
)
def test_the_nearest_wording_has_their_values(suggested, assignment, scenario, expected):
    assert suggested(assignment, scenario) == expected


@pytest.mark.parametrize(
    ("scenario", "expected"),
    [
        (">前提 スペードの3と4を持っている / ならば ペア", "前提 手札が ... である"),
        (">Given I have two hearts and a spade / Then it is a pair", "Given the hand ..."),
        (">Given I have 3♠ 4♠ and 1♠ / Then it is a flush", "Given the hand ..."),
        ("前提 3♠ 4♥ / >ならば ペアではない", "ならば 役は ... である"),
        ("前提 3♠ 4♥ / >ならば ペアは不成立", "ならば 役は ... である"),
        ("前提 3♠ 4♠ / >ならば ストレートフラシュになる", "ならば 役は ... である"),
        ("Given 3♠ 4♠ / >Then it is a strait flush", "Then its category is ..."),
        ("Given 3♠ 4♠ / >Then it is a pair or a flush", "Then its category is ..."),
    ],
)
def test_a_value_that_is_in_doubt_is_left_to_them(suggested, scenario, expected):
    assert suggested("2-2", scenario) == expected


@pytest.mark.parametrize("then", ["the pair wins", "player 1 does not win", "Alice wins", "I win"])
def test_no_winner_is_guessed(suggested, then):
    assert suggested("3-1", f"Given 3♠ 3♥ / >Then {then}") == (
        "Then the first hand wins / Then the second hand wins / Then the hands draw"
    )


def test_a_step_of_a_later_assignment_is_not_suggested(suggested):
    assert "wins" not in suggested("2-1", "Given 3♠ 3♥ / >Then player 1 wins")


def test_another_games_step_gets_its_own_wording(suggested):
    scenario = "Given the hand K♠ 5♥ / >Then the blackjack score is 15"
    assert suggested("8-1", scenario) == "Then its blackjack score is ..."
