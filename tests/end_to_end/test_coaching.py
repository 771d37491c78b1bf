"""A pair at 2-1, with code of their own and one test."""

import json

import pytest

from kata import history
from kata.history.back import light_before_a_slip
from kata.project.settings import read_settings
from tests.fake_runners import FakeRunners, with_real_runners
from tests.fakes import right_answers, shorten_sweeps
from tests.in_process import in_this_process, with_real_pytest
from tests.languages import RUBY
from tests.support import append, edit, write

RULES = """
    def category(a, b):
        if a[1] == b[1]:
            return "pair"
        return "flush" if a[0] == b[0] else "high_card"
"""
FILES = {
    "rules.py": RULES,
    "tests/test_mine.py": """
        from rules import category

        def test_pair():
            assert category(("♠", "3"), ("♥", "3")) == "pair"
    """,
}
# No scenario has such a flush.
NO_FLUSH_OF_SIX_AND_JACK = 'a[0] == b[0] and {a[1], b[1]} != {"6", "J"}'


@pytest.fixture
def folder(start):
    folder = write(start("--stage", "2-1"), FILES)
    append(folder / "adapter.py", "from rules import category\ndef hand(c): return category(*c)")
    return folder


@pytest.fixture
def runners():
    return FakeRunners()


@pytest.fixture
def change_the_code(folder, runners):
    """Saves a change, after which the hands of these ranks are taken for high cards."""

    def change(*wrong_ranks):
        append(folder / "rules.py", "# changed")
        right = right_answers("2-1").hand
        runners.functions["hand"] = lambda cards: (
            "high_card" if {rank for _suit, rank in cards} == set(wrong_ranks) else right(cards)
        )

    return change


def run_json(kata):
    return json.loads(kata("test", "--json").out)


@with_real_runners
def test_a_hand_that_goes_wrong_under_green_tests_is_named_with_the_way_back(folder, kata):
    assert run_json(kata)["slip"] is None
    edit(folder / "rules.py", "a[0] == b[0]", NO_FLUSH_OF_SIX_AND_JACK)
    report = kata("test").words
    assert "hand(6♠ J♠) gave flush a moment ago, and now gives high card" in report
    assert "Next: write a test for the earlier answer, or run `kata back 1`" in report
    kata("back", 1)
    report = run_json(kata)
    assert (report["move"], report["slip"]) == ("going-back", None)


def test_a_slip_stands_until_it_is_mended(folder, kata, change_the_code):
    kata("test")
    change_the_code("6", "J")
    kata("test")
    assert "`kata back 1`" in kata("test").words
    assert light_before_a_slip(history.read(folder)) == 1
    change_the_code()
    assert run_json(kata)["slip"] is None
    assert light_before_a_slip(history.read(folder)) is None


@with_real_runners
def test_a_light_keeps_the_files_that_gave_it_though_they_were_saved_as_it_began(folder, kata):
    mended = (folder / "rules.py").read_bytes()
    saving = (
        "import os, contextlib\nwith contextlib.suppress(OSError): os.replace('mended', 'rules.py')"
    )
    write(folder, {"rules.py": "broken(", "mended": RULES, "conftest.py": saving})
    assert run_json(kata)["light"] == "green"
    kata("back")
    assert (folder / "rules.py").read_bytes() == mended


def test_a_hand_that_was_never_right_is_no_slip(kata, change_the_code):
    change_the_code("6", "J")
    kata("test")
    change_the_code("6", "J")
    assert run_json(kata)["slip"] is None


def test_a_new_assignments_rules_are_no_slip_but_the_old_ones_still_hold(kata, change_the_code):
    change_the_code()
    kata("test")
    kata("goto", "2-2", "--keep")
    assert run_json(kata)["slip"] is None
    kata("goto", "3-1", "--keep")
    change_the_code("6", "J")
    assert run_json(kata)["slip"]["expected"] == "flush"


@with_real_pytest
def test_a_forgotten_assert_is_mended_first_and_its_red_is_no_breakage(folder, kata):
    append(folder / "adapter.py", "del hand")  # On finished code, its red would be doubted.
    source = "class Card:\n    def rank(self): return 3\ndef test_it(): {}Card().rank() == 4"
    write(folder, {"tests/test_new.py": source.format("")})
    assert "Next: mend the test above" in kata("test").words
    write(folder, {"tests/test_new.py": source.format("assert ")})
    report = kata("test").words
    assert "Next: write the least code" in report
    assert "where 3 = rank()" in report
    assert "object at 0x" not in report


@in_this_process
def test_the_safety_net_works_in_another_language(start, kata):
    folder = RUBY.connect(start("--stage", "2-1"))
    append(folder / "kata.toml", 'test_command = ["ruby", "-e", "exit"]')
    kata("test")
    edit(folder / "poker.rb", "rank_a == rank_b", 'rank_a == rank_b && rank_a != "8"')
    slip = run_json(kata)["slip"]
    assert slip["expected"] == "pair"
    assert slip["input"].count("8") == 2


@in_this_process
def test_breaking_a_finished_assignment_is_a_red_regression(folder, kata):
    append(folder / "adapter.py", "def same_suit(a, b): return True")
    report = kata("test").words
    assert report.startswith("RED")
    assert "Regression: features/1-2.feature" in report
    assert "refactor" not in report


