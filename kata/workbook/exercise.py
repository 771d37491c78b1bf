"""The poker course as the coach sees it: scenarios, a safety net, and advice on what to aim at."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from cardgames.exercise import Poker
from cardgames.workspace import Workspace, assignment_of, open_workspace
from cardgames.workspace.supplied import own_files
from kata import history
from kata.adapter.client import Solution
from kata.coach import IsOutdated, Slip
from kata.coach.dead_code import dead_code
from kata.coach.design import DesignFinding, findings_in, within_reach
from kata.coach.typecheck import TypeCheck
from kata.errors import KataError
from kata.history.events import RecordedLight
from kata.history.lights import files_now
from kata.project import Aim, Project
from kata.scenarios import WARM_UP
from kata.testrun.results import Light, Run
from kata.testrun.runners import PytestProcess
from kata.text import Text, _
from kata.workbook.own_scenarios import CONTRADICTION
from kata.workbook.suite import WorkspaceSuite

CONNECT = _(
    "Next: refactor, then write the next test. Once your code can answer, connect the adapter."
)
BEGIN_WITH_THE_LIST = _("Next: complete the list in TODO.md, then test its easiest example.")
REACH_THE_GOAL = _("Next: refactor, then write your own test for the goal above.")
MEND_THE_SCENARIO = _("Next: correct the scenario above, so that it agrees with the rules.")
ON_GREEN = {
    Aim.PIN: _("Next: pin another answer with a test. `kata audit` finds what no test holds yet."),
    Aim.TIDY: _("Next: make one small refactoring, and test again. `kata next` says what is left."),
}


@dataclass(frozen=True)
class Runners:
    """Runners start the processes that run a participant's code. Tests hand in fakes."""

    pytest: Callable[..., PytestProcess] = PytestProcess
    solution: Callable[[Path, tuple[str, ...] | None, float], Solution] = Solution
    type_check: Callable[[Path, Path], TypeCheck] = TypeCheck


@dataclass(frozen=True)
class PokerExercise:
    runners: Runners
    timeout: float
    # What the participant typed after `--`.
    arguments: Sequence[str] = ()

    def open(self, folder: Path) -> Workspace:
        return open_workspace(folder)

    def start_suite(self, folder: Path, warm_up: bool = False) -> WorkspaceSuite:
        sample = WARM_UP if warm_up else None
        tests, scenarios = self.runners.pytest(folder, sample), self.runners.pytest(folder, sample)
        return WorkspaceSuite(tests, scenarios, self.timeout, self.arguments)

    def solution(self, project: Project) -> Solution:
        return self.runners.solution(project.folder, project.settings.command, self.timeout)

    def safety_net(
        self, project: Project, light: RecordedLight, forgives_luck: bool, is_outdated: IsOutdated
    ) -> Slip | None:
        from kata.safety_net import (
            Outdated,
            compare_with_last_green,  # Slow to import.
        )

        solution = self.solution(project)
        try:
            return compare_with_last_green(
                project, assignment_of(project), light, solution, forgives_luck, is_outdated
            )
        except (Outdated, KataError):  # The scenarios name any fault of the adapter's.
            return None

    def is_right(self, project: Project, run: Run, is_outdated: IsOutdated) -> bool:
        # The scenarios are the quicker judge. A command's exit status may not be about a test.
        if run.scenarios.problems or not run.scenarios.passed or not run.tests.counted:
            return False
        return self._answers_all_rightly(project, is_outdated)

    def _answers_all_rightly(self, project: Project, is_outdated: IsOutdated) -> bool:
        from kata.safety_net import (
            Outdated,
            answers_all_rightly,  # Slow to import.
        )

        try:
            return answers_all_rightly(self.solution(project), assignment_of(project), is_outdated)
        except (Outdated, KataError):
            return False

    def design_findings(
        self, project: Project, is_outdated: IsOutdated = lambda: False
    ) -> list[DesignFinding]:
        from kata.safety_net import was_found_right  # Slow to import.

        if project.aim is Aim.PIN:  # Nothing may be refactored yet.
            return []
        files, stage = files_now(project), assignment_of(project)
        own = own_files(project.folder, stage, files)
        near = within_reach(history.read(project.folder), files)
        # Their own files go first, so that a copy of supplied code is placed in theirs.
        ordered = {name: near[name] for name in sorted(near, key=lambda name: name not in own)}
        found = [each for each in findings_in(ordered) if each.file in own]
        # Supplied code that has died is theirs to remove too.
        dead = [] if project.settings.command else dead_code(files, Poker(), stage)
        # Until every answer is right, unused code may be code that is still being written.
        if dead and (
            was_found_right(project, stage, files)
            or self._answers_all_rightly(project, is_outdated)
        ):
            return dead + found
        return found

    def advise(self, aim: Aim, run: Run, has_begun: bool) -> Text:
        flaws, goal = run.scenarios.flaws, run.scenarios.first_problem
        if flaws and flaws[0].kind != CONTRADICTION.kind:
            return _("Next: bring back the missing scenarios, as shown above.")
        if flaws or (goal and goal.contradicts_rules):
            return MEND_THE_SCENARIO
        if not run.tests.ran:
            return _("Next: take an item from TODO.md, and write your first test in tests/.")
        if goal and not has_begun:
            return BEGIN_WITH_THE_LIST
        if goal is None:
            return ON_GREEN.get(aim, _("Next: refactor while it is green, then run `kata next`."))
        if goal.light is Light.AMBER:
            return _("Next: mend what keeps the scenario above from getting an answer.")
        return CONNECT if goal.is_unconnected else REACH_THE_GOAL
