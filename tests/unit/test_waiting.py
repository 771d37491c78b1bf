"""Long work shows a sign of life at a terminal, and nowhere else."""

import time

import pytest

from kata.reports import screen


@pytest.fixture
def at_a_terminal(monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")


def test_work_that_outlasts_our_patience_gets_a_spinner(at_a_terminal, monkeypatch, capsys):
    monkeypatch.setattr(screen, "PATIENCE_SECONDS", 0)
    with screen.Screen("en").waiting():
        while "Working..." not in (shown := capsys.readouterr()).err:
            time.sleep(0.01)
    assert shown.out == ""


def test_quick_work_gets_none(at_a_terminal, monkeypatch, capsys):
    monkeypatch.setattr(screen, "PATIENCE_SECONDS", 3600)
    with screen.Screen("en").waiting():
        pass
    assert capsys.readouterr().err == ""