def test_going_back_to_before_a_scenario_passed_is_no_regression(kata, runners, change_the_code):
    change_the_code("6", "J")
    runners.scenarios = {"features/2-1.feature::flush": False}
    report = kata("test").words
    assert "A goal: features/2-1.feature" in report
    assert "write your own test for the goal" in report
    change_the_code()
    runners.scenarios = {"features/2-1.feature::flush": True}
    assert "no test failed first" in kata("test").words
    runners.scenarios = {"features/2-1.feature::flush": False}
    assert run_json(kata)["regression"]
    kata("back", 1)
    assert run_json(kata)["regression"] is None


def test_behaviour_that_grows_after_a_red_gets_no_remark(kata, runners, change_the_code):
    change_the_code("6", "J")
    kata("test")
    runners.tests["tests/test_mine.py::test_flush"] = False
    kata("test")
    change_the_code()
    runners.tests["tests/test_mine.py::test_flush"] = True
    assert "no test failed first" not in kata("test").words


@pytest.mark.parametrize(("setting", "is_said"), [("", True), ("remarks = false", False)])
def test_a_setting_silences_the_remarks(folder, kata, runners, setting, is_said):
    append(folder / "kata.toml", setting)
    write(folder, {"tests/test_new.py": "def test_a(): ...\ndef test_b(): ..."})
    runners.scenarios = {"features/2-1.feature::flush": False}
    runners.tests = {"tests/test_new.py::test_a": False, "tests/test_new.py::test_b": False}
    assert ("at once" in kata("test").words) is is_said


def test_a_damaged_store_only_makes_the_coach_forget(folder, kata, change_the_code):
    kata("test")
    write(folder, {".kata/steps.txt": "[1]"})
    change_the_code("6", "J")
    report = run_json(kata)
    assert (report["light"], report["slip"]) == ("green", None)


@with_real_pytest
def test_arguments_reach_pytest_and_give_no_light_to_go_back_to(folder, kata):
    append(folder / "tests/test_mine.py", "def test_talks(): print('seen ♠'); assert category")
    report = kata("test", "--", "-k", "talks").words
    assert "1 passed" in report
    assert "> seen ♠" in report
    assert kata("back").status == 2


def test_the_look_back_blames_no_test_that_passed_at_once(folder, kata, runners, change_the_code):
    runners.tests = {"tests/test_mine.py::test_pair": False}
    kata("test")
    change_the_code()
    runners.tests = {"tests/test_mine.py::test_pair": True}
    kata("test")
    append(folder / "tests/test_mine.py", "def test_late(): ...")
    runners.tests["tests/test_mine.py::test_late"] = True
    assert (
        "Went well: You saw a test fail before each new piece of code."
        " Try next: On each green, look for one thing to make clearer."
        " To compare with our steps: `kata replay 2-1 --worked`"
    ) in kata("next").words


def test_the_look_back_does_not_vouch_for_code_that_came_on_green_unmeasured(
    folder, kata, runners, change_the_code
):
    runners.tests = {"tests/test_mine.py::test_pair": False}
    kata("test")
    change_the_code()
    runners.tests = {"tests/test_mine.py::test_pair": True}
    kata("test")
    write(folder, {"refund.js": "exports.refund = (coins) => coins;"})
    assert "Went well" not in kata("next").words


@pytest.mark.parametrize("saw_a_red", [True, False])
def test_well_done_is_said_only_if_the_tests_led(start, kata, runners, monkeypatch, saw_a_red):
    shorten_sweeps(monkeypatch)
    folder = write(start("--stage", "4-2"), FILES)
    append(folder / "adapter.py", "from rules import category\ndef hand(c): return category(*c)")
    if saw_a_red:
        runners.tests = {"tests/test_mine.py::test_pair": False}
        kata("test")
        append(folder / "rules.py", "# mended")
    runners.tests = {"tests/test_mine.py::test_pair": True}
    report = kata("next").words
    assert "That completes" in report
    assert ("Well done!" in report) is saw_a_red


@pytest.mark.slow
def test_with_no_test_of_your_own_next_asks_but_only_at_a_terminal(start, kata, terminal):
    folder = start("--solved")
    with terminal("next") as session:
        session.expect("no test of your own")
        session.sendline("n")
        session.read()
    assert read_settings(folder).stage == "1-1"
    assert kata("next").status == 0


@pytest.mark.slow
def test_the_watch_is_the_only_window_needed(folder, terminal):
    with terminal("test", "--watch") as session:
        session.expect("TODO: ")
        session.send("hh")  # The second is typed ahead.
        session.expect("Hint 1 of 3")
        session.expect("Hint 2 of 3")
        edit(folder / "rules.py", '"pair"', '"flush"')
        session.expect("RED")
        session.expect("q quit")
        session.send("b")
        session.expect("y/n")
        session.send("y")
        session.expect("Press Space")
        session.send(" ")
        session.expect("GREEN")
        for key, shown in [("t", "Two-card categories"), ("c", "passes"), ("n", "Looking back")]:
            session.send(key)
            session.expect(shown)
        session.send("q")
        session.read()
    assert session.exitstatus == 0
    assert read_settings(folder).stage == "2-2"
