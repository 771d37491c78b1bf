"""Each test is one save: the files and results before it, and after it."""

from dataclasses import replace
from textwrap import dedent

import pytest

from kata.coach.moves import Moment, Transition
from kata.coach.remarks import may_be_doubted, remark_on
from kata.history.events import Probed
from kata.history.lights import Results
from kata.testrun.results import Light, Problem
from kata.text import verbatim

FAKE = "def same(a, b):\n    return True\n"
REAL = "def same(a, b):\n    return a[0] == b[0]\n"
WITH_A_GUARD = "def same(a, b):\n    if not a:\n        raise ValueError\n    return a[0] == b[0]\n"
GROWN = Probed(2, has_grown=True)


def moment(code=REAL, unrun=(), source=None, **passes):
    """A light at which the named tests pass or fail, and run all lines but `unrun`."""
    passes = passes or {"test_a": True}
    written = source or "".join(f"def {name}():\n    assert {name!r}\n" for name in passes)
    lines = sum(1 << line for line in range(1, 100) if line not in unrun)
    results = Results(
        tests_pass=all(passes.values()),
        tests={f"test_it.py::{name}": passed for name, passed in passes.items()},
        lines_run={"card.py": f"{lines:x}"},
    )
    files = {"card.py": dedent(code).encode(), "test_it.py": dedent(written).encode()}
    return Moment(files, Light.GREEN if results.tests_pass else Light.RED, results)


def coached(before, after):
    """Return the move, and the kind of its remark."""
    transition = Transition.of(before, after, before if before.light is Light.GREEN else moment())
    remark = remark_on(transition)
    return transition.move, remark and remark.kind


class TestNewCodeOnGreen:
    def test_lines_that_no_test_runs_are_code_before_its_test(self):
        after = moment(WITH_A_GUARD, unrun=[3])
        assert coached(moment(), after) == ("untested-code", "untested-code")

    def test_nothing_is_said_when_the_lines_were_not_measured(self):
        after = moment(WITH_A_GUARD)
        after = replace(after, results=replace(after.results, lines_run=None))
        assert coached(moment(), after)[1] is None

    @pytest.mark.parametrize(
        ("code", "move"),
        [
            (REAL + "def refund():\n    return []\n", "other"),
            (REAL.replace("b", "c"), "refactoring"),
        ],
    )
    def test_unmeasured_code_that_is_only_added_is_not_called_refactoring(self, code, move):
        after = replace(moment(code), results=replace(moment().results, lines_run=None))
        assert coached(moment(), after) == (move, None)

    @pytest.mark.parametrize(
        ("added", "remark"),
        [
            ("def f(a):  # pragma: no cover\n    b = a\n\n    return b\n", None),
            ("def f(  # pragma: no cover\n    a,\n):\n    return a\n", None),
            ("@cache  # pragma: no cover\ndef f(a):\n    return a\n", None),
            ("def f(a):\n    return a  # pragma: no cover\n", None),
            ("def f(a):\n    print(a)  # pragma: no cover\n    return -a\n", "untested-code"),
        ],
    )
    def test_nothing_is_said_of_lines_that_no_test_is_meant_to_run(self, added, remark):
        after = moment(REAL + added, unrun=range(3, 9))
        assert coached(moment(), after) == (remark or "other", remark)

    def test_more_right_answers_are_code_before_its_test(self):
        after = replace(moment(REAL.replace("b[0]", "b[0] or a == b")), probed=GROWN)
        assert coached(moment(), after) == ("untested-code", "untested-code")

    def test_the_real_code_for_a_fake_is_generalising(self):
        assert coached(moment(FAKE), replace(moment(REAL), probed=GROWN)) == ("generalising", None)

    def test_it_may_have_one_branch_that_the_fakes_test_does_not_take(self):
        real = "def same(a, b):\n    if a[0] == b[0]:\n        return True\n    return False\n"
        assert coached(moment(FAKE), moment(real, unrun=[4])) == ("generalising", None)

    def test_a_copy_that_nothing_calls_yet_is_refactoring(self):
        after = moment(REAL + REAL.replace("same", "alike"), unrun=[4])
        assert coached(moment(), after) == ("refactoring", None)

    def test_reshaping_code_that_no_test_ran_draws_no_remark(self):
        extracted = WITH_A_GUARD.replace("raise ValueError", "refuse()") + dedent("""
            def refuse():
                raise ValueError""")
        after = moment(extracted, unrun=[3, 7])
        assert coached(moment(WITH_A_GUARD, unrun=[3]), after)[1] is None

    def test_a_function_that_is_extracted_before_it_is_called_is_refactoring(self):
        code = "def same(a, b):\n    return a.suit == b.suit and a.rank == b.rank\n"
        after = moment(code + "def suited(x, y):\n    return x.suit == y.suit\n", unrun=[4])
        assert coached(moment(code), after) == ("refactoring", None)

    def test_a_special_case_made_general_is_generalising(self):
        before = moment(REAL.replace("b[0]", "SPADE"))
        assert coached(before, replace(moment(), probed=GROWN)) == ("generalising", None)

    def test_a_typo_on_the_way_changes_nothing(self):
        typo = Moment({**moment().files, "card.py": b"def ("}, Light.AMBER, Results(False))
        assert coached(typo, moment(WITH_A_GUARD, unrun=[3]))[0] == "untested-code"
        assert coached(typo, moment(REAL.replace("b", "other"))) == ("refactoring", None)

    def test_a_repr_needs_no_test(self):
        after = moment(REAL + "def __repr__(self):\n    return self.notation\n", unrun=[4])
        assert coached(moment(), after) == ("refactoring", None)

    def test_connecting_the_adapter_is_no_refactoring(self):
        after = replace(moment(), files={**moment().files, "adapter.py": b"import card"})
        assert coached(moment(), replace(after, probed=GROWN)) == ("other", None)


