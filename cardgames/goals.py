"""The course's goals are the scenarios in a workspace, written with the games' steps."""

from pathlib import Path

from cardgames import course
from cardgames.steps import course_steps
from cardgames.workspace.own_scenarios import changed_features, name_contradictions, own_scenarios
from cardgames.workspace.supplied import is_supplied_scenario
from kata.assignment import Assignment
from kata.scenarios.goals import ScenarioGoals
from kata.testrun.flaws import Flaw
from kata.testrun.results import Tally
from kata.text import _

MISSING_FEATURE = Flaw(
    "missing-feature",
    _("This file is missing, so its scenarios did not run. `kata goto {id} --keep` restores it."),
)


class CourseGoals(ScenarioGoals):
    steps = staticmethod(course_steps)

    def came_with(self, key: str, assignment: Assignment) -> bool:
        return is_supplied_scenario(key, course.find(assignment.id))

    def annotate(self, results: Tally, folder: Path) -> None:
        """Name the missing features, the participant's scenarios, and any against the rules."""
        current = course.find(self.assignment.id)
        for name in (f"{each.id}.feature" for each in current.lineage):
            if not any([*folder.glob(f"features/**/{name}"), *folder.glob(f"features/{name}.txt")]):
                results.flaws.append(MISSING_FEATURE.at(f"features/{name}", 1, id=current.id))
        rehearsed = [each for _path, its in changed_features(folder, current) for each in its]
        name_contradictions(results, rehearsed)
        results.own = {each.key for each in own_scenarios(folder, current)}
