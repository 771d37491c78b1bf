"""The page, in a real browser."""

import json
import re
import subprocess
import sys

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

from cardgames import course
from cardgames.workspace import open_workspace, progress
from kata.cli import main
from kata.cli.exercises import exercise_of
from kata.history import lights
from kata.reports.review_files import ReviewFiles
from kata.review import review
from kata.review.results import Review, Team
from kata.review.teams import Reviewer
from tests.mistakes import MISTAKE
from tests.support import append, write

pytestmark = pytest.mark.slow

MARKUP = "</script></template><img src=x onerror=alert(1)><script>alert(2)</script>"
LONG_NAME = "TheStraightFlushersOfSendai"


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    room = tmp_path_factory.mktemp("room")
    for name in ("青組", LONG_NAME):
        progress.start(room / name, course.find("2-2"), "en", solved=True)
    team = open_workspace(room / "青組")
    lights.record_light(team, "green")
    MISTAKE["the ace neighbours only K"].make(team.folder)
    append(team.folder / "adapter.py", f"# {MARKUP}")
    lights.record_light(team, "red")
    write(room, {"&lt;b&gt;/adapter.py": f"raise ValueError({MARKUP!r})"})
    file = tmp_path_factory.mktemp("page") / "page.html"
    CliRunner().invoke(main, ["review", str(room), "--html", str(file), "--lang", "en"])
    return file.as_uri()


def test_the_table_puts_the_team_on_red_first_and_keeps_names_as_text(page, written):
    page.goto(written)
    assert page.locator("tbody th").all_inner_texts() == ["青組", "&lt;b&gt;", LONG_NAME]
    expect(page.locator("tbody .light")).to_have_text("RED")
    expect(page.locator("tbody tr").last.locator(".supplied")).to_have_count(4)
    expect(page.locator("img")).to_have_count(0)


@pytest.mark.parametrize("width", [1024, 1920])
def test_no_name_is_broken_and_nothing_overflows(page, written, width):
    page.set_viewport_size({"width": width, "height": 768})
    page.goto(written)
    heights = {name.bounding_box()["height"] for name in page.locator("tbody th a").all()}
    assert max(heights) < 1.5 * min(heights)
    assert page.locator("table").bounding_box()["width"] < width
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_a_hand_fills_the_screen_and_its_answer_waits_for_a_key(page, written):
    page.goto(written)
    page.keyboard.press("ArrowRight")
    expect(page.locator(".card:visible")).to_have_text(["A♠", "2♥"])
    expect(page.locator(".right")).to_be_hidden()
    page.keyboard.press("Space")
    expect(page.locator(".right")).to_be_visible()
    expect(page.locator(".answer .bad")).to_have_text("high card")
    page.keyboard.press("Escape")
    expect(page.locator("table")).to_be_visible()
    page.keyboard.press("ArrowRight")
    expect(page.locator(".question")).to_be_visible()
    expect(page.locator(".right")).to_be_hidden()


def test_a_light_opens_the_replay_at_its_step_and_the_keys_lead_back(page, written):
    page.goto(written)
    page.locator("tbody a").first.press("Enter")
    page.locator(".lights .red").press("Enter")
    step = page.frame_locator("iframe").locator(".frame.current")
    expect(step).to_contain_text("#2 RED")
    expect(step).to_contain_text(MARKUP)
    expect(page.locator("iframe")).to_be_focused()
    page.keyboard.press("ArrowLeft")
    expect(step).to_contain_text("#1 GREEN")
    page.keyboard.press("Escape")
    expect(page.locator(".lights .red")).to_be_focused()


def test_a_numbered_light_in_the_replay_opens_and_outlasts_a_reload(page, written):
    page.goto(written)
    page.locator("tbody a").first.click()
    page.locator(".lights .red").click()
    replay = page.frame_locator("iframe")
    replay.locator("nav .green").click()
    expect(replay.locator(".frame.current")).to_contain_text("#1 GREEN")
    expect(page).to_have_url(re.compile("/1$"))
    page.reload()
    expect(replay.locator(".frame.current")).to_contain_text("#1 GREEN")
    page.locator("#replay h2").click()
    page.keyboard.press("ArrowRight")
    expect(page).to_have_url(re.compile("/2$"))
    replay.locator("#previous").click()
    expect(page).to_have_url(re.compile("/1$"))
    replay.locator("#next").click()
    expect(page).to_have_url(re.compile("/2$"))
    page.go_back()
    expect(page.locator(".lights .red")).to_be_visible()


def test_escape_leads_from_a_team_to_the_slide_it_was_opened_from(page, written):
    page.goto(written)
    page.keyboard.press("ArrowRight")
    page.locator(".slide.current summary").click()
    slide = page.url
    page.locator(".who a:visible").click()
    page.get_by_role("link", name="side by side").click()
    expect(page.locator("#compare")).to_be_visible()
    page.reload()
    page.keyboard.press("Escape")
    expect(page.locator(".team:visible h2")).to_have_text("青組")
    page.keyboard.press("Escape")
    expect(page).to_have_url(slide)
    expect(page.locator(".card:visible")).to_have_text(["A♠", "2♥"])


