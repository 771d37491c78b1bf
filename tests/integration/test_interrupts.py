import subprocess
import sys

SLEEPS_AFTER_A_FINALISER_FAILS = """
import time
from kata.cli import unwind_when_stopped

class Fails:
    def __del__(self):
        raise {error}

unwind_when_stopped()
try:
    Fails()
    for _ in range({tenths}):
        time.sleep(0.1)
except KeyboardInterrupt:
    print("stopped")
"""


def run(**details):
    program = SLEEPS_AFTER_A_FINALISER_FAILS.format(**details)
    return subprocess.run([sys.executable, "-c", program], capture_output=True, check=True)


def test_ctrl_c_during_a_finaliser_still_stops_the_command():
    done = run(error="KeyboardInterrupt", tenths=300)
    assert done.stdout.strip() == b"stopped"
    assert done.stderr == b""


def test_any_other_error_in_a_finaliser_is_reported_as_usual():
    done = run(error="ValueError", tenths=3)
    assert done.stdout == b""
    assert b"ValueError" in done.stderr
