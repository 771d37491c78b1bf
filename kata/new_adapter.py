"""Adds an adapter to fill in, in one of several languages, and its command to kata.toml."""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from pathlib import Path

import jinja2

from cardgames import course
from cardgames.checking.exam import exam_for
from cardgames.course import Assignment
from cardgames.functions import FUNCTIONS
from cardgames.workspace import open_workspace
from kata import history
from kata.adapter.stubs import empty_adapter, stub
from kata.contract import ADAPTER
from kata.errors import KataError
from kata.history import backups
from kata.history.events import Reconfigured
from kata.project import settings
from kata.project.writing import write_files
from kata.text import Language, _
from kata.textfiles import read_text


@dataclass(frozen=True)
class Layout:
    """The files of an adapter in one language, and the command that runs them."""

    # The one to fill in comes first.
    files: list[str]
    command: list[str] | None
    # What its templates must know about the solution.
    facts: Mapping[str, object] = field(default_factory=dict)


INTRODUCTION = _(
    'How kata reaches your solution: make each function call your own code. A card is ["♠", "10"].'
)


def skeleton(name: str, layout: Layout, wanted: Collection[str], language: Language) -> bytes:
    """Return one file of the adapter, with a stub for each function that is wanted."""
    stubs = {name: function for name, function in FUNCTIONS.items() if name in wanted}
    if name == ADAPTER:
        return (
            empty_adapter(language)
            + "".join(stub(each, language) for each in stubs.values()).encode()
        )
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("kata.adapter"),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    page = templates.get_template(f"{name}.jinja").render(
        language=language,
        introduction=INTRODUCTION[language],
        plumbing=_("The rest speaks kata's line protocol, and needs no change.")[language],
        functions=FUNCTIONS,
        stubs=stubs,
        **layout.facts,
    )
    return page.encode()


GO_FILES = ["adapter.go", "zz_kata.go"]
# A library cannot be run, so this imports it.
GO_LAUNCHER = "kata_main.go"
GO_MODULE_FILE = "go.mod"
NEW_GO_MODULE = "poker"


def go_layout(folder: Path) -> Layout:
    """Join the package in the solution's folder, so as to see its unexported names too."""
    paths = (p for p in sorted(folder.glob("[!._]*.go")) if not p.name.endswith("_test.go"))
    sources = (read_text(path) for path in paths if path.name not in GO_FILES)
    code = "\n".join(source for source in sources if "//go:build ignore" not in source)
    package = _word_after("package", code) or "main"
    files = [*GO_FILES] if package == "main" else [*GO_FILES, GO_LAUNCHER]
    folder = folder.resolve()
    # A second go.mod would cut the folder off from the module's other packages and dependencies.
    if root := next((f for f in (folder, *folder.parents) if (f / GO_MODULE_FILE).is_file()), None):
        name = _word_after("module", read_text(root / GO_MODULE_FILE)) or NEW_GO_MODULE
        import_path = "/".join([name, *folder.relative_to(root).parts])
    else:
        files.append(GO_MODULE_FILE)
        import_path = NEW_GO_MODULE
    facts = {
        "package": package,
        "module": import_path,
        "needs_main": package == "main" and not re.search(r"(?m)^func main\(", code),
    }
    target = GO_LAUNCHER if GO_LAUNCHER in files else "."
    return Layout(files, ["go", "run", "-tags=kata", target], facts)


def _word_after(keyword: str, source: str) -> str | None:
    code = re.sub(r"(?s)//[^\n]*|/\*.*?\*/", "", source)
    found = re.search(rf'(?m)^{keyword}\s+"?([^\s";]+)', code)
    return found[1] if found else None


# By programming language: what gives the adapter's files and command for a project's folder.
LAYOUTS: dict[str, Callable[[Path], Layout]] = {
    "python": lambda folder: Layout([ADAPTER], None),
    "ruby": lambda folder: Layout(["adapter.rb"], ["ruby", "adapter.rb"]),
    "javascript": lambda folder: Layout(["adapter.mjs"], ["node", "adapter.mjs"]),
    "java": lambda folder: Layout(
        ["Adapter.java", "KataProtocol.java"], ["java", "-Xmx256m", "KataProtocol.java"]
    ),
    "go": go_layout,
    "php": lambda folder: Layout(["adapter.php"], ["php", "adapter.php"]),
}

EXISTS = _("{path} is there already, and kata does not overwrite it.")


def write_adapter(
    folder: Path, kind: str, language: Language, only: Assignment | None = None
) -> Path:
    """Write the adapter without overwriting anything, and return the file to fill in.

    `kind` is the programming language, and `language` is that of the comments. Given `only`, the
    adapter has just the functions that this assignment's game needs so far, and kata.toml says so.
    """
    layout = LAYOUTS[kind](folder)
    names, command = layout.files, layout.command
    workspace = open_workspace(folder)
    missing = [name for name in names if not (folder / name).exists()]
    # After `kata undo` the files are still there, and only the command is to be written again.
    lost_its_command = command and course.named_in(folder) and not workspace.settings.command
    if missing != names and not lost_its_command:
        raise KataError(EXISTS.format(path=folder / next(n for n in names if n not in missing)))
    wanted = _functions_of_game(only) if only else _functions_up_to(workspace.stage)
    files = {name: skeleton(name, layout, wanted, language) for name in missing}
    values = {"command": command, "only": only and only.id}
    if given := {key: value for key, value in values.items() if value}:
        files[settings.FILE_NAME] = settings.with_values(folder, **given)
    if (folder / settings.FILE_NAME).exists():
        backups.change(workspace, files, f"adapter {kind}")
        history.record(workspace, Reconfigured())
    else:
        write_files(folder, files)
    return folder / names[0]


def _functions_up_to(stage: Assignment) -> set[str]:
    core = course.LAST_OF_CORE.lineage if course.FIRST in stage.lineage else ()
    return {function.name for each in core + stage.lineage for function in each.functions}


def _functions_of_game(last: Assignment) -> set[str]:
    """Return the functions that the assignment's own track asks for so far."""
    # Five-card poker brings no new function, so the exams are asked too.
    probed = {next(iter(exam_for(each).probes())).call.name for each in last.game}
    return probed | {function.name for each in last.game for function in each.functions}
