import random

import pytest

from cardgames import course
from cardgames.course import walkthrough
from cardgames.workspace import contents, open_workspace
from cardgames.workspace.worked_frames import states
from kata import history
from kata.coach.design import MOST_BYTES, findings_in, within_reach
from kata.history.lights import record_light
from kata.testrun.results import Light
from tests.untidy import DO

INHERITED = "9-1"


def found_in(name, source):
    return findings_in({name: source.encode()})


def test_a_long_function_with_pasted_branches_gets_the_copy_and_then_the_length():
    assert [each.message.en for each in found_in("hand.py", DO)] == [
        "hand.py:2-20 and 35-53 are nearly the same. What differs?",
        "hand.py:1: `do` is 76 lines long. Which part of it could have a name of its own?",
    ]


@pytest.mark.parametrize(("encoding", "line_end"), [("utf-8-sig", "\r\n"), ("cp932", "\r\n")])
def test_a_file_saved_on_windows_gets_the_same_findings(encoding, line_end):
    source = f"{DO}# 役を判定する\n"
    saved = source.replace("\n", line_end).encode(encoding)
    assert findings_in({"hand.py": saved}) == found_in("hand.py", source)


@pytest.mark.parametrize(
    ("name", "function"),
    [
        ("a.py", "def f(x):\n    return CONDITION\n"),
        ("a.rb", "def f(x)\n  CONDITION\nend\n"),
        ("a.go", "package a\nfunc f(x int) bool {\n return CONDITION\n}\n"),
        ("A.java", "class A { boolean f(int x) {\n return CONDITION;\n} }\n"),
        ("a.js", "function f(x) {\n return CONDITION;\n}\n"),
        ("a.php", "<?php\nfunction f($x) {\n return CONDITION;\n}\n"),
    ],
)
def test_fifteen_decisions_are_too_many_in_any_language(name, function):
    def with_decisions(count):
        condition = (" or " if name == "a.py" else " || ").join(["g()"] * (count + 1))
        return found_in(name, function.replace("CONDITION", condition))

    assert with_decisions(14) == []
    assert "makes 15 decisions" in with_decisions(15)[0].message.en


def test_classes_with_the_same_accessors_are_no_copies():
    methods = "".join(f"    def get_{x}(self):\n        return self.{x}\n" for x in "abcdefgh")
    assert found_in("cards.py", f"class Rank:\n{methods}\nclass Suit:\n{methods}") == []


def test_the_rows_of_a_table_are_no_copies():
    rows = "".join(f"        Rank.R{n}: Row(name(x), worth(x), {n}),\n" for n in range(30))
    assert found_in("ranks.py", f"def table(x):\n    return {{\n{rows}    }}\n") == []


@pytest.mark.parametrize("name", ["tests/test_hand.py", "adapter.py", "notes.md", "hand.hs"])
def test_only_the_solution_is_measured_and_only_in_a_language_that_lizard_reads(name):
    assert found_in(name, DO) == []


@pytest.mark.parametrize(
    "name",
    [
        "test_1",
        "test01",
        "test_a",
        "test_it",
        "test_case_2",
        "test_xxx",
        "test_テスト１",
        "テスト1",
    ],
)
def test_a_name_that_says_nothing_is_found(name):
    [finding] = found_in("tests/test_a.py", f"import poker\n\ndef {name}():\n    assert poker\n")
    assert (finding.kind, finding.line) == ("test-name", 3)


@pytest.mark.parametrize(
    "name", ["test_tie", "test_eq", "test_ペア", "test_役", "test_21", "test_A", "test_2c", "test"]
)
def test_a_short_or_japanese_name_is_left_alone(name):
    assert found_in("tests/test_a.py", f"def {name}():\n    assert poker\n") == []


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("hand_test.go", "func Test1(t *testing.T) {}\nfunc TestPair(t *testing.T) {}"),
        ("HandTest.java", "  @Test\n  public void test1() {}\n  void testPair() {}"),
        ("hand_spec.rb", "it 'works' do\nend\nit 'ペアになる' do\nend"),
        ("hand.test.js", 'test("テスト1", () => {})\ntest("a pair", () => {})'),
    ],
)
def test_names_are_read_in_other_languages(name, source):
    assert [each.kind for each in found_in(name, source)] == ["test-name"]


