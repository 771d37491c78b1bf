"""Reads a participant's tests, to find those that did not run or cannot fail.

`flaws_in` is the way in. To add a rule, word it in `flaws`, and yield it from `_in_statements` or
`_in_claim` if it is about an assertion, or from `FileLint` if it is about a definition.
"""

import ast
import contextlib
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import chain, dropwhile
from pathlib import Path, PurePosixPath

from kata.testrun import flaws
from kata.testrun.flaws import Flaw

Function = ast.FunctionDef | ast.AsyncFunctionDef

# Those of unittest, mock, pytest and the common assertion libraries.
LIBRARY_CHECK = re.compile(r"(?i)_*(assert|expect$|verify|should|raises$|warns$|fail$|deprecated_)")


class Sources:
    """The participant's parsed files, and what they say of each name. Names match by spelling."""

    def __init__(self, folder: Path, files: Iterable[str]) -> None:
        self.trees: dict[str, ast.Module] = {}
        for file in sorted(files):
            # pytest itself reports a file that it needs and cannot read.
            with contextlib.suppress(OSError, SyntaxError, ValueError, RecursionError):
                self.trees[file] = ast.parse((folder / file).read_bytes())
        nodes = [node for tree in self.trees.values() for node in all_nodes(tree)]
        functions = [node for node in nodes if isinstance(node, Function)]
        aliases = {n.asname: {n.name} for n in nodes if isinstance(n, ast.alias) and n.asname}
        self.used = {*chain(*map(_names_in, self.trees.values()), *aliases.values())}

        stored = {name_of(n) for n in nodes if isinstance(getattr(n, "ctx", None), ast.Store)}
        properties = {function.name for function in functions if function.decorator_list}
        self.plain_functions = {function.name for function in functions} - stored - properties
        members = (m for node in nodes if isinstance(node, ast.ClassDef) for m in node.body)
        self.plain_methods = self.plain_functions & {
            m.name for m in members if isinstance(m, Function)
        }

        self._checkers = {function.name for function in functions if _asserts(function)}
        uses = [*((f.name, _names_in(f)) for f in functions), *aliases.items()]
        while callers := {name for name, used in uses if used & self._checkers} - self._checkers:
            self._checkers |= callers

    def checks(self, code: ast.AST) -> bool:
        """Return whether the code asserts, by itself or through a helper or a fixture."""
        return _asserts(code) or not self._checkers.isdisjoint(_names_in(code))


def name_of(node: ast.AST | None) -> str:
    match node:
        case ast.Name(id=name) | ast.Attribute(attr=name) | ast.arg(arg=name):
            return name
        case ast.Call(func=function):
            return name_of(function)
    return ""


@cache
def all_nodes(code: ast.AST) -> list[ast.AST]:
    return list(ast.walk(code))


@cache
def own_nodes(code: ast.AST) -> list[ast.AST]:
    """Return the nodes in reading order, without those of the functions and classes inside."""
    nodes = []
    for child in ast.iter_child_nodes(code):
        nodes.append(child)
        if not isinstance(child, Function | ast.ClassDef | ast.Lambda):
            nodes += own_nodes(child)
    return nodes


@cache
def _names_in(code: ast.AST) -> set[str]:
    return set(map(name_of, all_nodes(code)))


@cache
def _asserts(code: ast.AST) -> bool:
    has_assert = any(isinstance(node, ast.Assert) for node in all_nodes(code))
    return has_assert or any(map(LIBRARY_CHECK.match, _names_in(code)))


# Assertions that cannot fail.


CATCHES_ASSERTIONS = {"AssertionError", "Exception", "BaseException"}
YES_OR_NO = re.compile(r"(is|has|can|same|beats|contains)(_|[A-Z]|$)|all$|any$|isinstance|.*swith")
# A message is a sentence: it has spaces or hiragana.
ONE_WORD = re.compile(r"[^\sぁ-ん]{1,20}")


