"""A worked stage, laid out as a participant's workspace."""

import ast
import re

from kata.contract import ADAPTER
from kata.course import Assignment, material


def worked_code(assignment: Assignment) -> dict[str, str]:
    """poker/, and the adapter beside it."""
    sources = material.sources(material.stage_folder(assignment))
    adapter = sources.pop(ADAPTER)
    adapter = re.sub(r"^from \. ", "from poker ", adapter, flags=re.MULTILINE)
    adapter = re.sub(r"^from \.", "from poker.", adapter, flags=re.MULTILINE)
    return {f"poker/{name}": source for name, source in sources.items()} | {ADAPTER: adapter}


def worked_tests(assignment: Assignment, retired_by: Assignment) -> dict[str, str]:
    """Its own unit tests and its ancestors', less those that no longer hold at `retired_by`."""
    retired = {name for ancestor in retired_by.lineage for name in ancestor.retires}
    return {
        f"tests/{name}": without_functions(source, retired)
        for ancestor in assignment.lineage
        for name, source in material.sources(material.unit_tests_folder(ancestor)).items()
    }


def without_functions(source: str, names: set[str]) -> str:
    lines = source.splitlines(keepends=True)
    for node in reversed(ast.parse(source).body):
        if isinstance(node, ast.FunctionDef) and node.name in names:
            first = node.decorator_list[0].lineno if node.decorator_list else node.lineno
            # With the two blank lines above it.
            del lines[max(first - 3, 0) : node.end_lineno]
    return "".join(lines)
