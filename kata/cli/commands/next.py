"""`kata next` unlocks the next assignment, once the tests and the check pass."""

from contextlib import closing, nullcontext

import click

from cardgames.course import Assignment, walkthrough
from cardgames.workspace import Workspace, current_project, current_workspace, progress
from cardgames.workspace.supplied import is_supplied_code, is_supplied_test
from kata import history
from kata.cli.commands.audit import audit_with_progress
from kata.cli.commands.check import check_with_progress
from kata.cli.commands.lessons import NOT_RELEASED, show_current_step, show_step, show_task
from kata.coach import Coach
from kata.coach.design import DesignFinding
from kata.coach.look_back import look_back
from kata.coach.own_project import OwnExercise
from kata.coach.remarks import function_of
from kata.coach.steps import move_to, read_steps
from kata.history import History
from kata.history.events import AssignmentPassed
from kata.history.lights import files_now, results_of
from kata.project import Aim, Project
from kata.reports.audit import NO_GAPS
from kata.reports.check import ALL_PASSED, show_check
from kata.reports.screen import Screen
from kata.reports.testrun import show_look_back, show_run
from kata.terminal.dialogue import confirm_at_a_terminal, finish, open_screen
from kata.terminal.language import preferred_language
from kata.terminal.options import kata_command, own_timeout, timeout_option, yes_option
from kata.text import Text, _
from kata.workbook.exercise import PokerExercise, Runners

MOST_MYPY_LINES = 10
MOST_FINDINGS = 5

NOT_YET = _("You are still on {heading}: mend the above, then try again.")
NOT_GREEN = _("You are still on {step}: get to green, then try again.")
TRACK_DONE = _(
    "That completes: {track}. `kata` lists the tracks, and `kata goto ID --keep` starts one."
)
WORTH_REFACTORING = _("Worth refactoring: {count}. This does not hold you back.")
WELL_DONE = _("Well done!")
AUDIT = _("Run `kata audit`, which finds the mistakes that your tests would miss.")
WALKTHROUGH = _("To compare with our steps: `kata replay {id} --worked`")
WORKED_SOLUTION = _("To compare with our solution: `kata show {id} --solution`")
FURTHER = _("If you would like more, you are now on {heading}: `kata show` prints the task.")
NO_TEST = _(
    "You wrote no test of your own for {id}, and the tests are the exercise. Move on anyway?"
)
SAME_ANSWERS = _("The answers are those of the inherited code.")
LEFT_TO_TIDY = _("Things left to refactor: {count}. Begin with the first.")
NOT_PINNED = _(
    "No test would notice a change at: {places}. Read those lines, and pin what they do."
    " `kata audit` tells you which tests to write."
)
CODE_CHANGED = _(
    "The code in poker/ is not as you inherited it, and here only tests may be added. Take back"
    " your changes, or copy poker/ from a new `kata start DIR --stage {id}`."
)
UNLOCKED = _("features/{id}.feature is unlocked, and TODO.md has a new list.")


@kata_command("next")
@yes_option
@timeout_option
@click.pass_obj
def next(runners: Runners | None, yes: bool, timeout: float) -> None:
    screen, project, runners = open_screen(), current_project(), runners or Runners()
    if project.settings.own:
        _next_step(screen, project, OwnExercise(runners.pytest, own_timeout(timeout)))
        return
    workspace, exercise = current_workspace(), PokerExercise(runners, timeout)
    turn = Coach(exercise).test(workspace)
    show_run(screen, turn.run)
    answers_rightly = turn.run.passed and _check_passes(screen, workspace, exercise)
    if not (answers_rightly and _meets_its_aim(screen, workspace, exercise)):
        screen.say()
        screen.say(NOT_YET.format(heading=workspace.stage.heading), "bold")
        finish(succeeded=False)
    stage = workspace.stage
    past = history.read(workspace.folder)
    debrief = look_back(past, stage.id, stage.aim)
    # A command that writes no report does not say which tests there are.
    names_tests = workspace.settings.uses_pytest or turn.run.tests.outcomes
    asks_for_tests = names_tests and not stage.aim.keeps_answers
    if asks_for_tests and not _has_own_test(past, stage):
        confirm_at_a_terminal(screen, NO_TEST.format(id=stage.id), yes)
    history.record(workspace, AssignmentPassed())
    left = exercise.design_findings(workspace)
    following = stage.children[0] if stage.children else None
    if following is None or following.track != stage.track:
        screen.say(TRACK_DONE.format(track=stage.track), "bold green")
        if debrief.is_well_done and not left:
            screen.say(WELL_DONE, "bold green")
    if following:
        language = preferred_language()
        arrival = progress.move_on(workspace, following, language)
        for notice in arrival.notices or [UNLOCKED.format(id=following.id)]:
            screen.say(notice)
        screen.say()
        if following.track == stage.track:
            show_task(screen, following)
        else:
            screen.say(FURTHER.format(heading=following.heading))
    screen.say()
    if left and workspace.settings.remarks:
        _show_findings(screen, WORTH_REFACTORING, left)
        screen.say()
    can_audit = asks_for_tests and workspace.settings.uses_pytest
    show_look_back(screen, stage.id, debrief, AUDIT if can_audit else None)
    worked = WALKTHROUGH if stage in walkthrough.recorded() else WORKED_SOLUTION
    screen.say(worked.format(id=stage.id), indent=2)


