"""What happened to the checks decides a move, in any language and with only an exit code."""

from dataclasses import replace

import pytest

from kata.coach.edits import Edit
from kata.coach.moves import Moment, Transition
from kata.coach.remarks import remark_on
from kata.history.events import Probed
from kata.history.lights import Results
from kata.project import Aim
from kata.testrun.results import Light

PYTHON = {
    "card.py": "def text(suit, rank):\n    return rank + suit\n",
    "test_card.py": 'def test_text():\n    assert text("♠", "3") == "3♠"\n',
    "test_table.py": """
@pytest.mark.parametrize(("n", "is_low"), [
    (1, True),
    (9, False),
])
def test_low(n, is_low):
    assert low(n) == is_low
""",
}
DESCRIBED = {
    "add.py": "def add(text):\n    return 0\n",
    "test_add.py": "def describe_add():\n    def it_adds():\n        assert add('') == 0\n",
}
ONE_FILE = {
    "cart.py": """
def total(prices):
    return sum(prices)

class CartTest(unittest.TestCase):
    def test_total(self):
        self.assertEqual(total([1, 2]), 3)

if __name__ == "__main__":
    unittest.main()
"""
}
GO = {
    "add.go": "func Add(a, b int) int {\n\tsum := a + b\n\treturn sum\n}\n",
    "add_test.go": """
func TestAdd(t *testing.T) {
    for _, c := range []row{
        {1, 2, 3},
        {2, 2, 4},
    } {
        if Add(c.a, c.b) != c.want {
            t.Errorf("wrong sum")
        }
    }
}
""",
}
JAVA = {
    "Game.java": "class Game {\n  int score() { return 0; }\n  boolean low() { return n < 5; }\n}",
    "GameTest.java": """
class GameTest {
    @Test
    void gutter() {
        assertEquals(0, new Game().score());
        assertTrue(new Game(4).low());
    }
}
""",
}
JS = {
    "a.js": "const f = (n) => n;",
    "a.test.js": "it('is one', () => {\n  expect(f(1)).toBe(1)\n})",
}
KOTLIN = {"GameTest.kt": "@Test\nfun `a spare`() {\n  roll(5)\n  assertEquals(5, score())\n}\n"}
RUST = {"lib.rs": "fn f() {}\n#[cfg(test)]\n#[test]\nfn one() {\n    assert_eq!(f(1), 1);\n}\n"}


def light(files, *replacements, colour=Light.GREEN, **tests):
    """A light on these files, after each (old, new) has been replaced in them."""
    for old, new in replacements:
        assert any(old in text for text in files.values())
        files = {name: text.replace(old, new) for name, text in files.items()}
    colour = colour if all(tests.values()) else Light.RED
    results = Results(colour is Light.GREEN, tests)
    return Moment({name: text.encode() for name, text in files.items()}, colour, results)


def coached(before, after, aim=Aim.BUILD):
    transition = Transition.of(before, after, before)
    remark = remark_on(transition, aim)
    return transition.move, remark and remark.kind


@pytest.mark.parametrize(
    ("files", "replacements", "move"),
    [
        (PYTHON, [("(9, False),", "(9, False),\n    (1, False),")], "passing-test"),
        (GO, [("{2, 2, 4},", "{2, 2, 4},\n{2, 1, 3},")], "passing-test"),
        (RUST, [("1);\n", "1);\n    assert_eq!(f(2), 2);\n")], "passing-test"),
        (JAVA, [("n < 5", "n <= 5"), ("Game(4)", "Game(5)")], "test-with-code"),
        (JAVA, [("n < 5", "n > 5"), ("assertTrue", "assertFalse")], "test-with-code"),
        (
            JAVA,
            [
                ("  int s", "  int n() { return n; }\n  int s"),
                ("low());", "low());\nassert g.n();"),
            ],
            "test-with-code",
        ),
        (
            DESCRIBED,
            [("return 0", "return int(text or 0)"), ("== 0", "== 0\n        assert add('0') == 0")],
            "test-with-code",
        ),
        (ONE_FILE, [("3)\n", "3)\n        self.assertEqual(total([]), 0)\n")], "passing-test"),
        (ONE_FILE, [("sum(prices)", "2 * sum(prices)"), ("), 3)", "), 6)")], "test-with-code"),
        (ONE_FILE, [("prices", "amounts")], "refactoring"),
        (PYTHON, [("is_low", "expected")], "refactoring"),
        (GO, [("{2, 2, 4}", "{2, 2, 5}")], "changing-test"),
        (GO, [("        {2, 2, 4},\n", "")], "removing-tests"),
        (JS, [("it(", "it.skip(")], "setting-aside"),
        (JAVA, [("@Test", "@Disabled\n    @Test")], "setting-aside"),
        (JAVA, [("return 0;", "return pins;")], "generalising"),
        (GO, [("sum := a + b\n\treturn sum", "return a + b")], "refactoring"),
        (JAVA, [("score", "points")], "refactoring"),
        (JAVA, [("gutter", "scoresNothing")], "refactoring"),
        (
            KOTLIN,
            [("  roll(5)", "  half()"), ("}", "}\nfun half() {\n  roll(5)\n}")],
            "refactoring",
        ),
        (KOTLIN, [("}", "  assertEquals(1, rolls())\n}")], "passing-test"),
        (GO, [("return sum", "if a < b {\nsum = a\n}\nreturn (sum)")], "other"),
        (JS, [("is one", "gives 1 for 1")], "refactoring"),
        (JS, [("'", '"'), ("toBe(1)", "toBe(\n1\n);")], "other"),
        (GO, [("return sum", "return sum // The total.")], "other"),
        (PYTHON, [("    return", '    """The text."""\n    # Rank first.\n    return')], "other"),
        (JAVA, [("n < 5", "n <= 5")], "other"),
        (JS, [("=> n", "=> n % 3 ? n : 'Fizz'")], "other"),
    ],
)
def test_a_move_on_green(files, replacements, move):
    assert coached(light(files), light(files, *replacements))[0] == move


