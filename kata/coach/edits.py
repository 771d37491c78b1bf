"""Reads what was edited between two snapshots: which tests, which lines and which statements."""

import ast
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from warnings import catch_warnings

from kata.project.files import DOCSTRING, FileKind, is_kind, is_test, tests_in

Files = Mapping[str, bytes]

# Lines that say nothing about behaviour: blanks, comments, imports and closing brackets.
IDLE_LINE = re.compile(rb"#|//|import |from |(end|\W*)$")
# Statements that do nothing, that only hold a place, or that Python's comparisons ask for.
IDLE_STATEMENT = re.compile(
    rb"r?[\"']|\.\.\.|\w+: [^=]*$|(pass|global|nonlocal)\b|(raise|return) NotImplemented"
)
# What changes when a line is moved into a function of its own: its keyword, and whose field it is.
SURROUNDINGS = re.compile(rb"^(return|if|elif) |\w+(?=\.)|:$")
# The comment by which coverage.py is told that no test is meant to run a line or a block.
NO_COVER = re.compile(rb"#\s*pragma[:\s]?\s*no\s*cover", re.IGNORECASE)
WORD = re.compile(rb"[\w\x80-\xff]+")
NUMBER = re.compile(rb"\b\d+\b")
QUOTED = re.compile(rb"\"[^\"]*\"|'[^']*'")


@dataclass(frozen=True)
class Statement:
    """A statement is one of those in the body of a Python function."""

    file: str
    lines: range
    # Its function's name and its first line, by which it is known wherever it moves.
    function: str
    text: bytes
    # Whether it is under a `# pragma: no cover`.
    is_exempt: bool = False


@dataclass(frozen=True)
class Edit:
    """An edit is all that differs between two snapshots."""

    before: Files
    after: Files

    @cached_property
    def sources(self) -> list[str]:
        """Return the names of the code, the tests and the scenarios that changed."""
        changed = {name for name, _data in self.before.items() ^ self.after.items()}
        return sorted(name for name in changed if is_kind(name, FileKind.SOURCE))

    @cached_property
    def tests(self) -> list[str]:
        return list(filter(is_test, self.sources))

    @cached_property
    def code(self) -> list[str]:
        not_code = FileKind.TEST | FileKind.ADAPTER
        return [name for name in self.sources if not is_kind(name, not_code)]

    @property
    def is_about_connecting(self) -> bool:
        """Say whether it changes the adapter, or nothing but what a package exports."""
        if any(is_kind(name, FileKind.ADAPTER) for name in self.sources):
            return True
        only_packages = all(name.endswith("__init__.py") for name in self.sources)
        return only_packages and not _functions(self.after, self.sources)

    @cached_property
    def new_tests(self) -> int:
        """Count the tests whose names are new, so a renamed one is both new and lost."""
        return (_tests(self.after, self.sources) - _tests(self.before, self.sources)).total()

    @cached_property
    def lost_tests(self) -> int:
        return (_tests(self.before, self.sources) - _tests(self.after, self.sources)).total()

    @property
    def changes_a_check(self) -> bool:
        """Say whether the tests changed in more than their comments, imports and blank lines."""
        return _lines(self.before, self.tests) != _lines(self.after, self.tests)

    @property
    def only_deletes_checks(self) -> bool:
        """Say whether the tests lost lines from their bodies, and gained none in their place."""
        old, new = _lines(self.before, self.tests), _lines(self.after, self.tests)
        return set(new) <= set(old) and bool(self._lost_test_lines)

    @property
    def keeps_every_example(self) -> bool:
        """Say whether the values of each lost line stand in another, such as a row of a table."""
        remaining = _lines(self.after, filter(is_test, self.after))
        lost = set(self._lost_test_lines) - set(remaining)
        # Beside strings, a number is mostly an index or a verdict, and no part of the example.
        value = QUOTED if any(map(QUOTED.search, lost)) else NUMBER
        examples = [values for line in lost if (values := set(value.findall(line)))]
        rows = [set(value.findall(line)) for line in remaining]
        are_in_rows = all(any(example <= row for row in rows) for example in examples)
        return not lost or (bool(examples) and are_in_rows)

    @cached_property
    def _lost_test_lines(self) -> list[bytes]:
        """Return the lines that the tests lost, less those that only begin a test."""
        lost = set(_lines(self.before, self.tests)) - set(_lines(self.after, self.tests))
        return [line for line in lost if not tests_in(self.tests[0], line)]

    @property
    def code_growth(self) -> int:
        """Return by how many lines the code grew."""
        return len(_lines(self.after, self.code)) - len(_lines(self.before, self.code))

    @property
    def only_adds_lines(self) -> bool:
        """Say whether the code gained lines, and all that it had are as they were."""
        return Counter(_lines(self.before, self.code)) < Counter(_lines(self.after, self.code))

    @property
    def new_functions(self) -> set[str]:
        """Return the names of the new functions, less special methods such as __hash__."""
        old = {each.name for each in _functions(self.before, self.code)}
        new = {each.name for each in _functions(self.after, self.code)} - old
        return {name for name in new if not name.startswith("__")}

    @cached_property
    def new_statements(self) -> list[Statement]:
        return _only_in(self.after, self.before, self.code)

    @cached_property
    def lost_statements(self) -> list[Statement]:
        return _only_in(self.before, self.after, self.code)

    def is_a_copy(self, statements: list[Statement]) -> bool:
        """Say whether most of their text was in the code already."""
        lines = _lines(self.before, (name for name in self.before if not is_test(name)))
        old = b"\n".join(SURROUNDINGS.sub(b"", line) for line in lines)
        texts = [SURROUNDINGS.sub(b"", each.text) for each in statements]
        return 2 * sum(len(text) for text in texts if text in old) > sum(map(len, texts))

    @cached_property
    def replaces_a_fake(self) -> bool:
        """Say whether a function that gave only a constant now works its answer out."""
        old = {each.name: _is_fake(each) for each in _functions(self.before, self.code)}
        new = _functions(self.after, self.code)
        return any(old.get(each.name) and not _is_fake(each) for each in new)

    @property
    def only_adds_words(self) -> bool:
        """Say whether the code lost no word. One goes when a special case is made general."""
        return _words(self.before, self.code) <= _words(self.after, self.code)


