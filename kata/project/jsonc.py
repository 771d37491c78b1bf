"""JSON with comments, as VS Code keeps its settings. An edit leaves every other byte alone."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

_STRING = r'"(?:\\.|[^"\\])*"'
_STRING_OR_COMMENT = re.compile(rf"({_STRING})|//[^\r\n]*|/\*.*?\*/|\A\ufeff", re.DOTALL)
_STRING_OR_LAST_COMMA = re.compile(rf"({_STRING})|,(?=\s*[]}}])")
_NAME = re.compile(rf"\s*,?\s*({_STRING})\s*:\s*")


def parse(source: str) -> Any:
    """Raises ValueError if it is malformed."""
    return json.loads(_plain(source))


def is_blank(source: str) -> bool:
    return not _plain(source).strip()


def with_value(source: str, names: Sequence[str], value: object) -> str:
    """`names` leads through nested objects, which are added if they are missing."""
    plain = _plain(source)
    start = end = plain.index("{")
    for depth, name in enumerate(names):
        members = dict(_members(plain, start))
        if name not in members:
            for outer in reversed(names[depth + 1 :]):
                value = {outer: value}
            newline = "\r\n" if "\r\n" in source else "\n"
            member = f"{newline}{'    ' * (depth + 1)}{json.dumps(name)}: {json.dumps(value)}"
            return source[: start + 1] + member + ("," if members else "") + source[start + 1 :]
        start, end = members[name]
    return source[:start] + json.dumps(value) + source[end:]


def _plain(source: str) -> str:
    """With spaces for all that strict JSON forbids, so that positions stay the same."""
    for pattern in (_STRING_OR_COMMENT, _STRING_OR_LAST_COMMA):
        source = pattern.sub(lambda found: found[1] or " " * len(found[0]), source)
    return source


def _members(plain: str, brace: int) -> Iterator[tuple[str, tuple[int, int]]]:
    """Each name in the object that opens there, with where its value starts and ends."""
    end = brace + 1
    while name := _NAME.match(plain, end):
        _, end = json.JSONDecoder().raw_decode(plain, name.end())
        yield json.loads(name[1]), (name.end(), end)
