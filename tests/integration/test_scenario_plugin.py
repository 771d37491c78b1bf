"""What editors, and participants who know pytest-bdd, rely on in plain `pytest`."""

import json

import pytest

from tests.support import write

ADAPTER = "def hand(cards): return 'pair'"
FEATURE = """\
    # A comment, to move the lines.
    Feature: mine
      Scenario: Card::new [draft]
        Given the hand 3s 3h
        Then its category is pair

      Scenario Outline: rows
        Given the hand <cards>
        Then its category is <category>
        Examples:
          | cards | category |
          | 3♠ 3♥ | pair     |
          | 3♠ 3♥ | pair     |
        @wip
        Examples:
          | cards | category |
          | 3♠ 7♠ | flush    |
"""
IDS = [
    "features/mine.feature::test_1_Card_new_[draft]",
    "features/mine.feature::test_2_rows[3♠ 3♥-pair]",
    "features/mine.feature::test_2_rows[3♠ 3♥-pair][2]",
    "features/mine.feature::test_2_rows[3♠ 7♠-flush]",
]
# Looks at the tests when an editor's plugin does, and at what it does.
EDITOR = """
    import json, pathlib, pytest

    def pytest_sessionfinish(session):
        tests = [
            {
                "id": item.nodeid,
                "file": item.path.name,
                "line": item.location[1] + 1,
                "parametrized": hasattr(item, "callspec"),
                "in_a_file": isinstance(item.parent, pytest.File),
            }
            for item in session.items
        ]
        pathlib.Path("listed.json").write_text(json.dumps(tests))
"""
PARAMETRIZED_FIXTURE = """
    import pytest

    @pytest.fixture(autouse=True, params=["a", "b"])
    def twice(request): ...
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    monkeypatch.chdir(tmp_path)
    ini = "[pytest]\npythonpath = .\naddopts = -p pytest_bdd.plugin -p kata.scenarios.plugin -q"
    files = {"pytest.ini": ini, "adapter.py": ADAPTER, "features/mine.feature": FEATURE}
    return write(tmp_path, files)


@pytest.fixture
def run_pytest(folder, python):
    """Run pytest in a process of its own, so that it leaves no module behind in this one."""
    return lambda *arguments: python("pytest", *arguments)


def listed_by_an_editor(folder, run_pytest):
    write(folder, {"conftest.py": EDITOR})
    assert run_pytest("--collect-only").status == 0
    return json.loads((folder / "listed.json").read_text(encoding="utf-8"))


def test_an_editor_finds_each_row_at_its_scenario(folder, run_pytest):
    tests = listed_by_an_editor(folder, run_pytest)
    assert [test["id"] for test in tests] == IDS
    assert [test["line"] for test in tests] == [3, 7, 7, 7]
    assert {test["file"] for test in tests} == {"mine.feature"}
    assert all(test["in_a_file"] for test in tests)
    assert not any(test["parametrized"] for test in tests)


def test_a_parametrized_fixture_repeats_scenarios_and_keeps_them_listable(folder, run_pytest):
    write(folder, {"features/conftest.py": PARAMETRIZED_FIXTURE})
    assert not any(test["parametrized"] for test in listed_by_an_editor(folder, run_pytest))
    assert "2 failed, 6 passed" in run_pytest().out


def test_rows_are_run_by_their_ids(folder, python):
    run = python("pytest", IDS[0], IDS[2], folder / IDS[3])
    assert "1 failed, 2 passed in" in run.out
    assert "features/mine.feature:9: mine" in run.out


def test_rows_are_chosen_by_name_and_by_tag(folder, run_pytest):
    assert "2 passed, 2 deselected" in run_pytest("-k", "rows", "-m", "not wip").out


A_HOOK = "def pytest_bdd_before_scenario(scenario): print('began', scenario.name)"


def test_pytest_bdd_runs_and_reports_every_row(folder, run_pytest):
    write(folder, {"features/conftest.py": A_HOOK})
    assert run_pytest("-s", "--cucumberjson", "report.json").out.count("began ") == len(IDS)
    [feature] = json.loads((folder / "report.json").read_text(encoding="utf-8"))
    assert len(feature["elements"]) == len(IDS)


OWN_STEPS = """
    from pytest_bdd import given, parsers, then

    @given("these cards", target_fixture="the_hand")
    def _(datatable): return tuple(map(tuple, datatable))

    @then(parsers.parse("it has {count:d} cards"))
    def _(the_hand, count): assert len(the_hand) == count

    @then(parsers.cfparse("the adapter says {name}"))
    def _(kata_adapter, the_hand, name): assert kata_adapter.answer("hand", the_hand) == name

    @then(parsers.re("the note (?P<verb>is|reads)"))
    def _(docstring): assert docstring == "a note"

    @then("its category is flush")
    def _(): print("overridden")
"""
WITH_OWN_STEPS = """
    Feature: own steps
      Background:
        Given these cards
          | ♠ | 3 |
          | ♥ | 3 |
      Rule: ours and theirs mix
        Scenario: all kinds
          Then its category is pair
          And it has 2 cards
          And the adapter says pair
          And the note reads
            ```
            a note
            ```
        @skip
        Scenario: later
          Then it has 9 cards
"""


def test_a_participants_steps_join_and_override_ours(folder, run_pytest):
    write(folder, {"features/conftest.py": OWN_STEPS, "features/own.feature": WITH_OWN_STEPS})
    run = run_pytest("-s")
    assert "5 passed, 1 skipped" in run.out
    assert "overridden" in run.out


OUTLINES = """
    Feature: outlines
      Background:
        Given the hand 3s 3h
      @wip
      Scenario Outline: first
        Then the note has <word>
          ```
          @<word>
          ```
        And the table has <word>
          | <word> | x |
        @a
        Examples: one
          A description.
          | word |
          | a\\|b |

          | c    |
        Examples:
          | word |
          | d    |
      Rule: later
        @b
        Scenario: first
          Then its category is flush
"""
READING_STEPS = """
    from pytest_bdd import parsers, then

    @then(parsers.parse("the note has {word}"))
    def _(word, docstring): assert docstring == "@" + word

    @then(parsers.parse("the table has {word}"))
    def _(word, datatable): assert datatable == [[word, "x"]]
"""


def test_an_outlines_rows_keep_their_tags_notes_and_tables(folder, run_pytest):
    write(folder, {"features/conftest.py": READING_STEPS, "features/mine.feature": OUTLINES})
    run = run_pytest("-m", "(wip and a) or (b and not wip)")
    assert "1 failed, 2 passed, 1 deselected" in run.out
    assert "Scenario: first (2)\n  Given the hand 3s 3h / Then its category is flush" in run.out
