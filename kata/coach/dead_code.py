"""Finds the Python classes, functions and methods that the program can never run.

Every call comes in through the adapter, so we follow names from there, and from whatever else can
start by itself. Nothing is run. Two things of one name keep each other alive, so a guess can only
hide dead code. Code that is still being written looks dead too, which the caller must rule out.
"""

import ast
import re
from collections.abc import Container, Iterable
from dataclasses import dataclass
from pathlib import PurePath

from kata.assignment import Assignment
from kata.coach.design import DesignFinding
from kata.coach.edits import Files, nodes_in
from kata.contract import ADAPTER
from kata.exercise import Exercise
from kata.project import Aim
from kata.project.files import FileKind, is_kind, is_test
from kata.text import _

UNUSED = _("{place}: the program never uses `{name}`. Is it still needed?")
ONLY_TESTED = _("{place}: only tests use `{name}` ({tests}). Is it still needed?")

# More would take too long.
MOST_BYTES_FOLLOWED = 150_000

# With these, code can be reached without being named.
REFLECTION = {
    *("getattr", "globals", "locals", "vars", "eval", "exec", "__dict__", "getmembers"),
    *("import_module", "__import__", "__subclasses__", "__init_subclass__"),
}
# Any other decorator may hand its function to somebody who calls it.
PLAIN_DECORATOR = re.compile(r"dataclass|property|(static|class)method|cache|total_ordering")
CALLED_FROM_OUTSIDE = re.compile(r"__\w+__$|main$|test|.*Test")
# What uses one of these is a console, or a test that is kept beside the code.
SIGNS_OF_A_START = {"input", "print", "stdin", "stdout", "TestCase"}


@dataclass(frozen=True, eq=False)
class Declaration:
    """A declaration is a class or a function at the top of a file, or a method of such a class."""

    file: str
    node: ast.ClassDef | ast.FunctionDef
    # The names that it uses. A class leaves out those of the methods that are listed apart.
    uses: set[str]
    owner: "Declaration | None"


def dead_code(files: Files, exercise: Exercise, assignment: Assignment) -> list[DesignFinding]:
    """Return a finding for each dead declaration, longest first, or none if we cannot be sure."""
    python = {name: data for name, data in files.items() if is_kind(name, FileKind.PYTHON)}
    # Inherited code is only pinned down at first, so nothing may be removed from it.
    if assignment.aim is Aim.PIN or sum(map(len, python.values())) > MOST_BYTES_FOLLOWED:
        return []
    trees = {name: nodes[0] for name in python if (nodes := nodes_in(name, files[name]))}
    code = {name: trees[name] for name in program_in(python)}
    tests = {name: tree for name, tree in trees.items() if name not in code}
    if ADAPTER not in code or len(trees) < len(python) or _is_partly_hidden(code):
        return []
    # A program asks for more than the adapter sees, so right answers do not say that it is done.
    if any(PurePath(name).name == "__main__.py" for name in exercise.worked_code(assignment)):
        return []

    every = [each for name in code.keys() - {ADAPTER} for each in _declarations(name, code[name])]
    apart = {each.node for each in every}
    used = {name: _names(tree, apart) for name, tree in code.items()}
    # An assignment asked for `Card.has_same_suit`, even if the adapter goes round it.
    methods = {each.node.name for each in every if each.owner}
    asked = tuple(function.name for each in exercise.assignments for function in each.functions)
    used[ADAPTER] |= {*asked, *(name for name in methods if name.endswith(asked))}
    imported = _imported(files, code)
    live = _reached(every, used, imported)
    if len(live) == len(every):
        return []
    used[ADAPTER] |= _helpers_of_tests(tests.values(), every, live)
    live = _reached(every, used, imported)

    dead = [each for each in every if each not in live and each.owner in {None, *live}]
    in_tests = {name: _names(tree) for name, tree in tests.items()}
    findings = [_finding(each, in_tests, live) for each in dead]
    return sorted(findings, key=lambda each: (each.line - each.last_line, each.file, each.line))


def program_in(files: Files) -> list[str]:
    """Return the Python files that parse, less the tests that no other code imports."""
    parsed = [name for name in files if nodes_in(name, files[name])]
    program: list[str] = []
    found = [name for name in parsed if not is_test(name)]
    while found:
        program += found
        imported = _imported(files, found)
        found = [name for name in parsed if name not in program and _module(name) in imported]
    return program


def _module(file: str) -> str:
    path = PurePath(file)
    return path.parent.name if path.stem == "__init__" else path.stem


