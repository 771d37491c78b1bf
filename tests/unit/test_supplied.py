import pytest

from cardgames import course
from cardgames.course.material import feature_file
from cardgames.exercise import Poker
from cardgames.workspace.supplied import is_supplied_feature, is_supplied_scenario
from kata import history
from kata.scenarios.features import keys_in

FEATURE = feature_file(course.FIRST, "ja")
WORKED_TEST = "tests/test_notation.py::test_is_the_rank_then_the_suit"


@pytest.mark.parametrize("node_id", [WORKED_TEST, f"{WORKED_TEST}[a::b]"])
def test_a_worked_test_is_supplied_with_all_its_cases(node_id, tmp_path):
    assert Poker().authorship(history.read(tmp_path), course.FIRST, {}).is_worked_test(node_id)


@pytest.mark.parametrize(
    "node_id", [f"{WORKED_TEST}_again", WORKED_TEST.replace("test_notation.py", "test_ours.py")]
)
def test_a_test_of_another_name_or_file_is_not_supplied(node_id, tmp_path):
    assert not Poker().authorship(history.read(tmp_path), course.FIRST, {}).is_worked_test(node_id)


def test_a_scenario_is_supplied_only_unchanged_and_in_its_own_file():
    scenario = min(keys_in(FEATURE))
    assert is_supplied_scenario(f"features/1-1.feature::{scenario}", course.FIRST)
    assert not is_supplied_scenario(f"features/1-1.feature::{scenario}0", course.FIRST)
    assert not is_supplied_scenario(f"features/ours.feature::{scenario}", course.FIRST)


def test_a_feature_with_other_line_ends_is_still_supplied():
    data = b"\r\n".join(FEATURE.read_bytes().splitlines())
    assert is_supplied_feature("features/1-1.feature", data)


def test_an_edited_or_renamed_feature_is_not_supplied():
    assert not is_supplied_feature("features/1-1.feature", FEATURE.read_bytes() + b"# ours")
    assert not is_supplied_feature("features/ours.feature", FEATURE.read_bytes())
