"""A test that did not run, or cannot fail, is amber or warned about. An honest one is left alone.

All the samples share one run of pytest. Each flawed one marks the line that must be named.
"""

import pytest

from cardgames import course
from cardgames.workspace import progress
from kata.project import Project
from kata.project.settings import Settings
from kata.scenarios.own_tests import run_without_scenarios
from kata.testrun.results import Light
from tests.real_pytest import run_pytest
from tests.support import write

HEAD = "import contextlib, unittest, pytest\nfrom unittest import mock\nfrom cards import *\n"
SUPPORT = {
    "cards.py": """
        import enum
        class Suit(enum.Enum):
            SPADES = 1
            hearts = 2
        STRICT = True
        PAIR = "pair"
        def is_red(card): return not card.is_black()
        class Card:
            suit = Suit.SPADES
            def is_plain(self): return self.is_black() or is_red(self)
            notation = "3♠"
            def is_black(self): return True
            @property
            def colour(self): return "black"
        card = Card()
    """,
    "tests/helpers.py": """
        def same(a, b): assert a == b
        def shows(card, text): same(card.notation, text)
        def test_data(): return [1]
    """,
    "tests/builders.py": """
        def test_hand(size=2):
            if size < 0: raise ValueError(size)
            return [1] * size
    """,
    "tests/.ipynb_checkpoints/test_card-checkpoint.py": "def test_a(): assert 0",
}
CASE = "class Cards(unittest.TestCase):\n "

