"""Reads the `examples` blocks of a Markdown file. Values are parsed, and never evaluated.

```examples
points([5, 8]) => 2    # a remark
notation(8, 3) => error
```
"""

import json
import keyword
import re
from collections import deque
from collections.abc import Iterator
from typing import Any, NamedTuple

from kata.adapter.call import Arguments
from kata.adapter.json_function import LARGEST_NUMBER, Json, as_arguments
from kata.adapter.kinds import Outcome
from kata.errors import KataError
from kata.testrun.flaws import Flaw
from kata.text import Text, _, plain, visible

LONGEST_LINE = 2000
DEEPEST = 6
MOST_ARGUMENTS = 10

FENCE = re.compile(r"(?P<quoted>[\s>]*)(?:[-*+] +|\d+[.)] +)?(?P<marks>`{3,}|~{3,})(?P<info>[^`]*)")
# Word processors and input methods put the curly and the full-width quotes for the plain ones.
STRING_OR_REMARK = re.compile(
    r"""("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|「[^」]*」|(?:[#＃]|//).*"""
    r"""|[“”＂](?:\\.|[^“”＂"\\])*[“”＂"]|[‘’＇](?:\\.|[^‘’＇'\\])*[‘’＇'])"""
)
QUOTES = "\"'「“”＂‘’＇"
MARKS = str.maketrans({"→": "=>", "⇒": "=>", "−": "-", "、": ",", "\u200b": "", "\ufeff": ""})
TOKEN = re.compile(r"[=-]>|[-+]?[\w.]+(?:(?<=\d[eE])[-+]\d+)?|\S")
NUMBER = re.compile(r"[-+]?(0|[1-9]\d*)(?P<fraction>(\.\d+)?([eE][-+]?\d+)?)", re.ASCII)
NAME = re.compile(r"[A-Za-z]\w*", re.ASCII)
CONSTANTS = {"true": True, "false": False, "null": None, "none": None}

MISTYPED = _("{file}, line {line}: this example is left out. {cause}")
LEFT_OUT = Flaw("mistyped-example", _("This example is left out. {cause}"))
EXPECTED = _("Expected {expected}, but found {found}.")
A_VALUE = _('a value, such as 12, "text", true or [1, 2]')
A_KEY = _("a new key in quotes")
THE_END = _("the end of the line")
BAD_NAME = _(
    "{name} cannot name a function. Begin with a letter, use only A-Z, a-z, 0-9 and _,"
    " and avoid Python's keywords."
)
BAD_STRING = _("A backslash in {string} begins no escape of JSON's. Write \\\\ for a backslash.")
TOO_LONG = _("A line may have {most:,} characters at most.")
TOO_DEEP = _("Lists and objects may be nested {most} deep at most.")
TOO_LARGE = _("Not every language can hold a number beyond {most:,}. Write it as a string.")
TOO_MANY_ARGUMENTS = _("A function may have {most} arguments at most.")


class Example(NamedTuple):
    """An example is a call with its answer, and the place where it was written."""

    file: str
    line: int
    name: str
    arguments: Arguments
    # None stands for `any`, which withdraws an earlier example.
    expected: str | None


class Mistyped(NamedTuple):
    """A line of a block that gives no example, and why."""

    file: str
    line: int
    cause: Text

    @property
    def flaw(self) -> Flaw:
        return LEFT_OUT.at(self.file, self.line, cause=self.cause)

    @property
    def message(self) -> Text:
        return MISTYPED.format(file=self.file, line=self.line, cause=self.cause)


def examples_in(file: str, markdown: str) -> Iterator[Example | Mistyped]:
    """Yield what each line of the file's blocks says, passing over blank lines and remarks."""
    for number, line in _lines_in_blocks(markdown):
        try:
            if tokens := _tokens(line):
                yield Example(file, number, *_example(tokens))
        except KataError as error:
            yield Mistyped(file, number, error.message)


def _lines_in_blocks(markdown: str) -> Iterator[tuple[int, str]]:
    opening = None
    for number, line in enumerate(markdown.split("\n"), start=1):
        fence = FENCE.fullmatch(plain(line[:LONGEST_LINE]))
        if opening is None:
            opening = fence
        elif fence and fence["marks"].startswith(opening["marks"]) and not fence["info"].strip():
            opening = None
        elif opening["info"].lower().split()[:1] in (["examples"], ["example"]):
            yield number, line.lstrip("> \t") if ">" in opening["quoted"] else line


