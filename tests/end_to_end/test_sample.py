"""The sample handout is whole in each language, and a right solution gets through it."""

import re

import pytest

from kata import sample
from kata.text import LANGUAGES

POINTS = """\
def points(pins):
    if len(set(pins)) < len(pins) or not all(1 <= pin <= 12 for pin in pins):
        raise ValueError(pins)
    return pins[0] if len(pins) == 1 else len(pins)
"""
SCORE = """
def score(throws):
    total = 0
    for pins in throws:
        total += points(pins)
        if total > 50:
            total = 25
    return total
"""
TOURNAMENT_SCORE = SCORE.replace(
    "    total = 0\n",
    "    if any(throws[n : n + 3] == [[], [], []] for n in range(len(throws))):\n"
    "        return 0\n"
    "    total = 0\n",
)


def examples_by_file(project, language):
    folder = project / sample.copy_into(project, language)
    return {
        file.name: re.findall(r"```examples\n(.*?)```", file.read_text("utf-8"), re.DOTALL)
        for file in folder.iterdir()
    }


def test_both_languages_have_the_same_examples_in_three_steps(tmp_path):
    first, second = (examples_by_file(tmp_path / language, language) for language in LANGUAGES)
    assert first == second
    assert sorted(name for name, blocks in first.items() if blocks) == ["1.md", "2.md", "3.md"]


@pytest.mark.parametrize(("language", "title"), [("en", "one throw"), ("ja", "1回の投球")])
def test_the_sample_comes_in_the_language_of_the_project(kata, start, language, title):
    start("--own", "--steps", "sample:molkky", "--lang", language)
    assert title in kata("show").words


def test_the_sample_leaves_a_folder_that_is_in_its_way_alone(kata, tmp_path):
    (tmp_path / "mine/steps").mkdir(parents=True)
    refused = kata("start", str(tmp_path / "mine"), "--own", "--steps", "sample:molkky")
    assert "is there already" in refused.err
    assert [path.name for path in (tmp_path / "mine").rglob("*")] == ["steps"]


def test_a_right_solution_passes_each_step_and_has_to_change_for_the_third(kata, start):
    project = start("--own", "--steps", "sample:molkky")
    (project / "tests/test_points.py").write_text(
        "from adapter import points\n\n\ndef test_one_pin():\n    assert points([3]) == 3\n"
    )
    for solution in (POINTS, POINTS + SCORE):
        (project / "adapter.py").write_text(solution)
        assert kata("next").status == 0
    changed = kata("check")
    assert changed.status == 1
    assert "score([[6], [], [], [], [4]])" in changed.words
    (project / "adapter.py").write_text(POINTS + TOURNAMENT_SCORE)
    assert kata("check").status == 0