def _weak_assertions(file: str, test: Function, sources: Sources) -> list[Flaw]:
    found = list(_in_statements(file, test, sources))
    raises = any(isinstance(node, ast.Raise) for node in all_nodes(test))
    has_steps = "scenario" in map(name_of, test.decorator_list)
    if found or raises or has_steps or sources.checks(test):
        return found
    return [flaws.NO_ASSERT.at(file, test.lineno, name=test.name)]


def _in_statements(file: str, test: Function, sources: Sources) -> Iterator[Flaw]:
    nodes = [test, *own_nodes(test)]
    # `with pytest.raises(TypeError): a < b` needs no assert.
    guarded = {n for block in nodes if isinstance(block, ast.With | ast.Try) for n in block.body}
    for node in nodes:
        match node:
            case ast.Assert(test=claim, msg=message) | ast.Expr(
                ast.Call(ast.Attribute(attr="assertTrue"), [claim, message])
            ):
                yield from _in_claim(file, claim, message, sources)
            case ast.Expr(ast.Call(ast.Attribute(attr="assertTrue"), [claim])):
                yield from _in_claim(file, claim, None, sources)
            case ast.Return(ast.expr() as value) if not isinstance(value, ast.Constant):
                if isinstance(value, ast.Compare) or not sources.checks(test):
                    yield flaws.RETURNED.at(file, node.lineno)
            case ast.Expr(ast.Compare()) if node not in guarded:
                yield flaws.DISCARDED.at(file, node.lineno, word="assert")
            case ast.Expr(ast.Call(called, [_])) if name_of(called) in ("raises", "assertRaises"):
                yield flaws.DISCARDED.at(file, node.lineno, word="with")
            case ast.Expr(ast.Attribute(attr=name)) if LIBRARY_CHECK.match(name):
                yield flaws.UNCALLED.at(file, node.lineno, name=name)
            case ast.Try(body=body) | ast.With(body=body) if _swallows(node):
                yield from (flaws.SWALLOWED.at(file, line) for line in assert_lines(body)[:1])
        if node is test or isinstance(node, ast.If | ast.For | ast.While | ast.With | ast.Try):
            dead = list(dropwhile(lambda line: not isinstance(line, ast.Return), node.body))
            yield from (flaws.AFTER_RETURN.at(file, line) for line in assert_lines(dead[1:])[:1])


def assert_lines(block: list[ast.stmt]) -> list[int]:
    return [
        node.lineno
        for node in own_nodes(ast.Module(block, []))
        if isinstance(node, ast.Assert)
        or (isinstance(node, ast.Expr) and name_of(node.value).startswith("assert"))
    ]


def _in_claim(
    file: str, claim: ast.expr, message: ast.expr | None, sources: Sources
) -> Iterator[Flaw]:
    """Yield the flaws in the expression that an assertion claims to be true."""
    match claim:
        case ast.Tuple([_, *_]):
            yield flaws.TUPLE.at(file, claim.lineno)
        case ast.Constant(int(value)) if value:
            yield flaws.PLACEHOLDER.at(file, claim.lineno, value=value)
        case ast.Constant(value) if value is ...:
            yield flaws.PLACEHOLDER.at(file, claim.lineno, value="...")
        case _ if truth := _always_true_part(claim):
            yield flaws.ALWAYS_TRUE.at(file, claim.lineno, value=ast.unparse(truth))
        case ast.Compare(ast.Attribute(attr=name), [ast.Eq() | ast.NotEq()], [ast.Constant()]) if (
            name in sources.plain_methods
        ):
            yield flaws.METHOD_COMPARED.at(file, claim.lineno, name=name)
        case ast.Compare(ast.Attribute() | ast.Constant(str()) as left, [ast.Eq()], [right]):
            if ast.dump(left) == ast.dump(right):
                yield flaws.PLACEHOLDER.at(file, claim.lineno, value=ast.unparse(claim))
        case ast.Attribute(attr=name) if name in sources.plain_functions:
            yield flaws.UNCALLED.at(file, claim.lineno, name=name)
        case ast.Name() | ast.Attribute() | ast.Call() | ast.Subscript():
            if message and _is_an_expected_value(message, claim):
                yield flaws.COMMA.at(file, claim.lineno, value=ast.unparse(message))


