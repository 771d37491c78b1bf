"""Finds what is worth refactoring, and gives each thing a place and a question, never an order.

lizard does the measuring, in every language that it reads. Nothing of the participant's is run.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, chain, pairwise, tee
from pathlib import PurePath
from typing import Any

from kata.coach.edits import Files
from kata.history import History
from kata.history.events import RecordedLight, Suggested, Tidied, replaces_code
from kata.history.lights import files_of
from kata.project.files import FileKind, is_kind, is_test
from kata.testrun.results import Light
from kata.text import Language, Text, _, plain
from kata.textfiles import decoded

# The limits are generous, since one needless finding costs more than a missed one.
MOST_LINES = 40
MOST_PATHS = 15
LEAST_COPIED_LINES = 6
LEAST_COPIED_TOKENS = 55
# Unused code may be half of a refactoring, until it has been there for so many greens.
GREENS_TO_CONNECT = 3
# lizard reads about this much in half a second.
MOST_BYTES = 60_000

# By a file's ending, the text that lizard must not see. It may take a Ruby heredoc's words for
# code. Rust keeps its tests at the end of the file that they test.
NOT_MEASURED = {
    ".rb": re.compile(
        r"""(?P<code><<[~-]?["'`]?(?P<label>[A-Z_]\w*).*\n)(?s:.*?)(?=^[ \t]*(?P=label)$)""",
        re.MULTILINE,
    ),
    ".rs": re.compile(
        r"(?P<code>\n) *#\[(cfg\((all\()?|\w+::)?test\b"
        r"(?!.*?\]\s*(use |mod \w+;))"  # These lines hold no test.
        r"(?s:.*)"
    ),
}
# lizard passes over the code that follows a comment with these words.
EXEMPTION = re.compile(rb"GENERATED CODE|lizard forgive")
# lizard takes each of Rust's `?`, `where` and arms of a `match` for a decision.
DECISIONS_MISCOUNTED = (".rs",)
# In these languages a `?` mostly marks a type that may be null.
NULLABLE_TYPES = (".cs", ".php")

LONG = _("{place}: `{name}` is {lines} lines long. Which part of it could have a name of its own?")
BRANCHED = _("{place}: `{name}` makes {count} decisions. Which of them belong together?")
COPIED = _("{place} and {other} are nearly the same. What differs?")
UNTELLING = _("{place}: if `{name}` failed, would its name tell you which rule was broken?")
GONE = _("What I pointed out in {file} is gone, and the tests still pass.")
FEWER = _("There is less to refactor in {file} now, and the tests still pass.")

# The name that follows one of these is no variable, so a copy must repeat it.
TELLING = ".", "class"
VARIABLE = re.compile(r"^[^\W\d]\w*$")
# A test's name, as a function in any language or as the words given to RSpec or Jest.
TEST_NAME = re.compile(
    r"""^[ \t]*(?:(?:(?:async|public)\ )?(?:def|func|function|fun|fn|void)
    \ (?P<function>(?:[Tt]est|テスト)\w*)
    |(?:it|test|specify)[ (]+(?P<quote>["'`])(?P<words>.*?)(?P=quote))""",
    re.MULTILINE | re.VERBOSE,
)
# Filler words, then at most a count or a letter. 21, A, k and 2c may be a score or a card, and a
# bare `test` leaves the telling to its class.
SAYS_NOTHING = re.compile(
    r"(?!test$)(?i:test|テスト|case|ケース|その|it|works|foo|bar|baz|hoge|fuga|something|[ _])+"
    r"(0*\d|(?P<letter>[a-il-pr-zB-IL-PR-Z])(?P=letter)*\d?|abc)?"
)


@dataclass(frozen=True)
class DesignFinding:
    """A design finding is one thing that is worth refactoring."""

    kind: str
    file: str
    line: int
    last_line: int
    message: Text
    # What it is about, such as a function's name. Unlike its lines, this survives other edits.
    subject: str
    # Of a duplication, the file, line and last line of the other copy.
    copy: tuple[str, int, int] | None = None

    @property
    def key(self) -> str:
        """Return what the history knows it by."""
        return f"{self.kind} {self.subject}"

    def to_json(self, language: Language) -> dict[str, object]:
        place = {"file": self.file, "line": self.line}
        return {"kind": self.kind, **place, "message": self.message[language]}


