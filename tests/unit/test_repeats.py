import pytest

from kata.reports.repeats import not_in, repeats

EARLIER = """# Rules

A throw knocks over pins.
Each pin has a number.

## Points

- One pin
    - scores its number
- Several pins score their count

| Pins | Points |
|---|---|
| 5 | 5 |

```examples
points([5]) => 5
```"""


@pytest.mark.parametrize(
    ("after", "added", "shown"),
    [
        (
            "Each pin has a number.",
            "There are 12.",
            "# Rules|A throw knocks over pins.|Each pin has a number.|There are 12.",
        ),
        ("    - scores its number", "    - even 12", "## Points|- One pin|    - even 12"),
        ("| 5 | 5 |", "| 6 | 6 |", "## Points|| Pins | Points |||---|---||| 6 | 6 |"),
        ("points([5]) => 5", "points([]) => 0", "## Points|```examples|points([]) => 0|```"),
    ],
)
def test_a_new_line_comes_with_what_it_takes_to_understand_it(after, added, shown):
    page = EARLIER.replace(after, f"{after}\n{added}")
    assert repeats(page, EARLIER)
    assert "|".join(filter(None, not_in(page, EARLIER).split("\n"))) == shown


def test_a_page_with_only_the_same_headings_is_no_repeat():
    assert not repeats("# Rules\n\nAdd up the throws.\n\n## Points\n\nFifty wins.", EARLIER)
