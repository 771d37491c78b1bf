"""A handout is an exercise in a folder of Markdown files, each of which is an assignment.

kata.toml names the current one, and the history keeps each that was read. So the facilitator may
add, correct and rename files at any time, and a folder that is out of reach loses nothing.
"""

import contextlib
import re
from dataclasses import dataclass, replace
from pathlib import Path

from kata import history
from kata.adapter.client import Solution
from kata.assignment import Assignment
from kata.checker import Options
from kata.checker.results import CheckResult, Finding
from kata.errors import KataError, problem_in
from kata.exam import Case
from kata.exercise import Exercise
from kata.goals import CaseGoals, Goals
from kata.handout.exam import ExamplesExam
from kata.handout.examples import Mistyped
from kata.history.events import StepRead
from kata.project import Project
from kata.project.files import composed, natural_order, readable
from kata.testrun.results import Tally
from kata.text import Language, Text, _, plain, verbatim
from kata.textfiles import read_text

# Notepad adds .txt. Editors begin the names of their lock and backup files with these marks.
MARKDOWN_FILE = re.compile(r"(?P<stem>[^.~#].*)\.(md|markdown)(\.txt)?", re.IGNORECASE)
# What a repository has beside its numbered assignments.
NOT_AN_ASSIGNMENT = re.compile(
    r"(readme|licen[cs]e|changelog|contributing|agents)([._-]\D*)?", re.IGNORECASE
)
# Settings for a site generator or a note-taking app. Prose between two rules is not that.
FRONT_MATTER = re.compile(
    r"\A(---|\+\+\+) *\n[\w-]+ *[:=].*\n(([\w-]+ *[:=].*|[ \t#-].*)?\n)*?\1 *$", re.M | re.ASCII
)
# What file managers and sync clients add to the name of a copy.
COPY_MARK = re.compile(
    r"(( - | |の)(copy|コピー)( \d+)?| ?\(\d+\)"
    r"| \(.*(conflict|競合).*\)|[._](sync-)?conflict-.*)+$",
    re.IGNORECASE,
)

NOT_REACHED = _("you have not reached a step {name} (choose from {names}).")
UNREAD = _("The steps in {folder} cannot be read now: {cause}")


@dataclass(frozen=True, eq=False, kw_only=True)
class HandoutAssignment(Assignment):
    """A handout's assignment is one file, and has its name for an id and a heading."""

    read: StepRead
    examples: ExamplesExam

    @property
    def heading(self) -> Text:
        return self.title


class ExampleGoals(CaseGoals):
    """The examples in force at an assignment, each as a goal of the file that gave it."""

    are_examples = True

    def __init__(self, current: HandoutAssignment) -> None:
        self._exam = exam = current.examples
        cases: dict[Assignment, list[Case]] = {
            each: [case for case in exam.probes() if exam.examples[case.call].file == each.id]
            for each in current.lineage
        }
        # None counts as solved: an example that was added to a finished file has never passed.
        super().__init__(current, set(), cases)

    def place_of(self, assignment: Assignment, case: Case) -> str:
        return f"{assignment.id}:{self._exam.examples[case.call].line}"

    def annotate(self, results: Tally, folder: Path) -> None:
        # Only one is shown under a light, and the current file's is the news.
        newest_first = sorted(self._exam.mistyped, key=lambda m: m.file != self.assignment.id)
        results.flaws += [each.flaw for each in newest_first]


