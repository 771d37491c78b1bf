import json
from decimal import Decimal
from random import Random

import pytest

from kata.adapter.json_function import Json
from kata.handout.exam import MOST_EXAMPLES, ExamplesExam


def exam_of(*steps):
    exam = None
    for number, lines in enumerate(steps, start=1):
        exam = ExamplesExam(f"{number}.md", f"```examples\n{lines}\n```", exam)
    return exam


def in_force(exam):
    return [f"{case.call} => {case.expected}" for case in exam.probes()]


@pytest.mark.parametrize(
    "typed",
    [
        'f([-5, "a"], true) => null',
        "  f( [-5,'a',] , True )->None  # a remark, with a ' in it",
        "ｆ（［－５、“a”］，　ＴＲＵＥ）　→　ｎｕｌｌ　＃備考",
        "f([−5, 「a」], true) ⇒ null // a remark",
    ],
)
def test_values_are_read_as_people_type_them(typed):
    assert in_force(exam_of(typed)) == ['f([-5, "a"], true) => null']


def test_a_string_stays_as_it_was_typed():
    (case,) = exam_of("""f("１、#２ → 'x'", 'it\\'s "so"') => "error\"""").probes()
    assert (case.call.given, case.expected) == (["１、#２ → 'x'", 'it\'s "so"'], '"error"')
    assert case.call.request.isascii()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("f(1 => 2", "Expected `,` / `)`, but found `=>`"),
        ("f(1)", "but found the end of the line"),
        ("f(1) => 1,000", "Expected the end of the line"),
        ("f(cola) => 1", "found `cola`"),
        ("f(007) => 1", "found `007`"),
        ("f(1 + 1) => 2", "found `+`"),
        ("f(open('x', 'w')) => 1", "found `open`"),
        ('f("open) => 1', 'found `"`'),
        ("f({1: 2}) => 1", "a new key in quotes"),
        ("f({'a': 1, 'a': 2}) => 1", "a new key in quotes"),
        (r'f("C:\data") => 1', "backslash"),
        (r'f("\ud800") => 1', "backslash"),
        ("点数(1) => 1", "点数 cannot name a function"),
        ("class(1) => 1", "class cannot name a function"),
        ("f(1e999) => 1", "a number beyond"),
        (f"f({'[' * 7}{']' * 7}) => 1", "nested 6 deep"),
        (f"f({'1,' * 11}) => 1", "10 arguments"),
        (f"f('{'x' * 2000}') => 1", "2,000 characters"),
        ("g(1, 2) => 1", "arguments to g is 1 in 1.md, line 2"),
        ("g(1) => 2", "Line 2 gives another answer"),
        ("g(5) => any", "none makes this call"),
    ],
    ids=lambda words: words[:20],
)
def test_a_mistyped_example_gets_its_line_and_cause_and_the_others_stay(line, cause):
    exam = exam_of(f"g(1) => 1\n{line}\ng(2) => 2")
    (mistyped,) = exam.mistyped
    assert mistyped.message.en.startswith("1.md, line 3:")
    assert cause in mistyped.message.en
    assert in_force(exam) == ["g(1) => 1", "g(2) => 2"]


def test_examples_beyond_the_limit_are_left_out():
    exam = exam_of("\n".join(f"f({n}) => 0" for n in range(MOST_EXAMPLES + 1)))
    assert (len(exam.examples), len(exam.mistyped)) == (MOST_EXAMPLES, 1)


def test_only_blocks_marked_examples_are_read():
    markdown = (
        "f(0) => 0\n````markdown\n```examples\nf(1) => 1\n```\n````\n```python\nf(2) => 2\n```\n"
        "- In a list:\n  ~~~ Examples\n  f(3) => 3\n  ~~~\n> ```examples\n> f(4) => 4\n> ```"
    )
    exam = ExamplesExam("1.md", markdown)
    assert (in_force(exam), exam.mistyped) == (["f(3) => 3", "f(4) => 4"], [])


def test_a_later_step_replaces_withdraws_or_repeats_an_example():
    exam = exam_of("f(1) => 1\nf(2) => 2\nf(3) => 3", "f(1) => error\nf(2) => any\nf(3) => 3.0")
    assert in_force(exam) == ["f(3) => 3", "f(1) => an error"]
    assert [each.file for each in exam.examples.values()] == ["1.md", "2.md"]


def any_value(chance, depth=0):
    words = "".join(chance.choices("a1 #\"'\\\n、「」“→é😀", k=chance.randrange(5)))
    plain = [words, chance.randint(-999, 999), chance.randint(-99, 99) / 8 + 1 / 16, True, None]
    if depth == 3 or chance.random() < 0.5:
        return chance.choice(plain)
    items = [any_value(chance, depth + 1) for _ in range(chance.randrange(4))]
    return chance.choice([items, {f"{words}{n}": item for n, item in enumerate(items)}])


@pytest.mark.parametrize("spell", [repr, json.dumps])
def test_any_value_is_read_back_from_pythons_spelling_and_from_jsons(spell):
    chance = Random(1)
    for _ in range(300):
        argument, answer = any_value(chance), any_value(chance)
        (case,) = exam_of(f"f({spell(argument)}) => {spell(answer)}").probes()
        assert (case.call.given, json.loads(case.expected)) == ([argument], answer)


def test_a_damaged_line_gives_one_example_or_one_cause():
    chance = Random(2)
    for _ in range(1000):
        line = list(f"f({any_value(chance)!r}) => {any_value(chance)!r}")
        line[chance.randrange(1, len(line))] = chance.choice(["", *"[]{}(),:'\"\\#-.e１²\0"])
        exam = exam_of("".join(line))
        assert len(exam.examples) + len(exam.mistyped) == 1


@pytest.mark.parametrize(
    ("value", "reply"),
    [
        ({"b": (1, 2.0), "a": "茶"}, '{"a":"\\u8336","b":[1e0,2]}'),
        (0.1 + 0.2, "0.3"),
        (Decimal("1.10"), "1.1"),
        (-0.0, "0"),
    ],
)
def test_an_answer_has_one_spelling_in_every_language(value, reply):
    assert Json().read(Json().write(value)) == Json().read(reply) is not None


@pytest.mark.parametrize("value", [{1, 2}, object(), float("nan"), {(1, 2): 3}])
def test_what_json_cannot_hold_is_no_answer(value):
    assert Json().read(Json().write(value)) is None
