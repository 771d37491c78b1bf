"""Reads a source file in any language as lines of tokens, without its comments or punctuation."""

import re
from functools import lru_cache

# The tokens of one line. A string's token begins with a double quote, however it was written.
Line = tuple[str, ...]

COMMENTS = {
    (".py", ".rb", ".ex", ".exs", ".sh", ".pl", ".pm", ".jl", ".nim"): r"#.*",
    (".lua", ".hs", ".elm"): r"--.*",
    (".clj", ".cljs", ".cljc"): r";.*",
    (".erl",): r"%.*",
    (".php",): r"(?://|#(?!\[)).*|/\*(?s:.*?)\*/",
    ("",): r"//.*|/\*(?s:.*?)\*/",
}
DOCSTRING = r'''^[ \t]*(?:"""(?s:.*?)"""|\'\'\'(?s:.*?)\'\'\')[ \t\r]*$'''
STRING = r'''"""(?s:.*?)"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`[^`]*`'''
IMPORT = (
    r"^[ \t]*(?:from \S+ )?import (?:\([^)]*\)|\{[^}]*\}.*)|^.*= require\(.*"
    r"|^(?:import|from|using|use|package|require\w*|#include) .*"
)
# The names that head a table of pytest's are strings, but no values.
COLUMN_NAMES = r"""(?<=parametrize\()\s*(?:\([^)]*\)|\[[^]]*\]|"[^"]*"|'[^']*')"""
# A member in capitals, such as Category.PAIR, is one token, since it stands for a value.
WORD = r"\.[A-Z][A-Z_]+\b|\w+|[-+*/%<>=!&|]+|\n"
VALUE = re.compile(r'["\d]|\.[A-Z]|(?i:true|false|nil|null|none)$')


@lru_cache(maxsize=256)  # Each light's files are the next one's earlier files.
def lines_in(name: str, source: bytes) -> list[tuple[int, Line]]:
    """Return the indent and the tokens of each line that has any."""
    comment = next(pattern for endings, pattern in COMMENTS.items() if name.endswith(endings))
    pattern = rf"{DOCSTRING}|{IMPORT}|{COLUMN_NAMES}|{comment}|({STRING})|(^[ \t]+)|({WORD})"
    text = source.decode("utf-8-sig", errors="replace").replace("\r\n", "\n") + "\n"
    lines, indent, tokens = [], 0, list[str]()
    for string, margin, word in re.findall(pattern, text, re.MULTILINE):
        if word == "\n":
            lines.append((indent, tuple(tokens)))
            indent, tokens = 0, []
        elif margin:
            indent = len(margin)
        elif string or word:
            tokens.append(word or '"' + string.strip(string[0]))
    return [(indent, line) for indent, line in lines if line]


def values_in(line: Line) -> Line:
    return tuple(filter(VALUE.match, line))


def shape_of(line: Line) -> Line:
    """Return the line with a blank for each value."""
    return tuple("" if VALUE.match(token) else token for token in line)
