import ast
import json
import os
import re
import signal
import subprocess
import sys
import time

import psutil
import pytest

from cardgames import course
from cardgames.course.material import worked_code
from tests.languages import RUBY
from tests.support import append, snapshot, write

pytestmark = pytest.mark.slow

# Flat, rank first, and with no classes: nothing like the worked design.
SOLUTION = {
    "kata.toml": 'stage = "2-2"',
    "rules.py": """
        RANKS = "A 2 3 4 5 6 7 8 9 10 J Q K".split()

        def text(rank, suit):
            return f"{rank}{suit}"

        def kind(a, b):
            gap = abs(RANKS.index(a[0]) - RANKS.index(b[0]))
            if gap >= 99:
                return "impossible"
            if gap == 1 or gap == 12:
                return "straight flush" if a[1] == b[1] else "straight"
            if gap == 0:
                return "pair"
            return "flush" if a[1] == b[1] else "high card"
    """,
    "adapter.py": """
        from rules import kind, text

        def notation(suit, rank): return text(rank, suit)
        def same_suit(a, b): return a[0] == b[0]
        def same_rank(a, b): return a[1] == b[1]
        def hand(cards): return kind(*(card[::-1] for card in cards))
    """,
}
RANKS_IN_A_LIST = SOLUTION["rules.py"].replace(
    '"A 2 3 4 5 6 7 8 9 10 J Q K".split()', '["A", *"234", "5", "6", "7", "8", "9", "10", *"JQK"]'
)
ALL_BUT_ACE_KING = """
    from rules import kind, text

    def test_rules():
        assert text("3", "♠") == "3♠"
        assert kind(("4", "♠"), ("3", "♥")) == "straight"
        assert kind(("3", "♠"), ("4", "♠")) == "straight flush"
        assert kind(("3", "♠"), ("3", "♥")) == "pair"
        assert kind(("3", "♠"), ("5", "♠")) == "flush"
        assert kind(("A", "♠"), ("Q", "♥")) == "high card"
"""


@pytest.fixture
def folder(tmp_path):
    return write(tmp_path, SOLUTION | {"test_rules.py": ALL_BUT_ACE_KING})


def audited(kata, *options):
    return json.loads(kata("audit", "--json", *options).out)


def test_a_gap_is_a_line_a_change_and_the_simplest_hand_that_shows_it(kata, folder):
    before = snapshot(folder)
    report = audited(kata)
    (gap,) = report["gaps"]
    assert gap["file"] == "rules.py"
    assert gap["line"] == 11
    assert gap["rule"] == "ace-high-straight"
    assert gap["input"] == "A♠ K♥"
    assert gap["expected"] == "straight"
    assert gap["actual"] == "high_card"
    assert gap["count"] > 1
    assert report["no_difference"] > 0
    assert snapshot(folder) == before


def test_a_change_that_is_no_bug_is_never_shown(kata, folder):
    run = kata("audit")
    assert run.status == 1
    assert "gap == 12" in run.out
    assert "99" not in run.out


@pytest.mark.parametrize(
    "stage",
    [
        None,
        "3-1",
        *(pytest.param(id, marks=pytest.mark.exhaustive) for id in ("4-2", "6-1", "8-1")),
    ],
)
def test_with_no_tests_adding_the_suggested_ones_closes_every_gap(kata, tmp_path, stage):
    files = worked_code(course.find(stage)) | {"kata.toml": f'stage = "{stage}"'} if stage else None
    write(tmp_path, files or SOLUTION)
    gaps = audited(kata)["gaps"]
    assert gaps
    write(tmp_path, {"tests/test_suggested.py": "\n\n".join(gap["test"] for gap in gaps)})
    run = kata("audit")
    assert run.status == 0
    assert "No gaps" in run.out


def test_a_hand_that_the_original_gets_wrong_is_no_evidence(kata, folder):
    write(folder, {"rules.py": SOLUTION["rules.py"].replace("gap == 12", "gap == 13")})
    assert "A♠ K♥" not in [gap["input"] for gap in audited(kata)["gaps"]]


