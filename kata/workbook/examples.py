"""What became of a participant's examples."""

from dataclasses import dataclass, field

from kata.checker.oracle import LEFT_OPEN, contradiction, deciding_exam
from kata.contract import JSON_FORMAT
from kata.course import Assignment
from kata.course.mistakes import Mistake, mistakes_of
from kata.errors import KataError
from kata.text import Language, _
from kata.text import Text as Text
from kata.workbook import Workspace, todo
from kata.workbook.contents import TODO
from kata.workbook.example_lines import FORMS, functions_of, read_example
from kata.workbook.example_results import Example, Untried
from kata.workbook.own_scenarios import own_scenarios


@dataclass
class Trial:
    stage: Assignment
    gallery: list[Mistake]
    examples: list[Example] = field(default_factory=list)
    unreadable: list[Untried] = field(default_factory=list)
    # Neither right nor wrong, such as those that the assignment leaves open.
    skipped: list[Untried] = field(default_factory=list)

    @property
    def right(self) -> list[Example]:
        return [example for example in self.examples if not example.contradiction]

    @property
    def caught(self) -> list[Mistake]:
        return [m for m in self.gallery if any(m.is_caught_by(*e.call) for e in self.right)]

    @property
    def left(self) -> list[Mistake]:
        caught = self.caught
        return [mistake for mistake in self.gallery if mistake not in caught]

    @property
    def needs_mending(self) -> bool:
        return bool(self.unreadable) or len(self.right) < len(self.examples)

    @property
    def passed(self) -> bool:
        return not (self.needs_mending or self.left)

    def to_json(self, language: Language) -> dict[str, object]:
        caught = self.caught
        return {
            "format": JSON_FORMAT,
            "examples": [example.to_json() for example in self.examples],
            "mistakes": [{"id": m.id, "caught": m in caught} for m in self.gallery],
            "unreadable": [line.to_json(language) for line in self.unreadable],
            "skipped": [line.to_json(language) for line in self.skipped],
        }


# JOINED: Tries a participant's examples on the rules, and then on the gallery of mistakes.


NO_HEADING = _("There is no heading for this assignment. Put `## {heading}` above your examples.")


def try_examples(workspace: Workspace) -> Trial:
    stage = workspace.stage
    trial = Trial(stage, [mistake for mistake in mistakes_of(stage) if mistake.function in FORMS])
    if functions_of(stage):
        _add_the_list(trial, workspace)
    for scenario in own_scenarios(workspace.folder, stage):
        trial.examples += scenario.examples
        # The rows of an outline share their lines.
        trial.unreadable += [line for line in scenario.unreadable if line not in trial.unreadable]
        trial.skipped += [line for line in scenario.skipped if line not in trial.skipped]
    return trial


def _add_the_list(trial: Trial, workspace: Workspace) -> None:
    stage = trial.stage
    lines = list(todo.section(workspace)) if (workspace.folder / TODO).exists() else []
    if not lines:
        trial.unreadable.append(Untried(TODO, 1, NO_HEADING.format(heading=stage.heading)))
    for number, line in lines:
        try:
            example = read_example(line, stage)
        except KataError as error:
            trial.unreadable.append(Untried(TODO, number, error.message))
            continue
        if example is None:
            continue
        call, expected = example
        if exam := deciding_exam(stage, call):
            wrong = contradiction(exam, call, expected)
            trial.examples.append(Example(TODO, number, call, expected, wrong))
        else:
            trial.skipped.append(Untried(TODO, number, LEFT_OPEN.format(id=stage.id)))
