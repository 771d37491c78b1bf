"""Writes an adapter to fill in, for an existing solution in one of several languages."""

from pathlib import Path

import jinja2

from kata import course, settings
from kata.contract import ADAPTER
from kata.errors import KataError
from kata.solution.functions import FUNCTIONS
from kata.text import Language, Text
from kata.workspace import backups, contents, open_workspace
from kata.workspace.stubs import with_stubs

CORE = "4-2"

# For each language: its files, the one to fill in first, and the command that starts them.
KINDS: dict[str, tuple[list[str], list[str] | None]] = {
    "python": ([ADAPTER], None),
    "ruby": (["adapter.rb"], ["ruby", "adapter.rb"]),
    "javascript": (["adapter.mjs"], ["node", "adapter.mjs"]),
    "java": (["Adapter.java", "KataProtocol.java"], ["java", "-Xmx256m", "KataProtocol.java"]),
}

EXISTS = Text(
    "{path} is there already, and kata does not overwrite it.",
    "{path} はすでにあるので、上書きしません。",
)
INTRODUCTION = Text(
    'How kata reaches your solution: make each function call your own code. A card is ["♠", "10"].',
    '各関数を自分のコードにつないでください。カードは ["♠", "10"] の形です。',
)
PLUMBING = Text(
    "The rest speaks kata's line protocol, and needs no change.",
    "ここから下は kata とのやり取りです。変更する必要はありません。",
)


def write_adapter(folder: Path, kind: str, language: Language) -> Path:
    """Returns the file to fill in."""
    names, command = KINDS[kind]
    workspace = open_workspace(folder)
    missing = [name for name in names if not (folder / name).exists()]
    # After `kata undo` the files are still there, and only the command is to be written again.
    lost_its_command = command and workspace.settings.stage and not workspace.settings.command
    if missing != names and not lost_its_command:
        raise KataError(EXISTS.format(path=folder / next(n for n in names if n not in missing)))
    assignments = [course.find(CORE), workspace.stage]
    files = {name: _render(name, assignments, language) for name in missing}
    if command:
        files[settings.FILE_NAME] = settings.with_values(folder, command=command)
    if (folder / settings.FILE_NAME).exists():
        backups.change(workspace, files, f"adapter {kind}")
    else:
        backups.write_files(folder, files)
    return folder / names[0]


def _render(name: str, assignments: list[course.Assignment], language: Language) -> bytes:
    if name == ADAPTER:
        source = contents.empty_adapter(language)
        for assignment in assignments:
            source = with_stubs(source, assignment, language)
        return source
    wanted = {f for assignment in assignments for a in assignment.lineage for f in a.functions}
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader(__name__),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    page = templates.get_template(f"{name}.jinja").render(
        language=language,
        introduction=INTRODUCTION[language],
        plumbing=PLUMBING[language],
        functions=FUNCTIONS,
        stubs={name: function for name, function in FUNCTIONS.items() if name in wanted},
    )
    return page.encode()