class TestRemovingPassingTests:
    THREE = moment(test_a=True, test_b=True, test_c=True)

    def test_several_are_remarked_on(self):
        assert coached(self.THREE, moment()) == ("removing-tests", "tests-removed")

    def test_one_whose_lines_the_others_run_was_scaffolding(self):
        assert coached(self.THREE, moment(test_a=True, test_b=True)) == ("removing-tests", None)

    def test_one_that_alone_ran_a_line_is_remarked_on(self):
        after = moment(unrun=[2], test_a=True, test_b=True)
        assert coached(self.THREE, after) == ("removing-tests", "tests-removed")

    def test_joining_them_is_no_removal(self):
        source = "def test_a():\n    assert 'test_a'\n    assert 'test_b'\n    assert 'test_c'\n"
        assert coached(self.THREE, moment(source=source)) == ("refactoring", None)

    def test_nor_is_a_loop_over_other_values(self):
        source = "def test_all():\n    for name in 'abc':\n        assert name\n"
        assert coached(self.THREE, moment(source=source)) == ("other", None)

    def test_tests_whose_examples_are_in_a_table_by_now_may_go(self):
        table = "def test_a():\n    assert all(['test_b', 'test_c'])\n"
        old = "def test_b():\n    assert 'test_b'\ndef test_c():\n    assert 'test_c'\n"
        before = moment(source=table + old, test_a=True, test_b=True, test_c=True)
        assert coached(before, moment(source=table)) == ("refactoring", None)

    @pytest.mark.parametrize(
        ("rows", "move"),
        [("(130, 10),\n(500, 380)", "refactoring"), ("(130, 10)", "removing-tests")],
    )
    def test_numbers_are_examples_too(self, rows, move):
        table = f"def test_a():\n    assert all([\n{rows}])\n"
        old = "def test_b():\n    assert f(130) == 10\ndef test_c():\n    assert f(500) == 380\n"
        before = moment(source=table + old, test_a=True, test_b=True, test_c=True)
        assert coached(before, moment(source=table))[0] == move

    def test_tests_that_were_copied_to_another_file_may_go(self):
        copy = b"def test_b():\n    assert f(b)\ndef test_c():\n    assert f(c)\n"
        after = replace(moment(), files={**moment().files, "test_new.py": copy})
        before = replace(self.THREE, files={**after.files, "test_old.py": copy})
        assert coached(before, after) == ("refactoring", None)


class TestRemovingAFailingTest:
    RED = moment(test_a=True, test_b=False)

    def test_it_is_remarked_on(self):
        assert coached(self.RED, moment()) == ("removing-tests", "tests-removed")

    def test_so_is_one_with_the_same_cards_as_a_passing_test(self):
        kept = "def test_a():\n    assert suited('3♠', 'A♠')\n"
        red = moment(
            source=f"{kept}def test_b():\n    assert not paired('3♠', 'A♠')\n",
            test_a=True,
            test_b=False,
        )
        assert coached(red, moment(source=kept)) == ("removing-tests", "tests-removed")

    def test_one_that_the_coach_doubted_may_go(self):
        assert coached(replace(self.RED, is_doubted=True), moment()) == ("other", None)

    def test_one_that_goes_on_the_list_is_a_step_back(self):
        after = replace(moment(), results=replace(moment().results, todo=1))
        assert coached(self.RED, after) == ("going-back", None)


