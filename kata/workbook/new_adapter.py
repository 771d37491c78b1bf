"""Adds an adapter to a folder, and its command to kata.toml."""

from collections.abc import Callable
from pathlib import Path

from kata import course
from kata.adapter.go import go_layout
from kata.adapter.skeletons import Layout, skeleton
from kata.checker.exams import exam_for
from kata.contract import ADAPTER
from kata.course import Assignment
from kata.errors import KataError
from kata.history import backups
from kata.project import open_workspace, settings
from kata.text import Language, _

KINDS: dict[str, Callable[[Path], Layout]] = {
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
    """Returns the file to fill in."""
    layout = KINDS[kind](folder)
    names, command = layout.files, layout.command
    workspace = open_workspace(folder)
    missing = [name for name in names if not (folder / name).exists()]
    # After `kata undo` the files are still there, and only the command is to be written again.
    lost_its_command = command and workspace.settings.stage and not workspace.settings.command
    if missing != names and not lost_its_command:
        raise KataError(EXISTS.format(path=folder / next(n for n in names if n not in missing)))
    wanted = _functions_of_game(only) if only else _functions_up_to(workspace.stage)
    files = {name: skeleton(name, layout, wanted, language) for name in missing}
    if command:
        files[settings.FILE_NAME] = settings.with_values(folder, command=command)
    if (folder / settings.FILE_NAME).exists():
        backups.change(workspace, files, f"adapter {kind}")
    else:
        backups.write_files(folder, files)
    return folder / names[0]


def _functions_up_to(stage: Assignment) -> set[str]:
    return {name for each in course.LAST_OF_CORE.lineage + stage.lineage for name in each.functions}


def _functions_of_game(last: Assignment) -> set[str]:
    """What its own track asks for so far. Five cards bring no new function, so ask the exams."""
    game = [each for each in last.lineage if each.track == last.track]
    probed = {next(iter(exam_for(each).probes())).call.function for each in game}
    return probed.union(*(each.functions for each in game))
