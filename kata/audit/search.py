"""Finds the tests that are missing, each with the input that proves it. It prints nothing.

The audit makes small changes to a solution, called mutants, and runs the participant's tests on
each. A mutant that passes them is reported only if it gives a wrong answer on one of the
checker's probes, so a change that is no bug is never shown. Where an exam is only a few examples,
it is also reported if it changes the answer to an open call, and the pair says what is right.
"""

import tempfile
import time
from collections.abc import Callable, Mapping
from contextlib import ExitStack, closing
from itertools import chain, zip_longest
from pathlib import Path

from kata.adapter.call import Call
from kata.adapter.client import Solution
from kata.adapter.kinds import Outcome
from kata.assignment import Assignment
from kata.audit.gaps import gaps_left_by
from kata.audit.mutations import Mutant, mutants_of
from kata.audit.results import Audit
from kata.audit.runner import MutantRunner
from kata.audit.trials import (
    Evidence,
    Fate,
    MutantTrial,
    MutantWorker,
    Survivor,
    WayToTest,
    Workers,
    evidence_from,
    open_evidence_from,
)
from kata.checker.probes import probes_for
from kata.checker.steady import steady_answers
from kata.contract import ADAPTER
from kata.errors import KataError
from kata.exercise import Exercise
from kata.process.child import ChildError, thread_pool
from kata.project.copies import copy_solution
from kata.project.files import FileKind, is_kind, is_test
from kata.project.settings import read_settings
from kata.scenarios import WITH_SCENARIOS, WITHOUT_SCENARIOS
from kata.testrun.interpreters import Interpreter, interpreter_of
from kata.testrun.results import Run
from kata.testrun.runners import PytestProcess
from kata.text import _
from kata.textfiles import python_encoding

# How long the unchanged solution may take.
PATIENCE_SECONDS = 120
# A larger batch of mutants shares one start of pytest better, and a smaller one the processors.
BATCH = 50
# pytest is far quicker without plugins, and most tests need none.
OPTIONAL_PLUGINS = (
    "debugging doctest faulthandler junitxml legacypath logging pastebin"
    " setuponly setupplan stepwise threadexception unraisableexception warnings"
)
WITHOUT_PLUGINS = [
    "--disable-plugin-autoload",
    "--override-ini=addopts=",
    *(f"-pno:{name}" for name in OPTIONAL_PLUGINS.split()),
]
# The quickest first.
WAYS = [
    (MutantRunner.test_in_one_pytest, WITHOUT_PLUGINS),
    (MutantRunner.test_in_a_pytest_each, WITHOUT_PLUGINS),
    (MutantRunner.test_in_a_pytest_each, WITHOUT_SCENARIOS),
]
WAYS_WITH_SCENARIOS = [(MutantRunner.test_in_a_pytest_each, WITH_SCENARIOS)]

NOT_GREEN = _("the audit needs green tests first, and {name} does not pass.")
NO_ANSWERS = _("the audit needs a solution that answers: `kata check` shows what is wrong.")
NOT_PYTEST = _("the audit runs the tests with pytest, and this project has its own test_command.")
UNFIT_PYTHON = _(
    "the audit needs Python 3.11 and pytest 8.1 or later in the project's environment, and no"
    " module of the project's that is named `kata`."
)
READS_THE_SOURCE = _(
    "a test fails when {file} is changed in a way that alters no answer, so it checks the text of"
    " the code. Remove that test, and test what the code answers."
)
# Neither a checksum of the text nor one of the syntax tree survives this.
HARMLESS = "\n# This changes no answer.\npass\n"
NOTHING_TO_CHANGE = _("there is nothing to audit: the adapter uses no code outside adapter.py.")


