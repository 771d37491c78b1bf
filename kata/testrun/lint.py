"""Reads a participant's tests, to find those that did not run or cannot fail.

`flaws_in` is the way in. To add a rule, word it in `flaws`, and yield it from `_in_statements` or
`_in_claim` if it is about an assertion, or from `FileLint` if it is about a definition.
"""

import ast
import contextlib
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import chain, dropwhile, islice
from pathlib import Path, PurePosixPath

from kata.project.files import is_test
from kata.testrun import flaws
from kata.testrun.flaws import Flaw

Function = ast.FunctionDef | ast.AsyncFunctionDef

# Those of unittest, mock, pytest and the common assertion libraries.
LIBRARY_CHECK = re.compile(
    r"(?i)_*(assert|expect$|check$|verify|should|raises$|warns$|fail$|deprecated_)"
)


class Sources:
    """The participant's parsed files, and what they say of each name. Names match by spelling."""

    def __init__(self, folder: Path, files: Iterable[str]) -> None:
        self.trees: dict[str, ast.Module] = {}
        for file in sorted(files):
            # pytest itself reports a file that it needs and cannot read.
            with contextlib.suppress(OSError, SyntaxError, ValueError, RecursionError):
                self.trees[file] = _parsed(file, (folder / file).read_bytes())
        nodes = [node for tree in self.trees.values() for node in definitions_in(tree)]
        functions = [node for node in nodes if isinstance(node, Function)]
        aliases = {n.asname: {n.name} for n in nodes if isinstance(n, ast.alias) and n.asname}
        self._aliases = aliases
        self.used = {*chain(*map(_names_in, self.trees.values()), *aliases.values())}

        stored = {name_of(n) for n in nodes if _is_stored(n)}
        properties = {function.name for function in functions if function.decorator_list}
        self.plain_functions = {function.name for function in functions} - stored - properties
        members = (m for node in nodes if isinstance(node, ast.ClassDef) for m in node.body)
        self.plain_methods = self.plain_functions & {
            m.name for m in members if isinstance(m, Function)
        }

        self.constants = {*chain(*map(_constants_in, nodes))} - {f.name for f in functions}

        # A would-be test that is named after the code must not make that code count as a check.
        counts = Counter(function.name for function in functions if not function.decorator_list)
        for file, tree in self.trees.items():
            for function in _misnamed_in(tree):
                if counts[function.name] > 1 and not self.refers_to(file, function):
                    functions.remove(function)
        self._checkers = {function.name for function in functions if _asserts(function)}
        self._checkers.update(*map(_checks_brought_by, nodes))
        uses = [*((f.name, _names_in(f)) for f in functions), *aliases.items()]
        while callers := {name for name, used in uses if used & self._checkers} - self._checkers:
            self._checkers |= callers

        # The helpers that only return a comparison, whatever their names may promise.
        in_tests = {n for f, tree in self.trees.items() if is_test(f) for n in definitions_in(tree)}
        comparing = {f for f in functions if f in in_tests and _only_compares(f)}
        namesakes = {f.name for f in functions if f not in comparing or self.checks(f)}
        self.comparers = {f.name for f in comparing} - namesakes

    def checks(self, code: ast.AST) -> bool:
        """Return whether the code asserts, by itself or through a helper or a fixture."""
        return _asserts(code) or not self._checkers.isdisjoint(_names_in(code))

    def refers_to(self, file: str, function: Function) -> bool:
        """Return whether anything uses this very function, and not only a namesake in the code."""
        module, name = PurePosixPath(file).stem, function.name
        modules = {module, *(alias for alias, names in self._aliases.items() if module in names)}
        for other, tree in self.trees.items():
            owners = modules | {"self", "cls", "super"} if other == file else modules
            for node in set(all_nodes(tree)).difference(all_nodes(function)):
                match node:
                    case ast.Name(used) if used == name and other == file:
                        return True
                    case ast.Attribute(owner, used) if used == name and name_of(owner) in owners:
                        return True
                    case ast.ImportFrom(str(source), names) if source.split(".")[-1] == module:
                        if any(imported.name in (name, "*") for imported in names):
                            return True
        return False


@cache
def _parsed(file: str, source: bytes) -> ast.Module:
    """Parse each version of a file once. All else that is known of a tree is kept by its nodes."""
    return ast.parse(source, file)


