"""Brings the Japanese catalogue up to date, and compiles it: python scripts/messages.py

It adds the messages that the code has gained, drops those that it has lost, and lists those that
are still to be translated.
"""

import ast
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path

import polib

ROOT = Path(__file__).parents[1]
KATA = ROOT / "kata"
CATALOGUE = KATA / "locale" / "ja" / "LC_MESSAGES" / "kata.po"

# A message, and the context that tells it from another with the same English.
Key = tuple[str, str | None]


def messages_in_use() -> dict[Key, str]:
    """Return each message in the source, with the first file that uses it."""
    found: dict[Key, str] = {}
    places = ("cardgames/assignments/*/assignment.toml", "cardgames/**/*.py", "kata/**/*.py")
    for path in (path for place in places for path in sorted(ROOT.glob(place))):
        for key in _in_code(path) if path.suffix == ".py" else _in_manifest_entry(path):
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


def _in_manifest_entry(path: Path) -> list[Key]:
    entry = tomllib.loads(path.read_text(encoding="utf-8"))
    return [(entry[key], None) for key in ("track", "title") if key in entry]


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