def test_tests_that_pass_on_a_wrong_solution_are_not_called_free_of_gaps(kata, tmp_path):
    files = {
        "cards.py": "def notation(suit, rank):\n    return rank + suit\n",
        "adapter.py": "import cards\n"
        "def notation(suit, rank):\n    return cards.notation(suit, rank).replace('♦', '◆')\n",
        "test_cards.py": "from cards import notation\n"
        "def test_notation():\n    assert notation('♠', '3') == '3♠'\n",
    }
    run = kata("audit", write(tmp_path / "lozenge", files), "--stage", "1-1")
    assert "The tests pass, but some answers are wrong or missing" in run.words
    assert "No gaps found." not in run.words


def test_a_change_that_loops_counts_as_caught(kata, folder):
    append(folder / "rules.py", "while 1 == 2: pass")
    assert [gap["rule"] for gap in audited(kata)["gaps"]] == ["ace-high-straight"]


FIXTURE = "import pytest, rules\n@pytest.fixture(scope='session')\ndef kind(): return rules.kind\n"
ACE_KING = "def test_it(kind): assert kind(('A', '♠'), ('K', '♥')) == 'straight'\n"


@pytest.mark.parametrize(
    "files",
    [
        {"test_ace.py": FIXTURE + ACE_KING},
        {"test_ace.py": ACE_KING, "conftest.py": FIXTURE},
        {"test_ace.py": "pytest_plugins = ['helpers']\n" + ACE_KING, "helpers.py": FIXTURE},
    ],
    ids=["beside the test", "in a conftest", "in a plugin"],
)
def test_a_fixture_sees_each_change(kata, folder, files):
    write(folder, files)
    assert audited(kata)["gaps"] == []


def test_swaps_of_neighbouring_ranks_are_one_gap_with_a_test_for_each_input(kata, folder):
    write(folder, {"test_ace.py": FIXTURE + ACE_KING, "rules.py": RANKS_IN_A_LIST})
    (gap,) = audited(kata)["gaps"]
    _imports, *tests = ast.parse(gap["test"]).body
    assert len({test.name for test in tests}) == len(tests) > 1
    assert {len(test.body) for test in tests} == {1}
    write(folder, {"test_suggested.py": gap["test"]})
    assert audited(kata)["gaps"] == []


@pytest.mark.parametrize(
    ("language", "name"),
    [("en", "test_the_ace_neighbours_the_king"), ("ja", "test_AはKと隣り合います")],
)
def test_a_suggested_test_states_its_rule_in_the_workspaces_language(kata, folder, language, name):
    append(folder / "kata.toml", f'lang = "{language}"')
    (gap,) = audited(kata)["gaps"]
    assert f"def {name}" in gap["test"]
    write(folder, {"test_suggested.py": gap["test"]})
    assert audited(kata)["gaps"] == []


def test_a_long_japanese_rule_gives_way_to_the_call_and_its_answer(start, kata):
    folder = start("--stage", "3-2", "--solved", "--lang", "ja")
    for test in (folder / "tests").glob("test_*.py"):
        test.unlink()
    tests = "".join(gap["test"] for gap in audited(kata)["gaps"])
    names = re.findall(r"def (\w+)", tests)
    assert any(name.startswith("test_hand_") and "なら" in name for name in names)
    assert max(map(len, names)) <= 45


def test_a_suggested_test_is_named_after_the_right_category_not_the_wrong_one(kata, tmp_path):
    write(tmp_path, SOLUTION)
    tests = "".join(gap["test"] for gap in audited(kata)["gaps"]).split("def ")
    straights = [test for test in tests if '== "straight"' in test]
    assert straights
    assert [test for test in straights if "flush" in test] == []


def test_tests_of_only_the_true_cases_leave_a_gap(kata, tmp_path):
    rules = """
        def same_suit(a, b):
            if a[0] in b:
                return True
            return False
    """
    test = "from rules import same_suit\ndef test_it(): assert same_suit('♠A', '♠2')"
    files = {"adapter.py": "from rules import same_suit", "rules.py": rules, "test_it.py": test}
    write(tmp_path, files)
    (gap,) = audited(kata, "--stage", "1-2")["gaps"]
    assert gap["test"].endswith("False\n")


