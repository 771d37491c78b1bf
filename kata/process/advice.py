"""Explains a beginner's error where Python's words name no cure, and is silent when unsure."""

import ast
import bdb
import contextlib
import difflib
import linecache
import pkgutil
import re
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from types import FrameType, ModuleType
from typing import NamedTuple

from kata.process.source_locations import Place, own_file
from kata.text import Text, _

NOT_UTF8_SOURCE = re.compile("cannot contain null bytes|^.unicode error. 'utf-8'|^Non-UTF-8 code")

FULL_WIDTH = _("That line holds a full-width or typographic character, perhaps a space: retype it.")
BREAKPOINT = _(
    "Remove the `breakpoint()` or `set_trace()`. To use the debugger, run `pytest` itself."
)


class BreakpointReached(BaseException):
    """Stops code at a `breakpoint()`, in a way that its `except Exception` cannot swallow."""


def advice_for(
    error: BaseException,
    folder: Path,
    first: Callable[[BaseException, Path], Text | None] = lambda error, folder: None,
) -> Text | None:
    """Return the error's cure, if one is sure. A caller's own rule is tried `first`."""
    # Looking at the participant's objects runs their code, which can fail again.
    with contextlib.suppress(Exception):
        return first(error, folder) or about_name_clash(error, folder) or _advice_for(error, folder)
    return None


def _advice_for(error: BaseException, folder: Path) -> Text | None:
    stack = list(traceback.walk_tb(error.__traceback__))
    modules = {frame.f_globals.get("__name__") for frame, _line in stack}
    own = [(f, line) for f, line in stack if own_file(f.f_code.co_filename, folder)]
    match error:
        case SyntaxError() if re.match(r"invalid (non-printable )?character", str(error.msg)):
            return FULL_WIDTH
        case SyntaxError() | ValueError() if NOT_UTF8_SOURCE.search(str(error)):
            return _("Python cannot read this file: save it as UTF-8.")
        case SystemExit() if "unittest.main" in modules:
            return _("Remove `unittest.main()`: pytest finds and runs the tests by itself.")
        case LookupError() if getattr(error, "argname", None) == "self":
            return _("This test is in no class, so remove its `self`.")
        case EOFError():
            return _('Code that asks for input belongs under `if __name__ == "__main__":`.')
        case BreakpointReached() | bdb.BdbQuit():
            return BREAKPOINT
        case ImportError():
            return _about_import(error, folder)
    if not own:
        return None
    frame, line = own[-1]
    return _about_functions(error, frame, line, folder) or _about_names(error, frame, folder)


# Functions that lack a `self` or a `return`, and constructors that Python does not know.


NEARLY_INIT = re.compile(r"(?i)_*(init|int|inti|innit|ini|iniit|intit)_*")
GOT_NONE = re.compile(r"'NoneType'|type NoneType|^assert None\b|== None$", re.MULTILINE)

NOT_INIT = _("{place}: rename `{name}` to `__init__`, with two underscores on each side.")
NO_SELF = _("{place}: a method's first parameter is the object. Write `def {name}(self, ...)`.")
NOT_KEPT = _("{place}: `{name}` is lost when `__init__` ends. Write `self.{name} = ...`.")
NO_RETURN = _("{place}: `{name}` has no `return`, so it gives None. Return its result.")


class Definition(NamedTuple):
    """A function of the participant's. `owner` names its class, and is empty outside one."""

    place: Place
    owner: str
    node: ast.FunctionDef


def _about_functions(
    error: BaseException, frame: FrameType, line: int, folder: Path
) -> Text | None:
    if not isinstance(error, TypeError | AttributeError | NameError | AssertionError):
        return None
    if isinstance(error, AssertionError) and not GOT_NONE.search(str(error)):
        return None  # The usual red, which should not wait for the files to be read.
    definitions = list(_definitions(folder))
    constructed = {each.owner for each in definitions if each.node.name == "__init__"}
    returning = {each.node.name for each in definitions if _returns(each.node)}
    used = _names_behind(frame, line) if GOT_NONE.search(str(error)) else set()
    for place, owner, node in definitions:
        if owner and owner not in constructed and _is_meant_as_init(owner, node, error):
            return NOT_INIT.format(place=place, name=node.name)
        if owner and _lacks_self(f"{owner}.{node.name}", node, error, frame):
            return NO_SELF.format(place=place, name=node.name)
        if (
            node.name == "__init__"
            and isinstance(error, AttributeError)
            and _sets_only_a_variable(owner, node, error)
        ):
            return NOT_KEPT.format(place=place, name=error.name)
        is_called = node.name in used or str(error).startswith(f"{node.name} returned")
        if is_called and node.name not in returning and _drops_a_result(node.body[-1]):
            return NO_RETURN.format(place=place, name=node.name)
    return None


