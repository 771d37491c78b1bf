"""A scenario, as people really type and save it, either runs or says why not."""

import textwrap

import pytest

from kata.scenarios import WITH_SCENARIOS
from kata.testrun.runners import PytestProcess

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


@pytest.fixture
def features(start):
    folder = start("--stage", "2-1", "--solved") / "features"
    for supplied in folder.iterdir():
        supplied.unlink()
    return folder


def problems_by_file(features):
    scenarios = PytestProcess(features.parent).run(30, WITH_SCENARIOS).scenarios
    found = {}
    for problem in scenarios.problems:
        file, line = problem.name.removeprefix("features/").split(":")[:2]
        found.setdefault(file, []).append((int(line), problem.details.en))
    return scenarios.passed, found


def test_every_way_of_saving_runs_the_same_examples_and_keeps_the_line_numbers(features):
    files = {f"{name}.feature": data for name, data in SAVED.items()}
    files["notepad.feature.txt"] = SAVED["clean"]
    for name, data in files.items():
        (features / name).write_bytes(data)
    passed, problems = problems_by_file(features)
    lines = {file: tuple(line for line, _ in found) for file, found in problems.items()}
    assert lines == dict.fromkeys(files, (6, 15)) | {"loose english.feature": (4, 11)}
    assert passed == len(files)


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
    "unknown step": (CLEAN.replace("前提 手札が <", "前提 手持ちが <"), 5, "手札が ... である"),
    "suit lost on saving": (CLEAN.replace("♠", "?"), 5, "3?"),
    "card twice": (CLEAN.replace("3♠ 3♥", "3♠ 3♠"), 5, "3♠"),
    "four cards": (CLEAN.replace("3♠ 3♥", "3♠ 3♥ 4♠ 4♥"), 6, "4枚"),
}


def test_what_cannot_run_names_its_file_line_and_cause(features):
    for name, (text, _, _) in MISTYPED.items():
        (features / f"{name}.feature").write_text(text, encoding="utf-8")
    _, problems = problems_by_file(features)
    for name, (_, line, cause) in MISTYPED.items():
        found_line, details = problems[f"{name}.feature"][0]
        assert found_line == line, name
        assert cause in details, name


def test_a_participant_can_define_a_step(features):
    (features / "conftest.py").write_text(
        "from pytest_bdd import then\n@then('（自作）')\ndef _(the_hand): assert the_hand",
        encoding="utf-8",
    )
    (features / "mine.feature").write_text(
        "機能: a\nシナリオ: b\n前提 手札が 3♠ 3♥ である\nならば （自作）", encoding="utf-8"
    )
    passed, problems = problems_by_file(features)
    assert problems == {}
    assert passed == 1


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


def test_an_expected_notation_may_be_typed_in_letters_but_not_in_another_order(start):
    features = start("--stage", "6-1", "--solved") / "features"
    for supplied in features.iterdir():
        supplied.unlink()
    (features / "mine.feature").write_text(NOTATIONS_IN_LETTERS, encoding="cp932")
    passed, problems = problems_by_file(features)
    [(_, details)] = problems["mine.feature"]
    assert '期待値は "H7"、実際は "7♥"' in details
    assert passed == 3


OWN_STEPS = """\
from pytest_bdd import given, then
@given("the hand 7s 7h")
def _(): pass
@then("it is misnamed")
def _(hand): pass
"""
FAULTY_STEPS = {
    "shadow": "Given the hand 7s 7h\nThen its category is pair",
    "misnamed": "Given the hand 2s 2h\nThen it is misnamed",
    "not given": "Then its category is pair",
    "undefined": 'Given the hand 2s 2h\nThen it is "lucky"',
}


def test_a_fault_in_a_step_of_ones_own_is_blamed_truly_and_the_snippet_runs(features):
    conftest = features / "conftest.py"
    conftest.write_text(OWN_STEPS, encoding="utf-8")
    for name, steps in FAULTY_STEPS.items():
        (features / f"{name}.feature").write_text(f"Feature: a\nScenario: b\n{steps}", "utf-8")
    _, problems = problems_by_file(features)
    said = {name: problems[f"{name}.feature"][0][1] for name in FAULTY_STEPS}
    assert "Your own step for 'the hand 7s 7h' replaces kata's" in said["shadow"]
    assert "asks for 'hand', and there is no such fixture" in said["misnamed"]
    assert "No earlier step" in said["not given"]
    snippet = textwrap.dedent(said["undefined"].partition("conftest.py:\n")[2])
    conftest.write_text(snippet, encoding="utf-8")
    _, problems = problems_by_file(features)
    assert "NotImplementedError" in problems["undefined.feature"][0][1]
