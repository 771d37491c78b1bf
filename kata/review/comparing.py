"""Puts the same open calls to the teams that have solved an assignment, and compares them."""

import contextlib
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from kata import history
from kata.adapter.call import Batch, Call, simpler_calls
from kata.adapter.client import Solution
from kata.adapter.failures import Failure, FailureKind, Reply
from kata.adapter.kinds import Outcome
from kata.assignment import Assignment
from kata.checker.marking import answer_in
from kata.errors import KataError
from kata.exercise import Exercise, assignment_with_id
from kata.history.public_copy import PublicStore
from kata.process.child import thread_pool, usable_cores
from kata.project import Project
from kata.project.copies import bare_environment
from kata.project.settings import read_settings
from kata.review.differences import Difference, most_telling
from kata.review.own_examples import own_examples
from kata.review.public_work import copy_without_secrets
from kata.review.results import Team

# A call that ends a process, or hangs it, can cost seconds. After so many, it is asked no more.
MOST_RESTARTS = 2
MOST_SHRINKS = 50


@dataclass(frozen=True)
class _Entrant:
    """A team's solution of one assignment."""

    team: str
    solution: Solution

    def answers(self, calls: Sequence[Call]) -> dict[Call, str]:
        """Return the answers that came. An error's words are left out: they may be private."""
        answers: dict[Call, str] = {}
        for _attempt in range(1 + MOST_RESTARTS):
            if not calls:
                break
            # One batch goes to one process.
            ((_batch, replies),) = self.solution.ask_batches([Batch(calls)])
            read = ((call, _answer(call, r)) for call, r in zip(calls, replies, strict=False))
            answers |= {call: answer for call, answer in read if answer is not None}
            calls = calls[len(replies) :]
        return answers

    def answers_and_stop(self, calls: Sequence[Call]) -> dict[Call, str]:
        with self.solution:
            return self.answers(calls)


def _answer(call: Call, reply: Reply | None) -> str | None:
    if not isinstance(reply, Failure):
        return answer_in(call.function, reply)
    is_error = reply.cause in (FailureKind.EXCEPTION, FailureKind.ENDLESS_RECURSION)
    return Outcome.AN_ERROR if is_error and not reply.is_about_loading else None


def compare(
    handout: Exercise | None, teams: Sequence[tuple[Team, Path | None]], timeout: float
) -> list[Difference]:
    """Return where the teams, each given with its folder, disagree on what they have solved."""
    if handout is None:
        return []
    with_examples = list(filter(own_examples, handout.assignments))
    solved = {
        (team.name, folder): [each for each in with_examples if team.passes(each.id)]
        for team, folder in teams
        if folder
    }
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        entrants: dict[Assignment, list[_Entrant]] = {}
        found: list[Difference] = []
        for assignment in reversed(with_examples):
            solvers = [team for team, passed in solved.items() if assignment in passed]
            if len(solvers) > 1 and any(solved[team][-1] is assignment for team in solvers):
                entrants[assignment] = []
                for name, folder in solvers:
                    place = Path(tempfile.mkdtemp(dir=scratch)).resolve()
                    with contextlib.suppress(KataError, OSError):  # The others are still compared.
                        solution = _solution_at(handout, assignment, folder, place, timeout)
                        entrants[assignment].append(_Entrant(name, solution))
                found += _differences(assignment, entrants[assignment])
        return [_shrunk(each, entrants[each.assignment]) for each in most_telling(found)]


def _solution_at(
    handout: Exercise, assignment: Assignment, folder: Path, scratch: Path, timeout: float
) -> Solution:
    """Return a team's code as it is, or if it has moved on, as it was when it left the assignment.

    The answers go on a page, so only the files that may leave the team's laptop are run.
    """
    project, copy = Project(folder, read_settings(folder)), scratch / "code"
    reached = assignment_with_id(handout, project.settings.stage)
    if reached and assignment in reached.lineage[:-1]:
        past = history.read(folder)
        left_at = next((e.files for e in reversed(past.lights) if e.stage == assignment.id), None)
        copy.mkdir()
        for name, data in (PublicStore(project, past).files(left_at) or {}).items():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            (copy / name).write_bytes(data)
            (copy / name).chmod(0o700)  # The command may be one of them.
    else:
        copy_without_secrets(project, copy)
    return Solution(copy, project.settings.command, timeout, bare_environment(scratch), folder)


def _differences(assignment: Assignment, entrants: list[_Entrant]) -> Iterator[Difference]:
    """Yield the simplest open call for each way in which the teams split."""
    exam = assignment.exam
    examples, calls = list(exam.probes()), list(exam.open_calls())
    answers = _ask_all(entrants, [*(case.call for case in examples), *calls])
    # The code that a team left behind may have been written before the examples were corrected.
    answers = {
        team: given
        for team, given in answers.items()
        if all(case.call in given and exam.is_right(case, given[case.call]) for case in examples)
    }
    seen = set()
    for call in calls:
        difference = _difference(assignment, call, answers)
        if len(difference.answers) > 1 and difference.split not in seen:
            seen.add(difference.split)
            yield difference


def _shrunk(difference: Difference, entrants: list[_Entrant]) -> Difference:
    """Return the simplest difference that can be reached from this one with the same split."""
    assignment, groups = difference.assignment, difference.answers.values()
    # One team of each group leads the way, so that a large room needs few processes at a time.
    guides = [each for each in entrants if any(each.team == group[0] for group in groups)]
    path = [difference.call]
    with contextlib.ExitStack() as running:
        for each in guides:
            running.enter_context(each.solution)
        apart = frozenset(frozenset([each.team]) for each in guides)
        split = apart, difference.refusers & {each.team for each in guides}
        while len(path) <= MOST_SHRINKS:
            calls = simpler_calls(path[-1])
            answers = {each.team: each.answers(calls) for each in guides}
            alike = [c for c in calls if _difference(assignment, c, answers).split == split]
            if not alike:
                break
            path.append(alike[0])
    everyone = [each for each in entrants if each.team in difference.teams]
    answers = _ask_all(everyone, path[1:])
    simpler = (_difference(assignment, call, answers) for call in reversed(path[1:]))
    return next((each for each in simpler if each.split == difference.split), difference)


def _ask_all(entrants: list[_Entrant], calls: list[Call]) -> dict[str, dict[Call, str]]:
    with thread_pool(usable_cores()) as pool:
        answers = pool.map(lambda each: each.answers_and_stop(calls), entrants)
        return {each.team: given for each, given in zip(entrants, answers, strict=True)}


def _difference(
    assignment: Assignment, call: Call, answers: dict[str, dict[Call, str]]
) -> Difference:
    by_team = {team: given[call] for team, given in answers.items() if call in given}
    return Difference.of(assignment, call, by_team)
