"""`kata replay --worked` and `kata start --step`."""

import json

import pytest

from cardgames.course.walkthrough import recorded
from cardgames.workspace import worked_frames


def test_the_steps_need_no_workspace(kata):
    steps = json.loads(kata("replay", "1-1", "--worked", "--yes", "--json").out)["steps"]
    assert [step["number"] for step in steps[:4]] == [1, 2, 3, 4]
    assert [step["light"] for step in steps[:4]] == ["red", "amber", "red", "green"]
    assert '+        self.notation = "3♠"' in steps[3]["diff"]


def test_a_step_has_its_name_its_caption_and_its_failure(start, kata):
    start("--stage", "3-1", "--lang", "ja")
    shown = kata("replay", "--worked", "--yes").out
    assert "三角測量\n同じ2つの手札で、席を入れ替えます。" in shown
    assert "assert 'first' == 'second'" in shown


@pytest.mark.parametrize("assignment", recorded(), ids=lambda assignment: assignment.id)
def test_a_new_test_is_shown_with_its_code_once_there_is_any(assignment):
    for frame in worked_frames.frames(assignment, "en")[2:]:
        if frame.title.en.startswith(("Write a test", "Triangulate")):
            assert any(name.startswith("poker/") for name in frame.other_side), frame.number


def test_nothing_is_spoiled_without_a_yes(kata, tmp_path):
    run = kata("replay", "1-1", "--worked", "--html", "page.html", typed="n\n")
    assert run.status == 1
    assert not (tmp_path / "page.html").exists()


def test_the_question_stays_out_of_the_json(kata):
    run = kata("replay", "1-1", "--worked", "--json", typed="y\n")
    assert "Look anyway?" in " ".join(run.err.split())
    assert json.loads(run.out)["format"] == 1


def test_a_later_assignment_points_to_its_lesson(kata):
    run = kata("replay", "5-1", "--worked")
    assert run.status == 2
    assert "`kata show 5-1 --solution`" in " ".join(run.err.split())


def test_one_can_take_over_at_a_red(start, kata):
    folder = start("--stage", "2-2", "--step", "7", "--lang", "ja")
    todo = (folder / "TODO.md").read_text(encoding="utf-8")
    run = json.loads(kata("test", "--json").out)
    assert "- [x] 10♠ J♥ → ストレート\n" in todo
    assert "- [ ] 4♠ 3♥ → ストレート\n" in todo
    assert run["light"] == "red"
    assert run["tests"]["first_failure"]["name"].endswith("test_four_three")


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        (["--stage", "1-2", "--step", "0"], "choose from 1 to 17"),
        (["--stage", "1-2", "--step", "18"], "choose from 1 to 17"),
        (["--stage", "5-1", "--step", "1"], "5-1 is not recorded as steps"),
        (["--solved", "--step", "1"], "not both"),
    ],
)
def test_a_step_that_cannot_be_had_makes_no_folder(kata, tmp_path, options, advice):
    run = kata("start", "mine", *options)
    assert run.status == 2
    assert advice in run.err
    assert not (tmp_path / "mine").exists()


@pytest.mark.slow
class TestTheDemonstration:
    @pytest.fixture
    def projector(self, kata, tmp_path, page):
        def show(stage, language):
            file = tmp_path / f"{stage}-{language}.html"
            kata("replay", stage, "--worked", "--yes", "--html", file, "--lang", language)
            page.goto(file.as_uri())
            return page

        return show

    def test_hides_each_light_until_a_key_is_pressed(self, projector):
        page = projector("1-1", "en")
        for key in ("ArrowRight", "Space", "PageDown", "ArrowRight"):
            page.keyboard.press(key)
        assert page.locator("h2:visible").inner_text() == "3. Make it run"
        assert page.locator(".light:visible").count() == 0
        assert "assert '' == '3♠'" not in page.inner_text("body")
        assert page.locator("nav .red, nav .amber, nav .green").count() == 2
        page.keyboard.press("ArrowRight")
        assert page.locator(".light:visible").inner_text() == "RED"
        assert "assert '' == '3♠'" in page.inner_text("body")
        page.keyboard.press("ArrowLeft")
        assert page.locator(".light:visible").inner_text() == "AMBER"

    def test_shows_the_code_that_decides_a_new_tests_light(self, projector):
        page = projector("3-2", "en")
        page.get_by_role("link", name="3", exact=True).click()
        assert "return first.strength - second.strength" in page.inner_text(".current aside")

    def test_marks_the_lines_that_it_skips(self, projector):
        page = projector("2-2", "en")
        page.get_by_role("link", name="16").click()
        assert page.inner_text(".current .gap + span").strip() == "return Category.PAIR"

    @pytest.mark.parametrize("language", ["en", "ja"])
    def test_keeps_every_step_legible_on_one_screen_with_its_light(self, projector, language):
        overflowing = """frames.map((frame, index) => {
            show(index);
            const light = frame.querySelector("footer").getBoundingClientRect();
            const change = frame.querySelector(".change");
            const scrolls = change.scrollHeight > change.clientHeight;
            const isSmall = parseFloat(getComputedStyle(change).fontSize) < 18;
            const isWide = change.scrollWidth > change.clientWidth;
            return scrolls || isSmall || isWide ||
                light.bottom > innerHeight || light.right > innerWidth;
        })"""
        for assignment in recorded():
            assert not any(projector(assignment.id, language).evaluate(overflowing)), assignment.id
