"""An option that names a file to write replaces only a report that kata wrote."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from kata.errors import KataError
from kata.project.files import FileKind, is_kind
from kata.terminal.dialogue import write_output
from kata.terminal.language import option
from kata.terminal.options import NOT_A_FOLDER
from kata.text import Text, _

NOT_OURS = _(
    "{path} would be overwritten, and it is not a report that kata wrote: give another name."
)

OPENING_BYTES = 4096
# How each report begins, whichever release wrote it and in either language.
OPENINGS = [
    # A page.
    r"""<!doctype html>\s+<html lang="\w+">\s+<head>\s+(<meta .*\s+){2}"""
    r"""<meta http-equiv="Content-Security-Policy" content="default-src 'none';.*\s+"""
    r"""<title>.*\s+<style>\s+(/\*.*\s+)?html \{ font: clamp\(""",
    # The script that tells an open page of a newer version.
    r"newestVersion\(",
    # JUnit XML.
    r'<\?xml .*\s+<testsuites name="kata review"',
    # The table. With a column that someone has added in Excel, it is no longer ours.
    r'\ufeffTeam,(Assignment [^,\n]+,|"Assignment ([^"]|"")+",)*'
    r"(First finding|Note(?=,(Gaps,)?Light))"
    r"(,Gaps)?(,Light,Since green,Step,Tests)?\r?\n",
    r'\ufeffチーム,(課題[^,\n]+,|"課題([^"]|"")+",)*'
    r"(最初の指摘|備考(?=,(テストの抜け,)?信号))"
    r"(,テストの抜け)?(,信号,緑からの 時間,ステップ,テスト)?\r?\n",
]


def file_option(name: str, about: Text) -> Callable[[Any], Any]:
    """Return an option that names a report to write, in a folder that exists."""
    file = click.Path(dir_okay=False, writable=True, path_type=Path)
    return option(name, type=file, metavar="FILE", callback=_to_report_file, about=about)


def _to_report_file(_ctx: object, _parameter: object, path: Path | None) -> Path | None:
    if path:
        if not path.parent.is_dir():
            raise KataError(NOT_A_FOLDER.format(folder=path.parent))
        refuse_unless_ours(path)
    return path


def write_report(path: Path, data: bytes) -> None:
    """Write a report, after a new look at its place: a review can take minutes, or all day."""
    refuse_unless_ours(path)
    write_output(path, data)


def refuse_unless_ours(path: Path) -> None:
    """Raise an error if a file is there that kata did not write."""
    if not path.is_file():
        return
    with path.open("rb") as file:
        opening = file.read(OPENING_BYTES).decode(errors="replace")
    # A script may reserve the name with an empty file, but an empty __init__.py is code.
    is_placeholder = not opening and not is_kind(path.name, FileKind.SOURCE)
    if not is_placeholder and not any(re.match(ours, opening) for ours in OPENINGS):
        raise KataError(NOT_OURS.format(path=path))
