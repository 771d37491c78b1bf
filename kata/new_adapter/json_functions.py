"""Writes an adapter for functions that take and give JSON, and keeps it up with the assignments."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Any

from kata.adapter.call import Function
from kata.adapter.json_function import JsonFunction
from kata.assignment import Assignment
from kata.coach.own_project import was_made_by_kata
from kata.contract import ADAPTER
from kata.history import backups, lights
from kata.new_adapter.layouts import LAYOUTS, AdapterKit, add_adapter, stubs_alone
from kata.new_adapter.stubs import empty_adapter, stub, undefined, with_stubs
from kata.project import Project
from kata.text import LANGUAGES, Language, _
from kata.textfiles import read_text

TEMPLATES = Path(__file__).with_name("templates") / "json"
PACKAGE = "solution"
INTRODUCTION = _(
    "How the handout's examples reach your solution: make each function call your own code."
)
# What stands before a function's name where Ruby, Go, Java, PHP or JavaScript defines it.
DEFINITION = r"(?im)^\s*(def (self\.)?|func \(.*?\) |(public|static) .* |async )?{name}\b"


def write_adapter(project: Project, current: Assignment, kind: str, language: Language) -> Path:
    """Write an adapter with the functions needed so far, and return the file to fill in."""
    return add_adapter(project, _kit(_needed(current)), kind, language, only=None)


def add_stubs(project: Project, current: Assignment, language: Language, command: str) -> bool:
    """Add the stubs that adapter.py lacks, if that file is kata's to write. Say whether it did.

    The backup that is made first is named after `command`.
    """
    if project.settings.command or not _needed(current) or not _is_ours(project):
        return False
    path = project.folder / ADAPTER
    old = path.read_bytes() if path.is_file() else empty_adapter(TEMPLATES, language)
    if (new := with_stubs(old, current, language)) == old:
        return False
    before = lights.files_now(project)
    backups.change(project, {ADAPTER: new}, command)
    lights.mark_as_seen(project, before)
    return True


def left_to_add(
    project: Project, current: Assignment, language: Language
) -> tuple[str, str] | None:
    """Return the adapter's file name and the stubs to put in it, if it lacks any function."""
    if not (needed := _needed(current)):
        return None
    layouts = (layout_for(project.folder, PACKAGE) for layout_for in LAYOUTS.values())
    layout = next((each for each in layouts if each.is_used_by(project)), None)
    if layout is None:
        return None
    name = layout.files[0]
    source = read_text(project.folder / name)
    if name == ADAPTER:
        stubs = "".join(stub(each, language) for each in undefined(source, current))
    else:
        missing = [each for each in needed if not _defines(source, each)]
        stubs = stubs_alone(layout, _kit(missing), language)
    return (name, stubs.strip("\n")) if stubs else None


def _needed(current: Assignment) -> list[Function]:
    return [function for each in current.lineage for function in each.functions]


def _kit(functions: list[Function]) -> AdapterKit:
    by_name = {each.name: _typed(each) for each in functions}
    return AdapterKit(TEMPLATES, INTRODUCTION, PACKAGE, by_name, wanted=by_name)


def _typed(function: Function) -> Function:
    """Give each parameter the type of its values in the examples, for a language that needs one."""
    seen = function.shapes[0].seen if isinstance(function, JsonFunction) and function.shapes else ()
    parameters = {
        name: replace(kind, annotation=_annotation([arguments[place] for arguments in seen]))
        for place, (name, kind) in enumerate(function.parameters.items())
    }
    return replace(function, parameters=parameters)


def _annotation(values: list[Any]) -> str:
    """Return the Python type that all these values have."""
    types = {type(each) for each in values}
    if types == {list}:
        return f"list[{_annotation([item for each in values for item in each])}]"
    if types == {dict}:
        return f"dict[str, {_annotation([item for each in values for item in each.values()])}]"
    if types == {int, float}:
        return "float"
    return types.pop().__name__ if len(types) == 1 and None not in values else "object"


def _is_ours(project: Project) -> bool:
    """Say whether kata may write adapter.py. An existing project may use that name for its own."""
    path = project.folder / ADAPTER
    if not path.is_file():
        return project.settings.uses_pytest and was_made_by_kata(project.folder)
    first_lines = (empty_adapter(TEMPLATES, each).splitlines()[0] for each in LANGUAGES)
    has_our_docstring = any(line in path.read_bytes() for line in first_lines)
    return has_our_docstring or was_made_by_kata(project.folder)


def _defines(source: str, function: Function) -> bool:
    # Without underscores and case, total_score is also Go's TotalScore.
    name = re.escape(function.name.replace("_", ""))
    return bool(re.search(DEFINITION.format(name=name), source.replace("_", "")))