def findings_in(files: Files, program: Collection[str] = ()) -> list[DesignFinding]:
    """Return the findings, the most useful first. A copy is placed in the earlier of its files.

    The files in `program` are measured whatever their names and their comments say.
    """
    sources = code_in(files)
    code = {n: files[n] for n in sources if not is_kind(n, FileKind.TEST | FileKind.ADAPTER)}
    code |= {name: EXEMPTION.sub(b"", files[name]) for name in program}
    measured = [each for name in code if (each := _measured(name, code[name]))]
    names = (each for name in filter(is_test, sources) for each in _test_names(name, files[name]))
    # A copy comes first, since removing it often shortens a long function too.
    return [*_copies(measured), *_long_functions(measured), *names]


def code_in(files: Files) -> Files:
    return {name: data for name, data in files.items() if is_kind(name, FileKind.CODE)}


def within_reach(past: History, files: Files) -> Files:
    """Return the code that can be measured in time: in a large project, only what has changed."""
    code = code_in(files)
    if sum(map(len, code.values())) <= MOST_BYTES:
        return code
    first = next(filter(None, (files_of(past, light) for light in past.lights)), code)
    return changed_code(first, code)


def changed_code(first: Files, files: Files) -> Files:
    """Return the code that differs from the first, or as much of it as can be measured in time."""
    code = code_in(files)
    changed = sorted((len(data), name) for name, data in code.items() if data != first.get(name))
    fitting = sum(total <= MOST_BYTES for total in accumulate(size for size, _name in changed))
    return {name: code[name] for _size, name in changed[:fitting]}


def news_of(
    findings: list[DesignFinding], past: History, tests: int
) -> tuple[Text | None, list[Suggested | Tidied]]:
    """Return what to say at a green with this many tests, and the events that remember it."""
    raised, now = _raised(past), {each.key: each for each in findings}
    kinds = Counter(each.kind for each in findings)
    # Renaming a long function changes its key, but leaves as many findings as there were.
    gone = [each for each in raised if each.key not in now and kinds[each.kind] < each.alike]
    greens = [each for each in past.lights if each.light is Light.GREEN]
    # Dead code is looked for only while every answer is right, so only its deletion shows it gone.
    files = (files_of(past, greens[-1]) if gone and greens else None) or {}
    gone = [each for each in gone if each.kind != "dead-code" or not _is_declared(each, files)]
    if gone:
        return GONE.format(file=gone[-1].file), [Tidied(each.key) for each in gone]
    standing = [each for each in raised if each.key in now]
    if standing and len(greens) > 1 and (other := _mended(past, *greens[-2:])):
        return FEWER.format(file=other.file), [Tidied(other.key)]
    if standing and standing[-1].tests == tests:  # One is enough until their next test.
        return None, []
    # A pair that has left one finding alone does not want to hear of the next of its kind.
    declined = {each.kind for each in standing}
    earlier = files_of(past, greens[-GREENS_TO_CONNECT:][0]) if greens else None
    for new in findings:
        if new.kind not in declined and not (earlier and _is_newly_unused(new, earlier)):
            return new.message, [Suggested(new.key, new.kind, new.file, kinds[new.kind], tests)]
    return None, []


def _mended(past: History, before: RecordedLight, after: RecordedLight) -> DesignFinding | None:
    """Return a finding that went between two lights, if they left fewer than there were."""
    old, new = files_of(past, before) or {}, files_of(past, after) or {}
    was, left = findings_in(changed_code(new, old)), findings_in(changed_code(old, new))
    gone = (each for each in was if each.key not in {other.key for other in left})
    return next(gone, None) if new and len(left) < len(was) else None


def _is_newly_unused(finding: DesignFinding, earlier: Files) -> bool:
    return finding.kind == "dead-code" and not _is_declared(finding, earlier)


def _is_declared(dead: DesignFinding | Suggested, files: Files) -> bool:
    name = re.split("[ .]", dead.key)[-1]
    return bool(re.search(rf"(def|class) {re.escape(name)}\b", _text(files.get(dead.file, b""))))


def _raised(past: History) -> list[Suggested]:
    """Return the findings that the coach has shown in this code, and has not seen go."""
    raised: list[Suggested] = []
    for event in past.events:
        if isinstance(event, Suggested):
            raised.append(event)
        elif isinstance(event, Tidied):
            raised = [each for each in raised if each.key != event.key]
        elif replaces_code(event):
            raised = []
    return raised


