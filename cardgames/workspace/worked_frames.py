"""Plays a walkthrough through, to give the files after each frame and the frames of its replay."""

import ast
import re
import textwrap
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from cardgames.course import CourseAssignment
from cardgames.course.walkthrough import WrittenFrame, read_failures, read_walkthrough
from cardgames.workspace import contents
from cardgames.workspace.contents import Files
from kata.coach.todo import TODO
from kata.errors import KataError
from kata.history.diffs import changes_between, hunks
from kata.reports.replay import WorkedFrame
from kata.testrun.results import Light
from kata.text import Language, _

NO_SUCH_FRAME = _("{id} has no step {number}: choose from 1 to {last}.")
# Stands in a listing for the lines that are left out.
GAP = "…"
ANSWERS_TO_A_TEST = ("stub", "fake", "generalise", "obvious", "break", "restore")


def states(stage: CourseAssignment, language: Language) -> list[Files]:
    """Return the code, the tests and the to-do list as supplied, and then after each frame."""
    script = read_walkthrough(stage).frames
    found = [contents.code(stage, language) | contents.new_todo(stage, language)]
    files, finished = _texts(found[0]), _texts(contents.code(stage, language, solved=True))
    for written in script:
        for edit in written.edits[language]:
            files = edit.applied_to(files, finished)
        files[TODO] = _todo(stage, script[: written.number], language)
        found.append({name: text.encode() for name, text in files.items()})
    return found


def files_after(stage: CourseAssignment, language: Language, number: int) -> Files:
    after = states(stage, language)
    if number not in range(1, len(after)):
        raise KataError(NO_SUCH_FRAME.format(id=stage.id, number=number, last=len(after) - 1))
    return after[number]


def frames(stage: CourseAssignment, language: Language) -> list[WorkedFrame]:
    script, failures = read_walkthrough(stage).frames, read_failures(stage)
    found = []
    test: dict[str, list[str]] = {}
    for written, (before, after) in zip(script, pairwise(states(stage, language)), strict=True):
        listings = dict(_listings(written, language, before, after))
        for name in (name for name in listings if name.startswith("tests/test_")):
            kept = (line for line in listings[name] if not re.match(r"-|.(from|import) ", line))
            test = {name: [re.sub(r"^\+", " ", line) for line in kept]}
        frame = WorkedFrame(
            written.number,
            Light(written.light),
            changes_between(before, after),
            written.caption,
            title=written.title,
            part=written.part,
            added=written.added,
            done=written.done,
            remark=written.remark,
            listings=listings,
            other_side=test
            if written.kind in ANSWERS_TO_A_TEST
            else _deciding_code(written, after),
            failure=failures.get(written.number, []),
        )
        found.append(frame)
    return found


def _deciding_code(written: WrittenFrame, files: Files) -> dict[str, list[str]]:
    """Return, by file, the definitions that the frame names."""
    listings: dict[str, list[str]] = {}
    for module, name in (each.split(".") for each in written.decided_by):
        source = files[file := f"poker/{module}.py"].decode()
        node = next(node for node in ast.walk(ast.parse(source)) if _defines(node, name))
        code = textwrap.dedent(ast.get_source_segment(source, node, padded=True) or "")
        earlier = [*listings[file], GAP] if file in listings else []
        listings[file] = earlier + textwrap.indent(code, " ").splitlines()
    return listings


def _defines(node: ast.AST, name: str) -> bool:
    if isinstance(node, ast.Assign):
        return ast.unparse(node.targets[0]) == name
    if isinstance(node, ast.If):  # One branch of a function that is too long to show.
        return ast.unparse(node.test) == name
    return isinstance(node, ast.FunctionDef | ast.ClassDef) and node.name == name


def _todo(stage: CourseAssignment, so_far: Sequence[WrittenFrame], language: Language) -> str:
    done = {item for written in so_far for item in written.done}
    items = (item for written in so_far for item in written.added)
    lines = "".join(f"- [{'x' if item in done else ' '}] {item[language]}\n" for item in items)
    return f"# TODO\n\n## {stage.heading[language]}\n\n{lines}"


def _listings(
    written: WrittenFrame, language: Language, before: Files, after: Files
) -> Iterator[tuple[str, list[str]]]:
    edits = written.edits[language]
    # A frame rewrites a file by deleting it and adding it again. Such a file is shown as all new.
    rewritten = {edit.file for edit in edits if edit.whole == "deleted"}
    for name in dict.fromkeys(edit.file for edit in edits):
        old, new = b"" if name in rewritten else before.get(name, b""), after.get(name, b"")
        # The names are the point of this frame, and its diff would fill several screens.
        names = re.findall(r"^ *(?:class Test|def test_)\w+", new.decode(), re.MULTILINE)
        if written.kind == "specify" and len(names) > 1:
            yield name, [f" {line}" for line in names]
        else:
            yield name, _excerpt(old, new)


def _excerpt(old: bytes, new: bytes) -> list[str]:
    """Return only the paragraphs of the diff that hold a change, and mark what lies between."""
    diff = "\n".join(hunks(old, new, context=1))
    pieces = re.split(r"^(?:(@@.*)|[-+ ])$", diff, flags=re.MULTILINE)
    paragraphs = (piece.strip("\n") for piece in pieces if piece and piece.strip())
    runs = groupby(paragraphs, key=lambda text: bool(re.search(r"^[-+]", text, re.MULTILINE)))
    changed = ("\n\n".join(run) for has_a_change, run in runs if has_a_change)
    return f"\n{GAP}\n".join(changed).splitlines()


def _texts(files: Files) -> dict[str, str]:
    return {name: data.decode() for name, data in files.items()}
