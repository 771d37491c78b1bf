import pytest

from cardgames import course
from cardgames.blackjack.exams import ALL_HANDS, MOST_CARDS, score_calls
from cardgames.checking.sitting import CardSitting
from tests.fakes import CASES, FakeSolution, result_of, rules_broken
from tests.solutions.python import blackjack_faults as faults
from tests.solutions.python.blackjack import Blackjack


def playing(game):
    return FakeSolution(blackjack_score=game().score, blackjack=game().play)


def has_started(solution, stage):
    return CardSitting(course.find(stage), solution, CASES).shows_a_start()


def test_every_hand_that_is_scored_is_legal_and_has_ranks_of_its_own():
    hands = [call.arguments[0] for call in score_calls(MOST_CARDS + 1)]
    assert all(len(set(hand)) == len(hand) for hand in hands)
    assert len({tuple(sorted(rank for _, rank in hand)) for hand in hands}) == ALL_HANDS


@pytest.mark.parametrize("stage", ["8-1", "8-2", "8-3", "8-4"])
@pytest.mark.slow
def test_the_last_worked_solution_passes_every_exam(stage):
    assert result_of(FakeSolution.worked("8-4"), stage).verdict == "passed"


def test_a_design_unlike_the_worked_one_passes():
    assert result_of(playing(Blackjack), "8-4").verdict == "passed"


def test_aces_that_always_score_one_pass_the_first_exam():
    assert result_of(FakeSolution.worked("8-1"), "8-1").verdict == "passed"


@pytest.mark.parametrize(
    ("parent", "child"), [("6-1", "8-1"), ("8-1", "8-2"), ("8-2", "8-3"), ("8-3", "8-4")]
)
def test_a_finished_parent_has_not_started_its_child(parent, child):
    assert not has_started(FakeSolution.worked(parent), child)


def test_ignoring_the_number_of_players_is_not_started():
    def blackjack(deck, choices, players):
        return course.find("8-2").worked.blackjack(deck, choices, 1)

    assert not has_started(FakeSolution.worked("8-2", blackjack=blackjack), "8-3")


@pytest.mark.parametrize(
    ("game", "rule"),
    [
        (faults.FacesScoreEleven, "face-cards"),
        (faults.EqualScoresLose, "draw"),
        (faults.BustAt21, "nearer-21-wins"),
        (faults.BustDealerWins, "dealer-bust"),
        (faults.BustPlayerBeatsBustDealer, "bust-loses"),
        (faults.TwoCard21PaysExtra, "two-card-21"),
        (faults.DealerStandsOn16, "dealer-draws-below-17"),
        (faults.DealerDrawsOn17, "dealer-stands-on-17"),
        (faults.DealerDrawsOnSoft17, "soft-17"),
        (faults.DealerDealtFirst, "deal-order"),
        (faults.DealerAlwaysPlays, "nobody-left"),
        (faults.AskedAt21, "not-asked-at-21"),
        (faults.ComputersResultsSwapped, "own-result"),
        (faults.ComputerNeverDraws, "computer-players"),
        (faults.OneLossEndsTheGame, "someone-left"),
        (faults.DoubleKeepsTheStake, "double"),
        (faults.DoubledHandPlaysOn, "double-takes-one-card"),
        (faults.SurrenderCostsTheWholeStake, "surrender"),
        (faults.FirstSplitHandForgotten, "split"),
        (faults.SplitHandsDealtAtOnce, "split-order"),
        (faults.OnlyEqualRanksSplit, "split-equal-points"),
        (faults.SplitAcesPlayOn, "split-aces"),
        (faults.SurrenderAfterSplit, "offers-after-split"),
        (faults.DoubleAfterHit, "first-two-cards"),
    ],
)
@pytest.mark.slow
def test_the_last_exam_gives_one_mistake_one_finding_that_names_its_rule(game, rule):
    assert rules_broken(playing(game), "8-4") == [rule]


def test_deciding_each_ace_as_it_comes_is_shown_by_two_aces_and_a_ten():
    (finding,) = result_of(playing(faults.EachAceDecidedAsItComes), "8-2").findings
    assert finding.rule.id == "several-aces"
    assert finding.expected == "12"
    assert finding.actual == "22"
    assert len(finding.call.arguments[0]) == 3


def test_an_ace_that_is_always_eleven_is_told_the_first_assignments_rule():
    (finding,) = result_of(playing(faults.AceAlwaysEleven), "8-1").findings
    assert finding.rule.id == "ace-scores-one"
    assert finding.expected == "2"


def test_the_first_exam_explains_a_later_solutions_mistake_by_the_later_rules():
    (finding,) = result_of(playing(faults.DealerDrawsOnSoft17), "8-1").findings
    assert finding.rule.id == "soft-17"
    assert finding.expected == "1 / A♠ 6♠"