def test_a_guard_whose_error_is_caught_needs_a_test(kata, tmp_path):
    rules = """
        def check_suits(a, b):
            if a != b:
                raise ValueError
    """
    adapter = """
        from rules import check_suits

        def same_suit(a, b):
            try:
                check_suits(a[0], b[0])
            except ValueError:
                return False
            return True
    """
    test = "from rules import check_suits\ndef test_it(): check_suits('♠', '♠')"
    write(tmp_path, {"adapter.py": adapter, "rules.py": rules, "test_it.py": test})
    (gap,) = audited(kata, "--stage", "1-2")["gaps"]
    assert "if False" in gap["change"]["after"]


def test_scenarios_count_only_when_asked_for(start, kata):
    for test in start("--solved").glob("tests/*"):
        test.unlink()
    assert audited(kata)["caught"] == 0
    assert audited(kata, "--scenarios")["caught"] > 0


def test_it_needs_green_tests_first(kata, folder):
    append(folder / "test_rules.py", "def test_red(): assert 0")
    run = kata("audit")
    assert run.status == 2
    assert "needs green tests first, and test_rules.py::test_red" in run.err


@pytest.mark.parametrize(
    ("files", "says"),
    [
        ({"kata.toml": 'command = ["ruby"]'}, "only Python"),
        ({"adapter.py": "import nowhere"}, "kata check"),
        ({"adapter.py": "def notation(suit, rank): return rank + suit"}, "outside adapter.py"),
    ],
)
def test_what_cannot_be_audited_is_not_called_free_of_gaps(kata, tmp_path, files, says):
    write(tmp_path, files)
    run = kata("audit")
    assert run.status == 2
    assert says in run.err


@pytest.mark.skipif(os.name == "nt", reason="needs signals")
def test_ctrl_c_leaves_nothing_behind(folder, monkeypatch, tmp_path_factory):
    scratch = tmp_path_factory.mktemp("scratch")
    monkeypatch.setenv("TMPDIR", str(scratch))
    audit = psutil.Popen([sys.executable, "-m", "kata", "audit", folder], stderr=subprocess.PIPE)
    while len(children := audit.children()) < 2:
        time.sleep(0.01)
    audit.send_signal(signal.SIGINT)
    assert audit.communicate(timeout=30)[1] == b""
    assert audit.returncode == 130
    assert psutil.wait_procs(children, timeout=5)[1] == []
    assert list(scratch.iterdir()) == []


def test_a_review_shares_the_gaps_and_marks_other_languages(kata, tmp_path):
    room = tmp_path / "room"
    for name in ("a", "b"):
        write(room / name, SOLUTION | {"test_rules.py": ALL_BUT_ACE_KING})
    append(RUBY.connect(room / "c") / "kata.toml", 'stage = "1-1"')
    shown = kata("review", room, "--audit", "--html", "page.html").words
    assert "a ok ok ok ok 1 b ok ok ok ok 1 c ok not audited" in shown
    assert "2-2, 2 teams: The ace neighbours the king" in shown.partition("their tests miss")[2]
    assert "rules.py:11" in (tmp_path / "page.html").read_text(encoding="utf-8")


def test_no_test_is_suggested_that_would_pass_with_the_change(kata, tmp_path):
    """With `if False`, only a second call goes wrong, and a suggested test makes just one."""
    rules = """
        parts = []

        def text(rank, suit):
            if parts:
                parts.clear()
            parts.extend([rank, suit])
            return "".join(parts)
    """
    files = {
        "kata.toml": 'stage = "1-1"',
        "rules.py": rules,
        "adapter.py": "from rules import text\ndef notation(suit, rank): return text(rank, suit)",
        "test_rules.py": "import rules\ndef test_it(): assert rules.text('3', '♠') == '3♠'",
    }
    write(tmp_path, files)
    report = audited(kata)
    assert (report["gaps"], report["caught"], report["no_difference"]) == ([], 2, 2)
