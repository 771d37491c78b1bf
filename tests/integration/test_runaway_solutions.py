"""Whatever a solution does, it gets a verdict that names the call and the line."""

import os
import subprocess
import sys
import time

import pytest

from kata.process import child
from tests.support import processes_in, results, slow_case, write

SOLUTION = {
    "adapter.py": """
        from rules import same_suit
        def notation(suit, rank): return rank + suit
        def same_rank(a, b): return a[1] == b[1]
        def hand(cards):
            (suit, rank), (other_suit, other_rank) = cards
            return "pair" if rank == other_rank else "flush" if suit == other_suit else "high_card"
    """
}
RULES = """
def same_suit(a, b):
    if a == ("♥", "A"):
        {statement}
    return a[0] == b[0]
"""


@pytest.fixture
def folder(tmp_path):
    return write(tmp_path / "私の 解答", SOLUTION)


def misbehave(folder, statement):
    """On line 4 of rules.py, and only for some cards."""
    write(folder, {"rules.py": RULES.format(statement=statement)})


@pytest.mark.parametrize(
    ("statement", "verdict", "rule"),
    [
        ("while True: pass", "timed_out", "no-reply"),
        slow_case("while True: print('♠' * 1000)", "timed_out", "no-reply"),
        slow_case("import itertools; 0 in itertools.cycle([1])", "timed_out", "no-reply"),
        slow_case("import time; time.sleep(999)", "timed_out", "no-reply"),
        ("input('suit? ')", "crashed", "reads-input"),
        ("import sys; sys.exit(0)", "crashed", "exits"),
        ("import os; os._exit(0)", "crashed", "exits"),
        ("import ctypes; ctypes.string_at(0)", "crashed", None),
        ("[bytes(b'x' * 10**7 + b'y') for _ in iter(int, 1)]", "crashed", "out-of-memory"),
        ("(endless := lambda: endless())()", "crashed", "endless-recursion"),
        ("raise KeyboardInterrupt", "crashed", "exception"),
        ("raise ValueError('two\\nlines \\udc80')", "crashed", "exception"),
    ],
)
@pytest.mark.usefixtures("one_worker")
def test_a_runaway_call_is_named_and_the_other_assignments_go_on(folder, statement, verdict, rule):
    misbehave(folder, statement)
    found = results(folder, "2-1", timeout=20 if rule == "out-of-memory" else 0.4)
    (finding,) = found["1-2"].findings
    assert [stage.verdict for stage in found.values()] == ["passed", verdict, "passed"]
    assert rule in (None, finding.rule.id)
    assert finding.call.arguments[0] == ("♥", "A")
    assert str(finding.place) == "rules.py:4"
    assert processes_in(folder) == []


@pytest.mark.parametrize(
    ("statement", "verdict"),
    [("import os; os._exit(0)", "crashed"), slow_case("while True: pass", "timed_out")],
)
def test_every_worker_is_stopped_and_started_again_after_a_runaway_call(folder, statement, verdict):
    misbehave(folder, statement)
    found = results(folder, "2-1", timeout=0.7)
    assert [stage.verdict for stage in found.values()] == ["passed", verdict, "passed"]
    assert processes_in(folder) == []


@pytest.mark.parametrize(
    ("source", "verdict", "says"),
    [
        ("x = 1\ndef broken(:", "crashed", "SyntaxError"),
        ("x = 1\nimport nowhere", "crashed", "nowhere"),
        ("x = 1\ninput('play? ')", "crashed", "EOFError"),
        ("x = 1\nraise SystemExit", "crashed", "SystemExit"),
        ("x = 1\nraise NotImplementedError", "crashed", "NotImplementedError"),
        slow_case("x = 1\nwhile True: pass", "timed_out", ""),
    ],
)
def test_a_failed_import_names_its_line_for_every_assignment(tmp_path, source, verdict, says):
    write(tmp_path, {"adapter.py": "import ゲーム", "ゲーム.py": source})
    found = results(tmp_path, "1-2", timeout=0.4).values()
    assert [stage.verdict for stage in found] == [verdict, verdict]
    assert {str(stage.findings[0].place) for stage in found} == {"ゲーム.py:2"}
    assert all(says in stage.findings[0].actual for stage in found)