class Handout(Exercise):
    """A handout knows the files that its project has reached, and after `refresh` the rest too."""

    def __init__(self, project: Project, reads: list[StepRead] | None = None) -> None:
        self._project = project
        reads = history.read(project.folder).of_kind(StepRead) if reads is None else reads
        self._reached = {each.name: each for each in reads}
        self._set_assignments(waiting=[])

    def find(self, typed: str) -> Assignment:
        """Return an assignment that has been reached. The ending of its name may be left out."""
        for each in self.assignments[: len(self._reached)]:
            if plain(typed) in (plain(each.id), plain(Path(each.id).stem)):
                return each
        raise KataError(NOT_REACHED.format(name=typed, names=", ".join(self._reached) or "-"))

    def refresh(self) -> Text | None:
        folder = self._project.folder / Path(self._project.settings.steps or "").expanduser()
        try:
            released = _released(folder)
        except (KataError, OSError) as error:
            return UNREAD.format(folder=folder, cause=problem_in(error, with_path=False))
        self._set_assignments(self._take_in(released))
        return None

    def catch_up(self) -> None:
        with contextlib.suppress(OSError):  # The history may be somebody else's, and read-only.
            self.refresh()
        self._set_assignments(waiting=[])

    @property
    def edition(self) -> object:
        return [(name, each.text) for name, each in self._reached.items()]

    @property
    def has_goals(self) -> bool:
        return super().has_goals or bool(self.mistyped)

    @property
    def mistyped(self) -> list[Mistyped]:
        """Return the lines of its blocks that give no example."""
        return [*self._by_id.values()][-1].examples.mistyped if self._by_id else []

    def task(self, assignment: Assignment, language: Language) -> str:
        return FRONT_MATTER.sub("", self._by_id[assignment.id].read.text)

    def move_to(self, project: Project, assignment: Assignment, language: Language) -> list[Text]:
        history.record(project, self._by_id[assignment.id].read)
        return super().move_to(project, assignment, language)

    def goals(self, project: Project) -> Goals | None:
        current = self._by_id.get(project.settings.stage or "")
        has_any = current and (current.examples.examples or current.examples.mistyped)
        return ExampleGoals(current) if current and has_any else None

    def last_started(self, solution: Solution) -> Assignment:
        return self.assignments[len(self._reached) - 1]

    def check(self, solution: Solution, target: Assignment | None, options: Options) -> CheckResult:
        """Check the examples in force, and name those that fail in the order of their lines."""
        result = super().check(solution, target, options)
        exam, (stage,) = self._by_id[result.target.id].examples, result.stages
        in_order = sorted(stage.findings, key=lambda each: [*exam.examples].index(each.call))
        stage = replace(stage, findings=tuple(_with_its_line(each, exam) for each in in_order))
        left_out = tuple(each.flaw for each in exam.mistyped)
        return replace(result, stages=(stage,), covers_ancestors=True, warnings=left_out)

    def _set_assignments(self, waiting: list[StepRead]) -> None:
        self._by_id: dict[str, HandoutAssignment] = {}
        last = None
        for read in (*self._reached.values(), *waiting):
            last = _assignment(read, parent=last)
            self._by_id[last.id] = last
        self.assignments = tuple(self._by_id.values())

    def _take_in(self, released: dict[str, str]) -> list[StepRead]:
        """Record any change to a file that has been reached, and return those still to come."""
        reached = self._reached
        # A file is known by its text if it was renamed, and by its name if it was corrected.
        by_text = {each.text: name for name, each in reached.items()}
        by_file = {each.file: name for name, each in reached.items() if each.text not in released}
        # A clone may come without the history, and has then been through the files up to its own.
        stage, files = self._project.settings.stage, list(released.values())
        passed = files[: files.index(stage) + 1] if stage in files and stage not in reached else []
        waiting = []
        for text, file in released.items():
            name = by_text.get(text) or by_file.get(file)
            read = StepRead(name or _unused(file, reached), file, text)
            if not name and file not in passed:
                waiting.append(read)
            elif not name or (reached[name].file, reached[name].text) != (file, text):
                history.record(self._project, read)
                reached[read.name] = read
        return waiting


def _assignment(read: StepRead, parent: HandoutAssignment | None) -> HandoutAssignment:
    exam = ExamplesExam(read.name, read.text, parent.examples if parent else None)
    known = parent.examples.functions if parent else {}
    new = tuple(function for name, function in exam.functions.items() if name not in known)
    title = verbatim(read.name)
    return HandoutAssignment(read.name, title, lambda: exam, new, parent, read=read, examples=exam)


def _with_its_line(finding: Finding, exam: ExamplesExam) -> Finding:
    """Name the example in a finding that is about something else, such as an error."""
    example = exam.rule_broken(Case(finding.call, finding.expected), finding.actual)
    if finding.rule == example:
        return finding
    return replace(
        finding, remark=verbatim("\n").join(filter(None, [example.text, finding.remark]))
    )


def _released(folder: Path) -> dict[str, str]:
    """Return each assignment's file name by its text, in the order of the names."""
    matches = {
        path: MARKDOWN_FILE.fullmatch(composed(readable(path.name))) for path in folder.iterdir()
    }
    found = {path: match for path, match in matches.items() if match and path.is_file()}
    stems = {match["stem"] for match in found.values()}
    if any(re.search(r"\d", stem) for stem in stems):
        found = {
            path: name
            for path, name in found.items()
            if not NOT_AN_ASSIGNMENT.fullmatch(name["stem"])
        }
    released: dict[str, str] = {}
    for path, match in sorted(found.items(), key=lambda each: _order(each[1])):
        original = COPY_MARK.sub("", match["stem"])
        is_copy = original != match["stem"] and original in stems
        # An empty file is still being written or copied.
        if not is_copy and (text := "\n".join(read_text(path).splitlines()).rstrip()):
            released.setdefault(text, match.string)
    return released


def _order(name: re.Match[str]) -> tuple[list[str], str]:
    return natural_order(plain(name["stem"]).casefold()), name.string


def _unused(name: str, reached: dict[str, StepRead]) -> str:
    """Return a name for a new assignment. An earlier one may have had its file's name."""
    return _unused(f"{name}+", reached) if name in reached else name
