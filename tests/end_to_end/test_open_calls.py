"""The safety net and the audit on a handout, where most right answers are unknown."""

import json
import shutil

import pytest

from tests.fake_runners import with_real_runners
from tests.integration.test_project_suite import make_environment
from tests.support import append, edit, write

pytestmark = pytest.mark.slow

STEP = """
    # Points

    ```examples
    points([5, 8]) => 2
    points([12]) => 12
    points([1, 2, 3]) => 3
    points([]) => 0
    ```
"""
RIGHT = "def points(pins):\n    return pins[0] if len(pins) == 1 else len(pins)\n"
# It passes the test and every example.
CHANGED = "def points(pins):\n    return pins[0] if pins in ([11], [12]) else len(pins)\n"
TEST = "from game import points\n\ndef test_several():\n    assert points([5, 8]) == 2\n"


@pytest.fixture
def project(kata, tmp_path, monkeypatch):
    write(tmp_path, {"steps/1.md": STEP})
    files = {
        "kata.toml": 'own = true\nsteps = "../steps"\nstage = "1.md"\n',
        "adapter.py": "from game import points\n",
        "game.py": RIGHT,
        "test_game.py": TEST,
    }
    monkeypatch.chdir(folder := write(tmp_path / "project", files))
    return folder


@pytest.fixture
def save(kata, project):
    def run(code=None, **files):
        write(project, files | ({"game.py": code} if code else {}))
        return json.loads(kata("test", "--json").out)

    return run


def test_a_refactoring_that_changes_an_answer_is_told_once_with_the_simplest_call(save):
    assert save()["slip"] is None
    turn = save(CHANGED)
    assert turn["move"] == "refactoring"
    assert turn["slip"] | {"count": 0} == {
        **{"rule": "changed", "call": "points", "input": "[2]"},
        **{"expected": "2", "actual": "1", "count": 0},
    }
    assert save(CHANGED.replace("pins", "fallen"))["slip"] is None
    assert save(RIGHT)["slip"] is None  # To take it back is no news either.


def test_it_states_the_fact_and_its_way_back_works(kata, project, save):
    save()
    write(project, {"game.py": CHANGED})
    words = kata("test").words
    assert "points([2]) gave 2 at the last green, and gives 1 now." in words
    assert "if you meant that, write a test for it. If not, `kata back 1`" in words
    kata("back", "1", "--yes")
    assert (project / "game.py").read_text(encoding="utf-8") == RIGHT


@pytest.mark.parametrize(
    "also",
    [
        {"test_game.py": TEST + "\ndef test_none():\n    assert points([]) == 0\n"},
        {"test_game.py": TEST + "    assert points([]) == 0\n"},
        {"adapter.py": "import game\npoints = game.points\n"},
        {"../steps/1.md": STEP.replace("points([]) => 0", "points([3, 4]) => 2")},
    ],
    ids=["a test", "a check", "the adapter", "the step"],
)
def test_it_says_nothing_when_more_than_the_code_changed(save, also):
    save()
    assert save(CHANGED, **also)["slip"] is None


@with_real_runners
def test_it_says_nothing_of_answers_that_are_drawn_when_the_program_starts(save):
    drawn = "import os\nSALT = os.urandom(8).hex()\n" + RIGHT.replace(
        "return", "return SALT if pins == [7] else"
    )
    save(drawn)
    turn = save(drawn.replace("pins", "fallen"))
    assert (turn["move"], turn["slip"]) == ("refactoring", None)


def test_passing_examples_cast_no_doubt_on_a_test_and_call_no_code_dead(save):
    assert save(RIGHT + "\ndef total(turns):\n    return sum(map(points, turns))\n")["design"] == []
    turn = save(**{"test_game.py": TEST + "\ndef test_twice():\n    assert points([5, 5]) == 1\n"})
    assert (turn["move"], turn["remark"]) == ("failing-test", None)


RUBY_ADAPTER = """
    require "json"
    require_relative "game"
    $stdout.sync = true
    $stdin.each_line do |line|
      number, name, arguments = line.split(" ", 3)
      reply = name == "points" ? "= #{points(*JSON.parse(arguments)).to_json}" : "? not started"
      puts "@@#{number} #{reply}"
    end
"""


@pytest.mark.skipif(not shutil.which("ruby"), reason="needs Ruby")
def test_in_another_language_it_tells_a_replaced_fake_from_a_changed_answer(project, save):
    for file in project.glob("*.py"):
        file.unlink()
    commands = 'command = ["ruby", "adapter.rb"]\ntest_command = ["ruby", "game_test.rb"]'
    append(project / "kata.toml", commands)
    test = 'require_relative "game"\nraise unless points([5, 8]) == 2\n'
    write(project, {"adapter.rb": RUBY_ADAPTER, "game_test.rb": test})

    def slip_after(body):
        return save(**{"game.rb": f"def points(pins)\n  {body}\nend\n"})["slip"]

    assert slip_after("{ [5, 8] => 2, [12] => 12, [1, 2, 3] => 3 }.fetch(pins, 0)") is None
    assert slip_after("pins.size == 1 ? pins[0] : pins.size") is None
    assert slip_after("pins.size == 1 && pins[0] != 7 ? pins[0] : pins.size")["input"] == "[7]"


def audited(kata, *options):
    return json.loads(kata("audit", "--json", *options).out)


def test_the_audit_gives_an_examples_answer_and_asks_for_any_other(kata, project):
    write(project, {"game.py": RIGHT.replace("return", "return 0 if pins == [7] else")})
    gaps = audited(kata)["gaps"]
    known = next(gap for gap in gaps if gap["input"] == "[12]")
    asked = next(gap for gap in gaps if gap["input"] == "[7]")
    assert known["test"].endswith("assert adapter.points([12]) == 12\n")
    assert (asked["rule"], asked["expected"]) == ("left-open", "0")
    assert asked["test"].endswith("assert adapter.points([7]) == ...\n")
    assert "Your code gives 0 for points([7]). What should the answer be?" in kata("audit").words
    assert {gap["rule"] for gap in audited(kata, "--scenarios")["gaps"]} == {"left-open"}

    filled_in = [gap["test"].replace("...", gap["expected"]) for gap in gaps]
    write(project, {"test_gaps.py": "\n".join(filled_in)})
    assert audited(kata)["gaps"] == []


def test_a_suggested_test_keeps_the_quotes_in_a_string(kata, project):
    step = """```examples\nshout("it's \\"so\\"") => "IT'S!"\n```"""
    code = "def shout(words):\n    return words.upper()[:4] + '!'\n"
    files = {"game.py": code, "adapter.py": "from game import shout", "test_game.py": ""}
    write(project, files | {"../steps/1.md": step})
    (gap,) = audited(kata)["gaps"]
    write(project, {"test_game.py": gap["test"]})
    assert audited(kata)["gaps"] == []


def test_the_audit_has_the_libraries_of_the_projects_own_environment(kata, project):
    (site,) = make_environment(project / ".venv").glob("**/site-packages")
    write(site, {"only_here.py": "count = len\n"})
    write(project, {"game.py": "from only_here import count\n" + RIGHT.replace("len", "count")})
    report = audited(kata)
    assert report["caught"] > 0
    assert "[12]" in [gap["input"] for gap in report["gaps"]]


def test_the_audit_says_why_it_cannot_use_a_test_command(kata, project):
    edit(project / "kata.toml", "own = true", 'own = true\ntest_command = ["python", "t.py"]')
    assert "has its own test_command" in kata("audit").err
