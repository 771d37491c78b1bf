"""Brings the Japanese catalogue up to date, and compiles it: python scripts/messages.py

It adds the messages that the code has gained, drops those that it has lost, and lists those that
are still to be translated.
"""

import ast
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path

import jinja2
import polib
from jinja2 import nodes

ROOT = Path(__file__).parents[1]
KATA = ROOT / "kata"
CATALOGUE = KATA / "locale" / "ja" / "LC_MESSAGES" / "kata.po"

# A message, and the context that tells it from another with the same English.
Key = tuple[str, str | None]


def messages_in_use() -> dict[Key, str]:
    """Return each message in the source, with the first file that uses it."""
    found: dict[Key, str] = {}
    readers = {
        "cardgames/assignments/*/assignment.toml": _in_manifest_entry,
        "cardgames/**/*.py": _in_code,
        "kata/**/*.py": _in_code,
        "kata/reports/templates/*.jinja": _in_template,
    }
    for place, read in readers.items():
        for path in sorted(ROOT.glob(place)):
            for key in read(path):
                found.setdefault(key, path.relative_to(ROOT).as_posix())
    return found


def _in_code(path: Path) -> Iterator[Key]:
    calls = [node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        match call:
            case ast.Call(ast.Name("_"), [ast.Constant(str(message))], []):
                yield message, None
            case ast.Call(ast.Name("_"), [ast.Constant(str(message))], [context]):
                yield message, ast.literal_eval(context.value)


def _in_template(path: Path) -> Iterator[Key]:
    template = jinja2.Environment(autoescape=True).parse(path.read_text(encoding="utf-8"))
    for call in template.find_all(nodes.Call):
        match call:
            case nodes.Call(node=nodes.Name(name="_"), args=[nodes.Const(value=message)]):
                yield message, None


def _in_manifest_entry(path: Path) -> Iterator[Key]:
    entry = tomllib.loads(path.read_text(encoding="utf-8"))
    return ((entry[key], None) for key in ("track", "title") if key in entry)


def updated(old: polib.POFile) -> polib.POFile:
    """Return a catalogue of the messages in use, with the translations that the old one has."""
    known: dict[Key, str] = {(entry.msgid, entry.msgctxt): entry.msgstr for entry in old}
    new = polib.POFile(wrapwidth=0)
    new.header, new.metadata = old.header, old.metadata
    for (message, context), file in messages_in_use().items():
        japanese = known.get((message, context), "")
        new.append(
            polib.POEntry(msgid=message, msgctxt=context, msgstr=japanese, occurrences=[(file, "")])
        )
    return new


if __name__ == "__main__":
    catalogue = updated(polib.pofile(CATALOGUE))
    catalogue.save(str(CATALOGUE), newline="\n")
    catalogue.save_as_mofile(str(CATALOGUE.with_suffix(".mo")))
    if missing := catalogue.untranslated_entries():
        sys.exit("\n".join([f"Translate in {CATALOGUE}:", *(entry.msgid for entry in missing)]))
