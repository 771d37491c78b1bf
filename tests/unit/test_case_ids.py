"""A test's id is recorded without the values of its parameters."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kata.history.case_ids import in_the_words_of, numbered


def test_the_cases_of_a_table_are_numbered_and_a_folder_keeps_its_brackets():
    outcomes = {"[id]/a.py::add[1-2]": True, "[id]/a.py::add[x::y]": True, "a.py::sub": True}
    assert list(numbered(outcomes)) == ["[id]/a.py::add[1]", "[id]/a.py::add[2]", "a.py::sub"]


def test_a_failing_row_added_at_the_top_is_the_new_case():
    before = numbered({"a.py::add[old]": True})
    after = numbered({"a.py::add[new]": False, "a.py::add[old]": True})
    assert after.items() - before.items() == {("a.py::add[2]", False)}


@pytest.mark.parametrize(
    ("test_id", "recorded"),
    [
        ("login::admits a guest", "login::admits a guest"),
        ("login::admits hunter2", "login::admits …[1]"),
        ("login::admits/a_hunter2", "login::admits/a_…[1]"),
        ('login::admits "秘密"', 'login::admits "…"[1]'),
        ("login::[1] hunter2", "login::[1]"),
    ],
)
def test_outside_pytest_only_words_from_the_files_are_kept(test_id, recorded):
    files = {"login.test.js": b"test('admits a guest'); test.each(keys)('admits %s')"}
    assert list(in_the_words_of(files, {test_id: True})) == [recorded]


names = st.text("ab[1] ", max_size=6).map("a::{}".format)


@settings(derandomize=True, database=None, deadline=None)
@given(st.dictionaries(names, st.booleans()))
def test_no_outcome_is_lost_and_doing_it_again_changes_nothing(outcomes):
    files = {"a.js": b""}
    once = in_the_words_of(files, outcomes)
    assert sorted(once.values()) == sorted(outcomes.values())
    assert in_the_words_of(files, once) == once