def audit(
    folder: Path,
    exercise: Exercise,
    target: Assignment | None = None,
    *,
    timeout: float,
    workers: int,
    scenarios: bool = False,
    environment: Mapping[str, str] | None = None,
    copied_from: Path | None = None,
    progress: Callable[[float], None] = lambda fraction: None,
) -> Audit:
    """Audit the tests in `folder`, working on copies of it.

    The scenarios count as tests only if `scenarios` is set. `progress` is told the fraction done.
    """
    settings, original = read_settings(folder), copied_from or folder
    if settings.own and settings.test_command and not settings.command:
        raise KataError(NOT_PYTEST)
    if not settings.uses_pytest:
        raise KataError(_("only Python solutions can be audited."))
    Solution(folder)  # Refuses a folder without an adapter, by its real name.
    # A hand-in comes without its environment.
    interpreter = _own_interpreter(folder) if settings.own and not copied_from else None
    environment = interpreter.environment if interpreter else environment
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        started = [
            stack.enter_context(
                closing(MutantWorker(folder, original, scratch / str(n), environment, interpreter))
            )
            for n in range(workers)
        ]
        copy = copy_solution(folder, scratch / "unchanged")
        pytest = PytestProcess(copy, environment, original, interpreter)
        stack.callback(pytest.stop)
        with Solution(copy, None, timeout, environment, copied_from=original) as solution:
            named = settings.stage or settings.only
            target = target or (exercise.find(named) if named else exercise.last_started(solution))
            steady = steady_answers(solution, target.exam.open_calls())
        # A handout's examples stand where a workspace's scenarios do.
        examples_are_tests = scenarios and not target.exam.is_thorough
        scenarios = scenarios and target.exam.is_thorough
        pytest.begin(WITH_SCENARIOS if scenarios else WITHOUT_SCENARIOS)
        probes = probes_for(target)  # They take a while, and the tests run meanwhile.
        tests = _count_green_tests(pytest.outcome(timeout))
        pool = Workers(started, stack.enter_context(thread_pool(workers)))
        try:
            choosing = pool.submit(lambda worker: _choose_way_to_test(worker, tests, scenarios))
            evidence, search_seconds, mutants = pool.submit(
                lambda worker: (
                    *_gather_evidence(worker, target, steady),
                    _mutants_of_code_in_use(worker, exercise, target),
                )
            ).result()
            trial = MutantTrial(choosing.result(), evidence, search_seconds, examples_are_tests)
            fates = _fates_of(mutants, trial, pool, progress)
            survivors = [fate for fate in fates if isinstance(fate, Survivor)]
            gaps = gaps_left_by(survivors, trial, pool, settings.lang or "en")
        except ChildError as error:
            raise KataError(NO_ANSWERS) from error
    missed = sum(gap.finding.count for gap in gaps)
    # A survivor is in no gap if no single call shows that it is wrong.
    no_difference = fates.count(Fate.NO_DIFFERENCE) + len(survivors) - missed
    is_wrong = sum(not each.is_open for each in evidence) < len(probes)
    return Audit(tests, len(mutants) - no_difference - missed, no_difference, gaps, is_wrong)


def _own_interpreter(folder: Path) -> Interpreter:
    interpreter = interpreter_of(folder)
    if not interpreter.can_host_worker:
        raise KataError(UNFIT_PYTHON)
    return interpreter


def _count_green_tests(run: Run) -> int:
    """Refuse tests that fail already, since every mutant would then seem to be caught."""
    if problem := run.tests.first_problem or run.scenarios.first_problem:
        raise KataError(NOT_GREEN.format(name=problem.name))
    return run.tests.passed + run.scenarios.passed


def _gather_evidence(
    worker: MutantWorker, target: Assignment, steady: dict[Call, str]
) -> tuple[list[Evidence], float]:
    """Return the probes that it gets right, its steady open calls, and a mutant's time limit."""
    probes = probes_for(target)
    worker.use(None)
    started = time.monotonic()
    evidence = evidence_from(probes, worker, PATIENCE_SECONDS / 2)
    # An input that the code refuses may make no sense, so those come last.
    calls = sorted(steady, key=lambda call: steady[call] is Outcome.AN_ERROR)
    again = open_evidence_from(target, calls, worker, PATIENCE_SECONDS / 2)
    evidence += [each for each in again if each.original == steady[each.call]]
    if not evidence:
        raise KataError(NO_ANSWERS)
    return evidence, _time_limit(started)


