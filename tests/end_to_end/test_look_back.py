"""An assignment ends with its tests as a specification, and with what is left on its list."""

import pytest

from tests.fake_runners import FakeRunners
from tests.support import write


@pytest.fixture
def runners():
    return FakeRunners()


@pytest.fixture
def look_back(start, kata):
    """Return what `kata next` says before the next task, once these files are saved at 2-1."""

    def run(files):
        write(start("--stage", "2-1"), files)
        said = kata("next", "--yes").words
        return said.partition("Looking back")[2].partition("2-2")[0]

    return run


def named(*names):
    return {"tests/test_mine.py": "".join(f"def test_{each}(): assert f()\n" for each in names)}


def test_only_the_assignments_new_tests_are_read_back(look_back):
    said = look_back(named("two_threes_are_a_pair", "同じスートはフラッシュ"))
    assert "rules? tests/test_mine.py - two threes are a pair - 同じスートはフラッシュ" in said
    assert "test_card.py" not in said


def test_a_long_specification_is_cut_short(look_back):
    assert "- rule 11 and 3 more" in look_back(named(*(f"rule_{n}" for n in range(15))))


def test_open_and_wrong_examples_are_named(look_back):
    items = "- [x] 3♠ 3♥ → pair", "- [ ] 3♠ 7♠ → flush", "- [x] 4♠ 9♥ → flush"
    todo = "\n".join(["# 1-2", "- [ ] an old item", "# 2-1", *items])
    said = look_back(named("pair") | {"TODO.md": todo})
    assert "against the rules: - 4♠ 9♥ → flush: " in said
    assert "Not ticked in TODO.md: - 3♠ 7♠ → flush" in said
    assert "3♠ 3♥" not in said
    assert "an old item" not in said


def test_a_list_that_is_done_and_right_is_not_mentioned(look_back):
    said = look_back(named("pair") | {"TODO.md": "# 2-1\n- [x] 3♠ 3♥ → pair"})
    assert "- pair" in said
    assert "TODO.md" not in said
    assert "against the rules" not in said
