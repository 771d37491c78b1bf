"""Every command works on every console that a participant may have."""

import sys
from unittest.mock import Mock

import pytest
from rich.cells import cell_len

from kata.cli.commands import SUMMARIES
from kata.reports.encoding import turn_on_escape_sequences
from tests.fake_runners import with_real_runners
from tests.support import append, write

CALLS = [
    [],
    ["start", "../another"],
    ["show"],
    ["show", "--solution", "--yes"],
    ["show", "--steps"],
    ["examples"],
    ["test"],
    ["check"],
    ["next"],
    ["hint"],
    ["diff", "--yes"],
    ["goto", "1-2"],
    ["audit"],
    ["undo"],
    ["log"],
    ["replay", "1-1"],
    ["back", "1"],
    ["doctor"],
    ["submit", "..", "--team", "alpha"],
    ["review", "."],
    ["adapter", "python", "tests"],
    ["deal", "--format", "compact"],
    ["judge", "as ks", "2h 2d"],
    ["play", "blackjack"],
    ["play", "poker"],
    ["goto", "2-2"],
    ["examples"],
]


@pytest.fixture
def folder(start):
    folder = start("--solved", "--lang", "ja")
    append(folder / "adapter.py", "def notation(suit, rank): return suit + rank")
    write(folder, {"tests/test_red.py": "def test_red(): assert 1 == 2"})
    return folder


def test_every_command_is_tried_here():
    assert {call[0] for call in CALLS if call} == set(SUMMARIES)


@pytest.mark.parametrize("encoding", ["cp932", "cp1252"])
@pytest.mark.slow
def test_a_windows_pipe_gets_readable_text(folder, python, encoding):
    for call in [*CALLS, ["--help"]]:
        run = python("kata", *call, encoding=encoding)
        assert run.err == "", call
        assert run.status in (0, 1), call
        assert run.out.strip()
        assert "\x1b" not in run.out
    assert "AS KS" in python("kata", "judge", "A♠ K♠", encoding=encoding).out


@pytest.mark.parametrize("language", ["ja", "en"])
@pytest.mark.slow
@with_real_runners
def test_output_fits_in_80_columns(folder, kata, language):
    for call in [*CALLS, *([name, "--help"] for name in SUMMARIES)]:
        lines = kata(*call, "--lang", language).out.splitlines()
        assert [line for line in lines if cell_len(line) > 80] == [], call


def test_no_color_leaves_the_light_in_words(folder, terminal, monkeypatch):
    assert ";31m" in terminal("test").read()
    monkeypatch.setenv("NO_COLOR", "1")
    shown = terminal("test").read()
    assert "レッド" in shown
    assert "31m" not in shown


@pytest.mark.parametrize("is_console", [True, False])
def test_escape_sequences_are_turned_on_in_a_windows_console(monkeypatch, is_console):
    turned_on = []
    monkeypatch.setattr("colorama.winterm.enable_vt_processing", turned_on.append)
    with monkeypatch.context() as windows:
        windows.setattr(sys, "platform", "win32")
        turn_on_escape_sequences(Mock(isatty=lambda: is_console, fileno=lambda: 1))
    assert turned_on == ([1] if is_console else [])


@pytest.mark.parametrize(("command", "rest"), [("submit", " --team A"), ("review", "")])
def test_a_quote_that_powershell_swallowed_is_named(kata, tmp_path, command, rest):
    room = tmp_path / "OneDrive - Co" / "hand-ins"
    room.mkdir(parents=True)
    run = kata(command, f'{room}"{rest}')
    assert run.status == 2
    assert "Remove the last \\" in run.err
