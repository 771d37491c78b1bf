"""Keeps an own project's adapter up with its handout, and says what was done or is left to do."""

from kata.assignment import Assignment
from kata.contract import ADAPTER
from kata.project import Project
from kata.reports.screen import Screen
from kata.terminal.language import preferred_language
from kata.text import _

STUBS_ADDED = _("{path} has new stubs at its end. Make them call your code.")
TO_ADD = _(
    "The examples call functions that {path} lacks. Add these, and make them call your code:"
)


def offer_stubs(screen: Screen, project: Project, assignment: Assignment, command: str) -> bool:
    """Add the stubs that the adapter lacks, or else print them. Say whether it lacked any."""
    if not (project.settings.own and any(each.functions for each in assignment.lineage)):
        return False
    from kata.new_adapter import json_functions  # Slow to import.

    if json_functions.add_stubs(project, assignment, preferred_language(), command):
        screen.say(STUBS_ADDED.format(path=ADAPTER))
        return True
    if left := json_functions.left_to_add(project, assignment, preferred_language()):
        name, stubs = left
        screen.say(TO_ADD.format(path=name), "yellow")
        for line in stubs.split("\n"):
            screen.code(line, "cyan")
    return left is not None
