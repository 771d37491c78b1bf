"""When the watch looks at the files. The clock and the file events are fakes."""

from types import SimpleNamespace

import pytest

from kata.coach.saves import HALF_SAVED_SECONDS, LOOK_ANYWAY_SECONDS, SELDOM_SECONDS, Saves
from tests.support import write


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0, sleep=lambda seconds: None, time=lambda: 0)
    clock.monotonic = lambda: clock.now
    monkeypatch.setattr("kata.coach.saves.time", clock)
    return clock


def test_it_looks_seldom_only_while_events_tell_of_saves(tmp_path, clock, monkeypatch):
    events = []
    monkeypatch.setattr(
        "watchfiles.watch", lambda *_, **__: iter(lambda: events and events.pop(), None)
    )
    saves = Saves(tmp_path, poll=False)

    def seconds_to_notice(text):
        write(tmp_path, {"card.py": text})
        saved = clock.now
        while not saves.wait():
            clock.now += 0.05
        return clock.now - saved

    events.append({"card.py"})
    assert seconds_to_notice("with an event") == 0
    assert seconds_to_notice("its event is lost") == pytest.approx(SELDOM_SECONDS, abs=0.1)
    assert seconds_to_notice("and again") == pytest.approx(LOOK_ANYWAY_SECONDS, abs=0.1)


def test_a_file_that_was_emptied_is_given_time_to_be_filled(tmp_path, clock):
    saves = Saves(write(tmp_path, {"card.py": "old"}), poll=True)
    (tmp_path / "card.py").write_bytes(b"")
    clock.sleep = lambda seconds: (
        seconds >= HALF_SAVED_SECONDS and write(tmp_path, {"card.py": "new"})
    )
    assert saves.look()
    assert (tmp_path / "card.py").read_text("utf-8").strip() == "new"
    assert not saves.is_outdated()