@pytest.mark.slow
def test_processes_that_a_solution_starts_are_stopped_with_it(folder):
    sleeper = [sys.executable, "-c", "import time; time.sleep(999)"]
    misbehave(folder, f"import subprocess; subprocess.run({sleeper}, start_new_session=True)")
    assert results(folder, "1-2", timeout=1)["1-2"].verdict == "timed_out"
    assert processes_in(folder) == []


@pytest.mark.usefixtures("one_worker")
def test_memory_is_limited_from_outside_where_the_system_sets_no_limit(folder, monkeypatch):
    monkeypatch.setattr(child, "MEMORY_LIMIT", 100 * 2**20)
    misbehave(folder, "import time; held = b'x' * (200 * 2**20); time.sleep(999)")
    (finding,) = results(folder, "1-2", timeout=20)["1-2"].findings
    assert finding.rule.id == "out-of-memory"


@pytest.mark.slow
def test_a_slow_solution_that_keeps_answering_meets_the_overall_limit(folder, monkeypatch):
    monkeypatch.setattr("kata.adapter.connections.OVERALL_TIMEOUTS", 1)
    monkeypatch.setattr("kata.adapter.connections.SECONDS_PER_ANSWER", 0)
    misbehave(folder, "import time; time.sleep(0.05)")
    found = results(folder, "1-2", timeout=1)["1-2"]
    assert found.verdict == "timed_out"
    assert found.findings[0].rule.id == "too-slow"


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="needs signals")
def test_a_solution_that_is_paused_for_longer_than_the_time_out_still_passes(folder):
    pause = "touch paused; kill -STOP $PPID; sleep 2; kill -CONT $PPID"
    misbehave(folder, f"import os; os.path.exists('paused') or os.system({pause!r})")
    assert results(folder, "1-2", timeout=0.7)["1-2"].verdict == "passed"
    assert (folder / "paused").exists()


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="needs signals")
def test_all_that_a_child_wrote_is_read_though_its_parent_was_paused(tmp_path):
    pause = "kill -STOP $PPID; echo last words; (sleep 1; kill -CONT $PPID) >/dev/null 2>&1 &"
    child = f"Child({['sh', '-c', pause]}, '.')"
    parent = f"from kata.process.child import Child; print({child}.finish(0.5))"
    done = subprocess.run([sys.executable, "-c", parent], cwd=tmp_path, capture_output=True)
    assert done.stdout.strip() == b"(0, ['last words'])"


@pytest.mark.parametrize("loop", ["while True: pass", "sum(iter(int, 1))"], ids=["Python", "C"])
@pytest.mark.parametrize("options", [[], ["--command", f'"{sys.executable}" adapter.py']])
def test_a_looping_child_ends_when_kata_is_killed(tmp_path, loop, options):
    # Its first request shows that kata has finished starting it.
    source = f"import sys; sys.stdin.readline(); open('looping', 'w').close()\n{loop}"
    folder = write(tmp_path / "team", {"adapter.py": source})
    command = [sys.executable, "-m", "kata", "check", folder, "--timeout", "99", *options]
    with subprocess.Popen(command) as kata:
        while kata.poll() is None and not (folder / "looping").exists():
            time.sleep(0.05)
        assert processes_in(folder, patience=0) != []
        kata.kill()
    left = processes_in(folder, patience=20)
    for process in left:  # Or a failure would keep a core busy for good.
        process.kill()
    assert left == []


def test_no_child_runs_while_the_guardian_is_still_to_be_started(tmp_path):
    parent = """
        import sys
        from kata.process.child import Child
        def tell(event, arguments):
            if event == "subprocess.Popen":
                print("guardian" if "guardian.py" in str(arguments[1]) else "child")
        sys.addaudithook(tell)
        Child([sys.executable, "-c", ""], ".").stop()
    """
    write(tmp_path, {"parent.py": parent})
    done = subprocess.run([sys.executable, "parent.py"], cwd=tmp_path, capture_output=True)
    assert done.stdout.split() == [b"guardian", b"child"]