def test_the_slides_stay_as_they_are_until_the_presenter_is_back_at_the_table(page, tmp_path):
    progress.start(tmp_path / "blue", course.find("2-2"), "en", solved=True)
    MISTAKE["the ace neighbours only K"].make(tmp_path / "blue")
    reviewer = Reviewer(exercise_of, None, 10, with_work=False, with_audit=False)
    room = review([str(tmp_path / "blue")], reviewer, lambda done: None)
    files = ReviewFiles("en", tmp_path / "page.html", None, None, None)

    def publish(room, version):
        for path, data in files.contents(room, version):
            path.write_bytes(data)

    publish(room, "1")
    page.goto(files.html.as_uri())
    page.keyboard.press("ArrowRight")
    page.locator(".slide.current summary").click()
    page.locator(".who a:visible").click()
    expect(page.locator(".team")).to_be_visible()
    publish(Review([Team("newcomer")]), "2")
    page.evaluate("newestVersion('2')")
    page.go_back()
    expect(page.locator(".slide .right:visible")).to_contain_text("straight")
    page.keyboard.press("Escape")
    expect(page.locator("tbody th")).to_have_text("newcomer")


def test_two_teams_stand_side_by_side_and_the_worked_solution_waits_to_be_asked_for(page, written):
    page.goto(written)
    page.locator("tbody a").first.click()
    page.get_by_role("link", name="side by side").click()
    left, right = page.locator(".side").all()
    expect(left).to_contain_text(MARKUP)
    expect(right.locator("pre")).to_have_count(0)
    right.locator("select").select_option(label=LONG_NAME)
    right.get_by_role("button", name="adapter.py").press("Enter")
    expect(right.locator("h5", has_text="adapter.py")).to_be_in_viewport()
    page.get_by_role("button", name="Show the worked solution").press("Enter")
    expect(right.locator("select")).to_have_value("2-2")
    expect(right).to_contain_text("def are_neighbours")


def test_a_watched_page_shows_a_new_light_and_keeps_its_place(page, start, tmp_path):
    team, file = open_workspace(start()), tmp_path / "page #1.html"
    tests = "".join(f"def test_rule_{number}():\n    assert True\n" for number in range(60))
    write(team.folder, {"tests/test_rules.py": tests})
    for _ in range(60):
        lights.record_light(team, "red")
    command = [sys.executable, "-m", "kata", "review", ".", "--watch", "--json", "--html", file]
    page.set_viewport_size({"width": 400, "height": 200})
    with subprocess.Popen(command, stdout=subprocess.PIPE) as watch:
        try:
            next(line for line in watch.stdout if b'"checking"' not in line)
            page.goto(file.as_uri())
            page.locator("tbody a").click()
            expect(page.locator(".team")).to_contain_text("The team's tests")
            page.locator(".specification summary").click()
            page.evaluate("scrollTo(0, 1200)")
            lights.record_light(team, "green")
            expect(page.locator(".lights .green")).to_be_visible(timeout=30_000)
            page.wait_for_load_state()
            expect(page.locator(".specification")).to_have_attribute("open", "")
            assert page.evaluate("scrollY") == 1200
        finally:
            watch.terminate()


def test_a_design_follows_the_wrong_answers_beside_another_teams_code(page, tmp_path):
    branches = "".join(f"    if rank == '{n}':\n        return '{n}' + suit\n" for n in range(40))
    files = {
        "blue/card.py": f"def notation(suit, rank):\n    # {MARKUP}\n{branches}    return rank\n",
        "blue/tests/test_card.py": "def test_the_rank_comes_first():\n    assert 1 + 1 == 2\n",
        "red/card.py": "def notation(suit, rank):\n    return rank + suit\n",
    }
    files |= {f"{team}/adapter.py": "from card import notation\n" for team in ("blue", "red")}
    room, file = write(tmp_path / "room", files), tmp_path / "page.html"
    options = ["--stage", "1-1", "--html", str(file), "--lang", "en", "--json"]
    printed = CliRunner().invoke(main, ["review", str(room), *options]).stdout
    blue, red = (team["design"] for team in json.loads(printed)["teams"])
    assert ("long-function", "card.py", 1) in [(f["kind"], f["file"], f["line"]) for f in blue]
    assert red == []

    page.set_viewport_size({"width": 1280, "height": 720})
    page.goto(file.as_uri())
    page.keyboard.press("ArrowRight")
    expect(page.locator(".question")).to_be_visible()
    page.keyboard.press("Space")
    page.keyboard.press("Space")
    left, right = page.locator(".excerpts").all()
    expect(left.get_by_text(MARKUP)).to_be_in_viewport()
    expect(right).to_contain_text("return rank + suit")
    assert page.evaluate("document.documentElement.scrollHeight") <= 720
    assert left.locator("pre").evaluate("pre => parseFloat(getComputedStyle(pre).fontSize)") > 22
    last_line = left.get_by_text("83", exact=True)
    expect(last_line).not_to_be_in_viewport()
    for _ in range(20):
        page.keyboard.press("ArrowDown")
    expect(last_line).to_be_in_viewport()
    left.get_by_role("link", name="blue").click()
    page.locator(".specification summary").click()
    expect(page.locator(".specification li:visible")).to_have_text("the rank comes first")
    page.keyboard.press("Escape")
    expect(left).to_be_visible()
    page.keyboard.press("PageDown")
    expect(page.locator("table")).to_be_visible()