def imported_code(folder: Path) -> Iterator[tuple[str, ast.Module]]:
    """Yield the name and the syntax tree of each of the participant's files that is imported."""
    for module in list(sys.modules.values()):
        path = getattr(module, "__dict__", {}).get("__file__") or ""
        if path.startswith(str(folder)) and (file := own_file(path, folder)):
            yield file, ast.parse("".join(linecache.getlines(path)))


def _definitions(folder: Path) -> Iterator[Definition]:
    for file, tree in imported_code(folder):
        for scope in ast.walk(tree):
            owner = scope.name if isinstance(scope, ast.ClassDef) else ""
            for node in ast.iter_child_nodes(scope):
                if isinstance(node, ast.FunctionDef):
                    yield Definition(Place(file, node.lineno), owner, node)


def _is_meant_as_init(owner: str, method: ast.FunctionDef, error: BaseException) -> bool:
    if not NEARLY_INIT.fullmatch(method.name):
        return False
    if isinstance(error, AttributeError) and type(error.obj).__name__ == owner:
        attributes = (node for node in ast.walk(method) if isinstance(node, ast.Attribute))
        return any(a.attr == error.name and isinstance(a.ctx, ast.Store) for a in attributes)
    return str(error) == f"{owner}() takes no arguments" and len(method.args.args) > 1


def _sets_only_a_variable(owner: str, method: ast.FunctionDef, error: AttributeError) -> bool:
    names = (node for node in ast.walk(method) if isinstance(node, ast.Name))
    is_set = any(name.id == error.name and isinstance(name.ctx, ast.Store) for name in names)
    return is_set and type(error.obj).__name__ == owner


def _lacks_self(name: str, method: ast.FunctionDef, error: BaseException, frame: FrameType) -> bool:
    parameters = [parameter.arg for parameter in method.args.args]
    if parameters[:1] in (["self"], ["cls"]) or "staticmethod" in map(
        ast.unparse, method.decorator_list
    ):
        return False
    if isinstance(error, NameError):
        return error.name == "self" and frame.f_code.co_qualname == name
    one_too_many = rf"takes .* but {len(parameters) + 1} (was|were) given|got multiple values"
    return bool(re.search(rf"\b{name}\(\) ({one_too_many})", str(error)))


def _names_behind(frame: FrameType, line: int) -> set[str]:
    """Return the names on the line, and on the earlier lines that set its variables."""
    names: set[str] = set()
    for number in range(line, frame.f_code.co_firstlineno - 1, -1):
        source = linecache.getline(frame.f_code.co_filename, number)
        if number == line or source.partition("=")[0].strip() in names:
            names.update(re.findall(r"\w+", source))
    return names


def _returns(function: ast.FunctionDef) -> bool:
    return any(isinstance(node, ast.Return | ast.Yield) for node in ast.walk(function))


def _drops_a_result(last: ast.stmt) -> bool:
    """Return whether a function's last statement works out a value and then loses it.

    A function that ends by changing something may well be meant to give None.
    """
    match last:
        case ast.Expr(ast.Call(ast.Attribute(attr=method))):
            return method in ("format", "join")
        case ast.Expr(ast.Constant(value)):
            return value is not ...
        case ast.If(body=body):
            return _drops_a_result(body[-1])
    return isinstance(last, ast.Expr) or (
        isinstance(last, ast.Assign) and isinstance(last.targets[0], ast.Name)
    )


# Names that are misspelt, or looked for in the wrong place.


