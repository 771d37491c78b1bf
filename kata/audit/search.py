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
# pytest starts once for each mutant. That is far quicker without plugins, and most tests need none.
OPTIONAL_PLUGINS = (
    "debugging doctest faulthandler junitxml legacypath logging pastebin"
    " setuponly setupplan stepwise threadexception unraisableexception warnings"
)
WITHOUT_PLUGINS = [
    "--disable-plugin-autoload",
    "--override-ini=addopts=",
    *(f"-pno:{name}" for name in OPTIONAL_PLUGINS.split()),
]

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
        tests = _count_green_tests(
            pytest.run(timeout, WITH_SCENARIOS if scenarios else WITHOUT_SCENARIOS)
        )
        pool = Workers(started, stack.enter_context(thread_pool(workers)))
        try:
            evidence, search_seconds = _gather_evidence(started[0], target, steady)
            mutants = _mutants_of_code_in_use(started[0], exercise, target)
            options, test_seconds = _choose_pytest_options(started[0], tests, scenarios)
            trial = MutantTrial(options, test_seconds, evidence, search_seconds, examples_are_tests)
            _refuse_tests_of_the_text(trial, started[0], mutants)
            for worker in started:
                worker.expect(evidence)
            fates = []
            for fate in pool.map(trial.fate_of, mutants):
                fates.append(fate)
                progress(len(fates) / len(mutants))
            survivors = [fate for fate in fates if isinstance(fate, Survivor)]
            gaps = gaps_left_by(survivors, trial, pool, settings.lang or "en")
        except ChildError as error:
            raise KataError(NO_ANSWERS) from error
    no_difference = fates.count(Fate.NO_DIFFERENCE)
    missed = sum(gap.finding.count for gap in gaps)
    is_wrong = sum(not each.is_open for each in evidence) < len(probes_for(target))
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
    source = (worker.folder / file).read_bytes()
    return source.decode(python_encoding(source))


def _refuse_tests_of_the_text(
    trial: MutantTrial, worker: MutantWorker, mutants: list[Mutant]
) -> None:
    """Refuse tests that fail at any change at all, since they would seem to catch every mutant."""
    for file in dict.fromkeys(each.file for each in mutants):
        worker.use(None)
        worker.use(Mutant(file, 1, "", "", _source(worker, file) + HARMLESS, None))
        if not trial.passes_the_tests(worker, PATIENCE_SECONDS):
            raise KataError(READS_THE_SOURCE.format(file=file))
    worker.use(None)


def _choose_pytest_options(
    worker: MutantWorker, tests: int, scenarios: bool
) -> tuple[list[str] | None, float]:
    """Return the quickest options with which all the tests pass, and a mutant's time limit."""
    if not tests:
        return None, 0
    for options in [WITH_SCENARIOS] if scenarios else [WITHOUT_PLUGINS, WITHOUT_SCENARIOS]:
        worker.use(None)
        started = time.monotonic()
        try:
            if worker.call(PATIENCE_SECONDS, MutantRunner.test, options) == tests:
                return options, _time_limit(started)
        except ChildError:
            continue
    raise KataError(_("the tests do not pass when they are run again, so they cannot be audited."))


def _time_limit(started: float) -> float:
    """Return the seconds after which a mutant counts as looping, given the original's run."""
    return 1 + 10 * (time.monotonic() - started)
