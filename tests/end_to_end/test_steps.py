import csv
import json
import random
import shutil
from xml.etree import ElementTree

import pytest

from tests.fake_runners import FakeRunners
from tests.support import write

LONG_FUNCTION = "def sell(coin):\n" + "".join(f"    print({n}, coin)\n" for n in range(50))


@pytest.fixture
def runners():
    return FakeRunners()


@pytest.fixture
def steps(tmp_path):
    folder = tmp_path / "共有 steps"
    folder.mkdir()
    (folder / "1.md").write_text("Take coins.")
    (folder / "2.md").write_text("Sell cola.")
    return folder


@pytest.fixture
def project(start, steps):
    return start("--own", "--steps", steps.name)


def walk(kata):
    """Move on until no step is left, and return the names of those on the way."""
    names = [kata("show").out.split("\n")[0]]
    while kata("next").status == 0:
        names.append(kata("show").out.split("\n")[0])
    return names


def test_next_moves_on_from_green_and_looks_back(kata, project):
    (project / "vending.py").write_text(LONG_FUNCTION)
    assert kata("show").words == "1.md Take coins."
    moved = kata("next")
    assert moved.status == 0
    for words in ("2.md Sell cola.", "Looking back on 1.md", "`sell` is 51 lines long"):
        assert words in moved.words
    assert kata("show", "1").words == "1.md Take coins."


def test_a_red_light_holds_the_team_on_its_step(kata, project, runners):
    runners.tests = {"tests/test_coins.py::test_ten": False}
    refused = kata("next")
    assert (refused.status, "still on 1.md" in refused.words) == (1, True)
    assert "not reached a step 2" in kata("show", "2").err


def test_a_step_is_released_by_saving_it_in_the_folder(kata, project, steps):
    kata("next")
    waiting = kata("next")
    assert (waiting.status, "not released yet" in waiting.words) == (1, True)
    (steps / "10.md").write_text("Give change.")
    assert "10.md Give change." in kata("next").words


def test_the_first_step_may_be_released_after_the_start(kata, start, tmp_path):
    (tmp_path / "later").mkdir()
    start("--own", "--steps", "later")
    assert "not released yet" in kata("show").words
    (tmp_path / "later/1.md").write_text("Take coins.")
    assert kata("next").words == "1.md Take coins."


