import csv
import json
import os
import re
import signal
import subprocess
import sys
import time
from functools import partial
from xml.etree import ElementTree

import psutil
import pytest

from cardgames.workspace import open_workspace
from kata import history
from kata.history import lights
from kata.history.events import HintGiven
from kata.review.teams import Reviewer
from tests.fakes import CASES
from tests.mistakes import MISTAKE
from tests.support import append, snapshot, worked, write


@pytest.fixture(autouse=True)
def cases_worked_out_once(monkeypatch):
    monkeypatch.setattr("kata.cli.commands.review.Reviewer", partial(Reviewer, remembered=CASES))


@pytest.fixture
def room(tmp_path):
    room = tmp_path / "room"
    MISTAKE["suit written first"].make(worked(room / "青組", "1-1"))
    return write(room, {"corrupt.zip": "PK", "青組.py": ""})


def reviewed(kata, *arguments):
    return {
        team["name"]: team for team in json.loads(kata("review", "--json", *arguments).out)["teams"]
    }


@pytest.mark.slow
def test_each_team_gets_what_a_single_check_gives_it(kata, room):
    worked(room / "right", "2-2")
    for name in ("赤組", "白組"):
        MISTAKE["the ace neighbours only K"].make(worked(room / name, "2-2"))
    teams = reviewed(kata, room)
    assert teams["corrupt"]["stages"] == []
    assert "zip" in teams.pop("corrupt")["error"]
    for name, team in teams.items():
        assert team["stages"] == json.loads(kata("check", room / name, "--json").out)["stages"]


def test_exit_codes_are_those_of_check(kata, room):
    assert kata("review", worked(room / "right", "2-2"), "--stage", "1-1").status == 0
    assert kata("review", room / "青組").status == 1
    assert kata("review", room / "nowhere").status == 2


@pytest.mark.slow
def test_a_team_that_hangs_holds_up_no_other(kata, tmp_path):
    append(worked(tmp_path / "room/hangs", "1-1") / "adapter.py", "while True: pass")
    worked(tmp_path / "room/right", "1-1")
    before = snapshot(tmp_path / "room")
    teams = reviewed(kata, "room", "--stage", "1-1", "--timeout", 1)
    assert teams["hangs"]["stages"][0]["verdict"] == "timed_out"
    assert teams["right"]["stages"][0]["verdict"] == "passed"
    assert snapshot(tmp_path / "room") == before


def test_a_team_that_meddles_changes_no_other_and_no_original(kata, tmp_path, monkeypatch):
    monkeypatch.setenv("GITHUB_TOKEN", "secret")
    room = tmp_path / "room"
    append(
        worked(room / "meddles", "1-1") / "adapter.py",
        "import os\nopen('poker/card.py', 'a').write('#')\nassert 'GITHUB_TOKEN' not in os.environ",
    )
    write(worked(room / "broken", "1-1"), {"kata.toml": "stage ="})
    write(room, {"no runtime/kata.toml": 'command = ["no-such-ruby"]'})
    write(room, {"odd/kata.toml": f'command = [{json.dumps(sys.executable)}, "\\u0000"]'})
    before = snapshot(room)
    teams = reviewed(kata, room, "--stage", "1-1")
    assert teams["meddles"]["stages"][0]["verdict"] == "passed"
    assert teams["broken"]["error"].startswith("kata.toml")
    assert "no-such-ruby" in teams["no runtime"]["error"]
    assert "null" in teams["odd"]["error"]
    assert snapshot(room) == before


@pytest.mark.skipif(os.name == "nt", reason="links need a privilege")
def test_a_link_in_a_folder_is_not_followed(kata, tmp_path):
    folder = worked(tmp_path / "team", "1-1")
    (folder / "leak.py").symlink_to(write(tmp_path, {"secret.py": "TOP = 'secret'"}) / "secret.py")
    kata("review", folder, "--stage", "1-1", "--html", "page.html")
    assert "secret" not in (tmp_path / "page.html").read_text(encoding="utf-8")


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="needs signals")
def test_ctrl_c_leaves_no_process_and_no_copy(tmp_path, monkeypatch):
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    monkeypatch.setenv("TMPDIR", str(scratch))
    write(tmp_path, {f"room/{n}/adapter.py": "while True: pass" for n in range(5)})
    command = [sys.executable, "-m", "kata", "review", tmp_path / "room", "--timeout", "99"]
    review = psutil.Popen(command, stderr=subprocess.PIPE)
    while not (children := review.children()):
        time.sleep(0.05)
    review.send_signal(signal.SIGINT)
    assert review.communicate(timeout=30)[1] == b""
    assert review.returncode == 130
    assert psutil.wait_procs(children, timeout=5)[1] == []
    assert list(scratch.iterdir()) == []