@lru_cache(maxsize=256)  # A save changes a file or two.
def _measured(name: str, source: bytes) -> Any:
    """Return lizard's measurements of a file, or None if it does not read that language."""
    import lizard  # Slow to import, and the light must not wait.

    if lizard.get_reader_for(name) is None:
        return None
    text = _text(source)
    if hidden := NOT_MEASURED.get(PurePath(name).suffix):
        # Blank lines take its place, so that the lines after it keep their numbers.
        text = hidden.sub(lambda found: found["code"] + "\n" * (found[0].count("\n") - 1), text)
    extensions = [_sample_shapes, "modified"]
    if name.endswith(NULLABLE_TYPES):
        extensions.append(_ignore_question_marks)
    return lizard.FileAnalyzer(lizard.get_extensions(extensions)).analyze_source_code(name, text)


def _ignore_question_marks(tokens: Iterator[str], reader: Any) -> Iterator[str]:
    reader.conditions.discard("?")
    return tokens


def _sample_shapes(tokens: Iterator[str], reader: Any) -> Iterator[str]:
    """Pass the tokens on, and show lizard's finder of copies all variables under one name.

    Left to itself, it misses a block that was pasted within a function and given other variables.
    """
    from lizard_ext.lizardduplicate import LizardExtension

    real, copied = tee(tokens)
    shapes = (
        f"${token}" if token in reader.conditions or before in TELLING else VARIABLE.sub("$", token)
        for before, token in pairwise(chain([""], copied))
    )
    for token, _shape in zip(real, LizardExtension()(shapes, reader), strict=True):
        yield token


def _long_functions(measured: list[Any]) -> Iterator[DesignFinding]:
    functions = [function for file in measured for function in file.function_list]
    for each in sorted(functions, key=lambda each: -each.cyclomatic_complexity):
        file, first, last = each.filename, each.start_line, each.end_line
        paths = 1 if file.endswith(DECISIONS_MISCOUNTED) else each.cyclomatic_complexity
        if each.nloc > MOST_LINES or paths > MOST_PATHS:
            message = (LONG if each.nloc > MOST_LINES else BRANCHED).format(
                place=f"{file}:{first}", name=each.name, lines=last - first + 1, count=paths - 1
            )
            yield DesignFinding("long-function", file, first, last, message, each.name)


def _copies(measured: list[Any]) -> Iterator[DesignFinding]:
    from lizard_ext.lizardduplicate import LizardExtension

    finder = LizardExtension()
    files = {file.filename: file for file in finder.cross_file_process(measured)}
    pairs = [places[:2] for places in finder.get_duplicates(LEAST_COPIED_TOKENS)]
    told: set[tuple[str, int]] = set()
    for one, other in sorted(pairs, key=lambda pair: pair[0].start_line - pair[0].end_line):
        file, first, last = one.file_name, one.start_line, one.end_line
        lines, others = _lines_of(one), _lines_of(other)
        owners = [_function_in(files[each.file_name], each) for each in (one, other)]
        # Rows of a table look alike too, but they overlap, or stand outside any function.
        if all(owners) and not lines & others and not told & (lines | others):
            told |= lines | others
            there = f"{other.file_name}:{other.start_line}-{other.end_line}"
            message = COPIED.format(
                place=f"{file}:{first}-{last}", other=there.removeprefix(f"{file}:")
            )
            copy = other.file_name, other.start_line, other.end_line
            yield DesignFinding("duplication", file, first, last, message, " ".join(owners), copy)


def _lines_of(place: Any) -> set[tuple[str, int]]:
    """Return the lines of a copy, less its last, on which the next copy may begin."""
    return {(place.file_name, line) for line in range(place.start_line, place.end_line)}


def _function_in(file: Any, place: Any) -> str:
    """Return the name of a function that holds enough of a copy. A run of accessors has none."""
    for each in file.function_list:
        shared = min(each.end_line, place.end_line) - max(each.start_line, place.start_line)
        if shared >= LEAST_COPIED_LINES:
            return str(each.name)
    return ""


def _test_names(file: str, source: bytes) -> Iterator[DesignFinding]:
    text = _text(source)
    for match in TEST_NAME.finditer(text):
        name = match["function"] or match["words"]
        if name and SAYS_NOTHING.fullmatch(plain(name)):
            line = text.count("\n", 0, match.start()) + 1
            message = UNTELLING.format(place=f"{file}:{line}", name=name)
            yield DesignFinding("test-name", file, line, line, message, f"{file} {name}")


def _text(source: bytes) -> str:
    return re.sub("\r\n?", "\n", decoded(source))
