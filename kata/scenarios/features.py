"""Reads a feature file as people type it, so that every scenario runs or the reason is given.

Gherkin takes a line that it does not recognise for a description, so a full-width colon would
silently cost a scenario. The text is therefore normalized before it is parsed. Every line keeps
its place, so that messages can name it.
"""

import re
import tempfile
import zlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from gherkin.dialect import DIALECTS
from pytest_bdd.exceptions import GherkinParseError
from pytest_bdd.feature import get_feature
from pytest_bdd.parser import Feature, Scenario, ScenarioTemplate, Step

from kata.errors import KataError
from kata.project.files import composed
from kata.text import Language, Text, _
from kata.textfiles import read_text

# Full-width spaces, letters, digits and angle brackets. Other punctuation may be a step's own.
_NARROW = str.maketrans("\u3000\u00a0＜＞", "  <>") | {
    code + 0xFEE0: code for code in range(128) if chr(code).isalnum()
}
_HEADINGS = ("feature", "rule", "background", "scenario", "scenarioOutline", "examples")
_STEPS = ("given", "when", "then", "and", "but")


@dataclass(frozen=True)
class NormalizedText:
    """A feature's lines, rewritten so that Gherkin reads them as they were meant."""

    language: Language
    lines: list[str]
    # The lines that cannot be mere description: those that start a Given or a Then.
    step_lines: list[int]

    @property
    def gherkin(self) -> list[str]:
        """Return the lines as the parser is given them."""
        return [f"# language: {self.language}", *self.lines]


def normalize(text: str) -> NormalizedText:
    lines = [line.translate(_NARROW) for line in re.split(r"\r\n|\r|\n", composed(text))]
    japanese = any(_pattern("ja", _HEADINGS).match(line.strip()) for line in lines)
    language: Language = "ja" if japanese or "language: ja" in text else "en"
    names: Counter[str] = Counter()
    step_lines = []
    in_docstring = False
    for index, line in enumerate(lines):
        if line.strip().startswith(('"""', "```")):
            in_docstring = not in_docstring
        elif not in_docstring:
            lines[index] = _normalize_line(line.strip(), language, names)
            if _is_surely_a_step(lines[index], line.strip(), language):
                step_lines.append(index + 1)
    return NormalizedText(language, lines, step_lines)


def _is_surely_a_step(normalized: str, typed: str, language: Language) -> bool:
    """Tell a step from a description, which may well begin a line with "then" or "When"."""
    certain = _keywords(language, ("given", "then"))
    return normalized.partition(" ")[0] in certain and typed.startswith(tuple(certain))


def _normalize_line(line: str, language: Language, names: Counter[str]) -> str:
    if line.startswith(("#", "＃")):
        return ""
    if line.startswith(("@", "＠")):
        return line.replace("＠", "@")
    if line.startswith(("|", "｜", "│")):
        return re.sub("[｜│]", "|", line).removesuffix("|") + "|"
    if heading := _pattern(language, _HEADINGS).match(line):
        keyword, name = _spelling(language, heading[1]), line[heading.end() :].strip()
        if keyword in _keywords(language, ("scenario", "scenarioOutline")):
            # Of two scenarios with one name, pytest-bdd would run only the last.
            names[name] += 1
            if names[name] > 1:
                name += f" ({names[name]})"
        return f"{keyword}: {name}"
    if step := _pattern(language, _STEPS).match(line):
        return f"{_spelling(language, step[1])} {line[step.end() :].strip()}"
    return line


@cache
def _keywords(language: Language, kinds: tuple[str, ...]) -> list[str]:
    dialect: dict[str, list[str]] = DIALECTS[language]  # type: ignore[assignment]
    words = {word.strip() for kind in kinds for word in dialect[kind]} - {"*"}
    return sorted(words, key=len, reverse=True)


@cache
def _pattern(language: Language, kinds: tuple[str, ...]) -> re.Pattern[str]:
    step_end = "" if language == "ja" else r"\s"
    end = r"\s*[:：]" if kinds == _HEADINGS else step_end
    return re.compile(f"({'|'.join(_keywords(language, kinds))}){end}", re.IGNORECASE)


def _spelling(language: Language, typed: str) -> str:
    """Return Gherkin's own spelling of a keyword that was typed in any case."""
    return next(k for k in _keywords(language, _HEADINGS + _STEPS) if k.lower() == typed.lower())


# The normalized copy begins with a `# language:` line of its own.
ADDED_LINES = 1

NO_SCENARIO = _("This file has no scenario.")
NOT_GHERKIN = _(
    "This line does not fit here. A file has one `Feature:`; a scenario begins with `Scenario:`"
    " and its first step with Given, When or Then. Check the spelling and the colon."
)
RAGGED = _("This row has another number of columns than the one above.")
OUTSIDE = _(
    "This step is in no scenario. Check the spelling and the colon of the `Scenario:` above it."
)
COLUMN_TWICE = _("Two columns are called {name}.")
NO_COLUMN = _("No `Examples:` table has a column for <{name}>.")


class FeatureError(Exception):
    """A feature cannot run. The message gives the line's number, the line and the cause."""

    def __init__(self, normalized: NormalizedText, line: int, cause: Text) -> None:
        line = min(max(line, 1), len(normalized.lines))
        self.line, self.cause = line, cause
        super().__init__(f"{line}: {normalized.lines[line - 1]}\n  {cause[normalized.language]}")