def test_copies_and_leftovers_are_no_steps(kata, project, steps):
    leftovers = ["._3.md", "~$2.md", "#2.md#", "2.md~", "2.md.bak", "2 (1).md", "2 - コピー.md"]
    leftovers += ["2 (PC's conflicted copy).md", "2.sync-conflict-20260101.md", "desktop.ini"]
    for name in [*leftovers, "１０.MD", "3.md.txt", "3 (bonus).md"]:
        (steps / name).write_text(f"From {name}", "utf-8")
    (steps / "4.md").touch()
    (steps / "5.md").mkdir()
    assert walk(kata) == ["1.md", "2.md", "3.md.txt", "3 (bonus).md", "１０.MD"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp932"])
def test_a_corrected_step_is_shown_however_it_was_saved(kata, project, steps, encoding):
    (steps / "1.md").write_bytes("お金を入れる\r\n\r\nList<int> \x1b[2J\r\n".encode(encoding))
    assert kata("show").words == r"1.md お金を入れる List<int> \x1b[2J"


def test_a_folder_out_of_reach_loses_nothing(kata, project, steps):
    kata("next")
    shutil.rmtree(steps)
    shown = kata("show")
    assert (shown.status, shown.words.startswith("2.md Sell cola.")) == (0, True)
    assert "Take coins." in kata("show", "1.md").words
    assert "cannot be read now" in kata("next").words


@pytest.mark.parametrize("seed", range(3))
def test_each_step_comes_once_however_the_files_are_renumbered(kata, project, steps, seed):
    chance, texts, shown = random.Random(seed), ["Take coins.", "Sell cola."], []
    for new in ("Refund.", "Restock.", None, None):
        shown.append(kata("show").out.split("\n")[2].strip())
        if new:
            texts.insert(chance.randrange(len(texts)), new)
        for number, text in enumerate(texts, start=1):
            (steps / f"{number}.md").write_text(text)
        kata("next")
    assert sorted(shown) == sorted(texts)


def test_a_clone_without_the_history_stays_on_its_step(kata, project):
    kata("next")
    shutil.rmtree(project / ".kata")
    assert walk(kata) == ["2.md"]


def test_a_relative_path_is_read_from_the_project(kata, project, steps, monkeypatch):
    (project / "kata.toml").write_text(f'own = true\nsteps = "../{steps.name}"\n', "utf-8")
    monkeypatch.chdir(project / "tests")
    assert walk(kata) == ["1.md", "2.md"]


@pytest.fixture
def room(kata, steps, runners, tmp_path, monkeypatch):
    """One team is green on step 2, and one red on step 1. Their code must not be run."""
    folder = tmp_path / "room"
    for team, passes in (("ahead", True), ("stuck", False)):
        kata("start", folder / team, "--own", "--steps", steps)
        monkeypatch.chdir(folder / team)
        (folder / team / "adapters.py").write_text(LONG_FUNCTION)
        (folder / team / "tests/test_coins.py").write_text("def test_ten_yen(): exit()\n")
        runners.tests = {"tests/test_coins.py::test_ten_yen": passes}
        kata("next")
    monkeypatch.chdir(tmp_path)
    shutil.rmtree(steps)
    return folder


def test_the_review_shows_steps_and_lights_and_says_that_it_checked_nothing(kata, room, tmp_path):
    files = ("--html", "r.html", "--csv", "r.csv", "--junit", "r.xml", "--feedback", "pages")
    review = kata("review", room, *files)
    assert review.status == 1
    assert "stuck RED >0 min 1.md 1" in review.words
    assert "ahead GREEN 0 min 2.md 1" in review.words
    written = ("r.html", "r.csv", "r.xml", "pages/ahead.html")
    for text in [review.words, *((tmp_path / name).read_text("utf-8") for name in written)]:
        assert "Answers were not checked" in text
        assert not any(word in text for word in ("Hints", "worked solution", "1-1", "adapter."))
    rows = csv.DictReader((tmp_path / "r.csv").read_text("utf-8-sig").splitlines())
    assert [(row["Step"], row["Light"]) for row in rows] == [("2.md", "GREEN"), ("1.md", "RED")]
    suites = ElementTree.parse(tmp_path / "r.xml").getroot()
    assert [suite.get("failures") for suite in suites] == ["0", "1"]


def test_a_room_may_mix_own_projects_with_the_course(kata, room):
    kata("start", room / "cards", "--solved")
    review = kata("review", room, "--json", "--csv", room / "r.csv")
    rows = csv.DictReader((room / "r.csv").read_text("utf-8-sig").splitlines())
    assert [row["Step"] for row in rows] == ["2.md", "", "1.md"]
    teams = {team["name"]: team for team in json.loads(review.out)["teams"]}
    assert (teams["cards"]["target"], "step" in teams["cards"]) == ("1-1", False)
    assert (teams["ahead"]["step"], teams["ahead"]["answers_checked"]) == ("2.md", False)
    assert [each["kind"] for each in teams["ahead"]["design"]] == ["long-function"]


def test_a_readme_among_numbered_steps_is_passed_over(kata, project, steps):
    for name in ("README.md", "readme.ja.md", "LICENSE.md", "bonus.md"):
        (steps / name).write_text(f"About {name}")
    assert walk(kata) == ["1.md", "2.md", "bonus.md"]


def test_a_readme_alone_is_the_exercise(kata, start, tmp_path):
    write(tmp_path / "handout", {"README.md": "Sell tea."})
    start("--own", "--steps", "handout")
    assert kata("show").words == "README.md Sell tea."


@pytest.mark.parametrize(
    ("opening", "is_shown"),
    [
        ("---\ntitle: Secret\ntags:\n  - tdd\n---\n", False),
        ('+++\ntitle = "Secret"\n+++\n', False),
        ("---\nSecret prices\n\n---\n", True),
        ("---\nNote: Secret\nis prose.\n\n---\n", True),
    ],
)
def test_front_matter_is_hidden_and_prose_between_rules_is_not(
    kata, project, steps, opening, is_shown
):
    (steps / "1.md").write_text(f"{opening}Take coins.\n\n---\nAnd notes.")
    shown = kata("show").words
    assert ("Secret" in shown, "Take coins." in shown) == (is_shown, True)


@pytest.mark.parametrize("command", ["goto 2", "diff 1 2", "diff 1-1 1-2", "diff"])
def test_a_command_of_the_course_names_those_for_steps(kata, project, command):
    refused = kata(*command.split())
    assert refused.status == 2
    assert "`kata show NAME`" in " ".join(refused.err.split())


def test_a_step_given_to_the_check_gets_no_list_of_assignments(kata, project):
    assert "this project has none" in " ".join(kata("check", "--stage", "2").err.split())