MISSPELT = _("There is no `{name}`, but there is `{near}`. If you meant that, spell the two alike.")
IN_PACKAGE = _("{name}.py is in {package}/, so write `from {package}.{name} import ...`.")
ELSEWHERE = _("`{name}` is in {module}, so write `from {module} import {name}`.")
OUR_NAME = _("The name {name} is taken by the workbook itself: rename your package or file.")
PYTHONS_NAME = _("{file} has the name of one of Python's own modules: rename it.")


def about_name_clash(error: BaseException, folder: Path) -> Text | None:
    """Return the cure if a name is missing from a module that both Python and the project have."""
    match error:
        case ImportError(name=str(module)) | AttributeError(obj=ModuleType(__name__=module)):
            top = module.partition(".")[0]
            files = (f"{top}.py", f"{top}/__init__.py") if top in sys.stdlib_module_names else ()
            if file := next((name for name in files if (folder / name).is_file()), None):
                return PYTHONS_NAME.format(file=file.removesuffix("__init__.py"))
    return None


def _about_names(error: BaseException, frame: FrameType, folder: Path) -> Text | None:
    # A property that reads `self._rank` did not mean itself.
    itself = {frame.f_code.co_name}
    if isinstance(error, AttributeError) and error.name:
        return _misspelt(error.name, set(dir(error.obj)) - itself)
    if isinstance(error, NameError) and error.name:
        if "self" in frame.f_locals and error.name in dir(frame.f_locals["self"]):
            return _("`{name}` belongs to the object: write `self.{name}`.").format(name=error.name)
        known = {*frame.f_locals, *frame.f_globals, *frame.f_builtins} - itself
        # `Card` beside `card` is a class that is not imported, and no typo.
        is_class = error.name[0].isupper()
        alike = (name for name in known if name[0].isupper() == is_class)
        return _misspelt(error.name, alike) or _defined_elsewhere(error.name, folder)
    return None


def _about_import(error: ImportError, folder: Path) -> Text | None:
    module = error.name or ""
    if (top := module.partition(".")[0]) in ("kata", "cardgames", "stages"):
        return OUR_NAME.format(name=top)
    if missing := re.match(r"cannot import name '(\w+)' from '", str(error)):
        wanted = missing[1]
        return _defined_elsewhere(wanted, folder) or _misspelt(wanted, dir(sys.modules.get(module)))
    package, _dot, name = module.rpartition(".")
    if not isinstance(error, ModuleNotFoundError) or not name.isidentifier():
        return None
    if not package and (found := sorted(folder.glob(f"[!.]*/{name}.py"))):
        return IN_PACKAGE.format(name=name, package=found[0].parent.name)
    places = getattr(sys.modules.get(package), "__path__", []) if package else [str(folder)]
    return _misspelt(name, (each.name for each in pkgutil.iter_modules(places)))


def _defined_elsewhere(name: str, folder: Path) -> Text | None:
    """Return the import that a class of this name needs, if another module defines it.

    Functions are left out: such a name is as often that of a variable that is yet to be set.
    """
    definition = re.compile(rb"^class %b\b" % re.escape(name.encode()), re.MULTILINE)
    for path in sorted(folder.glob("[!.]*/[!_]*.py")):
        module = f"{path.parent.name}.{path.stem}"
        if definition.search(path.read_bytes()):
            # While two modules import each other, it is there and cannot be had yet.
            is_loading = module in sys.modules and name not in dir(sys.modules[module])
            return None if is_loading else ELSEWHERE.format(name=name, module=module)
    return None


def _misspelt(name: str, known: Iterable[str]) -> Text | None:
    near = sorted(other for other in known if _is_a_typo(name.lower(), other.lower()))
    return MISSPELT.format(name=name, near=near[0]) if near and name not in near else None


def _is_a_typo(typed: str, meant: str) -> bool:
    """Return whether they differ by one letter, or by two that changed places.

    It is strict because, test-first, most missing names are simply not written yet.
    """
    if len(meant) < 4 or re.findall(r"\d", typed) != re.findall(r"\d", meant):
        return False
    edits = [edit[0] for edit in difflib.ndiff(typed, meant)]
    return edits.count("-") <= 1 and edits.count("+") <= 1
