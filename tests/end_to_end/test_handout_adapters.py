"""The adapter that a handout's examples get: its stubs, and its plumbing in each language."""

from typing import NamedTuple

import pytest

from kata.adapter.call import Call
from kata.adapter.client import Solution
from kata.adapter.failures import FailureKind
from kata.handout.exam import ExamplesExam
from kata.project.settings import read_settings
from tests.support import edit, require, slow_case, write

FIRST = "Count the pins.\n\n```examples\npoints([5, 8]) => 2\n```\n"
SECOND = "Add them up.\n\n```examples\ntotal_score([[5, 8], [11]]) => 13\n```\n"
STUB = "raise NotImplementedError"


@pytest.fixture
def steps(tmp_path):
    write(tmp_path / "steps", {"1.md": FIRST, "2.md": SECOND})
    return tmp_path / "steps"


@pytest.fixture
def project(start, steps):
    return start("--own", "--steps", steps)


@pytest.fixture
def solved(project):
    write(project, {"tests/test_points.py": "def test_two():\n    assert len([5, 8]) == 2\n"})
    edit(project / "adapter.py", STUB, "return len(arg1)")
    return project


@pytest.fixture
def existing(kata, tmp_path, steps, monkeypatch):
    folder = tmp_path / "existing"
    write(folder, {"pins.py": "PINS = 12\n"})
    assert kata("start", folder, "--own", "--steps", steps).status == 0
    monkeypatch.chdir(folder)
    return folder


def adapter_in(folder):
    return (folder / "adapter.py").read_text(encoding="utf-8")


def test_a_new_project_gets_stubs_for_the_first_step_alone(project):
    assert adapter_in(project).endswith(
        f'def points(arg1):\n    """points([5, 8]) => 2"""\n    {STUB}\n'
    )
    assert "poker" not in adapter_in(project)


def test_a_handout_without_examples_brings_no_adapter(start, steps):
    write(steps, {"1.md": "Count the pins."})
    assert not (start("--own", "--steps", steps) / "adapter.py").exists()


def test_next_adds_the_new_stubs_and_undo_takes_back_the_move(kata, solved):
    before = adapter_in(solved)
    moved = kata("next", "--yes")
    assert (moved.status, "adapter.py has new stubs" in moved.words) == (0, True)
    assert adapter_in(solved).startswith(f"{before}\n\ndef total_score(arg1):")
    kata("undo", "--yes")
    assert (adapter_in(solved), read_settings(solved).stage) == (before, "1.md")


def test_next_needs_every_example_and_a_correction_brings_its_stub(kata, solved, steps):
    edit(steps / "1.md", "=> 2\n", "=> 2\nis_miss([]) => true\n")
    refused = kata("next", "--yes")
    assert (refused.status, "still on 1.md" in refused.words) == (1, True)
    assert "def is_miss(arg1):" in adapter_in(solved)


def test_next_shows_the_changes_in_a_step_that_repeats_the_last(kata, solved, steps):
    write(steps, {"1.md": f"Pins stay down.\n\n{FIRST}", "2.md": f"{FIRST}\nFifty wins."})
    new, gone = kata("next", "--yes").words.split("changed or left out")
    assert ("Fifty wins." in new, "Count the pins." in new + gone) == (True, False)
    assert "Pins stay down." in gone
    assert "Count the pins." in kata("show").words


def test_an_existing_project_gets_no_adapter_until_it_asks(kata, existing):
    assert not (existing / "adapter.py").exists()
    assert "Wrote adapter.py" in kata("adapter", "python").words
    assert "def points(arg1):" in adapter_in(existing)
    assert "there already" in kata("adapter", "python").err


def test_an_adapter_that_the_pair_wrote_is_left_alone(kata, existing):
    write(existing, {"adapter.py": "class Plug: ...\n"})
    assert "def points(arg1):" in kata("adapter", "python").out
    assert adapter_in(existing) == "class Plug: ...\n"


@pytest.mark.parametrize(
    ("language", "stub"),
    [
        ("ruby", "def self.is_miss(arg1)"),
        ("javascript", "is_miss(arg1) {"),
        ("java", "public static Object is_miss(List<Integer> arg1) {"),
        ("go", "func (kataAdapter) IsMiss(arg1 []int) interface{} {"),
        ("php", "public static function is_miss($arg1)"),
    ],
)
def test_another_language_is_told_just_what_to_add(kata, project, steps, language, stub):
    kata("adapter", language)
    edit(steps / "1.md", "=> 2\n", "=> 2\nis_miss([3]) => false\n")
    told = kata("adapter", language).out
    assert stub in told
    assert "points" not in told.lower()


