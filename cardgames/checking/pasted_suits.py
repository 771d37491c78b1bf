"""Finds how a solution in another language spells the suits.

It is apart from `cardgames.advice`, which every Python worker imports, so that they start sooner.
"""

import re
from collections.abc import Iterator
from pathlib import Path

from cardgames.advice import SUIT_AND_SELECTOR, Spelling
from kata.process.source_locations import Place
from kata.project.files import FileKind, is_test, name_in, work_files
from kata.textfiles import read_text

ESCAPED_SELECTOR = re.compile(r"\\u\{?(fe0[ef])\}?", re.IGNORECASE)
# A comment, or the table in which our own part of an adapter spells the four suits.
SAYS_NOTHING_OF_THE_CODE = re.compile(r"""^\s*(#|//|/?\*)|S"?(:| =>) "♠", "?H"?(:| =>) "♥",""")


def suits_in_other_languages(folder: Path) -> Iterator[Spelling]:
    """Yield each suit on a line of code that is not Python, with any selector after it."""
    for path in work_files(folder, FileKind.OTHER_LANGUAGE):
        if is_test(name := name_in(folder, path)):
            continue
        source = ESCAPED_SELECTOR.sub(lambda code: chr(int(code[1], 16)), read_text(path))
        for number, line in enumerate(source.split("\n"), start=1):
            if not SAYS_NOTHING_OF_THE_CODE.search(line):
                for suit, selector in SUIT_AND_SELECTOR.findall(line):
                    yield Place(name, number), suit, selector