def _tokens(line: str) -> deque[str]:
    """Split a line into strings, which stay as they were typed, and plain words and marks."""
    if len(line) > LONGEST_LINE:
        raise KataError(TOO_LONG.format(most=LONGEST_LINE))
    tokens: deque[str] = deque()
    for place, part in enumerate(STRING_OR_REMARK.split(line)):
        if place % 2 == 0:
            tokens += TOKEN.findall(plain(part).translate(MARKS))
        elif part[0] in QUOTES:
            tokens.append(part)
    return tokens


def _example(tokens: deque[str]) -> tuple[str, Arguments, str | None]:
    name = tokens.popleft()
    if not NAME.fullmatch(name) or keyword.iskeyword(name):
        raise KataError(BAD_NAME.format(name=visible(name)))
    _take(tokens, "(")
    arguments = [_value(tokens, depth=0) for _item in _items(tokens, ")")]
    if len(arguments) > MOST_ARGUMENTS:
        raise KataError(TOO_MANY_ARGUMENTS.format(most=MOST_ARGUMENTS))
    _take(tokens, "=>", "->")
    expected: str | None
    if tokens and tokens[0].lower() in ("error", "any"):
        expected = Outcome.AN_ERROR if tokens.popleft().lower() == "error" else None
    else:
        expected = Json().read(json.dumps(_value(tokens, depth=0)))
    if tokens:
        raise _unexpected(tokens, THE_END)
    return name, as_arguments(arguments), expected


def _value(tokens: deque[str], depth: int) -> Any:
    token = tokens[0] if tokens else ""
    if token in ("[", "{"):
        if depth == DEEPEST:
            raise KataError(TOO_DEEP.format(most=DEEPEST))
        if tokens.popleft() == "{":
            return _object(tokens, depth + 1)
        return [_value(tokens, depth + 1) for _item in _items(tokens, "]")]
    if _is_string(token):
        return _string(tokens.popleft())
    if token.lower() in CONSTANTS:
        return CONSTANTS[tokens.popleft().lower()]
    if not (digits := NUMBER.fullmatch(token)):
        raise _unexpected(tokens, A_VALUE)
    number = float(tokens.popleft()) if digits["fraction"] else int(tokens.popleft())
    if abs(number) > LARGEST_NUMBER:
        raise KataError(TOO_LARGE.format(most=LARGEST_NUMBER))
    return number


def _object(tokens: deque[str], depth: int) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for _item in _items(tokens, "}"):
        if not tokens or not _is_string(tokens[0]) or _string(tokens[0]) in found:
            raise _unexpected(tokens, A_KEY)
        key = _string(tokens.popleft())
        _take(tokens, ":")
        found[key] = _value(tokens, depth)
    return found


def _items(tokens: deque[str], closing: str) -> Iterator[None]:
    """Yield whenever an item comes next, for the caller to take. Take the commas and the end."""
    while not (tokens and tokens[0] == closing):
        yield
        if _take(tokens, ",", closing) == closing:
            return
    tokens.popleft()


def _is_string(token: str) -> bool:
    return len(token) > 1 and token[0] in QUOTES


def _string(token: str) -> str:
    as_json = {"\\'": "'", '"': '\\"'}
    inside = re.sub(r'\\.|"', lambda found: as_json.get(found[0], found[0]), token[1:-1])
    try:
        # Encoding refuses half of a surrogate pair.
        return str(json.loads(f'"{inside}"', strict=False)).encode().decode()
    except ValueError as error:
        raise KataError(BAD_STRING.format(string=visible(token))) from error


def _take(tokens: deque[str], *marks: str) -> str:
    if not tokens or tokens[0] not in marks:
        raise _unexpected(tokens, " / ".join(f"`{mark}`" for mark in marks))
    return tokens.popleft()


def _unexpected(tokens: deque[str], expected: Text | str) -> KataError:
    found = f"`{visible(tokens[0])}`" if tokens else THE_END
    return KataError(EXPECTED.format(expected=expected, found=found))