@pytest.mark.parametrize("ending", ["py", "rb", "go", "java", "js", "php"])
def test_any_scrap_of_code_gives_only_places_that_exist(ending):
    chance = random.Random(ending)
    for _ in range(15):
        start, end = sorted(chance.sample(range(len(DO)), 2))
        source = DO[:start] + chance.choice("{}()'\"\0あ\\") + DO[end:]
        for each in found_in(f"a.{ending}", source):
            assert 1 <= each.line <= each.last_line <= source.count("\n") + 1


@pytest.mark.parametrize("stage", course.ASSIGNMENTS, ids=lambda stage: stage.id)
def test_no_finished_stage_has_a_finding_but_the_inherited_code(stage):
    kinds = {each.kind for each in findings_in(contents.code(stage, "en", solved=True))}
    assert kinds == ({"duplication", "long-function"} if stage.id == INHERITED else set())


@pytest.mark.parametrize(
    "stage", [each for each in walkthrough.recorded() if each.id != INHERITED], ids=lambda s: s.id
)
def test_a_walkthrough_removes_every_finding_that_its_steps_have(stage):
    assert findings_in(states(stage, "en")[-1]) == []


def test_in_a_large_project_only_changed_files_are_measured(start):
    folder = start()
    files = {f"module_{n}.py": DO.encode() for n in range(MOST_BYTES // len(DO) + 1)}
    record_light(open_workspace(folder), Light.GREEN, files)
    changed = {"module_1.py": b"x = 1\n", "new.py": b"y = 2\n"}
    generated = {"table.py": b"z = 3\n" * MOST_BYTES}
    assert within_reach(history.read(folder), files | changed | generated) == changed


def numbered(line, count=17):
    return "".join(line.replace("N", str(number)) + "\n" for number in range(count))


RUST_BODY = "() {\n" + numbered("    aN();", 50) + "}\n"
RUBY_METHODS = numbered('def gN\n  x if y == "a"\nend')
MISREAD = {
    "question_marks.rs": "fn f() -> R {\n" + numbered("    gN()?;") + "Ok(())\n}\n",
    "table.rs": "fn f(x: u8) -> u8 { match x {\n" + numbered("    N => N,") + "_ => 0 } }\n",
    "module.rs": "fn a() {}\n#[cfg(test)]\nmod tests {\nfn helper" + RUST_BODY + "}\n",
    "beside.rs": "fn a() {}\n#[tokio::test]\nasync fn adds" + RUST_BODY,
    "heredoc.rb": 'def f\n  <<~TEXT\n    if "a\n  TEXT\nend\n' + RUBY_METHODS,
    "choice.rb": 'def f\n  a ? <<~TEXT : b\n    if "a\n  TEXT\nend\n' + RUBY_METHODS,
    "nullable.cs": "class A { void F() {\n" + numbered("    int? aN = N;") + "} }\n",
    "nullable.php": "<?php\nfunction f(" + numbered("?int $aN,") + ") { return 1; }\n",
}


@pytest.mark.parametrize("name", MISREAD)
def test_a_form_that_lizard_misreads_gets_no_finding(name):
    assert found_in(name, MISREAD[name]) == []


@pytest.mark.parametrize(
    ("name", "source", "line"),
    [
        ("a.rs", "\n#[cfg(test)]\nmod tests;\nfn f" + RUST_BODY + MISREAD["module.rs"], 4),
        ("a.rb", 'A = <<~TEXT\n  if "a\nTEXT\ndef f\n' + numbered("  aN", 50) + "end\n", 4),
        ("a.cs", "class A { void F() {\n" + numbered("    if (aN) bN();") + "} }\n", 1),
    ],
    ids=["rust", "ruby", "c#"],
)
def test_the_code_around_such_a_form_is_still_measured(name, source, line):
    assert [(each.kind, each.line) for each in found_in(name, source)] == [("long-function", line)]
