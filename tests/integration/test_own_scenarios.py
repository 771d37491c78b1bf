"""A scenario, as people really type and save it, either runs or says why not."""

from collections import Counter

import pytest

from kata.scenarios import WITH_SCENARIOS
from kata.testrun.runners import PytestProcess
from tests.support import worked

# The second example and the second scenario are wrong on purpose: they show that they ran.
CLEAN = """\
# language: ja
機能: 自分のシナリオ

  シナリオアウトライン: 役
    前提 手札が <手札> である
    ならば 役は <役> である

    例:
      | 手札  | 役   |
      | 3♠ 3♥ | ペア |
      | 3♠ 7♥ | ペア |

  シナリオ: フラッシュ
    前提 手札が 3♠ 7♦ である
    ならば 役は フラッシュ である
"""
IN_LETTERS = CLEAN.translate(str.maketrans("♠♥♦", "SHD"))
ENGLISH = """\
feature: mine
  scenario outline : category
    given the hand <cards>
    THEN its category is Pair.
    examples:
      | cards |
      | 3s 3h |
      | 3s 7h |
  Scenario： flush
    Given the hand 3s, 7d
    Then its category is flush
"""

SAVED = {
    "clean": CLEAN.encode(),
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "shift_jis": IN_LETTERS.encode("cp932"),
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "cr": CLEAN.replace("\n", "\r").encode(),
    "wide colons": CLEAN.replace(":", "：").encode(),
    "wide bars": CLEAN.replace("|", "｜").encode(),
    "wide spaces": CLEAN.replace(" ", "　").encode(),
    "wide everything": CLEAN.translate({c: c + 0xFEE0 for c in range(0x21, 0x7F)}).encode(),
    "no spaces": CLEAN.replace("前提 手札が ", "前提手札が")
    .replace(" である", "である。")
    .encode(),
    "no language": CLEAN.replace("# language: ja", "").encode(),
    "no closing bars": CLEAN.replace(" |\n", "\n").encode(),
    "one name twice": CLEAN.replace("シナリオ: フラッシュ", "シナリオ: 役").encode(),
    "tags": CLEAN.replace("\n\n  シナリオ:", "\n  @作業中 @wip\n  シナリオ:").encode(),
    "loose english": ENGLISH.encode(),
}


MISTYPED = {
    "misspelt keyword": (CLEAN.replace("シナリオアウトライン", "シナリヲ"), 5, "シナリオ"),
    "no colon": (CLEAN.replace("シナリオ: ", "シナリオ "), 13, "コロン"),
    "no steps": (CLEAN + "  シナリオ: あとで\n", 16, "ステップがありません"),
    "no then": (CLEAN.replace("ならば 役は フ", "# "), 13, "何も確かめて"),
    "no rows": (CLEAN.replace("      | 3♠", "#     | 3♠"), 8, "行がありません"),
    "no such column": (CLEAN.replace("<役>", "<やく>"), 6, "やく"),
    "column twice": (CLEAN.replace("| 役   |", "| 手札 |"), 8, "手札"),
    "ragged table": (CLEAN.replace("| 3♠ 7♥ | ペア |", "| 3♠ 7♥ |"), 11, "列の数"),
    "empty": ("# language: ja\n", 1, "シナリオがありません"),
    "unknown step": (
        CLEAN.replace("前提 手札が <", "前提 手持ちが <"),
        5,
        "前提 手札が <手札> である",
    ),
    "matched by chance": (ENGLISH.replace("hand <", "hand is <"), 3, "Given the hand <cards>"),
    "needless step": (
        CLEAN.replace("    ならば 役は <", "もし 役を判定する\nならば 役は <"),
        6,
        "消してかまいません",
    ),
    "suit lost on saving": (CLEAN.replace("♠", "?"), 5, "3?"),
    "card twice": (CLEAN.replace("3♠ 3♥", "3♠ 3♠"), 5, "3♠"),
    "four cards": (CLEAN.replace("3♠ 3♥", "3♠ 3♥ 4♠ 4♥"), 6, "4枚"),
}


NOTATIONS_IN_LETTERS = """\
機能: 表記
  シナリオアウトライン: 1枚
    前提 スートが H でランクが 7 のカードがある
    ならば 文字列表記は <表記> である
    例:
      | 表記 |
      | 7H   |
      | 7h   |
      | H7   |
  シナリオ: 短い表記
    ならば QD 3S 10C の短い表記は QD3STC である
"""


