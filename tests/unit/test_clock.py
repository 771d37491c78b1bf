"""A child's clock on a busy machine, where the system does not say who waits for a processor."""

from unittest.mock import Mock

import psutil
import pytest

from kata.process import child


@pytest.mark.parametrize("platform", ["win32", "darwin"])
@pytest.mark.parametrize(
    ("status", "share", "least", "most"),
    [
        pytest.param(psutil.STATUS_RUNNING, 0, 58, 60, id="asleep"),
        pytest.param(psutil.STATUS_RUNNING, 0.1, 5, 7, id="given a tenth of a processor"),
        pytest.param(psutil.STATUS_STOPPED, 0, 2, 4, id="paused"),
    ],
)
def test_a_minute_counts_in_full_only_for_a_sleeper(
    monkeypatch, platform, status, share, least, most
):
    time, process = Mock(**{"monotonic.return_value": 0}), Mock(status=lambda: status)
    process.cpu_times = lambda: (share * time.monotonic(), 0, 0, 0)
    process.threads = lambda: [Mock(user_time=share * time.monotonic(), system_time=0)]
    monkeypatch.setattr(child, "time", time)
    monkeypatch.setattr(child, "sys", Mock(platform=platform))
    monkeypatch.setattr(psutil, "cpu_percent", lambda: 100)
    clock = child.Clock()
    for tick in range(600):
        time.monotonic.return_value = tick / 10
        clock.tick([process])
    assert least < clock.seconds < most
