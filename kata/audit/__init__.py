"""Finds the tests that are missing, each with the input that proves it. It prints nothing."""

import tempfile
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from pathlib import Path

from kata import course
from kata.adapter.client import Solution
from kata.audit.gaps import example_for, gaps_from, merged
from kata.audit.mutations import Mutant
from kata.audit.preparation import NO_ANSWERS, prepare
from kata.audit.results import Audit, Gap
from kata.audit.trials import Fate, MutantTrial, MutantWorker, Survivor, Workers
from kata.checker import last_started
from kata.course import Assignment
from kata.errors import KataError
from kata.process.child import ChildError, thread_pool
from kata.project.copies import copy_solution
from kata.project.settings import read_settings
from kata.scenarios import ONLY_SCENARIOS as ONLY_SCENARIOS
from kata.scenarios import WARM_UP as WARM_UP
from kata.scenarios import WITH_SCENARIOS, WITHOUT_SCENARIOS
from kata.testrun.runners import PytestProcess
from kata.text import _


def audit(
    folder: Path,
    target: Assignment | None = None,
    *,
    timeout: float,
    workers: int,
    scenarios: bool = False,
    environment: Mapping[str, str] | None = None,
    progress: Callable[[float], None] = lambda fraction: None,
) -> Audit:
    settings = read_settings(folder)
    if not settings.uses_pytest:
        raise KataError(_("only Python solutions can be audited."))
    Solution(folder)  # Refuses a folder without an adapter, by its real name.
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        started = []
        for number in range(workers):
            started.append(MutantWorker(folder, scratch / str(number), environment))
            stack.callback(started[-1].stop)
        copy = copy_solution(folder, scratch / "usual")
        pytest = PytestProcess(copy, environment=environment, copied_from=folder)
        stack.callback(pytest.stop)
        pool = stack.enter_context(thread_pool(workers))
        usual = pool.submit(pytest.run, timeout, WITH_SCENARIOS if scenarios else WITHOUT_SCENARIOS)
        with Solution(copy, None, timeout, environment, copied_from=folder) as solution:
            target = target or course.named_in(folder) or last_started(solution)
        try:
            trial, mutants, tests = prepare(started[0], target, scenarios, usual.result)
            for worker in started:
                worker.keep([(each.call, each.original) for each in trial.evidence])
            no_difference, gaps = _find_gaps(trial, mutants, Workers(started, pool), progress)
        except ChildError as error:
            raise KataError(NO_ANSWERS) from error
    caught = len(mutants) - no_difference - sum(gap.finding.count for gap in gaps)
    return Audit(tests, caught, no_difference, gaps)


def _find_gaps(
    trial: MutantTrial, mutants: list[Mutant], workers: Workers, progress: Callable[[float], None]
) -> tuple[int, list[Gap]]:
    """Also returns how many mutants made no difference."""
    fates = []
    for fate in workers.map(trial.of, mutants):
        fates.append(fate)
        progress(len(fates) / len(mutants))
    survivors = [fate for fate in fates if isinstance(fate, Survivor)]
    evidence = list(dict.fromkeys(survivor.proof for survivor in survivors))
    proofs = workers.map(
        lambda worker, survivor: trial.wrong_answers(worker, survivor.mutant, evidence), survivors
    )
    groups = list(merged(dict(zip(survivors, proofs, strict=True))))
    examples = workers.map(lambda worker, group: example_for(trial, worker, *group), groups)
    return fates.count(Fate.NO_DIFFERENCE), gaps_from(examples)