CERTAIN = [
    ("duplicate", "def test_a(): assert 0 #!\ndef test_a(): assert card"),
    ("duplicate", "class TestA:\n def test_a(s): assert 0 #!\n def test_a(s): assert card"),
    ("duplicate", "class TestA: #!\n def test_a(s): assert 0\nclass TestA: pass"),
    ("return", "def test_a():\n return card.notation == '4♠' #!"),
    ("return", "def test_a():\n return card.is_black() #!"),
    ("always-true", "def test_a():\n assert (1 == 2, 'why') #!"),
    ("always-true", "def test_a():\n assert card.notation == '4♠' or '5♠' #!"),
    ("always-true", "def test_a():\n assert (n == 2 for n in [1]) #!"),
    ("always-true", "def test_a():\n assert [n == 2 for n in [1]] #!"),
    ("nested", "if __name__ == '__main__':\n def test_a(): assert 0 #!"),
    ("class-name", "class CardTest:\n def test_a(self): assert 0 #!"),
    ("constructor", "class TestA:\n def __init__(s): pass\n def test_a(s): assert 0 #!"),
    ("nested", "def test_a():\n assert card\n def test_b(): assert 0 #!"),
    ("not-a-plain-function", "async def test_a(): assert 0 #!"),
    ("not-a-plain-function", CASE + "async def test_a(self): assert 0 #!"),
    ("not-a-plain-function", "def test_a(): #!\n yield\n assert 0"),
    ("no-cases", "@pytest.mark.parametrize('n', []) #!\ndef test_a(n): assert n"),
    ("swallowed", "def test_a():\n try: assert 0 #!\n except Exception: print('no')"),
    ("swallowed", "def test_a():\n with contextlib.suppress(Exception):\n  assert 0 #!"),
    ("swallowed", "def test_a():\n try: int('1'); pytest.fail() #!\n except: pass"),
    ("swallowed", "def test_a():\n try: raise AssertionError #!\n except: pass\n assert card"),
    ("swallowed", CASE + "def test_a(s):\n  try: pytest.fail() #!\n  except BaseException: pass"),
    ("swallowed", "def test_a():\n try: assert 0 #!\n except Exception: assert True"),
    ("swallowed", "def test_a():\n try: assert 0; n = 1 #!\n except Exception: pass"),
    ("swallowed", "def test_a():\n with pytest.raises(Exception):\n  int('1')\n  assert False #!"),
    ("swallowed", CASE + "def test_a(self):\n  with self.assertRaises(Exception): self.fail() #!"),
    ("unreachable", "def test_a():\n return\n assert 0 #!"),
]
LIKELY = [
    ("no-assert", "def test_a(): card.is_black() #!"),
    ("comma", "def test_a():\n assert card.notation, '4♠' #!"),
    ("comma", CASE + "def test_a(self):\n  self.assertTrue(card.notation, 4) #!"),
    ("always-true", "def test_a():\n assert True #!"),
    ("discarded", "def test_a():\n card.notation == '4♠' #!"),
    ("discarded", "def test_a():\n pytest.raises(KeyError) #!"),
    (
        "discarded",
        "def assert_text(c, t): return c.notation == t\ndef test_a():\n assert_text(card, 1) #!",
    ),
    ("discarded", "def both(c): return c == 1 and c\ndef test_a():\n assert card\n both(card) #!"),
    ("discarded", "def assert_one(c):\n c == 1 #!\ndef test_a(): assert_one(card)"),
    ("uncalled", "def test_a():\n assert card.is_black #!"),
    ("uncalled", "def test_a():\n mock.Mock().assert_called_once #!"),
    ("unreachable", "def test_a():\n for n in []:\n  assert n #!"),
    ("unreachable", "def test_a():\n with pytest.raises(KeyError):\n  {}[1]\n  assert card #!"),
    ("function-name", "def is_black(): assert card.is_black() #!"),
    ("function-name", "def is_red(): assert card #!"),
    ("function-name", "class TestA:\n def is_black(self): assert card.is_black() #!"),
    ("not-compared", "def test_a():\n assert card.suit == Suit.hearts or Suit.SPADES #!"),
    ("not-compared", "def test_a():\n assert card.suit.hearts #!"),
    ("not-compared", "def test_a():\n assert card.notation == 'flush' or PAIR #!"),
    ("not-compared", "def test_a():\n assert card == Card() or Card() #!"),
    ("swallowed", "def test_a():\n with pytest.raises(Exception):\n  assert card == 1 #!"),
    ("class-name", "class Make:\n def test_deck(s): #!\n  assert card\n  return card"),
    ("function-name", "def tset_a(): assert 0 #!"),
    ("uncalled", "def test_a():\n assert card.is_black != 1 #!"),
    ("always-true", "def test_a():\n assert '3♠' == '3♠' #!"),
    ("in-docstring", "def test_a(): assert card\n'''\ndef test_b(): #!\n assert 0\n'''"),
    ("discarded", "from pytest_bdd import then\n@then('x')\ndef _():\n card == 1 #!"),
    ("xfail", "@pytest.mark.xfail #!\ndef test_a(): assert card"),
    ("left-out", "@pytest.fixture\ndef test_a(): assert 0 #!"),
    ("pytest", "@pytest.mark.slwo #!\ndef test_a(): assert card"),
    ("pytest", "def test_a(): #!\n assert card\n return 1"),
]
HONEST = [
    "def test_a():\n with pytest.raises(TypeError):\n  card < card",
    "def test_a(): pytest.raises(ValueError, int, 'x')",
    "def black(c): assert c.is_black()\ndef test_a(): black(card)",
    "from helpers import shows as s\ndef test_a(): s(card, '3♠')",
    "import helpers\ndef test_a(): helpers.same(helpers.test_data(), [1])",
    CASE + "def setUp(self): assert card\n def test_a(self): self.assertEqual(1, 1)",
    "def is_one(c): return c == 1\ndef test_a(): assert is_one(1)",
    "def less(c): return c < c\ndef test_a():\n with pytest.raises(TypeError): less(card)",
    "def assert_set(c):\n assert c\n return c == 1\ndef test_a(): assert_set(card)",
    "def must(c):\n if not c: raise AssertionError\ndef test_a(): must(card)",
    "def test_a(plugins_fixture):\n with plugins_fixture.at_most(2): card.is_black()",
    """
class Counting:
    def __enter__(self): pass
    def __exit__(self, *error): assert card
@pytest.fixture
def counting(): return Counting
def test_a(counting):
    counter = counting()
    with counter: card.is_black()""",
    "def test_a(check): check.equal(card.notation, '3♠')",
    "def test_a():\n from pytest_check import is_in\n is_in(card, [card])",
    "def test_a():\n import pytest_check as soft\n soft.equal(card, card)",
    "@pytest.fixture\ndef test_card():\n yield\n assert card\ndef test_a(test_card): pass",
    "def test_a():\n m = mock.Mock()\n m(1)\n m.assert_called_once_with(1)",
    "class Shared:\n def test_a(self): assert card\nclass TestA(Shared): pass",
    "class TestA:\n class TestB:\n  def test_a(self): assert card",
    "def test_a():\n assert card.is_black(), 'black'\n assert card.colour, 'has no colour'",
    "def test_a(): assert card.notation, '表記がない'",
    "def test_a():\n if not card: raise AssertionError",
    "def test_a():\n try: int('x'); assert False\n except ValueError: pass",
    "def test_a():\n try: assert 0\n except AssertionError: pass\n else: pytest.fail()",
    "@pytest.mark.parametrize('n', [0, 1])\ndef test_a(n):\n for _ in range(n): assert card",
    "@mock.patch('os.getcwd')\ndef test_a(getcwd): assert getcwd()",
    "def test_a():\n try: int('x'); pytest.fail()\n except Exception: pass",
    "def test_a():\n with pytest.raises(AssertionError): assert card == 1",
    "def test_a():\n assert card == 1 or STRICT\n assert card == 1 or card.is_black()",
    "class TestA:\n def black(self): assert card\n def test_a(self): self.black()",
    "def test_a():\n n = 0\n try: assert card; n += 1\n except AssertionError: pass\n assert n",
    """
def test_a():
    passes = 0
    for n in (0, 1):
        try: assert n
        except AssertionError: continue
        passes += 1
    assert passes == 1""",
    "def wrap(f):\n def inner(): f()\n return inner\n@wrap\ndef test_a(): assert card",
    "def wrap(f): return lambda: f()\n@wrap\ndef test_a(): assert card",
]
SAMPLES = [code for _, code in CERTAIN + LIKELY] + HONEST


