"""`kata next` unlocks the next assignment, once the tests and the check pass."""

from contextlib import closing, nullcontext

import click

from kata import history
from kata.assignment import NO_TRACK, Assignment
from kata.cli.aims import (
    MOST_FINDINGS,
    audit_meanwhile,
    keeps_inherited_code,
    meets_its_aim,
    show_findings,
)
from kata.cli.coaching import coach_for
from kata.cli.commands.check import check_with_progress
from kata.cli.commands.show import (
    NOT_RELEASED,
    current_or_first,
    refresh_tasks,
    show_task,
    show_task_or_why_not,
)
from kata.cli.exercises import current_project
from kata.cli.stubs import STUBS_ADDED, offer_stubs
from kata.coach import Coach, has_types_checked, todo
from kata.coach.look_back import look_back
from kata.coach.remarks import function_of
from kata.coach.runners import Runners
from kata.contract import ADAPTER
from kata.errors import KataError
from kata.exercise import Exercise, assignment_to_check, assignment_with_id
from kata.history.events import AssignmentPassed
from kata.history.lights import files_now, results_of, timeline_of
from kata.project import Aim, Project
from kata.reports.check import ALL_PASSED, show_check
from kata.reports.look_back import show_look_back
from kata.reports.screen import Screen
from kata.reports.testrun import show_run
from kata.terminal.dialogue import confirm_at_a_terminal, finish, open_screen
from kata.terminal.language import preferred_language
from kata.terminal.options import kata_command, timeout_option, yes_option
from kata.testrun.results import Run
from kata.text import Text, _

NOT_YET = _("You are still on {heading}: mend the above, then try again.")
NOT_GREEN = _("You are still on {step}: get to green, then try again.")
TRACK_DONE = _(
    "That completes: {track}. `kata` lists the tracks, and `kata goto ID --keep` starts one."
)
WORTH_REFACTORING = _("Worth refactoring: {count}. This does not hold you back.")
WELL_DONE = _("Well done!")
AUDIT = _("Run `kata audit`, which finds the mistakes that your tests would miss.")
FURTHER = _("If you would like more, you are now on {heading}: `kata show` prints the task.")
WHAT_IS_NEW = _("It repeats {earlier}, so here is only what is new. `kata show` prints all of it.")
NOT_REPEATED = _("And this part of {earlier} is changed or left out:")
NO_TEST = _(
    "You wrote no test of your own for {id}, and the tests are the exercise. Move on anyway?"
)
NO_WORK = _("No code or test has changed in {id}. Move on anyway?")
SAME_ANSWERS = _("The answers are those of the inherited code.")


@kata_command("next")
@yes_option
@timeout_option
@click.pass_obj
def next(runners: Runners | None, yes: bool, timeout: float) -> None:
    screen, project = open_screen(), current_project()
    coach = coach_for(project, runners, timeout)
    exercise, id = coach.exercise, project.settings.stage
    problem = refresh_tasks(exercise, project)
    if id is None:  # There is nothing to finish before the first assignment.
        first = current_or_first(screen, exercise, project, "next")
        show_task_or_why_not(screen, exercise, first, problem)
        return
    checked = assignment_to_check(exercise, project)
    if checked:  # It may have been corrected, and now call a function that it did not.
        offer_stubs(screen, project, checked, "next")
    run = _pass_or_stop(screen, coach, project, checked)
    with screen.waiting():
        debrief = look_back(history.read(project.folder), id, checked.aim if checked else Aim.BUILD)
    # A command that writes no report does not say which tests there are.
    names_tests = project.settings.uses_pytest or run.tests.outcomes
    asks_for_tests = checked and names_tests and not checked.aim.keeps_answers
    following = _following(exercise, id)
    is_untouched = not checked and not _has_changes(project)
    if is_untouched and following:
        confirm_at_a_terminal(screen, NO_WORK.format(id=id), yes)
    if checked:
        if asks_for_tests and not _has_own_test(exercise, project, checked):
            confirm_at_a_terminal(screen, NO_TEST.format(id=id), yes)
        history.record(project, AssignmentPassed())
    left = coach.design_findings(project)
    completed = _track_completed(checked, following)
    if completed:
        screen.say(TRACK_DONE.format(track=completed), "bold green")
        if debrief.is_well_done and not left:
            screen.say(WELL_DONE, "bold green")
    screen.say()
    if left and project.settings.remarks:
        show_findings(screen, WORTH_REFACTORING, left)
        screen.say()
    can_audit = asks_for_tests and project.settings.uses_pytest
    if not is_untouched:
        listed = todo.open_items(exercise, project), _wrong_on_the_list(exercise, project)
        show_look_back(screen, id, debrief, AUDIT if can_audit else None, *listed)
    if checked and exercise.worked_code(checked):
        from kata.cli import course  # Slow to import.

        screen.say(course.worked_solution_tip(id), indent=2)
    if following:
        _move_on(screen, exercise, project, following, is_another_track=completed is not None)
    elif not completed:  # Nothing says that a handout's last file is its last.
        screen.say()
        screen.say(problem or NOT_RELEASED, "bold yellow")
        finish(succeeded=False)