def _checks_brought_by(node: ast.AST) -> list[str]:
    """Return the names imported from pytest-check, or that of a context manager which asserts."""
    match node:
        case ast.ImportFrom("pytest_check", names) | ast.Import(
            [ast.alias("pytest_check")] as names
        ):
            return [each.name for each in names]
        case ast.ClassDef(name, body=body):
            exits = (m for m in body if isinstance(m, Function) and m.name.endswith("exit__"))
            return [name] if any(map(_asserts, exits)) else []
    return []


@cache
def _only_compares(function: Function) -> bool:
    """Return whether it returns a comparison, and has no way of its own to fail a test."""
    nodes = own_nodes(function)
    values = [node.value for node in nodes if isinstance(node, ast.Return) and node.value]
    can_fail = any(isinstance(node, ast.Raise) for node in nodes) or function.decorator_list
    parts = (part for value in values for part in getattr(value, "values", [value]))
    return not can_fail and any(isinstance(part, ast.Compare) for part in parts)


def _misnamed_in(scope: ast.Module | ast.ClassDef) -> Iterator[Function]:
    """Yield the functions that assert and stand where tests do, but are not named as tests."""
    for node in scope.body:
        if isinstance(node, ast.ClassDef) and node.name.startswith("Test"):
            yield from _misnamed_in(node)
        elif isinstance(node, Function) and not node.name.startswith("test") and _asserts(node):
            yield from () if node.decorator_list else [node]


def _constants_in(node: ast.AST) -> list[str]:
    """Return the members of an enumeration, or the names in capitals that are given a string."""
    match node:
        case ast.ClassDef(bases=bases) if any(name_of(base).endswith("Enum") for base in bases):
            return [name_of(m.targets[0]) for m in node.body if isinstance(m, ast.Assign)]
        case ast.Assign([target], ast.Constant(str())) if name_of(target).isupper():
            return [name_of(target)]
    return []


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
def definitions_in(tree: ast.Module) -> list[ast.AST]:
    """Return the nodes that define, import or assign a name, which are few."""
    kinds = Function | ast.ClassDef | ast.Import | ast.ImportFrom | ast.alias | ast.Assign
    return [node for node in all_nodes(tree) if isinstance(node, kinds) or _is_stored(node)]


def _is_stored(node: ast.AST) -> bool:
    return isinstance(getattr(node, "ctx", None), ast.Store)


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
    has_assert = any(isinstance(node, ast.Assert) or is_trap(node) for node in all_nodes(code))
    return has_assert or any(map(LIBRARY_CHECK.match, _names_in(code)))


# Assertions that cannot fail.


CATCHES_ASSERTIONS = {"AssertionError", "Exception", "BaseException"}
RAISES = ("raises", "assertRaises")
YES_OR_NO = re.compile(r"(is|has|can|same|beats|contains)(_|[A-Z]|$)|all$|any$|isinstance|.*swith")
# A message is a sentence: it has spaces or hiragana.
ONE_WORD = re.compile(r"[^\sぁ-ん]{1,20}")


def _weak_assertions(file: str, test: Function, sources: Sources) -> list[Flaw]:
    found = list(_in_statements(file, test, sources))
    raises = any(isinstance(node, ast.Raise) for node in all_nodes(test))
    has_steps = "scenario" in map(name_of, test.decorator_list)
    if found or raises or has_steps or sources.checks(test) or _enters_a_fixture(test):
        return found
    return [flaws.NO_ASSERT.at(file, test.lineno, name=test.name)]


def _enters_a_fixture(test: Function) -> bool:
    """Return whether it has a `with` on a fixture, which may assert where we cannot read it."""
    fixtures = {each.arg for each in test.args.args}
    managers = (node.context_expr for node in all_nodes(test) if isinstance(node, ast.withitem))
    return any(name_of(_root_of(each)) in fixtures for each in managers)


def _root_of(value: ast.expr) -> ast.expr:
    match value:
        case ast.Call(func=inner) | ast.Attribute(value=inner):
            return _root_of(inner)
    return value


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
            case ast.Expr(ast.Call(called)) if name_of(called) in sources.comparers:
                if node not in guarded:
                    yield flaws.DISCARDED.at(file, node.lineno, word="assert")
            case ast.Expr(ast.Call(called, [_])) if name_of(called) in RAISES:
                yield flaws.DISCARDED.at(file, node.lineno, word="with")
            case ast.Expr(ast.Attribute(attr=name)) if LIBRARY_CHECK.match(name):
                yield flaws.UNCALLED.at(file, node.lineno, name=name)
            case ast.Try() | ast.With():
                yield from islice(_caught_in(file, node, test, sources), 1)
        if node is test or isinstance(node, ast.If | ast.For | ast.While | ast.With | ast.Try):
            dead = list(dropwhile(lambda line: not isinstance(line, ast.Return), node.body))
            yield from (flaws.AFTER_RETURN.at(file, line) for line in assert_lines(dead[1:])[:1])


