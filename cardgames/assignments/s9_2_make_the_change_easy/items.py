"""Finds what is left of the five items on assignment 9-2's list, in any design.

It only reads the code. The lesson states each limit, so none comes as a surprise.
"""

import ast
import io
import re
import tokenize
from collections.abc import Iterator, Mapping
from itertools import chain

from kata.exercise import Untidiness
from kata.text import _

MOST_STATEMENTS = 20
DEEPEST_IF = 2
COURT_CARDS_AND_ACE = range(11, 15)
# One letter, as in `f` and `t2`, or one of the two longer names that were inherited.
SAYS_NOTHING = re.compile(r"[A-Za-z]\d*|st|res")
NUMBERED = re.compile(r"(\D+)\d")

COMMENTED_OUT = _("{place}: this code is commented out. Does anything still need it?")
RANKS_AGAIN = _("{place} reads the ranks, and so does {other}. Could one place do it for both?")
UNNAMED_NUMBER = _("{place}: what does {number} stand for?")
UNTELLING = _("{place}: what name would say what `{name}` is for?")
LONG = _("{place}: `{name}` has {count} statements. Which part could have a name of its own?")
NESTED = _("{place}: `{name}` nests `if` {count} deep. Could it return as soon as it knows?")


def items_left(code: Mapping[str, str]) -> list[Untidiness]:
    """Return what is left in these sources, in the order of the list. They must parse."""
    trees = {file: ast.parse(source) for file, source in code.items()}
    functions = [
        (file, node)
        for file, tree in trees.items()
        for node in ast.walk(tree)
        if isinstance(node, ast.FunctionDef)
    ]
    return [
        *chain.from_iterable(_commented_out(file, source) for file, source in code.items()),
        *_ranks_read_again(trees),
        *chain.from_iterable(_unnamed_numbers(file, tree) for file, tree in trees.items()),
        *chain.from_iterable(_untelling_variables(*each) for each in functions),
        *_numbered_functions(functions),
        *chain.from_iterable(_not_short(*each) for each in functions),
    ]


def _commented_out(file: str, source: str) -> Iterator[Untidiness]:
    for token in tokenize.generate_tokens(io.StringIO(source).readline):
        stands_alone = token.type == tokenize.COMMENT and token.line.lstrip().startswith("#")
        if stands_alone and _is_code(token.string.lstrip("# ")):
            line = token.start[0]
            message = COMMENTED_OUT.format(place=f"{file}:{line}")
            yield Untidiness("dead-code", file, line, message, token.string)


def _is_code(comment: str) -> bool:
    """Say whether it returns or assigns what a call gives. Prose such as `ace = 14` parses too."""
    try:
        statements = ast.parse(comment).body
    except SyntaxError:
        return False
    doing = (each for each in statements if isinstance(each, ast.Return | ast.Assign))
    return any(isinstance(node, ast.Call) for each in doing for node in ast.walk(each))


def _ranks_read_again(trees: Mapping[str, ast.AST]) -> Iterator[Untidiness]:
    """Look for the jack, which no rule names: only code that reads a rank has to ask about it."""
    places = sorted(
        (file, asked.lineno)
        for file, tree in trees.items()
        for node in ast.walk(tree)
        for asked in _asked_about(node)
        if isinstance(asked, ast.Constant) and asked.value == "J"
    )
    for file, line in places[1:]:
        message = RANKS_AGAIN.format(place=f"{file}:{line}", other="{}:{}".format(*places[0]))
        yield Untidiness("duplication", file, line, message, "ranks")


def _asked_about(node: ast.AST) -> list[ast.expr | None]:
    match node:
        case ast.Compare(left, _, others):
            return [left, *others]
        case ast.Dict(keys):
            return keys
        case ast.MatchValue(value):
            return [value]
    return []


def _unnamed_numbers(file: str, tree: ast.AST) -> Iterator[Untidiness]:
    comparisons = (node for node in ast.walk(tree) if isinstance(node, ast.Compare))
    for node in chain.from_iterable(map(ast.walk, comparisons)):
        if isinstance(node, ast.Constant) and node.value in COURT_CARDS_AND_ACE:
            message = UNNAMED_NUMBER.format(place=f"{file}:{node.lineno}", number=node.value)
            yield Untidiness("name", file, node.lineno, message, repr(node.value))


def _untelling_variables(file: str, function: ast.FunctionDef) -> Iterator[Untidiness]:
    """Pass over parameters and loop variables, which the line that makes them explains."""
    assignments = ast.Assign | ast.AnnAssign | ast.NamedExpr
    lines: dict[str, int] = {}
    for assignment in (node for node in ast.walk(function) if isinstance(node, assignments)):
        targets = assignment.targets if isinstance(assignment, ast.Assign) else [assignment.target]
        for node in chain.from_iterable(map(ast.walk, targets)):
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                lines.setdefault(node.id, node.lineno)
    for name in filter(SAYS_NOTHING.fullmatch, lines):
        yield _untelling(file, lines[name], name)


def _numbered_functions(functions: list[tuple[str, ast.FunctionDef]]) -> Iterator[Untidiness]:
    """Yield those that only a number tells apart, such as `part1` and `part2`."""
    stems = [found[1] for _file, each in functions if (found := NUMBERED.fullmatch(each.name))]
    for file, each in functions:
        if (found := NUMBERED.fullmatch(each.name)) and stems.count(found[1]) > 1:
            yield _untelling(file, each.lineno, each.name)


def _untelling(file: str, line: int, name: str) -> Untidiness:
    return Untidiness("name", file, line, UNTELLING.format(place=f"{file}:{line}", name=name), name)


def _not_short(file: str, function: ast.FunctionDef) -> Iterator[Untidiness]:
    statements = sum(isinstance(node, ast.stmt) for node in ast.walk(function)) - 1
    depth, name, line = _depth(function), function.name, function.lineno
    if statements > MOST_STATEMENTS or depth > DEEPEST_IF:
        wording, count = (LONG, statements) if statements > MOST_STATEMENTS else (NESTED, depth)
        message = wording.format(place=f"{file}:{line}", name=name, count=count)
        yield Untidiness("long-function", file, line, message, name)


def _depth(node: ast.AST) -> int:
    """Return how deep its `if` statements nest. An `elif` stands level with its `if`."""
    depths = [0]
    for child in ast.iter_child_nodes(node):
        is_deeper = isinstance(child, ast.If) and not (
            isinstance(node, ast.If) and child.col_offset == node.col_offset
        )
        depths.append(_depth(child) + is_deeper)
    return max(depths)
