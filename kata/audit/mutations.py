"""Makes mutants: copies of a Python file, each with one small error that a person could make.

`_edits_of` and `_alternatives` list the errors, as edits to the syntax tree. Only the edited text
is rewritten, so a mutant's lines keep their numbers and can be shown as the participant wrote them.
"""

import ast
import re
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

Located = ast.expr | ast.stmt | ast.pattern
# Each node, and what takes its place. A swap is two of these.
Edit = Sequence[tuple[Located, Located]]

OPERATORS: dict[type, tuple[type, ...]] = {
    ast.Eq: (ast.NotEq,),
    ast.NotEq: (ast.Eq,),
    ast.Lt: (ast.LtE, ast.Gt),
    ast.LtE: (ast.Lt, ast.GtE),
    ast.Gt: (ast.GtE, ast.Lt),
    ast.GtE: (ast.Gt, ast.LtE),
    ast.In: (ast.NotIn,),
    ast.NotIn: (ast.In,),
    ast.Is: (ast.IsNot,),
    ast.IsNot: (ast.Is,),
    ast.Add: (ast.Sub,),
    ast.Sub: (ast.Add,),
    ast.Mult: (ast.Add,),
    ast.And: (ast.Or,),
    ast.Or: (ast.And,),
}
OPPOSITES = {"all": "any", "any": "all", "min": "max", "max": "min"}
FORGETTABLE_CALLS = {"abs", "reversed", "sorted"}
# Such as 'pair', -1, PAIR or Category.PAIR.
FIXED_VALUE = re.compile(r"'[^']*'|-?\d+|(\w+\.)*[A-Z]\w*")
# What may stand on each side of an expression that needs no brackets.
FREE_BEFORE = re.compile(r"(^|[(\[{,]|[^=!<>]=|\b(return|if|elif|while))\s*$")
FREE_AFTER = re.compile(r"\s*($|[)\]},:#])")


@dataclass(frozen=True)
class Mutant:
    """A file's whole `source` with one change, and the changed lines `before` and `after`."""

    file: str
    line: int
    before: str
    after: str
    source: str
    # For a swap of neighbours, the file and position of the list that they are in.
    swapped_in: tuple[str, int, int] | None


def mutants_of(file: str, source: str) -> list[Mutant]:
    """Return each different mutant of a file once, in the order of their lines."""
    source = re.sub(r"\r\n?", "\n", source)
    nodes = _nodes_in(ast.parse(source))
    mutants = (_mutant(file, source, node, edit) for node in nodes for edit in _edits_of(node))
    distinct = {mutant.source: mutant for mutant in mutants}
    distinct.pop(source, None)
    return sorted(distinct.values(), key=lambda mutant: mutant.line)


def _mutant(file: str, source: str, node: ast.AST, edit: Edit) -> Mutant:
    lines = source.encode().split(b"\n")  # Column offsets count bytes.
    first, last = edit[0][0].lineno, edit[-1][0].end_lineno or 0
    changed = lines[first - 1 : last]
    for old, new in reversed(edit):
        top, bottom = old.lineno - first, (old.end_lineno or 0) - first
        head, tail = changed[top][: old.col_offset], changed[bottom][old.end_col_offset :]
        changed[top : bottom + 1] = [head + _written(new, head, tail).encode() + tail]
    before = textwrap.dedent(b"\n".join(lines[first - 1 : last]).decode())
    after = textwrap.dedent(b"\n".join(changed).decode())
    mutated = b"\n".join([*lines[: first - 1], *changed, *lines[last:]]).decode()
    swapped_in = None
    if len(edit) > 1 and isinstance(node, ast.List | ast.Tuple | ast.Dict | ast.ClassDef):
        swapped_in = (file, node.lineno, node.col_offset)
    return Mutant(file, first, before, after, mutated, swapped_in)


def _written(node: Located, head: bytes, tail: bytes) -> str:
    """Return a node as text, in brackets where an operator beside it could take it apart."""
    text = ast.unparse(node)
    compound = isinstance(node, ast.BinOp | ast.BoolOp | ast.Compare | ast.IfExp) or text[0] == "-"
    free = FREE_BEFORE.search(head.decode()) and FREE_AFTER.match(tail.decode())
    return f"({text})" if compound and not free else text


def _nodes_in(node: ast.AST) -> Iterator[ast.AST]:
    """Yield the nodes that can bear on an answer: no docstrings, annotations or error messages."""
    match node:
        case ast.Raise() | ast.Assert() | ast.Expr(ast.Constant()) | ast.pattern():
            return
        case ast.Assign([ast.Name("__all__")]) | ast.If(ast.Compare(ast.Name("__name__"))):
            return
    yield node
    # Before Python 3.12, the parts of an f-string have no positions of their own.
    for field, value in ast.iter_fields(node) if not isinstance(node, ast.JoinedStr) else ():
        for child in value if isinstance(value, list) else [value]:
            if isinstance(child, ast.AST) and field not in ("annotation", "returns"):
                yield from _nodes_in(child)