def _mutants_of_code_in_use(
    worker: MutantWorker, exercise: Exercise, target: Assignment
) -> list[Mutant]:
    """Return the mutants of the files that the adapter imported as it answered the probes.

    Inherited code counts wherever it has been moved: only the supplied adapter's lines do not.
    """
    supplied = {line.strip() for line in exercise.worked_code(target).get(ADAPTER, "").splitlines()}
    mutants: list[Mutant] = []
    for file in worker.call(PATIENCE_SECONDS, MutantRunner.files_in_use):
        counts = target.aim.keeps_answers or not (is_test(file) or file == ADAPTER)
        if counts and is_kind(file, FileKind.PYTHON):
            every = mutants_of(file, _source(worker, file))
            mutants += (each for each in every if file != ADAPTER or each.before not in supplied)
    if not mutants:
        raise KataError(NOTHING_TO_CHANGE)
    return mutants


def _source(worker: MutantWorker, file: str) -> str:
    source = worker.unchanged(file)
    return source.decode(python_encoding(source))


def _refuse_tests_of_the_text(
    way: WayToTest | None, worker: MutantWorker, mutants: list[Mutant]
) -> None:
    """Refuse tests that fail at any change at all, since they would seem to catch every mutant."""
    if way is None:
        return
    files = list(dict.fromkeys(each.file for each in mutants))
    harmless = [Mutant(file, 1, "", "", _source(worker, file) + HARMLESS, None) for file in files]
    counts = worker.count_passes(way._replace(seconds=PATIENCE_SECONDS), harmless)
    for file, count in zip_longest(files, counts):
        if count is None:
            raise KataError(READS_THE_SOURCE.format(file=file))


def _choose_way_to_test(worker: MutantWorker, tests: int, scenarios: bool) -> WayToTest | None:
    """Return the quickest way in which all the tests pass and pass again, if there are tests."""
    if not tests:
        return None
    for method, options in WAYS_WITH_SCENARIOS if scenarios else WAYS:
        way = WayToTest(method, options, tests, PATIENCE_SECONDS)
        started = time.monotonic()
        if worker.count_passes(way, [None, None]) == [tests, tests]:
            return way._replace(seconds=_time_limit(started, runs=2))
    raise KataError(_("the tests do not pass when they are run again, so they cannot be audited."))


def _fates_of(
    mutants: list[Mutant], trial: MutantTrial, pool: Workers, progress: Callable[[float], None]
) -> list[Fate | Survivor]:
    """Return the fates of the mutants that pass the tests. Testing is half of the progress.

    Tests of the code's text are refused here too, so that no worker has to wait for that.
    """
    refusal = pool.submit(lambda worker: _refuse_tests_of_the_text(trial.way, worker, mutants))
    batches = [mutants[start : start + BATCH] for start in range(0, len(mutants), BATCH)]
    tested = pool.map(trial.passing, batches)
    refusal.result()
    how_many_pass, judged = 0, []
    for done, passed in enumerate(tested, start=1):
        how_many_pass += len(passed)
        judged.append(pool.map(trial.fate_of, passed))  # Now, so that no worker waits for another.
        progress(done / len(batches) / 2)
    fates = []
    for fate in chain.from_iterable(judged):
        fates.append(fate)
        progress((1 + len(fates) / how_many_pass) / 2)
    return fates


def _time_limit(started: float, runs: int = 1) -> float:
    """Return the seconds after which a mutant counts as looping, given the original's run."""
    return 1 + 10 * (time.monotonic() - started) / runs
