"""Reads the names of tests as a specification. It works on text alone, in any language."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain

from kata.coach.edits import Edit, Files
from kata.project.files import FileKind, is_kind, is_test
from kata.textfiles import decoded

# Where a class or a `describe` begins, and where a test does. A test's title is named or quoted.
DECLARATION = re.compile(
    r"""^(?P<indent>[ \t]*)(?:
    (?:(?:public|final|static)\ )*class\ (?P<group>\w+)
    |(?:RSpec\.)?(?:describe|context)[ (]+(?P<subject>[\w:]+|".*?"|'.*?'|`.*?`)
    |(?:async\ |public\ )?(?:def|func|function)\ (?P<named>[Tt]est\w*)
    |(?:@(?:Parameterized)?Test\b|\[(?:Fact|Theory|Test)\]|\#\[[Tt]est\])(?s:.{0,999}?)
        \b(?:void|fun|fn|function)\ (?P<marked>\w+)
    |(?:it|test|specify|t\.Run)[ (]+(?P<quoted>".*?"|'.*?'|`.*?`))""",
    re.MULTILINE | re.VERBOSE,
)
TEST_PREFIX = re.compile(r"^[Tt]est(?![a-z])_*(?=[^_])")
CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")


def specification(code: dict[str, str]) -> dict[str, list[str]]:
    """Return the tests' names as sentences, under a heading for each file and class."""
    sentences = defaultdict(list)
    for file in filter(is_test, code):
        groups: dict[int, str] = {}
        for found in DECLARATION.finditer(code[file]):
            depth, written = len(found["indent"]), found[found.lastgroup or 0]
            groups = {outer: title for outer, title in groups.items() if outer < depth}
            if found["group"] or found["subject"]:
                groups[depth] = _as_sentence(written)
            else:
                sentences[" > ".join([file, *groups.values()])].append(_as_sentence(written))
    return sentences


def newly_specified(edits: list[Edit]) -> dict[str, list[str]]:
    """Return the sentences that these edits wrote and the last one kept, under their headings.

    What kata supplied between two edits is not new, and nor is a test that only moved.
    """
    written: set[str] = set()
    for edit in (each for each in edits if each.tests):
        old, new = (_specification_of(files, edit.tests) for files in (edit.before, edit.after))
        written |= set(chain(*new.values())) - set(chain(*old.values()))
    last = _specification_of(edits[-1].after, edits[-1].after) if edits else {}
    kept = {heading: [each for each in last[heading] if each in written] for heading in last}
    return {heading: sentences for heading, sentences in kept.items() if sentences}


def _specification_of(files: Files, names: Iterable[str]) -> dict[str, list[str]]:
    code = (name for name in names if name in files and is_kind(name, FileKind.CODE))
    return specification({name: decoded(files[name]) for name in code})


@lru_cache(maxsize=4096)  # Each version of a file has nearly the same tests.
def _as_sentence(name: str) -> str:
    if name[0] in "\"'`":
        return name[1:-1]
    return CAMEL_HUMP.sub(" ", TEST_PREFIX.sub("", name)).replace("_", " ")