def _edits_of(node: ast.AST) -> Iterator[Edit]:
    """Yield the errors that could be made in this one node."""
    if isinstance(node, ast.expr):
        yield from ([(node, other)] for other in _alternatives(node))
    if isinstance(node, ast.FunctionDef):
        yield from _fixed_results(node)
    match node:
        case ast.If(test) | ast.IfExp(test):
            yield from _true_and_false(test)
        case ast.comprehension(ifs=tests):
            yield from (edit for test in tests for edit in _true_and_false(test))
        case ast.match_case(guard=ast.expr() as test):
            yield from _true_and_false(test)
        case ast.match_case(pattern):  # A missing guard has no position, so it goes in as text.
            yield [(pattern, ast.Name(f"{ast.unparse(pattern)} if False"))]
        case ast.FunctionDef(returns=ast.Name("bool"), body=[*_, ast.Return(ast.expr() as value)]):
            yield from _true_and_false(value)
        case ast.Return(ast.expr() as value) | ast.Lambda(body=value) | ast.Assign(value=value):
            yield from _true_and_false(value) if _looks_boolean(value) else ()
        case ast.List(items, ast.Load()) | ast.Tuple(items, ast.Load()) | ast.Dict(values=items):
            yield from _swaps(items)
        case ast.BinOp(left, ast.Add() | ast.Sub(), right):
            yield from _swaps([left, right])
        case ast.ClassDef(body=body):
            yield from _swaps([member for member in body if ast.unparse(member).endswith("auto()")])
        case ast.AugAssign(target, op, value):
            yield from ([(node, ast.AugAssign(target, o, value))] for o in _other_operators(op))


def _fixed_results(function: ast.FunctionDef) -> Iterator[Edit]:
    """Make a function that chooses among results always return the same one."""
    results = list(_results(function))
    fixed = [result for result in results if FIXED_VALUE.fullmatch(ast.unparse(result))]
    if any(map(_looks_boolean, results)) or any(ast.unparse(r) in ("True", "False") for r in fixed):
        fixed = [ast.Constant(False), ast.Constant(True)]
    if len(results) > 1:
        first = function.body[1 if ast.get_docstring(function) else 0]
        yield from ([(first, ast.Return(result))] for result in fixed)


def _results(node: ast.AST) -> Iterator[ast.expr]:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.Return) and child.value:
            yield from _branches(child.value)
        elif not isinstance(child, ast.FunctionDef | ast.ClassDef):
            yield from _results(child)


def _branches(node: ast.expr) -> list[ast.expr]:
    if isinstance(node, ast.IfExp):
        return _branches(node.body) + _branches(node.orelse)
    return [node]


def _looks_boolean(node: ast.expr) -> bool:
    match node:
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name)):
            return bool(re.match(r"_*(all$|any$|bool$|eq\b|eq_|is|has_|same|\w+swith$)", name))
        case ast.Compare() | ast.BoolOp() | ast.UnaryOp(ast.Not()):
            return True
    return False


def _true_and_false(node: ast.expr) -> Iterator[Edit]:
    return ([(node, ast.Constant(always))] for always in (False, True))


def _alternatives(node: ast.expr) -> Iterator[ast.expr]:
    """Yield the expressions that could be written in error for this one."""
    match node:
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(int(value)):
            yield from (ast.Constant(value + step) for step in (1, -1))
        case ast.Constant(str(value)):
            yield ast.Constant(value + "X")
        case ast.Compare(left, ops, right):
            for i, op in enumerate(ops):
                yield from (
                    ast.Compare(left, [*ops[:i], o, *ops[i + 1 :]], right)
                    for o in _other_operators(op)
                )
        case ast.BinOp(left, op, right):
            yield from (ast.BinOp(left, other, right) for other in _other_operators(op))
        case ast.BoolOp(op, values):
            yield from (ast.BoolOp(other, values) for other in _other_operators(op))
            for i in range(len(values)):
                rest = [*values[:i], *values[i + 1 :]]
                yield ast.BoolOp(op, rest) if len(rest) > 1 else rest[0]
        case ast.UnaryOp(ast.Not() | ast.USub(), operand):
            yield operand
        case ast.Call(ast.Name(name), [argument]) if name in FORGETTABLE_CALLS:
            yield ast.Call(ast.Name("list"), [argument], []) if name != "abs" else argument
        case ast.Name(name, ast.Load()) if name in OPPOSITES:
            yield ast.Name(OPPOSITES[name])
        case ast.JoinedStr(parts) if len(parts) > 1:
            yield ast.JoinedStr(parts[::-1])


def _other_operators(operator: ast.AST) -> list[Any]:
    return [other() for other in OPERATORS.get(type(operator), ())]


def _swaps(items: Sequence[Located]) -> Iterator[Edit]:
    return ([(a, b), (b, a)] for a, b in pairwise(items))
