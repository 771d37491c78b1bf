"""The report of `kata examples`. It never names a mistake that has yet to be caught."""

from functools import partial

from cardgames.calls import compares_hands
from cardgames.cards import show
from cardgames.workspace import Workspace
from cardgames.workspace.examples import Trial, functions_of, try_examples
from cardgames.workspace.nudges import Nudge, nudge
from kata.adapter.call import Call
from kata.project import Project
from kata.project.files import TODO
from kata.reports.screen import Screen
from kata.reports.window import Section
from kata.text import Text, _

WRONG = _("{input} → {expected} contradicts the rules.")
WITH_ITS_RULE = _("{input} → {expected}: {rule}")
CATCH = _("Your examples catch {caught} of {count} wrong solutions.")
RIGHT = _("Examples that agree with the rules: {right} of {count}")
HOW_TO_WRITE = _("Write one example a line in TODO.md, under this assignment's heading, like this:")
SHAPES = {1: _("- [ ] CARDS → ANSWER"), 2: _("- [ ] CARDS vs CARDS → first (or second, or draw)")}
THE_HAND = _("What should {input} give? Add it to your list.")
ADD = _("Next: add an example to TODO.md. Stuck? Ask again for a stronger nudge.")
ADD_OR_SEE = _("Next: add an example to TODO.md. Stuck? Ask again to see the hand.")


def show_trial(screen: Screen, trial: Trial, nudge: Nudge | None) -> None:
    show_lines(screen, trial)
    if trial.examples:
        screen.say(RIGHT.format(right=len(trial.right), count=len(trial.examples)))
    elif trial.gallery:
        screen.say(HOW_TO_WRITE)
        screen.say(SHAPES[len(trial.gallery[0].example)], "cyan", indent=2)
    show_catch(screen, trial)
    show_caught(screen, trial)
    if trial.gallery:
        screen.say()
    show_nudge(screen, nudge)
    if trial.needs_mending:
        screen.say(_("Next: mend the lines above."))
    elif nudge and isinstance(nudge.help, Text):
        screen.say(ADD_OR_SEE if nudge.hand_comes_next else ADD)
    elif trial.gallery and not nudge:
        screen.say(_("Next: take one example, and write it as a failing test."))


def sections_on_the_list(screen: Screen, project: Project) -> list[Section]:
    """Return what the watch shows about a TODO.md that was just saved, if there is anything."""
    workspace = Workspace(project.folder, project.settings)
    trial = try_examples(workspace)
    if not (trial.gallery or trial.examples or trial.unreadable):
        return []
    return [
        Section(partial(show_lines, screen, trial), rank=2),
        Section(partial(show_catch, screen, trial), rank=1),
        Section(partial(show_caught, screen, trial), rank=4),
        Section(partial(show_nudge, screen, nudge(workspace, trial, asked=False)), rank=3),
    ]


def wrong_on_the_list(project: Project) -> list[Text]:
    """Return each example in TODO.md that contradicts the rules, with the rule."""
    examples = try_examples(Workspace(project.folder, project.settings)).examples
    return [
        WITH_ITS_RULE.format(
            input=_as_typed(each.call),
            expected=each.call.answer_kind.say(each.expected),
            rule=each.contradiction.explanation,
        )
        for each in examples
        if each.contradiction and each.file == TODO
    ]


def show_lines(screen: Screen, trial: Trial) -> None:
    """Show the lines that are wrong, unreadable or skipped, with those to mend first."""
    for example in trial.examples:
        if example.contradiction:
            expected = example.call.answer_kind.say(example.expected)
            wrong = WRONG.format(input=_as_typed(example.call), expected=expected)
            screen.row(f"{example.file}:{example.line}: ", "bold red", wrong)
            screen.say(example.contradiction.explanation, indent=2)
    for lines, style in ((trial.unreadable, "bold yellow"), (trial.skipped, "dim")):
        for line in lines:
            screen.row(f"{line.file}:{line.line}: ", style, line.reason)


def show_catch(screen: Screen, trial: Trial) -> None:
    if trial.gallery:
        catch = CATCH.format(caught=len(trial.caught), count=len(trial.gallery))
        screen.say(catch, "bold" if trial.left else "bold green")
        return
    screen.say(_("Assignment {id} has no wrong solutions to catch.").format(id=trial.stage.id))
    if not functions_of(trial.stage):
        screen.say(_("Its list in TODO.md is read as notes: write it in your own words."))


def show_caught(screen: Screen, trial: Trial) -> None:
    for mistake in trial.caught:
        screen.row("  - ", "green", mistake.name)


def show_nudge(screen: Screen, nudge: Nudge | None) -> None:
    if nudge is None:
        return
    help = nudge.help
    words = THE_HAND.format(input=_as_typed(help)) if isinstance(help, Call) else help
    screen.row(_("Nudge: "), "bold cyan", words)


def _as_typed(call: Call) -> str:
    return " vs ".join(map(show, call.arguments)) if compares_hands(call) else call.input
