"""An own project's exercise is a folder of Markdown files, which are its steps.

kata.toml names the current step, and the history keeps each step that was read. So the facilitator
may add, correct and rename files at any time, and a folder that is out of reach loses nothing.
"""

import re
from dataclasses import dataclass
from pathlib import Path

from kata import history
from kata.errors import KataError, problem_in
from kata.history.events import StepRead
from kata.project import Project, settings
from kata.project.files import composed, natural_order, readable
from kata.project.writing import write_whole
from kata.text import Text, _, plain
from kata.textfiles import read_text

# Notepad adds .txt. Editors begin the names of their lock and backup files with these marks.
STEP_FILE = re.compile(r"(?P<stem>[^.~#].*)\.(md|markdown)(\.txt)?", re.IGNORECASE)
# What a repository has beside its numbered steps.
NOT_A_STEP = re.compile(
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

NO_STEPS = _('this project has no steps: name their folder in kata.toml, as in steps = "../steps".')
NOT_REACHED = _("you have not reached a step {name} (choose from {names}).")
UNREAD = _("The steps in {folder} cannot be read now: {cause}")


@dataclass(frozen=True)
class Steps:
    """Holds the steps that a project has reached, by name, and those that are still to come."""

    reached: dict[str, StepRead]
    waiting: list[StepRead]
    # Why the folder could not be read, if it could not.
    problem: Text | None = None

    def named(self, typed: str) -> StepRead:
        """Return a step that has been reached. The ending of its name may be left out."""
        for name, step in self.reached.items():
            if plain(typed) in (plain(name), plain(Path(name).stem)):
                return step
        raise KataError(NOT_REACHED.format(name=typed, names=", ".join(self.reached) or "-"))

    def after(self, name: str | None) -> StepRead | None:
        """Return the step to go on to, or None if it is not released yet."""
        names, steps = list(self.reached), [*self.reached.values(), *self.waiting]
        place = names.index(name) + 1 if name in names else 0
        return steps[place] if place < len(steps) else None


def read_steps(project: Project) -> Steps:
    """Read the folder afresh, and record any change to a step that the project has reached."""
    if project.settings.steps is None:
        raise KataError(NO_STEPS)
    folder = project.folder / Path(project.settings.steps).expanduser()
    reached = {step.name: step for step in history.read(project.folder).of_kind(StepRead)}
    try:
        released = _released(folder)
    except (KataError, OSError) as error:
        cause = problem_in(error, with_path=False)
        return Steps(reached, [], UNREAD.format(folder=folder, cause=cause))
    # A step is known by its text if it was renamed, and by its file if it was corrected.
    by_text = {step.text: name for name, step in reached.items()}
    by_file = {step.file: name for name, step in reached.items() if step.text not in released}
    # A clone may come without the history, and has then been through the steps up to its own.
    stage, files = project.settings.stage, list(released.values())
    passed = files[: files.index(stage) + 1] if stage in files and stage not in reached else []
    waiting = []
    for text, file in released.items():
        name = by_text.get(text) or by_file.get(file)
        step = StepRead(name or _unused(file, reached), file, text)
        if not name and file not in passed:
            waiting.append(step)
        elif not name or (reached[name].file, reached[name].text) != (file, text):
            history.record(project, step)
            reached[step.name] = step
    return Steps(reached, waiting)


def begin(project: Project) -> Text | None:
    """Put a new project on its first step, if that is released. Return what prevented it."""
    steps = read_steps(project)
    if first := steps.after(None):
        move_to(project, first)
    return steps.problem


def move_to(project: Project, step: StepRead) -> None:
    """Make it the current step."""
    changed = settings.with_values(project.folder, stage=step.name)
    history.record(project, step)
    write_whole(project.folder / settings.FILE_NAME, changed)


def text_to_show(step: StepRead) -> str:
    """Return the step's Markdown without its front matter."""
    return FRONT_MATTER.sub("", step.text)


def _released(folder: Path) -> dict[str, str]:
    """Return each step's file name by its text, in the order of the names."""
    matches = {
        path: STEP_FILE.fullmatch(composed(readable(path.name))) for path in folder.iterdir()
    }
    found = {path: match for path, match in matches.items() if match and path.is_file()}
    stems = {match["stem"] for match in found.values()}
    if any(re.search(r"\d", stem) for stem in stems):
        found = {
            path: name for path, name in found.items() if not NOT_A_STEP.fullmatch(name["stem"])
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
    """Return a name for a new step. After a renumbering, an earlier step may have its file's."""
    return _unused(f"{name}+", reached) if name in reached else name
