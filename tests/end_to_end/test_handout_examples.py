import json
import shutil
import subprocess
import sys
import sysconfig
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from kata.cli.exercises import exercise_of, project_in
from kata.coach import Coach
from kata.coach.watch import Watch
from tests.fake_runners import with_real_runners
from tests.support import edit, write

FIRST = "Count the pins.\n\n```examples\npoints([5, 8]) => 2\npoints([7]) => 7\n```\n"
SECOND = "Refuse 13.\n\n```examples\npoints([13]) => error\npoints([1, 2) => 2\n```\n"
RIGHT = "def points(pins):\n    return pins[0] if len(pins) == 1 else len(pins)\n"
A_TEST = "def test_sum():\n    assert sum([1, 2]) == 3\n"
PROGRAM = """\
import json, sys
for line in sys.stdin:
    number, name, *arguments = line.split(" ", 2)
    reply = f"= {len(json.loads(arguments[0])[0])}.0" if arguments else "? not started"
    print(f"@@{number} {reply}", flush=True)
"""


@pytest.fixture
def steps(tmp_path):
    write(tmp_path / "steps", {"1.md": FIRST, "2.md": SECOND})
    return tmp_path / "steps"


@pytest.fixture
def project(start, steps):
    folder = start("--own", "--steps", "steps")
    write(folder, {"tests/test_mine.py": A_TEST, "adapter.py": RIGHT})
    return folder


def test_a_missing_or_unconnected_adapter_leaves_the_light_green(kata, project):
    (project / "adapter.py").unlink()
    missing = kata("test").words
    assert missing.startswith("GREEN")
    assert "Examples: 0 of 2 pass There is no adapter" in missing
    write(project, {"adapter.py": ""})
    refused = kata("next")
    assert (refused.status, "GREEN Your tests" in refused.words) == (1, True)
    assert "points([5, 8]): the adapter is not connected yet." in refused.words


def test_examples_are_goals_from_step_to_step_though_the_folder_is_lost(kata, project, steps):
    assert kata("next").status == 0
    shutil.rmtree(steps)
    edit(project / "adapter.py", "len(pins)\n", "sum(pins)\n")
    run = json.loads(kata("test", "--json").out)
    assert (run["light"], run["regression"]["name"]) == ("red", "1.md:4: points([5, 8])")
    assert (run["scenarios"]["passed"], run["scenarios"]["failed"]) == (1, 2)
    assert [(w["kind"], w["file"], w["line"]) for w in run["warnings"]] == [
        ("mistyped-example", "2.md", 5)
    ]


def test_an_example_added_to_a_finished_step_is_a_goal_and_no_regression(kata, project, steps):
    write(steps, {"2.md": "Tidy up."})
    kata("next")
    assert kata("check").words.endswith("(2 cases) Everything up to 2.md passes.")
    edit(steps / "1.md", "=> 7", "=> 7\npoints([]) => error")
    assert kata("test").words.startswith("GREEN Your tests: 1 passed Examples: 2 of 3 pass A goal")


def test_the_check_names_the_first_example_that_fails_by_its_line(kata, project):
    write(project, {"adapter.py": "def points(pins):\n    return pins[1]\n"})
    words = kata("check").words
    wrong, error = words.index("in 1.md, line 4"), words.index("in 1.md, line 5")
    assert wrong < words.index("points([5, 8]): expected 2, got 8") < words.index("IndexE") < error
    assert words.endswith("points([5, 8]) should give: 2")


def test_a_step_whose_only_example_is_mistyped_says_so(kata, project, steps):
    write(steps, {"1.md": "```examples\npoints([5, 8]) = 2\n```"})
    assert "Warning: 1.md:2: This example is left out. Expected `=>`" in kata("test").words
    assert "1.md, line 2: this example is left out" in kata("check").err


@with_real_runners
def test_a_program_answers_the_examples(kata, project):
    write(project, {"program.py": PROGRAM})
    command = json.dumps([sys.executable, "program.py"])
    edit(project / "kata.toml", "own = true", f"own = true\ncommand = {command}")
    goals = json.loads(kata("test", "--json").out)["scenarios"]
    assert goals["passed"] == 1
    assert goals["first_failure"]["details"] == "points([7]): expected 7, got 1"


def test_the_watch_takes_up_a_correction_at_its_next_run(project, steps):
    def reopen():
        opened = project_in(project)
        exercise = exercise_of(opened)
        exercise.catch_up()
        return opened, Coach(exercise, 20)

    opened, coach = reopen()
    with closing(Watch(opened, True, coach, reopen)) as watch:
        watch.prepare()
        edit(steps / "1.md", "=> 7", "=> 8")
        run = watch.run(lambda run: None).run
    assert (run.light, run.scenarios.first_problem.name) == ("green", "1.md:5: points([7])")


@with_real_runners
def test_a_hand_in_holds_the_data_that_only_the_adapter_reads(kata, project, tmp_path):
    code = "from pathlib import Path\nexec(next(Path().glob('*.dat')).read_text())\n"
    write(project, {"rules.dat": RIGHT, "adapter.py": code})
    assert kata("test").status == 0
    assert kata("submit", str(tmp_path), "--team", "a").status == 0
    (handed_in,) = tmp_path.glob("*.zip")
    with zipfile.ZipFile(handed_in) as archive:
        assert {"adapter.py", "rules.dat"} <= {Path(name).name for name in archive.namelist()}


@pytest.mark.slow
@with_real_runners
def test_the_adapter_has_the_libraries_of_the_projects_own_python(kata, project):
    home = project / ".venv"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", home], check=True)
    libraries = Path(sysconfig.get_path("purelib", "venv", {"base": home}))
    for name in ("pytest", "_pytest", "pluggy", "iniconfig", "packaging", "pygments", "colorama"):
        shutil.copytree(Path(pytest.__file__).parents[1] / name, libraries / name)
    shutil.copy(Path(pytest.__file__).parents[1] / "py.py", libraries)
    write(libraries, {"only_here.py": RIGHT})
    write(project, {"adapter.py": "from only_here import points\n"})
    assert "Examples: 2 of 2 pass" in kata("test").words
    assert "Everything up to 1.md passes" in kata("check").words
    write(project, {"adapter.py": "from only_here import pints as points\n"})
    assert "cannot import name 'pints'" in kata("test").words
    assert "cannot import name 'pints'" in kata("check").words
