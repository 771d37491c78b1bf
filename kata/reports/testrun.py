"""This report shows a run of the tests, and what the coach says about it."""

from collections.abc import Iterable, Mapping

from rich.text import Text as Styled

from kata.coach import Turn
from kata.coach.advice import MOST_WARNINGS
from kata.coach.moves import MOVE_NAMES, Move
from kata.reports.screen import Screen
from kata.testrun.flaws import NO_TEST_COMMAND, Flaw
from kata.testrun.results import EXIT_STATUS, Light, Problem, Run, Tally
from kata.text import Text, _, verbatim

LIGHTS = {
    Light.RED: (_("RED"), "red"),
    Light.AMBER: (_("AMBER"), "yellow"),
    Light.GREEN: (_("GREEN"), "green"),
}
NO_LIGHT = (verbatim("--"), "white")
INITIALS = {Light.RED: _("R"), Light.AMBER: _("A"), Light.GREEN: _("G")}

YOUR_TESTS = _(" Your tests: {counts}")
SKIPPED = _("{count} skipped")
YOUR_SCENARIO = _("Your scenario: {name}")
YOURS = _("yours: {passed} of {ran}")
SCENARIOS = _("Scenarios: {passed} of {ran} pass")
EXAMPLES = _("Examples: {passed} of {ran} pass")
AND = _(", ")

MORE_WARNINGS = _("{count} more: `kata test --json` lists them all.")
REGRESSION = _("Regression: {name}")

NOT_RECORDED = _("This light was not recorded: {error}")

MOVE_COUNT = _("{move} ({count})")


def show_run(screen: Screen, run: Run, has_the_same_goals: bool = False) -> None:
    show_light(screen, run)
    if run.has_scenarios:
        screen.say()
    show_scenarios(screen, run, has_the_same_goals)


def show_whole_run(screen: Screen, run: Run) -> None:
    show_run(screen, run)
    screen.say("\n".join(["", *run.output]))


def show_light(screen: Screen, run: Run) -> None:
    name, colour = NO_LIGHT if run.awaits_a_test else LIGHTS[run.light]
    label = f" {screen.words(name)} "
    screen.row(label, f"bold reverse {colour}", YOUR_TESTS.format(counts=counts(run.tests)))
    if problem := run.tests.first_problem:
        _show_problem(screen, problem.name, problem)
    elif run.regression:
        _show_problem(screen, REGRESSION.format(name=run.regression.name), run.regression)
    # Beside a test to mend, pytest's warnings would mostly say the same again.
    if not run.tests.hollow:
        _show_warnings(screen, run.tests.flaws)
    for line in run.printed if not problem else ():
        screen.say(f"> {line}", "dim", indent=2)


def show_scenarios(screen: Screen, run: Run, has_the_same_goals: bool) -> None:
    """Show how many pass, and the first goal. An unconnected one is shown only when it is news."""
    if not run.has_scenarios:
        return
    screen.say(_scenario_progress(run), "bold")
    _show_warnings(screen, run.scenarios.flaws[:1])
    # One failure at a time: the scenarios can wait until the participant's own test passes.
    if (goal := run.scenarios.first_problem) is None or run.tests.first_problem or run.regression:
        return
    if not goal.is_unconnected:
        heading = YOUR_SCENARIO if goal.key in run.scenarios.own else _("A goal: {name}")
        name = heading.format(name=goal.name) if goal.light is Light.RED else goal.name
        _show_problem(screen, name, goal)
    elif not has_the_same_goals:
        # Until there is an answer, it does not matter which goal asked.
        screen.say(goal.gist or goal.details, indent=2)


def show_recent(screen: Screen, recent: Iterable[Light]) -> None:
    """Show the last few lights as a row of initials."""
    initials = (Styled(screen.words(INITIALS[light]), LIGHTS[light][1]) for light in recent)
    screen.console.print(Styled(screen.words(_("Recent: "))) + Styled(" ").join(initials))


def counts(tests: Tally) -> Text:
    """Say how many tests passed, failed or did not run."""
    if tests.lack_a_command:
        return _("not run")
    if not tests.counted:
        return _("did not pass") if tests.problems else _("the command succeeded")
    failed = sum(problem.light is Light.RED for problem in tests.problems)
    unrun = sum(each.light is Light.AMBER and each.name != EXIT_STATUS for each in tests.problems)
    parts = [
        (_("{count} to mend"), len(tests.hollow)),
        (_("{count} could not run"), unrun),
        (_("{count} failed"), failed),
        (_("{count} passed"), tests.passed),
        (SKIPPED, tests.skipped),
    ]
    return AND.join([text.format(count=count) for text, count in parts if count] or [_("none yet")])


def _scenario_progress(run: Run) -> Text:
    scenarios = run.scenarios
    if run.has_examples:
        return EXAMPLES.format(passed=scenarios.passed, ran=scenarios.ran)
    parts = [SCENARIOS.format(passed=scenarios.passed, ran=scenarios.ran)]
    if own := [passed for key, passed in scenarios.outcomes.items() if key in scenarios.own]:
        parts.append(YOURS.format(passed=sum(own), ran=len(own)))
    if scenarios.skipped:
        parts.append(SKIPPED.format(count=scenarios.skipped))
    return AND.join(parts) if scenarios.ran else _("Scenarios: none ran")


def _show_warnings(screen: Screen, flaws: list[Flaw]) -> None:
    for flaw in flaws[:MOST_WARNINGS]:
        warning = screen.words(flaw.warning)
        # Lines for kata.toml must not be wrapped, or they could not be copied.
        words, *settings = warning.split("\n") if flaw.kind == NO_TEST_COMMAND.kind else [warning]
        screen.say(words, "yellow", indent=2)
        for line in settings:
            screen.command(line)
    if more := flaws[MOST_WARNINGS:]:
        screen.say(MORE_WARNINGS.format(count=len(more)), "yellow", indent=2)


def _show_problem(screen: Screen, name: Text | str, problem: Problem) -> None:
    screen.say(name, "cyan", indent=2)
    screen.say(problem.details, indent=4)


def move_counts(moves: Mapping[Move, int]) -> Text:
    named = (move for move in moves if move in MOVE_NAMES)
    return AND.join([MOVE_COUNT.format(move=MOVE_NAMES[move], count=moves[move]) for move in named])


def show_coaching(screen: Screen, turn: Turn) -> None:
    if turn.slip:
        screen.say(turn.slip.message, "bold yellow")
    elif turn.remark:
        screen.say(turn.remark.message, "yellow")
    elif turn.on_design:
        screen.say(turn.on_design, "cyan")
    elif turn.not_recorded:
        screen.say(NOT_RECORDED.format(error=turn.not_recorded), "yellow")
    if turn.next_line:
        screen.say(turn.next_line)
    if turn.not_handed_in:
        screen.say(turn.not_handed_in, "yellow")
