import ast
import shutil

import pytest

from cardgames import course
from cardgames.course.manifest import ENTRY, read_assignments
from kata.errors import KataError
from tests.support import REPOSITORY, edit, write

FIRST, SECOND = "s1_1_notation", "s1_2_same_suit_same_rank"


@pytest.fixture
def folder(tmp_path):
    """Return a folder that holds a copy of the first two assignments."""
    for assignment in course.ASSIGNMENTS[:2]:
        shutil.copytree(assignment.folder, tmp_path / assignment.package)
    return tmp_path


def test_a_new_folder_is_a_new_assignment_on_its_parents_track(folder):
    entry = 'id = "1-10"\ntitle = "More"\nparent = "1-2"\nchanges = []'
    write(folder / "s6_1_the_deck", {ENTRY: entry, "exam.py": ""})
    first, second, new = read_assignments(folder).values()
    assert new.id == "1-10"
    assert new.track == first.track
    assert second.children == [new]


@pytest.mark.parametrize(
    ("package", "right", "wrong", "cause"),
    [
        (SECOND, 'id = "1-2"', 'id = "1-1"', f"{FIRST} has the id 1-1 too"),
        (SECOND, 'parent = "1-1"', 'parent = "4-2"', "its parent"),
        (SECOND, 'parent = "1-1"', "", "its parent"),
        (SECOND, 'parent = "1-1"', 'parnet = "1-1"', "parnet is no key"),
        (SECOND, 'id = "1-2"', "", "it has no id"),
        (SECOND, 'id = "1-2"', 'id = "1-2"\naim = "win"', "its aim must be one of build, pin"),
        (FIRST, 'track = "The core course"', "", "it has no track"),
    ],
)
def test_an_entry_that_does_not_fit_is_refused(folder, package, right, wrong, cause):
    edit(folder / package / ENTRY, right, wrong)
    with pytest.raises(KataError, match=f"{package}/{ENTRY}: {cause}"):
        read_assignments(folder)


def test_a_missing_stage_is_named(folder):
    (folder / FIRST).rename(folder / "s1_1_nothing")
    with pytest.raises(KataError, match="stages/s1_1_nothing is missing"):
        read_assignments(folder)


def test_a_missing_exam_is_named(folder):
    (folder / FIRST / "exam.py").unlink()
    with pytest.raises(KataError, match=r"exam\.py is missing"):
        read_assignments(folder)


def test_no_code_picks_an_assignment_by_its_id():
    ids = {assignment.id for assignment in course.ASSIGNMENTS}
    for path in [*REPOSITORY.glob("kata/**/*.py"), *REPOSITORY.glob("cardgames/**/*.py")]:
        nodes = ast.walk(ast.parse(path.read_bytes()))
        assert ids.isdisjoint(node.value for node in nodes if isinstance(node, ast.Constant)), path
