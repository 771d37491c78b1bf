"""This report shows what `kata check` found, and ends with the one thing to do next."""

from kata.adapter.failures import NOT_STARTED, FailureKind
from kata.adapter.kinds import DIFFERENCE
from kata.checker.results import CheckResult, Finding, StageResult, Tried, Verdict
from kata.errors import with_advice
from kata.reports.screen import Screen, padded
from kata.text import Text, _, verbatim

MOST_FINDINGS = 5
INDENT = 4

VERDICTS = {
    Verdict.PASSED: (_("passed"), "bold green"),
    Verdict.WRONG: (_("wrong"), "bold red"),
    Verdict.CRASHED: (_("crashed"), "bold red"),
    Verdict.TIMED_OUT: (_("timed out"), "bold red"),
    Verdict.NOT_STARTED: (_("not started"), "bold yellow"),
    Verdict.UNFINISHED: (_("unfinished"), "yellow"),
}
STOPPED = _("Stopped at case {cases:,} of: {what}")
BROKEN = _("{rule} ({cases})")
AS_ABOVE = _("As in {id}: {example}")
MEND_LOADING = _("First mend the loading of your program: no new test would help with that.")
SHOULD_BE = _("{call} should give: {expected}")
ALL_PASSED = _("Everything up to {id} passes.")
ONE_PASSED = _("{id} passes. The assignments before it were not checked.")
GAME_PASSED = _("Everything from {first} to {id} passes.")
AS_INHERITED = _(
    "The answers are those of the inherited code. `kata next` checks the rest of {id}."
)
UNCHECKED = _("{id} was not checked. If it is written, check it with `--stage {id}`.")
BEGAN_LATER = _("For a solution that began at a later assignment: `kata check --only {id}`")


def show_check(screen: Screen, result: CheckResult) -> None:
    first_seen: dict[object, str] = {}
    for stage in result.stages:
        _show_stage(screen, stage, first_seen)
    for flaw in result.warnings:
        screen.say(flaw.warning, "yellow")
    screen.say()
    if result.unchecked:
        screen.say(UNCHECKED.format(id=result.unchecked.id), "yellow")
    findings = [each for stage in result.stages for each in stage.findings if not each.is_outdated]
    if result.passed:
        first = result.stages[0].assignment
        part_passed = ONE_PASSED if first is result.target else GAME_PASSED
        passed = part_passed if first.parent and not result.covers_ancestors else ALL_PASSED
        passed = AS_INHERITED if result.target.aim.keeps_answers else passed
        screen.say(passed.format(first=first.id, id=result.target.id), "bold green")
    elif _began_later(result):
        screen.say(BEGAN_LATER.format(id=result.target.id), "bold")
    elif findings and findings[0].is_about_loading:
        screen.say(MEND_LOADING, "bold")
    elif findings and findings[0].rule.cure:
        screen.say(findings[0].rule.cure, "bold")
    elif findings and not _is_about_a_rule(findings[0]):
        screen.say(_("First make the adapter answer {call}.").format(call=findings[0].call), "bold")
    elif findings:
        screen.say(_("The next failing test to write, calling the code directly:"), "bold")
        screen.say(should_be(findings[0]), indent=INDENT)


def _began_later(result: CheckResult) -> bool:
    """Tell whether the solution has begun its last game, and never began the first."""
    first, last = result.stages[0], result.stages[-1]
    is_another_game = first.assignment.track != last.assignment.track
    is_begun = last.verdict in (Verdict.PASSED, Verdict.WRONG)
    return is_another_game and is_begun and first.verdict is Verdict.NOT_STARTED


def _is_about_a_rule(finding: Finding) -> bool:
    """Tell a broken rule from a fault in the adapter, which no new test would mend."""
    return finding.rule.id not in ("answer-type", FailureKind.NOT_STARTED)


def should_be(finding: Finding) -> Text:
    """Return the sentence that gives the right answer to a finding's call."""
    expected = finding.call.answer_kind.say(finding.expected)
    return finding.test or SHOULD_BE.format(call=finding.call, expected=expected)


def example(finding: Finding) -> Text:
    """Return the call that went wrong, what came of it, and any advice."""
    if finding.answered:
        say = finding.call.answer_kind.say
        difference = DIFFERENCE.format(
            call=finding.call, expected=say(finding.expected), actual=say(finding.actual)
        )
        return with_advice(difference, finding.advice)
    parts = (finding.call, finding.place, finding.actual.removeprefix(NOT_STARTED))
    return with_advice(verbatim(": ".join(str(part) for part in parts if part)), finding.advice)


def cases(count: int) -> Text:
    return _("1 case") if count == 1 else _("{count:,} cases").format(count=count)


def _show_stage(screen: Screen, stage: StageResult, first_seen: dict[object, str]) -> None:
    """Show one assignment's verdict, and refer back for a finding that is in `first_seen`."""
    verdict, style = VERDICTS[stage.verdict]
    label = f"{stage.assignment.id} {padded(screen.words(verdict), 12)}"
    title = stage.assignment.title
    screen.row(label, style, verbatim("") if title.en == stage.assignment.id else title)
    for tried in stage.tried:
        screen.say(_tried(tried), "dim", INDENT)
    for finding in stage.findings[:MOST_FINDINGS]:
        earlier = first_seen.setdefault((finding.rule, finding.place), stage.assignment.id)
        if earlier != stage.assignment.id:
            screen.row("  - ", "", AS_ABOVE.format(id=earlier, example=example(finding)))
            continue
        screen.row("  - ", "", BROKEN.format(rule=finding.rule.text, cases=cases(finding.count)))
        screen.say(example(finding), "cyan", INDENT)
        if finding.remark:
            screen.say(finding.remark, indent=INDENT)
    if (more := len(stage.findings) - MOST_FINDINGS) > 0:
        screen.row("  - ", "", _("and {count} more rules: see --json").format(count=more))


def _tried(tried: Tried) -> Text:
    if tried.finished:
        return _("Tried {what} ({cases})").format(what=tried.description, cases=cases(tried.cases))
    return STOPPED.format(what=tried.description, cases=tried.cases)
