"""Adds the adapter functions that an assignment needs and the participant has not written."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path

from kata.adapter.call import Function
from kata.adapter.json_function import JsonFunction
from kata.assignment import Assignment
from kata.contract import ADAPTER
from kata.errors import KataError
from kata.text import Language, _
from kata.textfiles import NOT_UTF8, python_encoding, with_line_ends_of

LONGEST_LINE = 100

UNREADABLE = _("mend adapter.py first, so that stubs can be added to it: {error}")


def empty_adapter(templates: Path, language: Language) -> bytes:
    return (templates / f"adapter.{language}.py.txt").read_bytes()


def with_stubs(adapter: bytes, assignment: Assignment, language: Language) -> bytes:
    """Return the adapter with the missing stubs appended, in the file's own encoding."""
    try:
        encoding = python_encoding(adapter)
        source = adapter.decode(encoding)
    except (SyntaxError, UnicodeError, LookupError) as error:
        raise KataError(NOT_UTF8.format(path=ADAPTER)) from error
    if not "あ".encode(encoding, "ignore"):  # Better English than a line of escapes.
        language = "en"
    stubs = "".join(stub(each, language) for each in undefined(source, assignment))
    if stubs and not source.endswith("\n"):
        stubs = "\n" + stubs
    addition = with_line_ends_of(source, stubs)
    return adapter + addition.encode(encoding.removesuffix("-sig"), "backslashreplace")


def undefined(source: str, assignment: Assignment) -> list[Function]:
    """Return the functions that the assignment needs and this source of adapter.py lacks."""
    try:
        defined = _defined_names(source)
    except (SyntaxError, ValueError) as error:
        raise KataError(UNREADABLE.format(error=error)) from error
    # A star import may bring in anything, and a stub for what works already would hide it.
    unseen = assignment.lineage[-1:] if "*" in defined else assignment.lineage
    needed = [function for each in unseen for function in each.functions]
    return [each for each in needed if each.name not in defined]


def stub(function: Function, language: Language) -> str:
    # A purpose may quote an example, in which a backslash or a quote must not act as Python's.
    purpose = re.sub(r'\\|"(?="|$)', r"\\\g<0>", function.purpose[language])
    return f'\n\n{_signature(function)}\n    """{purpose}"""\n    raise NotImplementedError\n'


def _signature(function: Function) -> str:
    name = function.name
    if isinstance(function, JsonFunction):  # Any value may come, so annotations would say nothing.
        return f"def {name}({', '.join(function.parameters)}):"
    parameters = ", ".join(f"{p}: {kind.annotation}" for p, kind in function.parameters.items())
    if len(f"def {name}({parameters}) -> {function.answer.annotation}:") > LONGEST_LINE:
        parameters = f"\n    {parameters}\n"
    return f"def {name}({parameters}) -> {function.answer.annotation}:"


def _defined_names(source: str) -> set[str]:
    """Return the names that may be functions. `import hand` gives only a module."""
    names = set()
    for statement in _top_level(ast.parse(source, ADAPTER)):
        match statement:
            case ast.FunctionDef(name=name):
                names.add(name)
            case ast.ImportFrom(names=aliases):
                names.update(alias.asname or alias.name for alias in aliases)
            case ast.Assign() | ast.AnnAssign():
                names.update(
                    node.id
                    for node in ast.walk(statement)
                    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
                )
    return names


def _top_level(node: ast.AST) -> Iterator[ast.AST]:
    """Yield the nodes that run on import, including those under `if`, `try` and `with`."""
    for child in ast.iter_child_nodes(node):
        yield child
        if isinstance(child, ast.If | ast.Try | ast.ExceptHandler | ast.With):
            yield from _top_level(child)