def _next_step(screen: Screen, project: Project, exercise: OwnExercise) -> None:
    """Move an own project on from green, if the next step has been released."""
    steps, name = read_steps(project), project.settings.stage
    if name is None:  # There is nothing to finish before the first step.
        show_current_step(screen, project)
        return
    run = Coach(exercise).test(project).run
    show_run(screen, run)
    screen.say()
    if not run.passed:
        screen.say(NOT_GREEN.format(step=name), "bold")
        finish(succeeded=False)
    if following := steps.after(name):
        move_to(project, following)
        show_step(screen, following)
    if project.settings.remarks and (left := exercise.design_findings(project)):
        _show_findings(screen, WORTH_REFACTORING, left)
        screen.say()
    # The last step too gets its look back, since nothing says that it is the last.
    show_look_back(screen, name, look_back(history.read(project.folder), name), None)
    if following is None:
        screen.say()
        screen.say(steps.problem or NOT_RELEASED, "bold yellow")
        finish(succeeded=False)


def _meets_its_aim(screen: Screen, workspace: Workspace, exercise: PokerExercise) -> bool:
    """Say whether the work is done where right answers do not show it, and show what is left."""
    if workspace.aim is Aim.TIDY and (left := exercise.design_findings(workspace)):
        _show_findings(screen, LEFT_TO_TIDY, left)
        return False
    if workspace.aim is not Aim.PIN:
        return True
    if not is_supplied_code(files_now(workspace), workspace.stage):
        screen.say(CODE_CHANGED.format(id=workspace.stage.id), "yellow")
        return False
    found = audit_with_progress(screen, workspace.folder, workspace.stage, exercise.timeout)
    # Only the places: the audit's own report would give away the quirks that are to be found.
    places = ", ".join(dict.fromkeys(str(gap.finding.place) for gap in found.gaps[:MOST_FINDINGS]))
    screen.say(NOT_PINNED.format(places=places) if places else NO_GAPS, "bold")
    return not found.gaps


def _show_findings(screen: Screen, heading: Text, findings: list[DesignFinding]) -> None:
    screen.say(heading.format(count=len(findings)), "bold")
    for finding in findings[:MOST_FINDINGS]:
        screen.say(finding.message, indent=2)


def _has_own_test(past: History, stage: Assignment) -> bool:
    """Say whether a test that kata did not supply began in this assignment, or may have."""
    began_in: dict[str, str] = {}
    for light in past.lights:
        if (results := results_of(past, light)) is None:
            return True  # An earlier release recorded it, so a test may be of any age.
        began_in = {case: began_in.get(case, light.stage) for case in results.tests} or began_in
    added = (function_of(case) for case, id in began_in.items() if id == stage.id)
    return any(not is_supplied_test(name, stage) for name in added)


def _check_passes(screen: Screen, workspace: Workspace, exercise: PokerExercise) -> bool:
    """Run the check and show its result. mypy runs meanwhile, and only advises."""
    folder, command = workspace.folder, workspace.settings.command
    type_check = exercise.runners.type_check
    screen.say()
    with (
        nullcontext()
        if command
        else closing(type_check(folder, workspace.private / "mypy")) as mypy
    ):
        result = check_with_progress(screen, exercise.solution(workspace), workspace.stage)
        if not result.passed:
            show_check(screen, result)
            return False
        passed = SAME_ANSWERS if workspace.aim.keeps_answers else ALL_PASSED
        screen.say(passed.format(id=workspace.stage.id), "bold green")
        if mypy and (findings := mypy.findings()):
            screen.say(_("mypy noticed these. They do not hold you back:"), "yellow")
            screen.say("\n".join(findings[:MOST_MYPY_LINES]), indent=2)
    return True
