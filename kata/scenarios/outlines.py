"""Writes out each row of an outline as a scenario of its own.

pytest-bdd would parametrize the outline's test, and VS Code lists no test at all if it meets a
parametrized one outside a .py file.
"""

import re
from itertools import dropwhile, groupby

from kata.scenarios.features import Row


def title_of(row: Row) -> str:
    """Return the row's name in the written-out feature. No normalized name has a wide space."""
    return f"{row.template.name}\u3000{row.label}".strip()


def written_out(lines: list[str], rows: list[Row]) -> list[str]:
    """Return a feature's normalized lines with its outlines replaced, given all of its rows."""
    lines = list(lines)
    from_the_last = (row for row in reversed(rows) if row.template.examples)
    for _line, group in groupby(from_the_last, key=lambda row: row.template.line_number):
        its_rows = list(group)[::-1]
        outline = its_rows[0].template
        tables = [table.line_number or 0 for table in outline.examples]
        steps = _without_last_tags(lines[outline.line_number : tables[0] - 1])
        scenarios = [line for row in its_rows for line in _scenario(row, steps)]
        lines[outline.line_number - 1 :] = [*scenarios, *_after_the_table(lines[tables[-1] :])]
    return lines


def _scenario(row: Row, steps: list[str]) -> list[str]:
    tags = " ".join(f"@{tag}" for tag in sorted(row.tags))
    heading = f"{row.template.keyword}: {title_of(row)}"
    return [tags, heading, *(_filled_in(line, row.values) for line in steps)]


def _filled_in(line: str, values: dict[str, str]) -> str:
    def value_for(placeholder: re.Match[str]) -> str:
        value = values.get(placeholder[1], placeholder[0]).replace("\n", " ")
        return value.replace("|", r"\|") if line.startswith("|") else value

    return re.sub(r"<([^<>]+)>", value_for, line)


def _without_last_tags(lines: list[str]) -> list[str]:
    """Drop the tags that belong to the `Examples:` which follows these lines."""
    return list(dropwhile(lambda line: line[:1] in ("", "@"), reversed(lines)))[::-1]


def _after_the_table(lines: list[str]) -> list[str]:
    from_the_table = dropwhile(lambda line: not line.startswith("|"), lines)
    return list(dropwhile(lambda line: line[:1] in ("", "|"), from_the_table))
