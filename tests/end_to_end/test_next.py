import codecs

import pytest

from kata.coach.typecheck import TypeCheck
from kata.project.settings import read_settings
from tests.fake_runners import FakeRunners
from tests.in_process import with_real_pytest
from tests.support import append, snapshot, write


@pytest.fixture
def runners():
    return FakeRunners()


def stage(folder):
    return read_settings(folder).stage


def test_next_unlocks_the_feature_and_appends_the_stubs_and_the_todo_list(start, kata):
    folder = start("--solved")
    before = snapshot(folder)
    assert kata("next").status == 0
    after = snapshot(folder)
    assert stage(folder) == "1-2"
    assert set(after) - set(before) == {"features/1-2.feature"}
    for name, addition in [("adapter.py", b"def same_rank("), ("TODO.md", b"1-2")]:
        assert after[name].startswith(before[name])
        assert after[name].count(addition) == 1


def test_a_function_that_is_already_there_gets_no_stub(start, kata):
    adapter = start("--solved") / "adapter.py"
    append(adapter, "same_suit = lambda a, b: a[0] == b[0]")
    kata("goto", "1-2", "--keep")
    source = adapter.read_text(encoding="utf-8")
    assert "def same_suit" not in source
    assert "def same_rank" in source


@pytest.mark.parametrize(
    ("head", "encoding"), [(codecs.BOM_UTF8, "utf-8"), (b"# coding: cp932\r\n", "cp932")]
)
def test_stubs_are_appended_in_the_adapters_own_encoding(start, kata, head, encoding):
    adapter = start("--solved", "--lang", "ja") / "adapter.py"
    saved = head + "# 表記\r\ndef notation(suit, rank): return rank + suit".encode(encoding)
    adapter.write_bytes(saved)
    kata("goto", "1-2", "--keep")
    grown = adapter.read_bytes()
    assert grown.startswith(saved)
    assert grown.count(b"\n") == grown.count(b"\r\n")
    assert '"not_started"' in kata("check", "--json").out


@with_real_pytest
@pytest.mark.parametrize("body", ["assert 0", "return 1 == 2"])
def test_a_test_that_fails_or_cannot_fail_blocks(start, kata, body):
    folder = write(start("--solved"), {"tests/test_mine.py": f"def test_it(): {body}"})
    run = kata("next")
    assert run.status == 1
    assert stage(folder) == "1-1"
    assert "tests/test_mine.py:1" in run.out


def test_a_failing_check_blocks_though_every_test_passes(start, kata, runners):
    folder = start("--solved")
    runners.functions["notation"] = lambda suit, rank: "?" if rank + suit == "6♦" else rank + suit
    run = kata("next")
    assert run.status == 1
    assert stage(folder) == "1-1"
    assert "notation(♦, 6)" in run.out


@pytest.mark.slow
@pytest.mark.parametrize("runners", [FakeRunners(type_check=TypeCheck)])
@pytest.mark.parametrize("package", ["poker", "src/poker"])
def test_mypys_findings_are_shown_and_do_not_block(start, kata, package):
    folder = start("--solved")
    (folder / "src").mkdir()
    write((folder / "poker").rename(folder / package), {"count.py": "COUNT: int = 'many'"})
    run = kata("next")
    assert run.status == 0
    assert stage(folder) == "1-2"
    assert f"{package}/count.py:1: mypy: this value is `str`" in run.words
    assert run.out.count("mypy:") == 1


def test_progress_tells_passed_assignments_from_supplied_ones(start, kata):
    start("--stage", "1-2", "--solved")
    kata("next")
    rows = {line.split()[0]: line for line in kata().out.splitlines() if line.strip()}
    assert "passed" not in rows["1-1"]
    assert "passed" in rows["1-2"]


@pytest.mark.parametrize(
    "adapter", ["from glue import *", "try:\n    from glue import notation\nfinally:\n    pass"]
)
def test_no_stub_hides_a_function_that_the_adapter_imports(start, kata, adapter):
    write(start("--solved"), {"glue.py": "def notation(s, r): return r + s", "adapter.py": adapter})
    kata("goto", "1-2", "--keep")
    assert kata("check", "--stage", "1-1").status == 0
