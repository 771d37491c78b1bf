"""Answers "did kata supply this?" for a test, a scenario, a feature file and a solution.

What kata supplied is no work of the participant's, so it earns them no remark and no credit.
Nothing of theirs is run. A file that differs only in its line endings (CRLF or LF) counts as
unedited, since git converts them on Windows.
"""

import hashlib
import json
import re
import zlib
from collections.abc import Mapping
from functools import cache
from itertools import pairwise
from pathlib import Path, PurePosixPath

from cardgames import course
from cardgames.course import CourseAssignment
from cardgames.course.material import feature_file, released_checksums, worked_code, worked_tests
from kata.exercise import Authorship
from kata.history import History
from kata.history.events import Event, FilesSeen, Supplied, Undone
from kata.project import Aim
from kata.project.files import FileKind, is_kind, tests_in
from kata.text import LANGUAGES

Files = Mapping[str, bytes]


# By assignment, the digests of earlier releases' worked solutions and the names of their tests.
# Release 1.0 kept no copy of what it supplied, and no record of `--solved`.
RELEASED = json.loads(Path(__file__).with_name("supplied-earlier.json").read_bytes())


def is_supplied_scenario(key: str, assignment: CourseAssignment) -> bool:
    """Return whether a scenario is in the assignment's feature file as a release wrote it.

    The `key` is the one in a run's results: `FILE::SCENARIO#CHECKSUM`.
    """
    file, _colons, scenario = key.partition("::")
    if _assignment_of(file) != assignment:
        return False
    checksum = scenario.rpartition("#")[2]
    return scenario in _scenario_keys(assignment) or checksum in released_checksums(assignment)


def is_supplied_feature(name: str, data: bytes) -> bool:
    """Return whether the feature file `name` is just as a release wrote it, in any language."""
    assignment = _assignment_of(name)
    if assignment is None:
        return False
    today = {_checksum(path.read_bytes()) for path in supplied_features(name)}
    return _checksum(data) in today | released_checksums(assignment)


def supplied_features(name: str) -> list[Path]:
    """Return kata's own copies of the feature file `name`, one for each language, if it has any."""
    assignment = _assignment_of(name)
    return [feature_file(assignment, language) for language in LANGUAGES] if assignment else []


def is_supplied_code(files: Files, assignment: CourseAssignment) -> bool:
    """Return whether the code in poker/ is just the assignment's stage."""
    return _code_digest(files) in _digests(assignment)


def authorship(past: History, stage: CourseAssignment | None, files: Files) -> Authorship:
    """Tell the participant's own work from what kata supplied."""
    supplied = _supplied_assignments(past.events, stage, files)
    return Authorship(
        own_files=_own_files(past, stage or course.FIRST, files),
        own_tests=_own_test_count(past, supplied, files),
        supplied=supplied,
        is_untouched=stage is not None and is_supplied_code(files, stage),
        worked_tests=_worked_tests(stage) if stage else frozenset(),
    )


def _supplied_assignments(
    events: list[Event], stage: CourseAssignment | None, files: Files
) -> tuple[CourseAssignment, ...]:
    """Return the assignments whose solution kata supplied, by the history or by the code itself."""
    recorded = _recorded(events)
    untouched = (each for each in (stage.lineage if stage else ()) if is_supplied_code(files, each))
    last = next(untouched, None)
    return last.lineage if last and last not in recorded else recorded


def _own_test_count(past: History, supplied: tuple[CourseAssignment, ...], files: Files) -> int:
    """Count the test functions that kata did not supply, each once however many cases it has."""
    given = {name for each in supplied for name in _worked_test_names(each)}
    for seen, event in pairwise(past.events):
        if isinstance(event, Supplied) and supplied and isinstance(seen, FilesSeen):
            given.update(_python_tests(past.store.files(seen.files) or {}))
    return sum(test not in given for name in files for test in tests_in(name, files[name]))


def _own_files(past: History, stage: CourseAssignment, files: Files) -> set[str]:
    """Return the names of the files whose design is the participant's to answer for.

    They are those that kata did not supply as they are, or all of them where tidying is the task.
    """
    given = [_encoded(worked_code(each)) for each in stage.lineage[:1]]
    for seen, event in pairwise(past.events):
        if isinstance(event, Supplied) and isinstance(seen, FilesSeen):
            given.append(past.store.files(seen.files) or {})
    return {
        name
        for name, data in files.items()
        if stage.aim is Aim.TIDY
        or all(data.splitlines() != each.get(name, b"").splitlines() for each in given)
    }


def _python_tests(files: Files) -> list[str]:
    python = (name for name in files if is_kind(name, FileKind.PYTHON))
    return [test for name in python for test in tests_in(name, files[name])]


def _code_digest(files: Files) -> str:
    """Return a short digest of the solution's code, without its tests and its adapter."""
    code = [(name, files[name].splitlines()) for name in sorted(files) if name.startswith("poker/")]
    return hashlib.sha256(repr(code).encode()).hexdigest()[:16]


def _recorded(events: list[Event]) -> tuple[CourseAssignment, ...]:
    """Return the assignments that the history says were supplied, and not undone."""
    # What had been supplied after each backup was made, since `kata undo` returns to one.
    states: list[tuple[int, tuple[CourseAssignment, ...]]] = [(0, ())]
    for event in events:
        match event:
            case Supplied(own_stage, backup):
                named = (each for each in course.ASSIGNMENTS if each.id == event.stage)
                lineage = next((each.lineage for each in named), ())
                states.append((backup, lineage if own_stage else lineage[:-1]))
            case Undone(restored, backup):
                earlier = [state for number, state in states if number < restored]
                states.append((backup, earlier[-1] if earlier else ()))
    return states[-1][1]


def _assignment_of(feature: str) -> CourseAssignment | None:
    name = PurePosixPath(feature).name.removesuffix(".txt")  # Notepad adds it.
    return next((each for each in course.ASSIGNMENTS if name == f"{each.id}.feature"), None)


def _checksum(feature: bytes) -> str:
    return format(zlib.crc32(b"\n".join(feature.splitlines())), "08x")


@cache
def _scenario_keys(assignment: CourseAssignment) -> set[str]:
    from kata.scenarios.features import keys_in  # Late, as it imports pytest.

    return {key for language in LANGUAGES for key in keys_in(feature_file(assignment, language))}


@cache
def _worked_tests(assignment: CourseAssignment) -> frozenset[tuple[str, str]]:
    """Return the worked tests, less those that a rule change up to this assignment made wrong."""
    files = worked_tests(assignment, retired_by=assignment).items()
    return frozenset(
        (file, name) for file, text in files for name in re.findall(r"def (\w+)\(", text)
    )


@cache
def _digests(assignment: CourseAssignment) -> set[str]:
    today = _code_digest(_encoded(worked_code(assignment)))
    return {today, *RELEASED.get(assignment.id, {}).get("code", "").split()}


@cache
def _worked_test_names(assignment: CourseAssignment) -> set[str]:
    # The first assignment retires no test, so this includes those that later ones drop.
    today = _python_tests(_encoded(worked_tests(assignment, retired_by=course.FIRST)))
    return {*today, *RELEASED.get(assignment.id, {}).get("tests", "").split()}


def _encoded(sources: dict[str, str]) -> Files:
    return {name: source.encode() for name, source in sources.items()}