OWN_STEPS = """\
from pytest_bdd import given, then
@given("the hand 7s 7h")
def _(): pass
@then("it is misnamed")
def _(hand): pass
@then("（自作）")
def _(the_hand): assert the_hand
"""
FAULTY_STEPS = {
    "shadow": "Given the hand 7s 7h\nThen its category is pair",
    "misnamed": "Given the hand 2s 2h\nThen it is misnamed",
    "not given": "Then its category is pair",
    "undefined": 'Given the hand 2s 2h\nThen it is "lucky"',
}
WITH_AN_OWN_STEP = "機能: a\nシナリオ: b\n前提 手札が 3♠ 3♥ である\nならば （自作）"


def run_features(folder, files):
    """Return the number of scenarios that pass in each file, and each file's problems."""
    (folder / "features").mkdir(exist_ok=True)
    for name, data in files.items():
        (folder / "features" / name).write_bytes(data)
    scenarios = PytestProcess(folder).run(30, WITH_SCENARIOS).scenarios
    passed = Counter(file_of(key) for key, passes in scenarios.outcomes.items() if passes)
    problems = {}
    for problem in scenarios.problems:
        line = int(problem.name.split(":")[1])
        problems.setdefault(file_of(problem.name), []).append((line, problem.details.en))
    return passed, problems


def file_of(name):
    return name.removeprefix("features/").partition(":")[0]


@pytest.fixture(scope="module")
def with_our_steps(tmp_path_factory):
    """Run every way of saving and of mistyping a feature, all in one pytest."""
    files = {f"{name}.feature": data for name, data in SAVED.items()}
    files |= {f"{name}.feature": text.encode() for name, (text, _, _) in MISTYPED.items()}
    files["notepad.feature.txt"] = SAVED["clean"]
    return run_features(worked(tmp_path_factory.mktemp("ours") / "私の ポーカー", "2-1"), files)


@pytest.fixture(scope="module")
def with_own_steps(tmp_path_factory):
    """Run every feature that needs the participant's steps, all in one pytest."""
    files = {f"{name}.feature": in_a_feature(steps) for name, steps in FAULTY_STEPS.items()}
    files |= {"conftest.py": OWN_STEPS.encode(), "mine.feature": WITH_AN_OWN_STEP.encode()}
    return run_features(worked(tmp_path_factory.mktemp("own"), "2-1"), files)


def in_a_feature(steps):
    return f"Feature: a\nScenario: b\n{steps}".encode()


@pytest.mark.parametrize("file", [*(f"{name}.feature" for name in SAVED), "notepad.feature.txt"])
def test_every_way_of_saving_runs_the_same_examples_and_keeps_the_line_numbers(
    with_our_steps, file
):
    passed, problems = with_our_steps
    wrong_lines = [4, 11] if file == "loose english.feature" else [6, 15]
    assert [line for line, _ in problems[file]] == wrong_lines
    assert passed[file] == 1


@pytest.mark.parametrize("name", MISTYPED)
def test_what_cannot_run_names_its_file_line_and_cause(with_our_steps, name):
    _, problems = with_our_steps
    _, line, cause = MISTYPED[name]
    found_line, details = problems[f"{name}.feature"][0]
    assert found_line == line
    assert cause in details


def test_an_expected_notation_may_be_typed_in_letters_but_not_in_another_order(tmp_path):
    files = {"letters.feature": NOTATIONS_IN_LETTERS.encode("cp932")}
    passed, problems = run_features(worked(tmp_path, "6-1"), files)
    [(_, details)] = problems["letters.feature"]
    assert '期待値は "H7"、実際は "7♥"' in details
    assert passed["letters.feature"] == 3


def test_a_participant_can_define_a_step(with_own_steps):
    passed, problems = with_own_steps
    assert "mine.feature" not in problems
    assert passed["mine.feature"] == 1


def test_a_fault_in_a_step_of_ones_own_is_blamed_truly(with_own_steps):
    _, problems = with_own_steps
    said = {name: problems[f"{name}.feature"][0][1] for name in FAULTY_STEPS}
    assert "Your own step for 'the hand 7s 7h' replaces kata's" in said["shadow"]
    assert "asks for 'hand', and there is no such fixture" in said["misnamed"]
    assert said["not given"].endswith("Put one like this above it: the hand ...")


def test_an_undefined_step_gets_a_wording_before_a_word_on_defining_it(with_own_steps):
    _, problems = with_own_steps
    [(_, said)] = problems["undefined.feature"]
    assert said.index("Then its category is ...") < said.index("how to define")
    assert "kata_adapter" not in said