def _tests(files: Files, names: Iterable[str]) -> Counter[str]:
    return Counter(test for name in names for test in tests_in(name, files.get(name, b"")))


def _lines(files: Files, names: Iterable[str]) -> list[bytes]:
    texts = (DOCSTRING.sub(b"", files.get(name, b"")) for name in names)
    lines = (line.strip() for text in texts for line in text.splitlines())
    return [line for line in lines if not IDLE_LINE.match(line)]


def _only_in(files: Files, others: Files, names: list[str]) -> list[Statement]:
    known = {(each.function, each.text) for each in _statements(others, names)}
    return [each for each in _statements(files, names) if (each.function, each.text) not in known]


def _statements(files: Files, names: list[str]) -> Iterator[Statement]:
    for name in names:
        lines = files.get(name, b"").splitlines()
        exempt = set(_exempt_lines(lines))
        # __repr__ is there for the day that a test fails, so a green run never reaches it.
        for function in (each for each in _functions(files, [name]) if each.name != "__repr__"):
            for node in ast.walk(function):
                if isinstance(node, ast.stmt) and node is not function:
                    text = lines[node.lineno - 1].strip()
                    span = range(node.lineno, (node.end_lineno or node.lineno) + 1)
                    if not IDLE_STATEMENT.match(text):
                        yield Statement(name, span, function.name, text, bool(exempt & {*span}))


def _exempt_lines(lines: list[bytes]) -> Iterator[int]:
    """Yield the number of each line with a `# pragma: no cover`, and of those in its block."""
    margin, is_decorator = None, False
    for number, line in enumerate(lines, start=1):
        code = line.lstrip()
        if not code or code.startswith(b"#"):
            continue
        indent = len(line) - len(code)
        # What follows a decorator, and the end of a long signature, still belong to the block.
        goes_on = is_decorator or code.startswith(b")")
        if margin is None or (indent <= margin and not goes_on):
            margin = indent if NO_COVER.search(line) else None
        is_decorator = code.startswith(b"@")
        if margin is not None:
            yield number


def _functions(files: Files, names: list[str]) -> list[ast.FunctionDef | ast.AsyncFunctionDef]:
    nodes = (node for name in names for node in nodes_in(name, files.get(name, b"")))
    return [node for node in nodes if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)]


def _is_fake(function: ast.FunctionDef | ast.AsyncFunctionDef) -> bool:
    """Say whether all that it returns or stores is made of literals and capitalized names."""
    statements = [each for each in function.body if not isinstance(each, ast.Expr)]
    values = [each.value for each in statements if isinstance(each, ast.Return | ast.Assign)]
    nodes = (node for value in values if value for node in ast.walk(value))
    uses_a_variable = any(isinstance(node, ast.Name) and node.id.islower() for node in nodes)
    return 0 < len(values) == len(statements) and not uses_a_variable


def _words(files: Files, names: list[str]) -> Counter[bytes]:
    return Counter(word for line in _lines(files, names) for word in WORD.findall(line))


@lru_cache(maxsize=64)  # Each light's code is the next one's earlier code.
def nodes_in(name: str, source: bytes) -> list[ast.AST]:
    """Return all the nodes of a Python file, or none if it is anything else or does not parse."""
    try:
        with catch_warnings(action="ignore"):  # The run has already reported them.
            return list(ast.walk(ast.parse(source))) if is_kind(name, FileKind.PYTHON) else []
    except (SyntaxError, ValueError, RecursionError):
        return []
