import io

import pytest
from rich.cells import cell_len
from rich.console import Console
from rich.text import Text as Styled

from cardgames.exercise import Poker
from cardgames.reports.examples import sections_on_the_list
from cardgames.workspace import Workspace
from kata.coach import Turn
from kata.coach.remarks import SEVERAL_FAILED
from kata.project.settings import Settings
from kata.reports.screen import Screen
from kata.reports.window import KEYS, Window
from kata.testrun.results import Light, Problem, Run, Tally
from kata.text import verbatim

ADVICE = verbatim("Next: go on.")


@pytest.mark.parametrize(("language", "light"), [("en", "RED"), ("ja", "レッド")])
def test_the_light_stays_on_a_screen_of_80_by_10(tmp_path, language, light):
    (tmp_path / "TODO.md").write_text("## 1-1\n- [ ] " + "long " * 40, encoding="utf-8")
    failure = Problem("test_a.py::test_a", verbatim(f"{'x' * 300}\n" * 9), Light.RED)
    turn = Turn(
        Workspace(tmp_path, Settings(stage="1-1")),
        Run(Tally(problems=[failure])),
        next_line=ADVICE,
        remark=SEVERAL_FAILED.format(count=9),
    )
    screen = Screen(language)
    screen.console = Console(file=io.StringIO(), width=80, height=10)
    Window(screen, [], Poker).result(turn)
    lines = screen.console.file.getvalue().splitlines()
    assert light in lines[0]
    assert len(lines) < 10
    assert max(map(cell_len, lines)) <= 80


def test_the_old_light_is_dimmed_while_the_tests_run_and_after_they_are_stopped(tmp_path):
    project, screen = Workspace(tmp_path, Settings(stage="1-1")), Screen("en")
    screen.console = Console(force_terminal=True, color_system="standard", width=80, height=10)
    window = Window(screen, [], Poker)

    def style_of_green(draw):
        with screen.console.capture() as drawn:
            draw()
        text = Styled.from_ansi(drawn.get())
        return str(text.get_style_at_offset(screen.console, text.plain.index("GREEN")))

    assert "reverse" in style_of_green(lambda: window.result(Turn(project, Run(Tally(passed=1)))))
    for draw in (window.running, window.still_running, lambda: window.stopped(project)):
        assert style_of_green(draw) == "dim"


def test_the_first_failure_is_drawn_while_the_other_tests_run(tmp_path):
    screen = Screen("en")
    screen.console = Console(file=io.StringIO(), width=80, height=10)
    run = Run(Tally(problems=[Problem("test_a.py::test_a", verbatim("assert 1 == 2"), Light.RED)]))
    Window(screen, [], Poker).first_failure(Workspace(tmp_path, Settings(stage="1-1")), run)
    lines = screen.console.file.getvalue().splitlines()
    assert "RED" in lines[1]
    assert [line.strip() for line in lines[-2:]] == ["assert 1 == 2", "Running..."]


def test_the_light_and_the_catch_stay_on_screen_above_many_faulty_examples(tmp_path):
    (tmp_path / "TODO.md").write_text("## 2-2\n" + "2s ah -> pair\n" * 20, encoding="utf-8")
    workspace = Workspace(tmp_path, Settings(stage="2-2"))
    screen = Screen("en")
    screen.console = Console(file=io.StringIO(), width=80, height=10)
    Window(screen, [], Poker).on_the_list(
        Turn(workspace, Run()), sections_on_the_list(screen, workspace)
    )
    lines = screen.console.file.getvalue().splitlines()
    assert "none yet" in lines[0]
    assert "catch 0 of" in lines[-2]
    assert len(lines) < 10


def test_a_small_window_shows_the_cure_in_place_of_the_details(tmp_path):
    cure = "Return its result. " * 6
    details = verbatim("where None = notation()\n" * 6 + cure)
    failure = Problem("test_a.py::test_a", details, Light.RED, gist=verbatim(cure))
    screen = Screen("en")
    screen.console = Console(file=io.StringIO(), width=80, height=10)
    Window(screen, [], Poker).result(
        Turn(
            Workspace(tmp_path, Settings(stage="1-1")),
            Run(Tally(problems=[failure])),
            next_line=ADVICE,
        )
    )
    assert cure in " ".join(screen.console.file.getvalue().split())


def test_a_long_text_is_paged_from_its_top_and_no_line_is_lost(capsys):
    screen = Screen("en")
    screen.console = Console(width=80, height=10)
    text, window = "".join(f"line {number}\n" for number in range(20)), Window(screen, [], Poker)
    shown = []
    for number, more_follow in [(1, True), (2, True), (3, False)]:
        assert window.page(text, number) == more_follow
        *lines, _blank, footer = capsys.readouterr().out.splitlines()
        assert len(lines) + 2 < 10
        assert ("read on" in footer) == more_follow
        shown += lines
    assert shown == text.splitlines()


def test_the_japanese_key_line_fits_and_says_to_turn_the_ime_off():
    assert "IME" in KEYS["ja"]
    assert cell_len(KEYS["ja"]) < 80
