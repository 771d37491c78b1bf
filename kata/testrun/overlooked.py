"""Finds tests that pytest passes over without a word, because of their names."""

import ast
from collections.abc import Iterator
from pathlib import Path


def overlooked_tests(folder: Path, collected: set[str]) -> Iterator[str]:
    """Files in tests/ that were not collected, and functions that assert but nothing runs."""
    trees = {path: tree for path in sorted(folder.glob("tests/**/*.py")) if (tree := _parsed(path))}
    used = {name for tree in trees.values() for name in _names_used(tree)}
    for path, tree in trees.items():
        file = path.relative_to(folder).as_posix()
        for node in tree.body:
            if isinstance(node, ast.FunctionDef) and _asserts(node) and node.name not in used:
                is_run = file in collected and node.name.startswith("test")
                if not is_run and path.name != "conftest.py":
                    yield f"{file}:{node.lineno} {node.name}"


def _parsed(path: Path) -> ast.Module | None:
    try:
        return ast.parse(path.read_bytes())
    except (OSError, SyntaxError, ValueError):
        return None


def _names_used(tree: ast.Module) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Name):
            yield node.id
        elif isinstance(node, ast.Attribute):
            yield node.attr


def _asserts(function: ast.FunctionDef) -> bool:
    # A decorator on anything but a test makes a fixture or a step.
    could_be_a_test = not function.decorator_list or function.name.startswith("test")
    return could_be_a_test and any(isinstance(n, ast.Assert) for n in ast.walk(function))