NAMES = ["=1+1", "＝SUM(A1)", "@me", "1-1", "007", "Mar-3", "1班", "a&b, 'c'"]


@pytest.fixture
def hostile(tmp_path):
    adapter = "def notation(s, r): raise ValueError('\\x1b[2J\\x00</failure><b>&')"
    # A damaged zip gets a row under its name too, and needs no process.
    zips = {f"{name}.zip": "" for name in NAMES if name != "007"}
    return write(tmp_path / "room", zips | {"007/adapter.py": adapter})


def test_the_csv_opens_in_japanese_excel_with_no_dates_and_no_formulas(kata, hostile, tmp_path):
    kata("review", hostile, "--stage", "1-1", "--csv", "room.csv", "--lang", "ja")
    data = (tmp_path / "room.csv").read_bytes()
    header, *rows = csv.reader(data.decode("utf-8-sig").splitlines())
    assert data[:3] == b"\xef\xbb\xbf"
    assert header[:2] == ["チーム", "課題1-1"]
    assert {row[0] for row in rows} == {f"'{name}" for name in NAMES[:6]} | set(NAMES[6:])
    assert b"\x1b" not in data


def test_junit_holds_a_case_for_each_assignment_and_keeps_text_as_text(kata, hostile, tmp_path):
    write(worked(hostile / "right", "1-1").parent, {"corrupt.zip": ""})
    run = kata("review", hostile, "--stage", "1-1", "--junit", "room.xml")
    root = ElementTree.parse(tmp_path / "room.xml").getroot()
    assert root.get("tests") == "10"
    assert root.get("errors") == "9"
    assert root.get("failures") == "0"
    assert "\\x1b[2J\\x00</failure><b>&" in root.find("*[@name='007']/testcase/error").text
    assert "\x1b" not in run.out


def test_anonymous_hides_the_names_everywhere(kata, room, tmp_path):
    files = ["--html", "a.html", "--csv", "a.csv", "--junit", "a.xml"]
    shown = kata("review", room, "--stage", "1-1", "--anonymous", *files).out
    for text in (shown, *((tmp_path / name).read_text("utf-8") for name in files[1::2])):
        assert "青組" not in text
        assert "corrupt" not in text
        assert "Team 2" in text


@pytest.mark.usefixtures("review_without_tests")
def test_anonymous_teams_keep_their_numbers_and_get_feedback_by_name(kata, tmp_path):
    def passing_teams():
        run = kata("review", "room", "--stage", "1-1", "--anonymous", "--feedback", "out", "--json")
        return [team["name"] for team in json.loads(run.out)["teams"] if team["stages"]]

    worked(tmp_path / "room/🍣", "1-1")
    assert passing_teams() == ["Team 1"]
    write(tmp_path / "room", {f"{name}/notes.txt": "" for name in "🍺abcdef"})
    assert passing_teams() == ["Team 1"]
    assert {page.stem for page in (tmp_path / "out").iterdir()} == set("🍣🍺abcdef")


def test_no_anonymous_label_is_a_real_name_and_no_missing_script_gives_one_away(kata, tmp_path):
    files = {
        "Team 1/notes.txt": "",
        "blue/kata.toml": 'command = ["./blue.sh"]',
        "green/kata.toml": f"command = {json.dumps([sys.executable, 'Green.py'])}",
    }
    room = write(tmp_path / "room", files)
    shown = kata("review", room, "--anonymous", "--json").out
    assert [t["name"] for t in json.loads(shown)["teams"]] == ["Team 101", "Team 102", "Team 103"]
    assert ".sh" in shown
    assert not re.search("blue|Green", shown)


def test_a_team_with_broken_settings_has_no_blank_verdict(kata, tmp_path):
    for name in ("blue", "red"):
        kata("start", f"room/{name}")
    lights.record_light(open_workspace(tmp_path / "room/red"), "red")
    write(tmp_path, {"room/red/kata.toml": "stage = "})
    shown = kata("review", "room", "--csv", "table.csv").words
    assert "red ? RED" in shown
    assert "? not checked: see below" in shown
    assert "\nred,not checked," in (tmp_path / "table.csv").read_text("utf-8")