class TestGoingRed:
    def test_one_new_failing_test_is_the_rhythm(self):
        assert coached(moment(), moment(test_a=True, test_b=False)) == ("failing-test", None)

    def test_several_are_remarked_on(self):
        after = moment(test_a=True, test_b=False, test_c=False)
        assert coached(moment(), after) == ("failing-test", "several-failed")

    def test_old_tests_that_fail_together_are_broken(self):
        before, after = moment(test_a=True, test_b=True), moment(FAKE, test_a=False, test_b=False)
        assert coached(before, after) == ("breaking", None)

    def test_a_comment_in_the_test_does_not_hide_that_the_code_broke_it(self):
        after = moment(
            FAKE, source="def test_a():\n    # Why?\n    assert 'test_a'\n", test_a=False
        )
        assert coached(moment(), after) == ("breaking", None)

    def test_a_test_that_was_made_stricter_is_a_red_like_any_other(self):
        after = moment(source="def test_a():\n    assert 1 and 0\n", test_a=False)
        assert coached(moment(), after) == ("failing-test", None)

    def test_a_test_that_passed_only_beside_a_regression_was_not_broken(self):
        before = replace(moment(FAKE, test_a=True, test_b=True), light=Light.RED)
        assert coached(before, moment(test_a=True, test_b=False)) == ("other", None)

    def test_the_same_red_again_is_no_move(self):
        red = moment(test_a=True, test_b=False, test_c=False)
        assert coached(red, red) == ("other", None)


class TestGoingGreen:
    RED = moment(test_a=True, test_b=False)

    def test_a_function_that_no_test_runs_was_built_ahead(self):
        code = REAL + "def refund(coins):\n    return sorted(coins)\n"
        after = moment(code, unrun=[4], test_a=True, test_b=True)
        assert coached(self.RED, after) == ("passing", "untested-code")

    def test_two_rules_that_come_with_the_real_code_for_a_fake_were_built_ahead(self):
        rules = "".join(f"    if a == {n}:\n        return {n}0\n" for n in (3, 4))
        after = moment(f"def same(a, b):\n{rules}    return b\n", unrun=[3, 5], test_b=True)
        assert coached(moment(FAKE, test_b=False), after) == ("passing", "untested-code")

    def test_of_a_class_that_is_in_use_only_the_method_is_said_not_to_run(self):
        code = REAL + "class Hero:\n    def heal(self):\n        return 9\nHERO = Hero()\n"
        after = moment(code, unrun=[5], test_a=True, test_b=True)
        remark = remark_on(Transition(self.RED, after, moment()))
        assert remark.message.en == "No test runs `Hero.heal` yet."

    def test_a_branch_that_no_test_takes_yet_draws_no_remark(self):
        after = moment(WITH_A_GUARD, unrun=[3], test_a=True, test_b=True)
        assert coached(self.RED, after) == ("passing", None)


@pytest.mark.parametrize(("lines", "remark"), [(29, None), (30, "large-step")])
def test_thirty_new_lines_are_a_large_step_to_green(lines, remark):
    after = moment(REAL + "x = 1\n" * lines, test_a=True, test_b=True)
    assert coached(moment(test_a=True, test_b=False), after) == ("passing", remark)


@pytest.mark.parametrize(
    ("details", "is_open_to_doubt"),
    [
        ("assert 'first' == 'second'", True),
        ("t.py:3: with pytest.raises(ValueError):\nDID NOT RAISE", False),
        ("assert <Card object at 0x1> == <Card object at 0x2>", False),
        ("assert 3♦ == 3♦", False),
    ],
)
def test_a_new_test_is_doubted_only_if_it_may_ask_what_a_probe_does(details, is_open_to_doubt):
    transition = Transition(moment(), moment(test_a=True, test_b=False), moment())
    failure = Problem("test_b", verbatim(details), Light.RED, "test_it.py::test_b")
    assert may_be_doubted(transition, failure) is is_open_to_doubt


@pytest.mark.parametrize("was_right", [True, False])
def test_an_old_test_is_doubted_only_if_it_passed_on_wrong_code(was_right):
    green = replace(moment(), probed=Probed(1, is_right=was_right))
    failure = Problem("test_a", verbatim("assert 1 == 2"), Light.RED, "test_it.py::test_a")
    transition = Transition(green, moment(FAKE, test_a=False), green)
    assert may_be_doubted(transition, failure) is not was_right