def _always_true_part(claim: ast.expr) -> ast.expr | None:
    match claim:
        case ast.BoolOp(ast.Or(), choices):
            return next(filter(None, map(_always_true_part, choices)), None)
        case ast.Constant(value) if value:
            return claim
        case ast.GeneratorExp() | ast.Lambda() | ast.List([ast.Compare(), *_]):
            return claim
        case ast.ListComp(ast.Compare(), [ast.comprehension(ifs=[])]):
            return claim
    return None


def _is_an_expected_value(message: ast.expr, claim: ast.expr) -> bool:
    """Return whether an assertion's message looks like the other side of a forgotten `==`."""
    match message:
        case ast.Constant(str(words)):
            return bool(ONE_WORD.fullmatch(words)) and not YES_OR_NO.match(name_of(claim))
        case ast.Constant():
            return True
    return name_of(message).isupper() or name_of(message).startswith("expected")


def _swallows(block: ast.Try | ast.With) -> bool:
    if isinstance(block, ast.With):
        managers = (item.context_expr for item in block.items)
        return any(name_of(m) == "suppress" and _catches_assertions(m) for m in managers)
    catching = (h for h in block.handlers if h.type is None or _catches_assertions(h.type))
    handler = next(catching, None)
    return handler is not None and not block.orelse and all(map(_is_idle, handler.body))


def _catches_assertions(errors: ast.expr) -> bool:
    return not CATCHES_ASSERTIONS.isdisjoint(map(name_of, ast.walk(errors)))


def _is_idle(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.Expr):
        return name_of(statement.value) in ("", "print")
    return isinstance(statement, ast.Pass | ast.Continue)


# Tests that are written, but that pytest did not collect.


Scope = ast.Module | ast.ClassDef

# The starter's own example ends in `assert ...`.
WRITTEN_TEST = re.compile(
    r"^ *def (test\w*)\(.*\n(?:(?!\s*def ).*\n)*?\s+assert (?!\.\.\.)", re.MULTILINE
)


@dataclass
class Collected:
    """A collection holds what pytest collected, to be compared with what is written."""

    # Whether the participant's arguments may have left tests out.
    is_partial: bool = False
    # Each is a file and a qualified name.
    tests: set[tuple[str, str]] = field(default_factory=set)
    files: set[str] = field(default_factory=set)
    # Files that failed or were skipped as a whole, which pytest has reported.
    unread: set[str] = field(default_factory=set)
    runs_async: bool = False


