"""What the course lends to kata's own commands, for the options that only it has.

It is slow to import, so a command imports it only once such an option is used.
"""

from cardgames.commands.lessons import show_solution, walkthrough_of, worked_solution_tip
from cardgames.reports.examples import sections_on_the_list, wrong_on_the_list
from cardgames.workspace.adapter import write_adapter
from cardgames.workspace.first_round import NO_SYMBOLS, problem_in_a_round
from cardgames.workspace.progress import start_workspace

__all__ = [
    "NO_SYMBOLS",
    "problem_in_a_round",
    "sections_on_the_list",
    "show_solution",
    "start_workspace",
    "walkthrough_of",
    "worked_solution_tip",
    "write_adapter",
    "wrong_on_the_list",
]