TABLE = r"""```examples
echo("?> \\u \"\"\" \u2028") => "?> \\u \"\"\" \u2028"
echo("モルック 🎯 a  b\n$1") => "モルック 🎯 a  b\n$1"
echo([[1, -2], [], [[true, false]]]) => [[1, -2], [], [[true, false]]]
echo({"名前": "葵", "b": {"c": [null]}}) => {"名前": "葵", "b": {"c": [null]}}
echo(null) => null
echo([0.1, -2.5e-7, 9007199254740991]) => [0.1, -2.5e-7, 9007199254740991]
double([1, 2.5], 1) => 5
hello() => "hi"
refuse(1) => error
not_yet(1) => 1
```"""
UNKNOWN = ExamplesExam("2.md", "```examples\nname() => 1\n```").functions["name"]


class Language(NamedTuple):
    name: str
    program: str
    file: str
    stub: str
    # Those of echo, double, hello (which prints) and refuse.
    bodies: tuple[str, ...]


PYTHON = Language(
    "python",
    "python3",
    "adapter.py",
    STUB,
    ("return arg1", "return 2 * arg1[arg2]", 'print("x"); return "hi"', 'raise ValueError("だめ")'),
)
RUBY = Language(
    "ruby",
    "ruby",
    "adapter.rb",
    STUB,
    ("arg1", "2 * arg1[arg2]", 'print "x"; "hi"', 'raise "だめ"'),
)
JAVASCRIPT = Language(
    "javascript",
    "node",
    "adapter.mjs",
    'throw new Error("not started")',
    (
        "return arg1",
        "return 2 * arg1[arg2]",
        'console.log("x"); return "hi"',
        'throw Error("だめ")',
    ),
)
PHP = Language(
    "php",
    "php",
    "adapter.php",
    'throw new Exception("not started")',
    ("return $arg1", "return 2 * $arg1[$arg2]", 'echo "x"; return "hi"', 'throw new Error("だめ")'),
)
JAVA = Language(
    "java",
    "javac",
    "Adapter.java",
    'throw new UnsupportedOperationException("not started")',
    (
        "return arg1",
        "return 2 * arg1.get(arg2)",
        'System.out.print("x"); return "hi"',
        'throw new IllegalArgumentException("だめ")',
    ),
)
GO = Language(
    "go",
    "go",
    "adapter.go",
    'panic("not started")',
    ("return arg1", "return 2 * arg1[arg2]", 'fmt.Print("x"); return "hi"', 'panic("だめ")'),
)


@pytest.mark.parametrize(
    "language",
    [PYTHON, RUBY, JAVASCRIPT, PHP, slow_case(JAVA), slow_case(GO)],
    ids=lambda language: language.name,
)
def test_every_language_carries_every_kind_of_value(kata, existing, steps, language):
    require(language.program)
    write(steps, {"1.md": TABLE})
    kata("adapter", language.name)
    source = (existing / language.file).read_text(encoding="utf-8")
    for body in language.bodies:
        source = source.replace(language.stub, body, 1)
    source = source.replace("package main\n", 'package main\nimport "fmt"\n')
    write(existing, {language.file: source})
    exam = ExamplesExam("1.md", TABLE)
    *answered, refused, stubbed = exam.probes()
    assert len(answered) == 8

    with Solution(existing, read_settings(existing).command, timeout=30) as solution:
        replies = [solution.ask(case.call) for case in answered]
        error = solution.ask(refused.call)
        unstarted = [solution.ask(stubbed.call), solution.ask(Call(UNKNOWN, ()))]

    read = refused.call.answer_kind.read
    assert [read(each) for each in replies] == [case.expected for case in answered]
    assert "だめ" in error.detail
    assert error.place.file == language.file
    assert "だめ" in source.split("\n")[error.place.line - 1]
    assert [each.cause for each in unstarted] == [FailureKind.NOT_STARTED] * 2


TALLY = """```examples
tally([[1, 2]], {"bonus": 1}) => {"total": 3, "team": "RED", "misses": []}
tally([], {"bonus": 1}) => error
```"""
JAVA_TYPES = """
public class Adapter {
    enum Team { RED }
    record Tally(long total, Team team, int[] misses) {}
    public static Object tally(int[][] pins, java.util.Map<String, Long> rules) {
        return new Tally(pins[0][1] + rules.get("bonus"), Team.RED, new int[0]);
    }
}
"""
GO_TYPES = """
package main
import "errors"
type kataAdapter struct{}
func (kataAdapter) Tally(pins [][]int, rules struct{ Bonus int }) (any, error) {
    if len(pins) == 0 { return nil, errors.New("no throw") }
    var misses []int
    return map[string]any{"total": pins[0][1] + rules.Bonus, "team": "RED", "misses": misses}, nil
}
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("language", "source"), [(JAVA, JAVA_TYPES), (GO, GO_TYPES)], ids=["java", "go"]
)
def test_a_typed_language_may_use_its_own_types(kata, existing, steps, language, source):
    require(language.program)
    write(steps, {"1.md": TALLY})
    kata("adapter", language.name)
    write(existing, {language.file: source})
    checked = kata("check", "--timeout", 30)
    assert (checked.status, "2 cases" in checked.words) == (0, True)