@dataclass(frozen=True)
class FileLint:
    """Finds the flaws in one file's functions and classes."""

    file: str
    sources: Sources
    collected: Collected

    def flaws(self, scope: Scope, prefix: str = "") -> Iterator[Flaw]:
        definitions = [node for node in scope.body if isinstance(node, Function | ast.ClassDef)]
        last = {node.name: node for node in definitions}
        for node in definitions:
            name, later = prefix + node.name, last[node.name]
            if later is not node:
                if _holds_a_test(node):
                    yield flaws.DUPLICATE.at(self.file, node.lineno, name=name, later=later.lineno)
            elif isinstance(node, ast.ClassDef):
                yield from self.flaws(node, f"{name}.")
            elif (self.file, name) in self.collected.tests:
                yield from self._in_test(node, scope)
            elif self.file in self.collected.unread:
                yield from self._in_generator(node) if _holds_a_test(node) else ()
            elif flaw := self._why_not_run(node, scope):
                yield flaw.at(self.file, node.lineno, name=name)
            if isinstance(node, Function):
                yield from self._nested_in(node)
                if "then" in map(name_of, node.decorator_list):
                    yield from _weak_assertions(self.file, node, self.sources)

    def _in_test(self, test: Function, scope: Scope) -> Iterator[Flaw]:
        bases = set(map(name_of, scope.bases)) if isinstance(scope, ast.ClassDef) else set()
        is_awaited = "TestCase" not in bases and (bases or self.collected.runs_async)
        if isinstance(test, ast.AsyncFunctionDef) and not is_awaited:
            yield flaws.NOT_PLAIN.at(self.file, test.lineno, name=test.name, word="async")
        yield from self._in_generator(test)
        yield from _weak_assertions(self.file, test, self.sources)

    def _in_generator(self, test: Function) -> Iterator[Flaw]:
        if any(isinstance(node, ast.Yield | ast.YieldFrom) for node in own_nodes(test)):
            yield flaws.NOT_PLAIN.at(self.file, test.lineno, name=test.name, word="yield")

    def _nested_in(self, function: Function) -> Iterator[Flaw]:
        for node in own_nodes(function):
            if not isinstance(node, Function | ast.ClassDef) or node.name in self.sources.used:
                continue
            if _holds_a_test(node) and self.sources.checks(node):
                yield flaws.NESTED.at(self.file, node.lineno, name=node.name)

    def _why_not_run(self, function: Function, scope: Scope) -> Flaw | None:
        """Return why pytest passed over a test, or None for a helper, a fixture or a hook."""
        path, used = PurePosixPath(self.file), self.sources.used
        is_test_file = self.file in self.collected.files
        among_tests = is_test_file or path.parts[0] in ("test", "tests")
        in_use = function.name in used or (isinstance(scope, ast.ClassDef) and scope.name in used)
        if in_use or not self.sources.checks(function):
            return None
        if not function.name.startswith("test"):
            is_hook = function.name.lower().startswith(("_", "setup", "teardown", "pytest_"))
            is_marked = all(".mark." in ast.unparse(d) for d in function.decorator_list)
            could_be_a_test = is_test_file and is_marked and not is_hook
            return flaws.FUNCTION_NAME if could_be_a_test else None
        if not is_test_file and not (path.match("test_*.py") or path.match("*_test.py")):
            return replace(flaws.FILE_NAME, certain=among_tests)
        if is_test_file and isinstance(scope, ast.ClassDef):
            if not scope.name.startswith("Test"):
                return flaws.CLASS_NAME
            if any(isinstance(n, Function) and n.name == "__init__" for n in scope.body):
                return flaws.CONSTRUCTOR
        return None if self.collected.is_partial else flaws.LEFT_OUT


def flaws_in(sources: Sources, collected: Collected) -> Iterator[Flaw]:
    for file, tree in sources.trees.items():
        if file in collected.files or not collected.is_partial:
            yield from FileLint(file, sources, collected).flaws(tree)
        if file in collected.files:
            yield from _in_strings(file, tree)
            yield from _under_main(file, tree)


def _in_strings(file: str, tree: ast.Module) -> Iterator[Flaw]:
    """Yield a flaw for each test that is written inside a docstring."""
    defined = {node.name for node in tree.body if isinstance(node, Function | ast.ClassDef)}
    # Beside real tests, it may be meant as an example, or have been put aside.
    flaw = replace(flaws.IN_DOCSTRING, certain=not defined)
    for statement in tree.body:
        match statement:
            case ast.Expr(ast.Constant(str(text))):
                for test in WRITTEN_TEST.finditer(text):
                    if test[1] not in defined:
                        line = statement.lineno + text.count("\n", 0, test.start())
                        yield flaw.at(file, line, name=test[1])


def _under_main(file: str, tree: ast.Module) -> Iterator[Flaw]:
    for statement in tree.body:
        match statement:
            case ast.If(ast.Compare(ast.Name("__name__"), [ast.Eq()]), body):
                for node in body:
                    if isinstance(node, Function | ast.ClassDef) and _holds_a_test(node):
                        yield flaws.UNDER_MAIN.at(file, node.lineno, name=node.name)


def _holds_a_test(node: Function | ast.ClassDef) -> bool:
    if isinstance(node, ast.ClassDef):
        return any(isinstance(member, Function) and _holds_a_test(member) for member in node.body)
    return node.name.startswith("test") and "fixture" not in map(name_of, node.decorator_list)