def assert_lines(block: list[ast.stmt]) -> list[int]:
    statements = (node for node in own_nodes(ast.Module(block, [])) if isinstance(node, ast.stmt))
    return [node.lineno for node in statements if _is_assertion(node)]


def _is_assertion(node: ast.stmt) -> bool:
    is_call = isinstance(node, ast.Expr) and name_of(node.value).startswith("assert")
    return is_call or isinstance(node, ast.Assert)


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
        case _ if bare := _uncompared_part(claim, sources):
            yield flaws.NOT_COMPARED.at(file, claim.lineno, value=ast.unparse(bare))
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


def _uncompared_part(claim: ast.expr, sources: Sources) -> ast.expr | None:
    """Return a fixed value that stands where a comparison belongs, as B does in `c == A or B`."""
    match claim:
        case ast.BoolOp(
            ast.Or(), [ast.Compare(comparators=[ast.Call(made)]), ast.Call(again) as bare]
        ) if name_of(made) == name_of(again) and name_of(made)[:1].isupper():
            return bare
        case ast.BoolOp(values=parts):
            return next(filter(None, (_uncompared_part(part, sources) for part in parts)), None)
        case ast.Attribute(attr=name) | ast.Name(name) if name in sources.constants:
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


def _caught_in(
    file: str, block: ast.Try | ast.With, test: Function, sources: Sources
) -> Iterator[Flaw]:
    """Yield a flaw for each assertion whose failure the block catches, and then forgets."""
    inside = [n for n in own_nodes(ast.Module(block.body, [])) if isinstance(n, ast.stmt)]
    later = [n for n in own_nodes(test) if getattr(n, "lineno", 0) > (block.end_lineno or 0)]
    last = inside[-1]
    jumps = any(isinstance(node, ast.Continue) for node in own_nodes(block))
    for line in inside:
        if not (is_trap(line) or _is_assertion(line)):
            continue
        # What pytest.fail raises is no Exception.
        is_pytest_fail = ast.unparse(line).startswith(("pytest.fail(", "fail("))
        errors = {"BaseException"} if is_pytest_fail else CATCHES_ASSERTIONS
        if _swallows(block, errors):
            # A failure skips what follows it, such as a count, and a later check may see that.
            leaves_a_trace = jumps or not (last is line or _is_assertion(last) or _is_idle(last))
            if not (leaves_a_trace and any(map(sources.checks, later))):
                yield flaws.SWALLOWED.at(file, line.lineno)
        for item in block.items if isinstance(block, ast.With) else ():
            match item.context_expr:
                case ast.Call(called, [error], []) if name_of(called) in RAISES:
                    # `raises(AssertionError)` is a fair way to show that a claim is false.
                    is_meant = name_of(error) == "AssertionError" and not is_trap(line)
                    if errors & _names_in(error) and not is_meant:
                        certain = is_trap(line) and not item.optional_vars
                        flaw = replace(flaws.TAKEN_AS_EXPECTED, certain=certain)
                        yield flaw.at(file, line.lineno)


def is_trap(node: ast.AST) -> bool:
    """Return whether the statement fails the test whenever it is reached."""
    match node:
        case ast.Assert(ast.Constant(value)):
            return not value
        case ast.Expr(ast.Call(called)):
            return ast.unparse(called) in ("fail", "pytest.fail", "self.fail")
    return isinstance(node, ast.Raise) and name_of(node.exc) == "AssertionError"


def _swallows(block: ast.Try | ast.With, errors: set[str]) -> bool:
    if isinstance(block, ast.With):
        managers = (item.context_expr for item in block.items)
        return any(name_of(m) == "suppress" and errors & _names_in(m) for m in managers)
    catching = (h for h in block.handlers if h.type is None or errors & _names_in(h.type))
    handler = next(catching, None)
    return handler is not None and not block.orelse and all(map(_is_idle, handler.body))


def _is_idle(statement: ast.stmt) -> bool:
    match statement:
        case ast.Expr(value):
            return name_of(value) in ("", "print")
        case ast.Assert(ast.Constant(True)):
            return True
    return isinstance(statement, ast.Pass | ast.Continue)


