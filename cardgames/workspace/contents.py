"""The files that kata supplies to a workspace."""

from pathlib import Path

from cardgames.course import CourseAssignment, material
from cardgames.course.material import read_lesson, worked_code, worked_tests
from kata.coach.todo import TODO
from kata.contract import ADAPTER
from kata.new_adapter.stubs import empty_adapter, with_stubs
from kata.project import Aim
from kata.text import Language

Files = dict[str, bytes]


_TEMPLATES = Path(__file__).with_name("templates")


def project_files(language: Language) -> Files:
    return {
        "README.md": _template(language, "README.md"),
        "AGENTS.md": _template(language, "AGENTS.md"),
        "pytest.ini": _template("common", "pytest.ini"),
        ".gitignore": _template("common", "gitignore"),
    }


def code(stage: CourseAssignment, language: Language, solved: bool = False) -> Files:
    """Return the worked solution, up to the assignment's parent or to the assignment itself."""
    if worked := stage if solved else stage.parent:
        sources = worked_code(worked) | worked_tests(worked, retired_by=stage)
        files = {name: source.encode() for name, source in sources.items()}
    elif stage.aim is Aim.PIN:  # The code is inherited, and the tests are the work.
        files = {name: source.encode() for name, source in worked_code(stage).items()}
    else:
        files = {
            ADAPTER: empty_adapter(_TEMPLATES / "adapter", language),
            "poker/__init__.py": _template(language, "package.py"),
            "tests/test_card.py": _template(language, "test_card.py"),
        }
    return files | {ADAPTER: with_stubs(files[ADAPTER], stage, language)}


def features(stage: CourseAssignment, language: Language) -> Files:
    return {feature_name(a): material.feature_file(a, language).read_bytes() for a in stage.lineage}


def feature_name(assignment: CourseAssignment) -> str:
    return f"features/{assignment.id}.feature"


def new_todo(stage: CourseAssignment, language: Language) -> Files:
    return {TODO: f"# TODO\n\n{todo_list(stage, language)}".encode()}


def todo_list(stage: CourseAssignment, language: Language) -> str:
    return f"## {stage.heading[language]}\n\n{read_lesson(stage, language).todo}\n"


def _template(folder: str, name: str) -> bytes:
    return (_TEMPLATES / folder / f"{name}.txt").read_bytes()