def _is_partly_hidden(code: dict[str, ast.AST]) -> bool:
    """Say whether there may be a way into the code that following its names would not find."""
    return any(
        _names(tree) & REFLECTION for tree in code.values()
    ) or "NotImplementedError" in _names(code[ADAPTER])


def _declarations(
    file: str, parent: ast.AST, owner: Declaration | None = None
) -> list[Declaration]:
    """Return the declarations that run only if they are named."""
    found = []
    for node in ast.iter_child_nodes(parent):
        if isinstance(node, ast.ClassDef | ast.FunctionDef) and not _runs_unnamed(node):
            found.append(declaration := Declaration(file, node, _names(node), owner))
            # A base class may call a method that nothing here names.
            if isinstance(node, ast.ClassDef) and not node.bases and not owner:
                methods = _declarations(file, node, declaration)
                declaration.uses.intersection_update(_names(node, {each.node for each in methods}))
                found += methods
    return found


def _runs_unnamed(node: ast.ClassDef | ast.FunctionDef) -> bool:
    is_plain = all(PLAIN_DECORATOR.search(ast.unparse(each)) for each in node.decorator_list)
    is_a_start = CALLED_FROM_OUTSIDE.match(node.name) or _names(node) & SIGNS_OF_A_START
    return bool(is_a_start) or not is_plain


def _reached(
    every: list[Declaration], used_by_file: dict[str, set[str]], imported: set[str]
) -> set[Declaration]:
    """Return the declarations that these names lead to, however indirectly."""
    used, live = dict(used_by_file), set[Declaration]()

    def is_used(each: Declaration) -> bool:
        is_shared = each.owner or PurePath(each.file).stem in {"__init__", *imported}
        users = used.values() if is_shared else [used[each.file]]
        return each.owner in {None, *live} and any(each.node.name in names for names in users)

    while found := [each for each in every if each not in live and is_used(each)]:
        live.update(found)
        for each in found:
            used[each.file] = used[each.file] | each.uses
    return live


def _helpers_of_tests(
    tests: Iterable[ast.AST], every: list[Declaration], live: set[Declaration]
) -> set[str]:
    """Return the functions that help to test live code, as `Card.parse("A♠")` may."""
    functions = {each.node.name for each in every if isinstance(each.node, ast.FunctionDef)}
    alive = functions & {each.node.name for each in live}
    helpers = set()
    for tree in tests:
        nodes = (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef))
        cases = [node for node in nodes if node.name.startswith("test")]
        helpers |= _names(tree, set(cases)).union(*(n for n in map(_names, cases) if n & alive))
    return helpers & functions


def _names(root: ast.AST, leaving_out: Container[ast.AST] = ()) -> set[str]:
    """Return the names that the code may use. To import, export or document a name is no use."""
    names, nodes = set(), [root]
    while nodes:
        match node := nodes.pop():
            case ast.Expr(ast.Constant()) | ast.Assign([ast.Name("__all__")]):
                continue
            case ast.Constant(str(text)):  # As in `attrgetter("rank")`.
                names.update(re.findall(r"\w+", text))
            case ast.Name(name) | ast.Attribute(attr=name) | ast.alias(name, str()):
                names.add(name)
            case ast.MatchClass(kwd_attrs=attributes):
                names.update(attributes)
        nodes += (each for each in ast.iter_child_nodes(node) if each not in leaving_out)
    return names


def _imported(files: Files, names: Iterable[str]) -> set[str]:
    """Return each word of the files' import statements, and so each imported module's name."""
    nodes = (node for name in names for node in nodes_in(name, files[name]))
    imports = (ast.unparse(node) for node in nodes if isinstance(node, ast.Import | ast.ImportFrom))
    return set(re.findall(r"\w+", " ".join(imports)))


def _finding(
    dead: Declaration, tests: dict[str, set[str]], live: set[Declaration]
) -> DesignFinding:
    file, node = dead.file, dead.node
    name = f"{dead.owner.node.name}.{node.name}" if dead.owner else node.name
    # A test that names it may mean its live namesake.
    is_unique = all(each.node.name != node.name for each in live)
    its_tests = sorted(test for test, names in tests.items() if is_unique and node.name in names)
    wording = ONLY_TESTED if its_tests else UNUSED
    message = wording.format(place=f"{file}:{node.lineno}", name=name, tests=", ".join(its_tests))
    last_line = node.end_lineno or node.lineno
    return DesignFinding("dead-code", file, node.lineno, last_line, message, name)
