"""Wraps English and Japanese to a width in terminal cells."""

import re
from itertools import pairwise

from rich.cells import cell_len

# rich breaks lines only at spaces. Japanese may break after any character, but not before 、。
_UNBREAKABLE = re.compile(r"[「（]*(?:[\u3000-\u9fff]|[^\s\u3000-\u9fff「（]+)[、。」）ー]*|\s+|.")


def line_breaks(line: str, width: int) -> list[int]:
    """Return the positions at which to break a line, so that each part fits the width."""
    breaks = [0]
    for piece in _UNBREAKABLE.finditer(line):
        too_long = cell_len(line[breaks[-1] : piece.end()]) > width
        if too_long and not piece[0].isspace() and piece.start() > breaks[-1]:
            breaks.append(piece.start())
    return breaks[1:]


def wrap(line: str, width: int) -> list[str]:
    edges = [0, *line_breaks(line, width), len(line)]
    return [line[start:end].rstrip() for start, end in pairwise(edges)]