def read_feature(path: Path) -> Feature:
    try:
        return _parsed(path.name, read_text(path))
    except KataError as error:
        raise FeatureError(NormalizedText("en", [""], []), 1, error.message) from error


@cache
def _parsed(name: str, text: str) -> Feature:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        return _parse(normalize(text), Path(scratch, name))


def _parse(normalized: NormalizedText, copy: Path) -> Feature:
    """Parse the text by way of a copy, since pytest-bdd reads only files."""
    if not any(normalized.lines):
        raise FeatureError(normalized, 1, NO_SCENARIO)
    copy.write_text("\n".join(normalized.gherkin), encoding="utf-8")
    try:
        feature = get_feature(str(copy.parent), copy.name)
    except GherkinParseError as error:
        cause = RAGGED if "inconsistent cell count" in str(error.message) else NOT_GHERKIN
        raise FeatureError(normalized, error.line - ADDED_LINES, cause) from error
    if problem := next(_problems(feature, normalized), None):
        line, cause = problem
        raise FeatureError(normalized, line - ADDED_LINES, cause)
    return feature


def _problems(feature: Feature, normalized: NormalizedText) -> Iterator[tuple[int, Text]]:
    """Yield the line and cause of whatever Gherkin accepts but would not run as it was meant."""
    scenarios = feature.scenarios.values()
    parsed = {step.line_number for scenario in scenarios for step in scenario.steps}
    for line in sorted({line + ADDED_LINES for line in normalized.step_lines} - parsed):
        yield line, OUTSIDE
    if not scenarios:
        yield feature.line_number, NO_SCENARIO
    for scenario in scenarios:
        yield from _problems_of(scenario)


def _problems_of(scenario: ScenarioTemplate) -> Iterator[tuple[int, Text]]:
    if scenario.steps == scenario.all_background_steps:
        yield scenario.line_number, _("This scenario has no steps.")
    if not any(step.type == "then" for step in scenario.steps):
        yield scenario.line_number, _("This scenario has no Then, so it checks nothing.")
    for table in scenario.examples:
        line, columns = table.line_number or scenario.line_number, table.example_params
        if not table.examples:
            yield line, _("This table has no rows under its headings.")
        yield from ((line, COLUMN_TWICE.format(name=c)) for c in columns if columns.count(c) > 1)
    tables = [table.example_params for table in scenario.examples] or [[]]
    for step in scenario.steps:
        for name in re.findall(r"<([^<>]+)>", step.name):
            if any(name not in columns for columns in tables):
                yield step.line_number, NO_COLUMN.format(name=name)


@dataclass(frozen=True)
class Row:
    """One row of an outline's examples. A plain scenario is one row without values."""

    name: str
    template: ScenarioTemplate
    values: dict[str, str]
    tags: set[str]
    # What tells it from the outline's other rows, such as `[3-8]`.
    label: str = ""

    @cached_property
    def scenario(self) -> Scenario:
        return self.template.render(self.values)

    @property
    def steps(self) -> list[Step]:
        return self.scenario.steps

    @property
    def language(self) -> Language:
        return "ja" if self.template.feature.language == "ja" else "en"

    def failure(
        self, file: str, step: Step, error: BaseException, cause: Text, advice: Text | None
    ) -> str:
        """Return the place, the scenario, the step and the cause, in the feature's language."""
        language, shown = self.language, [step]
        if isinstance(error, AssertionError):
            # A Then that is not met is half a sentence without its Given, most of all in Japanese.
            above = self.steps[: self.steps.index(step)]
            shown = [*[each for each in above if each.type != "then"][-2:], step]
        lines = [
            f"{file}:{step.line_number - ADDED_LINES}: {self.template.feature.name}",
            f"{self.scenario.keyword}: {self.scenario.name}",
            " / ".join(f"{each.keyword.strip()} {each.name.strip()}" for each in shown),
            cause[language],
            *([advice[language]] if advice else []),
        ]
        return "\n  ".join(lines)

    @property
    def key(self) -> str:
        """Return a name that survives a move within the file, but not an edit of the steps."""
        name = re.sub(r" \(\d+\)$", "", self.template.name)  # `normalize` numbers namesakes.
        steps = [
            (step.type, step.name, step.docstring, step.datatable and step.datatable.raw())
            for step in self.template.steps
        ]
        content = repr((steps, sorted(self.values.items())))
        return f"{name}#{zlib.crc32(content.encode()):08x}"


def keys_in(path: Path) -> set[str]:
    return {row.key for row in rows(read_feature(path))}


def rows(feature: Feature) -> Iterator[Row]:
    """Yield a row for each scenario and each example, named as its test will be."""
    for number, template in enumerate(feature.scenarios.values(), start=1):
        # In a test's id, `::` would begin another level.
        name = "_".join(["test", str(number), *template.name.replace("::", " ").split()])
        tags = feature.tags | template.tags | (template.rule.tags if template.rule else set())
        if not template.examples:
            yield Row(name, template, {}, tags)
        labels: Counter[str] = Counter()
        for table in template.examples:
            for values in table.as_contexts():
                label = "-".join(values.values()).replace("\n", " ")
                labels[label] += 1
                repeat = f"[{labels[label]}]" if labels[label] > 1 else ""
                label = f"[{label}]{repeat}"
                yield Row(name + label, template, values, tags | table.tags, label)