def file_of(code):
    return f"tests/test_{SAMPLES.index(code)}.py"


def marked_line(code):
    return (HEAD + code).partition("#!")[0].count("\n") + 1


def own_tests(folder, files):
    return run_pytest(write(folder, files)).tests


@pytest.fixture(scope="module")
def flaws(tmp_path_factory):
    misnamed = dict.fromkeys(
        ["tests/card_tests.py", "tests/test_b.py.txt", "tests/test_c"], "def test_b(): assert 0"
    )
    samples = {file_of(code): HEAD + code for code in SAMPLES}
    return own_tests(tmp_path_factory.mktemp("lint"), SUPPORT | misnamed | samples).flaws


@pytest.mark.parametrize(("kind", "code"), CERTAIN)
def test_a_certain_flaw_is_named_with_its_line(flaws, kind, code):
    found = {f.kind: f.line for f in flaws if f.file == file_of(code) and f.certain}
    assert found == {kind: marked_line(code)}


@pytest.mark.parametrize(("kind", "code"), LIKELY)
def test_a_likely_flaw_is_only_a_warning(flaws, kind, code):
    [flaw] = [flaw for flaw in flaws if flaw.file == file_of(code)]
    assert flaw.kind == kind
    assert flaw.line == marked_line(code)
    assert not flaw.certain


@pytest.mark.parametrize("file", [*map(file_of, HONEST), *SUPPORT])
def test_honest_code_gets_no_alarm(flaws, file):
    assert [flaw for flaw in flaws if flaw.file == file] == []


def test_a_file_that_pytest_passes_over_is_named(flaws):
    files = [flaw.file for flaw in flaws if flaw.kind == "file-name" and flaw.certain]
    assert files == ["tests/card_tests.py", "tests/test_b.py.txt", "tests/test_c"]


def test_a_test_that_unittest_awaits_gets_no_alarm(tmp_path):
    """It runs apart, since an event loop ends the measuring of lines, which other samples need."""
    test = "class A(unittest.IsolatedAsyncioTestCase):\n async def test_a(self): assert self"
    assert own_tests(tmp_path, {"test_a.py": f"import unittest\n{test}"}).flaws == []


def test_no_rule_of_naming_is_taught_that_the_settings_have_changed(tmp_path):
    files = {
        "pytest.ini": "[pytest]\npython_classes = *Spec",
        "test_a.py": "class Cards:\n def test_a(self): assert 0\ndef test_b(): assert len('b')",
    }
    assert [flaw.kind for flaw in own_tests(tmp_path, files).flaws] == ["left-out"]


def test_a_builder_that_is_named_like_a_test_holds_nobody_back(tmp_path):
    files = {
        "tests/unused.py": "def test_card(rank=2):\n assert rank > 1\n return [rank]",
        "tests/builders.py": SUPPORT["tests/builders.py"],
        "tests/test_a.py": "from builders import test_hand\ndef test_a(): assert test_hand()",
    }
    assert own_tests(tmp_path, files).first_problem is None


def test_tests_that_a_plugin_finds_in_functions_are_linted_like_any_other(tmp_path):
    files = {
        "pytest.ini": "[pytest]\naddopts = -p pytest_describe.plugin",
        "test_a.py": """
            def describe_card():
                def has_a_suit(): assert len("♠") == 1
                def describe_rank():
                    def test_ace(): assert len("A") == 1
        """,
        "test_b.py": "def describe_hand():\n def is_a_pair(): assert (1 == 2, 'why')",
    }
    tests = own_tests(tmp_path, files)
    assert tests.passed == 3
    assert {flaw.place for flaw in tests.flaws} == {"test_b.py:2"}
    assert [flaw.kind for flaw in tests.hollow] == ["always-true"]


def test_it_is_amber_when_every_test_is_held_back(tmp_path):
    files = {
        "pytest.ini": "[pytest]\naddopts = -k 'not deselected'",
        "test_a.py": "import pytest\n@pytest.mark.skip\ndef test_a(): assert 0",
        "test_b.py": "import pytest\n@pytest.mark.xfail\ndef test_b(): assert 0",
        "test_c.py": "def test_deselected(): assert 0",
        "test_d.py": "import pytest\npytest.importorskip('nowhere')\ndef test_d(): assert 0",
    }
    tests = own_tests(tmp_path, files)
    assert tests.skipped == 4
    assert tests.first_problem.light is Light.AMBER
    assert "Every test is skipped" in tests.first_problem.details.en


@pytest.mark.parametrize(
    "stage",
    [
        pytest.param(stage, id=stage.id, marks=[] if stage.id == "5-2" else [pytest.mark.slow])
        for stage in course.ASSIGNMENTS
    ],
)
def test_the_worked_tests_get_no_alarm(tmp_path, stage):
    progress.start(tmp_path, stage, "en", solved=True)
    tests = run_without_scenarios(Project(tmp_path, Settings()), timeout=60)
    assert tests.passed
    assert tests.flaws == []