def test_options_of_the_course_say_what_applies_to_own_projects(kata, tmp_path):
    kata("start", "room/vending", "--own")
    refusal = kata("review", "room", "--stage", "2.md")
    assert refusal.status == 2
    assert "each is shown at the step that it is on" in refusal.err
    assert refusal.err.endswith(kata("review", "room", "--stage", "2-1").err)
    assert "vending: The audit is only for the poker" in kata("review", "room", "--audit").words
    worked(tmp_path / "room/blue", "1-1")
    assert "1-1, 1-2" in kata("review", "room", "--stage", "2.md").err


def test_an_error_names_the_teams_own_file_and_not_our_copy_of_it(kata, tmp_path):
    missing = "from poker import Card\n"
    files = {"adapter.py": missing, "tests/test_card.py": missing, "poker/__init__.py": ""}
    write(tmp_path / "room/blue", files)
    outputs = ["--html", "a.html", "--csv", "a.csv", "--junit", "a.xml"]
    shown = kata("review", "room", "--stage", "1-1", "--json", *outputs).out
    for text in (shown, *((tmp_path / name).read_text("utf-8") for name in outputs[1::2])):
        assert set(re.findall(r"\((\S*)__init__\.py\)", text)) in ({"poker/"}, {"poker\\"})


def test_a_report_that_cannot_be_written_is_refused_before_the_work(kata, room):
    run = kata("review", room, "--html", "nowhere/page.html")
    assert run.status == 2
    assert run.out == ""
    assert "nowhere" in run.err


@pytest.mark.usefixtures("review_without_tests")
def test_a_stray_file_is_noted_everywhere_and_fails_nobody(kata, tmp_path):
    room = write(tmp_path / "room", {"README.md": "", "a&b.py": ""})
    worked(room / "right", "1-1")
    run = kata("review", room, "--stage", "1-1", "--html", "page.html")
    notes = json.loads(kata("review", room, "--stage", "1-1", "--json").out)["notes"]
    assert run.status == 0
    assert "README.md, a&b.py: a loose file" in run.words
    assert "README.md, a&amp;b.py" in (tmp_path / "page.html").read_text(encoding="utf-8")
    assert [note["name"] for note in notes] == ["README.md", "a&b.py"]


def test_the_table_tells_a_stuck_pair_from_a_new_one_and_from_supplied_work(kata, tmp_path):
    kata("start", "room/a solved", "--solved")
    kata("start", "room/new")
    kata("start", "room/stuck")
    stuck = open_workspace(tmp_path / "room/stuck")
    write(stuck.folder, {"tests/test_card.py": "def test_spade(): assert False"})
    lights.record_light(stuck, "red")
    history.record(stuck, HintGiven())
    history.record(stuck, HintGiven())
    shown = kata("review", "room").words
    assert re.search(r"stuck -- RED >\d min 2 1 new -- - - 0 0 a solved sup - - 0 0", shown)
    teams = reviewed(kata, "room")
    assert teams["stuck"]["light"] == "red"
    assert teams["stuck"]["hints"] == 2
    assert teams["a solved"]["supplied"] == ["1-1"]


def test_feedback_holds_a_teams_own_findings_and_nothing_of_the_others(kata, tmp_path):
    write(tmp_path, {"room/alpha/adapter.py": "def notation(suit, rank): return 'first-answer'"})
    write(tmp_path, {"room/bravo/adapter.py": "def notation(suit, rank): return 'other-answer'"})
    run = kata("review", "room", "--stage", "1-1", "--feedback", "out/pages", "--json")
    page = (tmp_path / "out/pages/alpha.html").read_text(encoding="utf-8")
    assert "first-answer" in page
    assert "other-answer" not in page
    assert "bravo" not in page
    assert [topic["teams"] for topic in json.loads(run.out)["agenda"]] == [["alpha", "bravo"]]


def test_what_a_review_writes_into_the_room_is_no_hand_in(kata, tmp_path):
    room = write(tmp_path / "room", {"blue.zip": "PK", "room.csv": ""})
    done = kata("review", room, "--json", "--csv", room / "room.csv", "--feedback", room / "pages")
    report = json.loads(done.out)
    assert [team["name"] for team in report["teams"]] == ["blue"]
    assert report["notes"] == []
