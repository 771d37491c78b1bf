import re
import textwrap

import pytest

from cardgames.course import material
from cardgames.course.material import read_lesson
from cardgames.course.walkthrough import recorded
from cardgames.workspace import worked_frames
from kata.text import LANGUAGES
from tests.support import EVERY_ASSIGNMENT

BOTH_LANGUAGES = pytest.mark.parametrize("language", LANGUAGES)


def listings(assignment, language):
    pages = (material.lesson_file, material.walkthrough_file)
    text = "".join(page(assignment, language).read_text(encoding="utf-8") for page in pages)
    return re.findall(r"```python\n(.*?)```", text, flags=re.DOTALL)


def is_excerpt(listing, source):
    listing = textwrap.dedent(listing)
    return any(textwrap.indent(listing, " " * depth) in source for depth in (0, 4, 8, 12))


@EVERY_ASSIGNMENT
@BOTH_LANGUAGES
def test_a_lesson_has_the_manifests_title_a_todo_list_and_three_hints(assignment, language):
    page = material.lesson_file(assignment, language).read_text(encoding="utf-8")
    lesson = read_lesson(assignment, language)
    assert page.startswith(f"# {assignment.heading[language]}\n")
    assert lesson.todo.startswith("- [ ] ")
    assert len(lesson.hints) == 3


@EVERY_ASSIGNMENT
@BOTH_LANGUAGES
def test_a_task_names_the_adapter_functions_that_it_introduces(assignment, language):
    task = read_lesson(assignment, language).task
    assert [each for each in assignment.functions if f"`{each.name}" not in task] == []


def without_step_wordings(code):
    return [re.sub(r"@then.*", "", listing) for listing in code]


@EVERY_ASSIGNMENT
@BOTH_LANGUAGES
def test_code_in_a_lesson_is_the_code_in_the_stage(assignment, language):
    folders = [
        *map(material.stage_folder, assignment.lineage[-2:]),
        *map(material.unit_tests_folder, assignment.lineage),
    ]
    code = "\n".join(source for folder in folders for source in material.sources(folder).values())
    if assignment in recorded():  # Its task may quote a step. Its solution is made from them.
        steps = worked_frames.states(assignment, language)
        code = b"\n".join(source for files in steps for source in files.values()).decode()
    shown = listings(assignment, language)
    assert shown != [] or assignment in recorded()
    assert without_step_wordings(shown) == without_step_wordings(listings(assignment, "en"))
    assert [listing for listing in shown if not is_excerpt(listing, code)] == []
