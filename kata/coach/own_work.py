"""Finds what is worth refactoring in the pair's own work, and passes over what they were given."""

from kata import history
from kata.coach.dead_code import program_in
from kata.coach.design import DesignFinding, changed_code, findings_in, within_reach
from kata.coach.edits import Files
from kata.exercise import Exercise, assignment_with_id
from kata.history import History, lights
from kata.history.back import brought_by_git
from kata.history.events import Suggested
from kata.project import Aim, Project
from kata.textfiles import decoded


def findings_in_own_work(exercise: Exercise, project: Project, files: Files) -> list[DesignFinding]:
    past = history.read(project.folder)
    if not exercise.supplies_workspace:
        return _in_changed_files(project, past, files)
    assignment = assignment_with_id(exercise, project.settings.stage)
    if assignment and assignment.aim is Aim.TIDY:
        return _left_to_tidy(exercise, files)
    own, near = exercise.authorship(past, assignment, files).own_files, within_reach(past, files)
    # Their own files go first, so that a copy of supplied code is placed in theirs.
    ordered = {name: near[name] for name in sorted(near, key=lambda name: name not in own)}
    return [each for each in findings_in(ordered) if each.file in own]


def _left_to_tidy(exercise: Exercise, files: Files) -> list[DesignFinding]:
    """Measure the whole program, since code that has only been moved is no tidier."""
    program = program_in(files)
    found = findings_in(files, program)
    known = {each.key for each in found}
    left = exercise.left_to_tidy({name: decoded(files[name]) for name in program})
    items = (DesignFinding(x.kind, x.file, x.line, x.line, x.message, x.subject) for x in left)
    return found + [each for each in items if each.key not in known]


def _in_changed_files(project: Project, past: History, files: Files) -> list[DesignFinding]:
    """Look only at the files that the pair has changed since kata first saw the project."""
    for first in lights.sightings(past):
        if (inherited := past.store.files(first.files)) is not None:
            found = findings_in(changed_code(inherited, files))
            others = brought_by_git(project, first.time) if found else set()
            # A finding that was dropped after it had been shown would be praised as gone.
            others -= {each.file for each in past.of_kind(Suggested)}
            return [each for each in found if each.file not in others]
    return []
