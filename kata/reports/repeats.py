"""Finds what is new in a Markdown page that is a copy of another, with changes."""

from difflib import SequenceMatcher

from rich.markdown import Markdown


def repeats(page: str, earlier: str) -> bool:
    """Say whether the page holds more than half of the earlier one's text."""
    old = _lines(earlier)
    gone = sum(len(old[number]) for number in _only_in(old, _lines(page)))
    return 2 * gone < sum(map(len, old))


def not_in(page: str, other: str) -> str:
    """Return the parts of the page that the other lacks, with what it takes to understand them."""
    lines = _lines(page)
    new = _only_in(lines, _lines(other))
    # Blank lines keep the blocks apart.
    kept = {number for number, line in enumerate(lines) if not line}
    heading = range(0)
    for block in Markdown(page).parsed:
        span = range(*block.map) if block.map else range(0)
        inside = sorted(new.intersection(span))
        if block.type == "heading_open":
            heading = span
        elif inside:
            kept.update(heading, _context(block.type, span, inside))
    return "\n".join(lines[number] for number in sorted(kept)).strip("\n")


def _context(kind: str, block: range, new: list[int]) -> list[int]:
    """Return the numbers of the lines to show for a block that has these new lines."""
    match kind:
        case "fence":
            return [block[0], *new, block[-1]]
        case "table_open":
            return [*block[:2], *new]
        case "list_item_open":
            return [block[0]]
        case "ordered_list_open":  # With a gap, its items would be numbered afresh.
            return [*range(new[0], new[-1])]
        case "paragraph_open" | "code_block" | "html_block":
            return [*block]
    return []


def _lines(page: str) -> list[str]:
    return [line.rstrip() for line in page.split("\n")]


def _only_in(lines: list[str], others: list[str]) -> set[int]:
    matches = SequenceMatcher(a=lines, b=others, autojunk=False).get_matching_blocks()
    shared = {number for match in matches for number in range(match.a, match.a + match.size)}
    return {number for number, line in enumerate(lines) if line} - shared
