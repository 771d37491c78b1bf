"""Adds the adapter functions that an assignment needs and the participant has not written."""

import ast
from collections.abc import Iterator
from pathlib import Path

from kata.adapter.call import Function
from kata.assignment import Assignment
from kata.contract import ADAPTER
from kata.errors import KataError
from kata.text import Language, _
from kata.textfiles import NOT_UTF8, python_encoding, with_line_ends_of

LONGEST_LINE = 100

UNREADABLE = _("mend adapter.py first, so that stubs can be added to it: {error}")


def empty_adapter(language: Language) -> bytes:
    return (Path(__file__).with_name("templates") / f"adapter.{language}.py.txt").read_bytes()


def with_stubs(adapter: bytes, assignment: Assignment, language: Language) -> bytes:
    """Return the adapter with the missing stubs appended, in the file's own encoding."""
    try:
        encoding = python_encoding(adapter)
        source = adapter.decode(encoding)
    except (SyntaxError, UnicodeError, LookupError) as error:
        raise KataError(NOT_UTF8.format(path=ADAPTER)) from error
    try:
        defined = _defined_names(source)
    except (SyntaxError, ValueError) as error:
        raise KataError(UNREADABLE.format(error=error)) from error
    if not "あ".encode(encoding, "ignore"):  # Better English than a line of escapes.
        language = "en"
    # A star import may bring in anything, and a stub for what works already would hide it.
    unseen = assignment.lineage[-1:] if "*" in defined else assignment.lineage
    needed = [function for each in unseen for function in each.functions]
    stubs = "".join(stub(each, language) for each in needed if each.name not in defined)
    if stubs and not source.endswith("\n"):
        stubs = "\n" + stubs
    addition = with_line_ends_of(source, stubs)
    return adapter + addition.encode(encoding.removesuffix("-sig"), "backslashreplace")


def stub(function: Function, language: Language) -> str:
    name = function.name
    parameters = ", ".join(f"{p}: {kind.annotation}" for p, kind in function.parameters.items())
    if len(f"def {name}({parameters}) -> {function.answer.annotation}:") > LONGEST_LINE:
        parameters = f"\n    {parameters}\n"
    return (
        f"\n\ndef {name}({parameters}) -> {function.answer.annotation}:\n"
        f'    """{function.purpose[language]}"""\n'
        "    raise NotImplementedError\n"
    )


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
