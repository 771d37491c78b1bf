"""Mutants of Python source: each is the file with one slip in it."""

import ast
import re
import textwrap
from dataclasses import dataclass

from kata.audit.guards import drops_a_guard
from kata.audit.mutations import Edit, Located, edits_of, nodes_in

FREE_BEFORE = re.compile(r"(^|[(\[{,]|[^=!<>]=|\b(return|if|elif|while))\s*$")
FREE_AFTER = re.compile(r"\s*($|[)\]},:#])")


@dataclass(frozen=True)
class Mutant:
    file: str
    line: int
    before: str
    after: str
    source: str
    # For a swap of neighbours, the file and position of the list that they are in.
    swapped_in: tuple[str, int, int] | None
    drops_a_guard: bool


def mutants_of(file: str, source: str) -> list[Mutant]:
    source = re.sub(r"\r\n?", "\n", source)
    nodes = nodes_in(ast.parse(source))
    mutants = (_mutant(file, source, node, edit) for node in nodes for edit in edits_of(node))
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
    before, after = (
        textwrap.dedent(b"\n".join(x).decode()) for x in (lines[first - 1 : last], changed)
    )
    swapped_in = None
    if len(edit) > 1 and isinstance(node, ast.List | ast.Tuple | ast.Dict | ast.ClassDef):
        swapped_in = (file, node.lineno, node.col_offset)
    return Mutant(
        file,
        first,
        before,
        after,
        b"\n".join([*lines[: first - 1], *changed, *lines[last:]]).decode(),
        swapped_in,
        drops_a_guard(node, edit),
    )


def _written(node: Located, head: bytes, tail: bytes) -> str:
    """In brackets where an operator beside it could otherwise take it apart."""
    text = ast.unparse(node)
    compound = isinstance(node, ast.BinOp | ast.BoolOp | ast.Compare | ast.IfExp) or text[0] == "-"
    free = FREE_BEFORE.search(head.decode()) and FREE_AFTER.match(tail.decode())
    return f"({text})" if compound and not free else text
