"""Reads what was edited between two snapshots: which tests, which lines and which statements."""

import ast
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from warnings import catch_warnings

from kata.coach.checks import CheckChanges, checks_in, holds_checks
from kata.coach.tokens import Line, lines_in, values_in
from kata.project.files import DOCSTRING, FileKind, is_kind, is_test, python_tests_in, tests_in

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
# A function between braces that does nothing but return a constant.
BRACED_FAKE = re.compile(
    rb"(\w+)\([^()]*\)[^{};()]*\{\s*return (?:-?\d+|\"[^\"]*\"|'[^']*'|true|false|[A-Z_.]+);?\s*\}"
)
DECISIONS = "if", "elif", "elsif", "unless", "case", "when", "&&", "||", "and", "or"
RUST_TESTS = b"#[cfg(test)]"
# A definition at the top of a Python file, with its decorators, or the block that runs the file.
PYTHON_BLOCK = re.compile(
    rb"^(?:@.*\n(?:[ \t)\]].*\n)*)*(?:class|def|if __name__) .*(?:\n[ \t)].*|\n\r?$)*", re.MULTILINE
)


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


class Edit:
    """An edit is all that differs between two snapshots."""

    def __init__(self, before: Files, after: Files) -> None:
        self.before, self.after = _with_tests_apart(before), _with_tests_apart(after)
        self._changed = sorted({name for name, _data in self.before.items() ^ self.after.items()})

    @cached_property
    def sources(self) -> list[str]:
        """Return the names of the code, the tests and the scenarios that changed."""
        return [n for n in self._changed if is_kind(n, FileKind.SOURCE) or holds_checks(n)]

    @cached_property
    def tests(self) -> list[str]:
        return [name for name in self.sources if is_test(name) or holds_checks(name)]

    @cached_property
    def code(self) -> list[str]:
        others = set(self.sources) - set(self.tests)
        return sorted(name for name in others if not is_kind(name, FileKind.ADAPTER))

    @cached_property
    def checks(self) -> CheckChanges:
        # An example that one file has lost may stand in any other.
        names = sorted(filter(holds_checks, {*self.before, *self.after} if self.tests else ()))
        return CheckChanges(checks_in(self.before, names), checks_in(self.after, names))

    @cached_property
    def changes_code(self) -> bool:
        """Say whether the code changed in more than its comments, imports and layout."""
        return _tokens(self.before, self.code) != _tokens(self.after, self.code)

    @property
    def reshapes(self) -> bool:
        """Say whether names or structure changed, and not only values, operators or comments."""
        names = [name for name in self.sources if is_kind(name, FileKind.CODE)]
        is_moved = any((name in self.before) != (name in self.after) for name in names)
        old, new = _tokens(self.before, names), _tokens(self.after, names)
        if not self.changes_code:
            return old != new or (is_moved and bool(new))
        return _names(_tokens(self.before, self.code)) != _names(_tokens(self.after, self.code))

    @property
    def may_bring_a_rule(self) -> bool:
        """Say whether the code has one more decision, or a value that it lacked."""
        old, new = _tokens(self.before, self.code), _tokens(self.after, self.code)
        values = {*values_in(new)} - {*old, "0", "1", '"'}
        decides_more = sum(map(new.count, DECISIONS)) > sum(map(old.count, DECISIONS))
        return decides_more or any(each[0] == '"' or each.isdigit() for each in values)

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
        return not self.checks.are_kept or any(is_kind(n, FileKind.SCENARIOS) for n in self.tests)

    @property
    def code_growth(self) -> int:
        """Return by how many lines the code grew."""
        return len(_lines(self.after, self.code)) - len(_lines(self.before, self.code))

    @property
    def only_adds_lines(self) -> bool:
        """Say whether the code gained lines, and all that it had are as they were."""
        return Counter(_lines(self.before, self.code)) < Counter(_lines(self.after, self.code))

    def new_definition_at(self, statement: Statement) -> str | None:
        """Return the full name of the outermost new class or function that holds the statement."""
        old = {name for name, _span in _definitions(self.before, self.code)}
        for name, span in _definitions(self.after, [statement.file]):
            if name not in old and statement.lines.start in span:
                return name
        return None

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
        gone = _braced_fakes(self.before, self.code) - _braced_fakes(self.after, self.code)
        is_real_now = not gone.isdisjoint(_tokens(self.after, self.code))
        return is_real_now or any(old.get(each.name) and not _is_fake(each) for each in new)

    @property
    def only_adds_words(self) -> bool:
        """Say whether the code lost no word. One goes when a special case is made general."""
        return Counter(_tokens(self.before, self.code)) <= Counter(_tokens(self.after, self.code))


def _with_tests_apart(files: Files) -> Files:
    """Return the files, with the tests that stand beside the code in files of their own."""
    apart = dict(files)
    for name, source in ((name, source) for name, source in files.items() if not is_test(name)):
        if name.endswith(".rs"):
            apart[name], _mark, apart[f"tests/{name}"] = source.partition(RUST_TESTS)
        elif is_kind(name, FileKind.PYTHON) and b"assert" in source and python_tests_in(source):
            apart[name], apart[f"tests/{name}"] = _python_code_and_tests(source)
    return apart


def _python_code_and_tests(source: bytes) -> tuple[bytes, bytes]:
    """Split a file in two. The code keeps its line numbers, since coverage refers to them."""
    blocks = PYTHON_BLOCK.findall(source)
    tests = [each for each in blocks if python_tests_in(each) or each.startswith(b"if __name__")]
    for block in tests:
        source = source.replace(block, b"\n" * block.count(b"\n"))
    return source.rstrip(), b"\n".join(tests)


def _tokens(files: Files, names: list[str]) -> Line:
    lines = (line for name in names for _indent, line in lines_in(name, files.get(name, b"")))
    return tuple(token for line in lines for token in line)


def _names(tokens: Line) -> list[str]:
    return [token for token in tokens if token.isidentifier() and not values_in((token,))]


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


def _definitions(files: Files, names: list[str]) -> Iterator[tuple[str, range]]:
    """Yield the name, as in `Hand.notation`, and the lines of each, the outer ones first."""
    for name in names:
        found: list[tuple[str, range]] = []
        for node in nodes_in(name, files.get(name, b"")):
            if isinstance(node, ast.ClassDef | ast.FunctionDef):
                outer = [each for each, span in found if node.lineno in span]
                lines = range(node.lineno, (node.end_lineno or node.lineno) + 1)
                found.append((".".join([*outer[-1:], node.name]), lines))
        yield from found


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


def _braced_fakes(files: Files, names: list[str]) -> set[str]:
    found = (each for name in names for each in BRACED_FAKE.findall(files.get(name, b"")))
    return {each.decode() for each in found} - {"if", "for", "while", "switch", "catch"}


@lru_cache(maxsize=64)  # Each light's code is the next one's earlier code.
def nodes_in(name: str, source: bytes) -> list[ast.AST]:
    """Return all the nodes of a Python file, or none if it is anything else or does not parse."""
    try:
        with catch_warnings(action="ignore"):  # The run has already reported them.
            return list(ast.walk(ast.parse(source))) if is_kind(name, FileKind.PYTHON) else []
    except (SyntaxError, ValueError, RecursionError):
        return []
