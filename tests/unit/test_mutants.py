import ast

import pytest

from kata.audit.mutations import mutants_of


def changed(source):
    return [change.source.strip() for change in mutants_of("a.py", source)]


@pytest.mark.parametrize(
    ("source", "among"),
    [
        ("x = a < b", "x = a <= b"),
        ("x = a == b == c", "x = a == b != c"),
        ("x = a and b", "x = a or b"),
        ("x = not (a and b)", "x = not (a)"),
        ("x = (a + b) * c", "x = (a - b) * c"),
        ("x = a * b + c", "x = c + a * b"),
        ("x = a - 0", "x = a - (-1)"),
        ("x = all(a)", "x = any(a)"),
        ("x = abs(a - b) * 2", "x = (a - b) * 2"),
        ("x = ['♠', a, b]", "x = ['♠', b, a]"),
        ("x = {'♠': a, '♥': b}", "x = {'♠': b, '♥': a}"),
        ("x = f'{a}{b}'", "x = f'{b}{a}'"),
        ("if a:\n    b", "if False:\n    b"),
        ("def f(a, b): return a == b", "def f(a, b): return True"),
        ("def f(a) -> bool: return g(a)", "def f(a) -> bool: return False"),
        ("f = lambda a: a.is_pair()", "f = lambda a: True"),
        ("x = [a for a in b if c]", "x = [a for a in b if True]"),
        ("match a:\n case [1, b]: c", "match a:\n case [1, b] if False: c"),
        ("match a:\n case b if c: d", "match a:\n case b if False: d"),
        (
            "def f(a):\n if a: return C.PAIR\n return g(a)",
            "def f(a):\n return C.PAIR\n return g(a)",
        ),
        ("def f(a): return 'pair' if a else 'flush'", "def f(a): return 'flush'"),
        ("def f(a):\n if a: return a.b\n return a < 2", "def f(a):\n return True\n return a < 2"),
        ("def f(a):\n 'Doc.'\n return 1 if a else -1", "def f(a):\n 'Doc.'\n return -1"),
        ("class C:\n    A = auto()\n    B = auto()", "class C:\n    B = auto()\n    A = auto()"),
    ],
)
def test_a_change_is_a_slip_that_a_person_could_make(source, among):
    assert ast.dump(ast.parse(among)) in [ast.dump(ast.parse(each)) for each in changed(source)]


def test_what_cannot_change_an_answer_is_left_alone():
    source = (
        '"""Doc."""\n__all__ = ["f"]\ndef f(a: "int") -> tuple[int, str]:\n    raise E("no", 1)'
    )
    assert changed(source + '\nif __name__ == "__main__":\n    print(1)') == []


def test_a_function_is_not_given_the_results_of_one_inside_it():
    source = "def f():\n def g(a):\n  return A if a else B\n return g"
    assert all("def g" in each for each in changed(source))


def test_swaps_know_which_list_they_are_in():
    mutants = mutants_of("a.py", "x = [a, b, c], [d, e]")
    lists = {mutant.after: mutant.swapped_in for mutant in mutants}
    assert lists["x = [b, a, c], [d, e]"] == lists["x = [a, c, b], [d, e]"]
    assert lists["x = [b, a, c], [d, e]"] != lists["x = [a, b, c], [e, d]"]


def test_a_change_shows_its_own_line_before_and_after():
    source = "名前 = 1\r\nORDER = [\r\n    高,  # 役\r\n    低,\r\n]\r\n"
    change = mutants_of("a.py", source)[-1]
    assert change.line == 3
    assert change.before == "高,  # 役\n低,"
    assert change.after == "低,  # 役\n高,"


@pytest.mark.parametrize(
    ("condition", "body"),
    [
        ("len(a) > b", "raise E"),
        ("a.pop()", "raise E"),
        ("b := a", "raise E"),
        ("a", "return b"),
    ],
)
def test_a_guard_is_dropped_whatever_it_asks_or_does(condition, body):
    mutants = mutants_of("a.py", f"if {condition}: {body}")
    assert f"if False: {body}" in [each.after for each in mutants]