def _pass_or_stop(
    screen: Screen, coach: Coach, project: Project, checked: Assignment | None
) -> Run:
    """Run the tests, and the check if there is one. End the command unless the work is done."""
    with screen.waiting():
        run = coach.test(project).run
    show_run(screen, run)
    is_done = run.passed
    if is_done and checked:
        is_done = keeps_inherited_code(screen, coach, project, checked)
    if is_done and checked:
        with audit_meanwhile(screen, coach, project, checked) as wait_for_audit:
            is_done = _check_passes(screen, coach, project, checked)
            is_done = is_done and meets_its_aim(screen, coach, project, checked, wait_for_audit)
    if not is_done:
        screen.say()
        if checked:
            screen.say(NOT_YET.format(heading=checked.heading), "bold")
        else:
            screen.say(NOT_GREEN.format(step=project.settings.stage), "bold")
        finish(succeeded=False)
    return run


def _wrong_on_the_list(exercise: Exercise, project: Project) -> list[Text]:
    """Return the list's examples that contradict the rules. Only the course can tell."""
    if not exercise.supplies_workspace:
        return []
    from kata.cli import course  # Slow to import.

    try:
        return course.wrong_on_the_list(project)
    except (KataError, OSError):  # `kata examples` names a list that cannot be read.
        return []


def _following(exercise: Exercise, id: str) -> Assignment | None:
    current = assignment_with_id(exercise, id)
    candidates = current.children if current else exercise.assignments
    return candidates[0] if candidates else None


def _track_completed(passed: Assignment | None, following: Assignment | None) -> Text | None:
    """Return the title of the track that ends with this assignment, if one does."""
    if passed is None or passed.track == NO_TRACK:
        return None
    return None if following and following.track == passed.track else passed.track


def _move_on(
    screen: Screen, exercise: Exercise, project: Project, to: Assignment, is_another_track: bool
) -> None:
    # Before the move, so that `kata undo` takes back both.
    offer_stubs(screen, project, to, "next")
    adapter = files_now(project).get(ADAPTER)
    for notice in exercise.move_to(project, to, preferred_language()):
        screen.say(notice)
    if files_now(project).get(ADAPTER) != adapter:
        screen.say(STUBS_ADDED.format(path=ADAPTER))
    screen.say()
    if is_another_track:
        screen.say(FURTHER.format(heading=to.heading))
    elif exercise.supplies_workspace or not _show_changes(screen, exercise, to):
        show_task(screen, exercise, to)


def _show_changes(screen: Screen, exercise: Exercise, assignment: Assignment) -> bool:
    """Show what is new in a task that repeats the one before, and say whether it is such a task."""
    from kata.reports import repeats  # Slow to import.

    if (parent := assignment.parent) is None:
        return False
    task, earlier = (exercise.task(each, screen.language) for each in (assignment, parent))
    if not (repeats.repeats(task, earlier) and (new := repeats.not_in(task, earlier))):
        return False
    screen.say(assignment.heading, "bold")
    screen.say(WHAT_IS_NEW.format(earlier=parent.heading))
    screen.say()
    screen.markdown(screen.words(new))
    if gone := repeats.not_in(earlier, task):
        screen.say()
        screen.say(NOT_REPEATED.format(earlier=parent.heading), "bold")
        screen.markdown(screen.words(gone))
    return True


def _has_changes(project: Project) -> bool:
    """Say whether any light of the current assignment followed a change of code or tests."""
    timeline = timeline_of(history.read(project.folder), project.settings.stage)
    return any(each.added or each.removed for each in timeline.lights)


def _has_own_test(exercise: Exercise, project: Project, assignment: Assignment) -> bool:
    """Say whether a test that kata did not supply began in this assignment, or may have."""
    past = history.read(project.folder)
    began_in: dict[str, str] = {}
    for light in past.lights:
        if (results := results_of(past, light)) is None:
            return True  # Its results were not kept, so a test may be of any age.
        began_in = {case: began_in.get(case, light.stage) for case in results.tests} or began_in
    added = (function_of(case) for case, id in began_in.items() if id == assignment.id)
    authorship = exercise.authorship(past, assignment, files_now(project))
    return not all(map(authorship.is_worked_test, added))


def _check_passes(screen: Screen, coach: Coach, project: Project, assignment: Assignment) -> bool:
    """Run the check and show its result. mypy runs meanwhile, and only advises."""
    screen.say()
    with (
        closing(coach.start_type_check(project)) if has_types_checked(project) else nullcontext()
    ) as mypy:
        result = check_with_progress(screen, coach.exercise, coach.solution(project), assignment)
        if result.passed:
            passed = SAME_ANSWERS if assignment.aim.keeps_answers else ALL_PASSED
            screen.say(passed.format(id=assignment.id), "bold green")
        else:
            show_check(screen, result)
        if mypy and (findings := coach.type_findings(project, mypy)):
            screen.say(_("These lines may hold a bug. They do not hold you back:"), "yellow")
            for finding in findings[:MOST_FINDINGS]:
                screen.say(finding.message, indent=2)
    return result.passed
