"""The stages are snapshots of one design, and the manifest tells the truth about them."""

import ast
import configparser
import re
import subprocess
import sys

from cardgames import course
from cardgames.course import material
from cardgames.course.material import without_functions
from tests.support import EVERY_ASSIGNMENT, REPOSITORY, commit_everything, write


def sources(assignment):
    return material.sources(material.stage_folder(assignment)) if assignment else {}


@EVERY_ASSIGNMENT
def test_a_stage_differs_from_its_parent_in_just_the_files_that_it_declares(assignment):
    ours, theirs = sources(assignment), sources(assignment.parent)
    differing = {name for name in ours | theirs if ours.get(name) != theirs.get(name)}
    assert differing == set(assignment.changes)


@EVERY_ASSIGNMENT
def test_a_stage_imports_only_itself_and_the_standard_library(assignment):
    imported = set()
    for source in sources(assignment).values():
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Import):
                imported.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.level != 1:
                imported.add("." * node.level + (node.module or ""))
    assert {name.partition(".")[0] for name in imported} <= sys.stdlib_module_names


@EVERY_ASSIGNMENT
def test_no_unit_test_file_hides_an_ancestors(assignment):
    folders = map(material.unit_tests_folder, assignment.lineage)
    names = [name for folder in folders for name in material.sources(folder)]
    assert len(names) == len(set(names))


def test_the_manifest_lists_every_stage():
    folders = {path.parent.name for path in (REPOSITORY / "stages").glob("*/adapter.py")}
    assert folders == {assignment.package for assignment in course.ASSIGNMENTS}


def test_tox_runs_every_stage():
    tox = configparser.ConfigParser(interpolation=None)
    tox.read(REPOSITORY / "tox.ini", encoding="utf-8")
    assert re.findall(r"\d-\d", tox["tox"]["env_list"]) == [a.id for a in course.ASSIGNMENTS]


def test_a_retired_test_goes_with_its_decorators():
    source = "import a\n\n\n@a.mark\ndef test_old():\n    a.b()\n\n\ndef test_new():\n    a.c()\n"
    assert without_functions(source, {"test_old"}) == "import a\n\n\ndef test_new():\n    a.c()\n"


def tiny_stages(first_line):
    """Below its first line, card.py names the last assignment that changed it."""
    files = {}
    for assignment in (each for each in course.ASSIGNMENTS if course.FIRST in each.lineage):
        *_, author = (each for each in assignment.lineage if "card.py" in each.changes)
        files[f"stages/{assignment.package}/card.py"] = f"{first_line}\n\n# From {author.id}.\n"
    return files


def test_one_command_carries_a_fix_to_every_later_stage(tmp_path):
    commit_everything(write(tmp_path, tiny_stages("SUITS = 3")))
    fixed, first = tiny_stages("SUITS = 4"), f"stages/{course.FIRST.package}/card.py"
    write(tmp_path, {first: fixed[first]})
    script = REPOSITORY / "scripts/carry_forward.py"
    subprocess.run([sys.executable, script, "1-1"], cwd=tmp_path, check=True)
    assert {name: (tmp_path / name).read_text(encoding="utf-8") for name in fixed} == fixed
