"""Writes an adapter for the card games, with stubs for the functions that are needed so far."""

from pathlib import Path

from cardgames import course
from cardgames.checking.exam import exam_for
from cardgames.course import CourseAssignment
from cardgames.functions import FUNCTIONS
from cardgames.workspace import open_workspace
from kata.new_adapter.layouts import AdapterKit, add_adapter
from kata.text import Language, _

TEMPLATES = Path(__file__).with_name("templates") / "adapter"
INTRODUCTION = _(
    'How kata reaches your solution: make each function call your own code. A card is ["♠", "10"].'
)


def write_adapter(folder: Path, kind: str, language: Language, only: str | None = None) -> Path:
    """Return the file to fill in. Given `only`, it has just the functions of that one's game."""
    workspace = open_workspace(folder)
    wanted = _functions_of_game(course.find(only)) if only else _functions_up_to(workspace.stage)
    kit = AdapterKit(TEMPLATES, INTRODUCTION, "poker", FUNCTIONS, wanted)
    return add_adapter(workspace, kit, kind, language, only)


def _functions_up_to(stage: CourseAssignment) -> set[str]:
    core = course.LAST_OF_CORE.lineage if course.FIRST in stage.lineage else ()
    return {function.name for each in core + stage.lineage for function in each.functions}


def _functions_of_game(last: CourseAssignment) -> set[str]:
    """Return the functions that the assignment's own track asks for so far."""
    # Five-card poker brings no new function, so the exams are asked too.
    probed = {next(iter(exam_for(each).probes())).call.name for each in last.game}
    return probed | {function.name for each in last.game for function in each.functions}