def test_a_test_is_not_said_to_pass_at_once_if_code_among_the_tests_changed_with_it():
    files = {"tests/main.py": PYTHON["card.py"], "tests/test_card.py": PYTHON["test_card.py"]}
    edits = ("rank + suit", "str(rank) + suit"), ('"3♠"', '"3♠"\n    assert text("♠", 4) == "4♠"')
    assert coached(light(files), light(files, *edits))[0] == "other"


def test_a_file_with_no_test_holds_no_check():
    after = light(PYTHON | {"conftest.py": "sys.path.insert(0, 'src')"})
    assert coached(light(PYTHON), after)[0] == "other"


def test_a_new_approved_file_is_a_new_check():
    approved = light(PYTHON | {"card.approved.txt": "3♠"})
    assert coached(light(PYTHON), approved) == ("passing-test", None)
    assert coached(light(PYTHON, colour=Light.RED), approved) == ("changing-test", None)


class TestAnExpectationThatFollowsTheCode:
    BUG = ("rank + suit", "suit + rank")
    RED = light(PYTHON, BUG, test_text=False)
    GREEN = light(PYTHON, BUG, ('"3♠"', '"♠3"'), test_text=True)

    def test_it_is_remarked_on(self):
        assert coached(self.RED, self.GREEN) == ("changing-test", "expectation-changed")

    @pytest.mark.parametrize("aim", [Aim.PIN, Aim.CHANGE])
    def test_not_on_inherited_code(self, aim):
        assert coached(self.RED, self.GREEN, aim) == ("changing-test", None)

    def test_not_if_the_code_keeps_to_the_rules(self):
        right = replace(self.GREEN, probed=Probed(2, is_right=True))
        assert coached(self.RED, right) == ("changing-test", None)


class TestAFailingTestThatGoesAway:
    FILES = PYTHON | {"test_new.py": "def test_ten():\n    assert text('♦', '10') == '10♦'\n"}
    RED = light(FILES, test_text=True, test_ten=False)

    def test_skipped_it_is_set_aside(self):
        after = light(
            self.FILES, ("def test_ten", "@pytest.mark.skip\ndef test_ten"), test_text=True
        )
        assert coached(self.RED, after) == ("setting-aside", "set-aside")

    def test_renamed_out_of_the_runners_sight_it_is_set_aside(self):
        after = light(self.FILES, ("def test_ten", "def x_test_ten"), test_text=True)
        assert coached(self.RED, after) == ("setting-aside", "set-aside")

    def test_brought_back_with_its_code_it_may_have_been_seen_to_fail(self):
        aside = light(self.FILES, ("def test_ten", "def x_test_ten"), test_text=True)
        after = light(self.FILES, ("rank + suit", "f(rank) + suit"), test_text=True, test_ten=True)
        assert coached(aside, after) == ("test-with-code", None)

    def test_renamed_and_still_failing_it_is_no_new_red(self):
        after = light(self.FILES, ("test_ten", "test_10"), test_text=True, test_10=False)
        assert coached(self.RED, after) == ("other", None)

    def test_an_unrelated_test_in_its_place_does_not_make_it_pass(self):
        other = {"test_new.py": "def test_jack():\n    assert text('♥', 'J') == 'J♥'\n"}
        after = light(PYTHON | other, test_text=True, test_jack=True)
        assert coached(self.RED, after) == ("removing-tests", "tests-removed")


def test_a_projects_first_red_broke_nothing():
    unknown = Moment({}, has_run=False)
    assert coached(unknown, light({"a.js": JS["a.js"]}, colour=Light.RED)) == ("other", None)


def test_code_that_turns_an_exit_code_green_makes_it_pass():
    assert coached(light(JS, colour=Light.RED), light(JS, ("=> n", "=> 1")))[0] == "passing"


def test_a_failing_test_that_is_edited_as_it_is_skipped_is_set_aside():
    ruby = {
        "game.rb": "def score\n  0\nend\n",
        "game_spec.rb": 'it "adds a bonus" do\n  expect(score).to eq 16\nend\n',
    }
    after = light(ruby, ('it "', 'xit "'), ("16", "26"), ("  0", "  @pins"))
    assert coached(light(ruby, bonus=False), after) == ("setting-aside", "set-aside")


def test_a_new_row_that_comes_with_code_that_fails_an_old_one_is_not_called_a_failing_test():
    rows = {"low[0]": True, "low[1]": True}
    edits = ("(9, False),", "(9, False),\n    (5, False),"), ("rank + suit", "suit + rank")
    after = light(PYTHON, *edits, **rows | {"low[0]": False, "low[2]": True})
    assert coached(light(PYTHON, **rows), after)[0] == "other"


def test_code_beside_its_tests_keeps_its_line_numbers():
    files = {"cart.py": b"def test_it():\n    assert total()\n\ndef total():\n    return 1\n"}
    assert [each.lines.start for each in Edit({}, files).new_statements] == [5]