# Tests that are written, but that pytest did not collect.


Scope = ast.Module | ast.ClassDef | Function

# The starter's own example ends in `assert ...`.
WRITTEN_TEST = re.compile(
    r"^ *def (test\w*)\(.*\n(?:(?!\s*def ).*\n)*?\s+assert (?!\.\.\.)", re.MULTILINE
)


@dataclass
class Collected:
    """Holds what pytest collected, to be compared with what is written."""

    # Whether the participant's arguments may have left tests out.
    is_partial: bool = False
    # Each is a file and a qualified name.
    tests: set[tuple[str, str]] = field(default_factory=set)
    # The same for the functions that those tests are written in.
    blocks: set[tuple[str, str]] = field(default_factory=set)
    files: set[str] = field(default_factory=set)
    # Files that failed or were skipped as a whole, which pytest has reported.
    unread: set[str] = field(default_factory=set)
    runs_async: bool = False
    # pytest's `python_files` setting.
    file_patterns: Sequence[str] = ()
    # Whether `python_classes` or `python_functions` is set, so that tests have other names.
    has_other_names: bool = False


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
            is_collected = (self.file, name) in self.collected.tests
            if later is not node:
                if _holds_a_test(node) or self._is_block(node, name) or is_collected:
                    yield flaws.DUPLICATE.at(self.file, node.lineno, name=name, later=later.lineno)
            elif isinstance(node, ast.ClassDef):
                yield from self.flaws(node, f"{name}.")
            elif self._is_block(node, name):
                yield from self.flaws(node, f"{name}.<locals>.")
                continue
            elif is_collected:
                yield from self._in_test(node, scope)
            elif self.file in self.collected.unread:
                yield from self._in_generator(node) if _holds_a_test(node) else ()
            elif flaw := self._why_not_run(node, scope):
                certain = flaw.certain and not _builds(node)
                values = {"name": name, "patterns": ", ".join(self.collected.file_patterns)}
                yield replace(flaw, certain=certain).at(self.file, node.lineno, **values)
            if isinstance(node, Function):
                yield from self._nested_in(node)
                if "then" in map(name_of, node.decorator_list):
                    yield from _weak_assertions(self.file, node, self.sources)
                elif LIBRARY_CHECK.match(node.name) and _is_bare_comparison(node.body[-1]):
                    yield flaws.DISCARDED.at(self.file, node.body[-1].lineno, word="assert")

    def _is_block(self, node: Function | ast.ClassDef, name: str) -> bool:
        """Return whether a plugin, such as pytest-describe, found tests inside this function."""
        return (self.file, name) in self.collected.blocks and not _builds(node)

    def _in_test(self, test: Function, scope: Scope) -> Iterator[Flaw]:
        if _builds(test) and self.sources.refers_to(self.file, test):
            return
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
        in_used_class = isinstance(scope, ast.ClassDef) and scope.name in used
        if in_used_class or not self.sources.checks(function):
            return None
        has_other_names = self.collected.has_other_names
        if not function.name.startswith("test"):
            is_hook = function.name.lower().startswith(("_", "setup", "teardown", "pytest_"))
            is_marked = all(".mark." in ast.unparse(d) for d in function.decorator_list)
            could_be_a_test = is_test_file and is_marked and not (is_hook or has_other_names)
            is_missed = could_be_a_test and not self.sources.refers_to(self.file, function)
            return flaws.FUNCTION_NAME if is_missed and not self.collected.is_partial else None
        if function.name in used:
            return None
        if not is_test_file and not any(map(path.match, self.collected.file_patterns)):
            return replace(flaws.FILE_NAME, certain=among_tests)
        if is_test_file and isinstance(scope, ast.ClassDef):
            if not (scope.name.startswith("Test") or has_other_names):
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


def _is_bare_comparison(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Compare)


def _builds(node: Function | ast.ClassDef) -> bool:
    """Return whether it hands back something other than a verdict, as a helper does."""
    values = [line.value for line in own_nodes(node) if isinstance(line, ast.Return)]
    return any(value and not isinstance(value, ast.Constant | ast.Compare) for value in values)


def _holds_a_test(node: Function | ast.ClassDef) -> bool:
    if isinstance(node, ast.ClassDef):
        return any(isinstance(member, Function) and _holds_a_test(member) for member in node.body)
    return node.name.startswith("test") and "fixture" not in map(name_of, node.decorator_list)
