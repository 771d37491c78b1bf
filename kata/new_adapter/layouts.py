"""Adds an adapter to fill in, in one of several languages, and its command to kata.toml."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

import jinja2

from kata import history
from kata.adapter.call import Function
from kata.contract import ADAPTER
from kata.errors import KataError
from kata.history import backups
from kata.history.events import Reconfigured
from kata.new_adapter.stubs import empty_adapter, stub
from kata.project import Project, settings
from kata.project.writing import write_files
from kata.text import Language, Text, _
from kata.textfiles import read_text

# The templates, and the parts of templates, that do not depend on the exercise.
SHARED = Path(__file__).with_name("templates") / "shared"


@dataclass(frozen=True)
class Layout:
    """The files of an adapter in one language, and the command that runs them."""

    # The one to fill in comes first.
    files: list[str]
    command: list[str] | None
    # What its templates must know about the solution.
    facts: Mapping[str, object] = field(default_factory=dict)

    def is_used_by(self, project: Project) -> bool:
        """Say whether the project has this adapter, and runs it with the same program."""
        program = (project.settings.command or ())[:1]
        is_run = program == tuple(self.command or ())[:1]
        return is_run and (project.folder / self.files[0]).is_file()


@dataclass(frozen=True)
class AdapterKit:
    """A kit is what an exercise brings to an adapter in any language."""

    # It holds the start of adapter.py, and a template for each other file that is not shared.
    templates: Path
    introduction: Text
    # The name for a module that the adapter has to declare.
    package: str
    # All that the protocol may ask for, by name, and the names of those to write stubs for.
    functions: Mapping[str, Function]
    wanted: Collection[str]

    @property
    def stubs(self) -> dict[str, Function]:
        return {name: function for name, function in self.functions.items() if name in self.wanted}


def skeleton(name: str, layout: Layout, kit: AdapterKit, language: Language) -> bytes:
    """Return one file of the adapter, with a stub for each function that is wanted."""
    if name == ADAPTER:
        return (
            empty_adapter(kit.templates, language)
            + "".join(stub(each, language) for each in kit.stubs.values()).encode()
        )
    return _template(name, layout, kit, language).render().encode()


def stubs_alone(layout: Layout, kit: AdapterKit, language: Language) -> str:
    """Return the stubs that are wanted, to be pasted in. The template must have a `stub` macro."""
    macros = vars(_template(layout.files[0], layout, kit, language).module)
    return _each(kit.stubs.values(), macros["stub"])


def _each(functions: Iterable[Function], stub: Callable[[Function], str]) -> str:
    return "\n".join(map(stub, functions))


def _template(name: str, layout: Layout, kit: AdapterKit, language: Language) -> jinja2.Template:
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader([kit.templates, SHARED]),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    templates.filters.update(each=_each, one_line=lambda text: " ".join(text.splitlines()))
    templates.globals.update(
        language=language,
        introduction=kit.introduction[language],
        plumbing=_("The rest speaks kata's line protocol, and needs no change.")[language],
        functions=kit.functions,
        stubs=kit.stubs,
        **layout.facts,
    )
    return templates.get_template(f"{name}.jinja")


GO_FILES = ["adapter.go", "zz_kata.go"]
# A library cannot be run, so this imports it.
GO_LAUNCHER = "kata_main.go"
GO_MODULE_FILE = "go.mod"


def go_layout(folder: Path, new_module: str) -> Layout:
    """Join the package in the solution's folder, so as to see its unexported names too."""
    paths = (p for p in sorted(folder.glob("[!._]*.go")) if not p.name.endswith("_test.go"))
    sources = (read_text(path) for path in paths if path.name not in GO_FILES)
    code = "\n".join(source for source in sources if "//go:build ignore" not in source)
    package = _word_after("package", code) or "main"
    files = [*GO_FILES] if package == "main" else [*GO_FILES, GO_LAUNCHER]
    folder = folder.resolve()
    # A second go.mod would cut the folder off from the module's other packages and dependencies.
    if root := next((f for f in (folder, *folder.parents) if (f / GO_MODULE_FILE).is_file()), None):
        name = _word_after("module", read_text(root / GO_MODULE_FILE)) or new_module
        import_path = "/".join([name, *folder.relative_to(root).parts])
    else:
        files.append(GO_MODULE_FILE)
        import_path = new_module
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


# By programming language: what gives the adapter's files and command for a folder and a package.
LAYOUTS: dict[str, Callable[[Path, str], Layout]] = {
    "python": lambda *_place: Layout([ADAPTER], None),
    "ruby": lambda *_place: Layout(["adapter.rb"], ["ruby", "adapter.rb"]),
    "javascript": lambda *_place: Layout(["adapter.mjs"], ["node", "adapter.mjs"]),
    "java": lambda *_place: Layout(
        ["Adapter.java", "KataProtocol.java"], ["java", "-Xmx256m", "KataProtocol.java"]
    ),
    "go": go_layout,
    "php": lambda *_place: Layout(["adapter.php"], ["php", "adapter.php"]),
}

EXISTS = _("{path} is there already, and kata does not overwrite it.")


def add_adapter(
    project: Project, kit: AdapterKit, kind: str, language: Language, only: str | None
) -> Path:
    """Write the adapter without overwriting anything, and return the file to fill in.

    `kind` is the programming language, and `language` is that of the comments. `only` is the
    assignment that the adapter is written for, if it answers for that one's track alone.
    """
    folder = project.folder
    layout = LAYOUTS[kind](folder, kit.package)
    names, command = layout.files, layout.command
    missing = [name for name in names if not (folder / name).exists()]
    # After `kata undo` the files are still there, and only the command is to be written again.
    written = settings.read_settings(folder)
    lost_its_command = command and written.stage and not written.command
    if missing != names and not lost_its_command:
        raise KataError(EXISTS.format(path=folder / next(n for n in names if n not in missing)))
    files = {name: skeleton(name, layout, kit, language) for name in missing}
    values = {"command": command, "only": only}
    if given := {key: value for key, value in values.items() if value}:
        files[settings.FILE_NAME] = settings.with_values(folder, **given)
    if (folder / settings.FILE_NAME).exists():
        backups.change(project, files, f"adapter {kind}")
        history.record(project, Reconfigured())
    else:
        write_files(folder, files)
    return folder / names[0]
