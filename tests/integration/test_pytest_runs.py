"""What one run of pytest reports: failures, and what kept it from starting."""

import pytest

from kata.testrun.pytest_worker import OUR_PLUGIN
from kata.testrun.results import Light
from kata.testrun.runners import PytestProcess
from tests.real_pytest import run_pytest
from tests.support import processes_in, write

FAILURES = [
    ("def test_it(): print('seen ♠'); assert False", Light.RED, "seen ♠"),
    ("import pytest\ndef test_it():\n  with pytest.raises(KeyError): pass", Light.RED, "KeyError"),
    ("def test_it(): assert '3♠' == '3♠\ufe0f'", Light.RED, r"assert '3♠' == '3♠\ufe0f'"),
    ("def test_it(): assert 'ab' == 'ac'", Light.RED, "\n  - ac\n  + ab"),
    ("from poker import Nothing", Light.AMBER, "ImportError"),
    ("def test_it(:", Light.AMBER, ".py:1"),
    ("def test_it(nothing): pass", Light.AMBER, "nothing"),
    ("def test_it(): raise SystemExit", Light.AMBER, "SystemExit"),
    ("def test_it(): input()", Light.AMBER, "EOFError"),
    ("def test_it():\n\u3000pass", Light.AMBER, "full-width"),
]


def run_with_plugins(folder, is_parked=False):
    process, arguments = PytestProcess(folder), [*OUR_PLUGIN, "-p", "no:pytest-bdd"]
    if is_parked:
        process.park(arguments)
    return process.run(60, arguments).tests


@pytest.fixture(scope="module")
def problems(tmp_path_factory):
    files = {f"test_{number}.py": code for number, (code, _, _) in enumerate(FAILURES)}
    folder = write(tmp_path_factory.mktemp("failures"), files | {"poker.py": ""})
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("FORCE_COLOR", "1")
        patch.setenv("PY_COLORS", "1")
        found = run_pytest(folder).tests.problems
    return {files[problem.name.partition("::")[0]]: problem for problem in found}


@pytest.mark.parametrize(("code", "light", "says"), FAILURES)
def test_a_failure_has_its_light_and_a_readable_cause(problems, code, light, says):
    assert problems[code].light is light
    assert says in problems[code].details.en
    assert "x1b" not in ascii(problems[code].details.en)


def test_files_with_one_name_in_two_folders_both_run(tmp_path):
    files = {
        "tests/a/test_card.py": "import helper\ndef test_a(): assert helper.ONE == 1",
        "tests/a/helper.py": "ONE = 1",
        "tests/b/test_card.py": "def test_b(): assert 0",
    }
    tests = run_pytest(write(tmp_path, files)).tests
    assert tests.passed == 1
    assert tests.first_problem.name == "tests/b/test_card.py::test_b"


@pytest.mark.parametrize(
    ("file", "content", "says"),
    [
        ("conftest.py", b"import nowhere", "nowhere"),
        ("pytest.ini", b"[pytest\nnowhere", "pytest.ini:1"),
        ("pytest.ini", "[pytest]\n# メモ".encode("cp932"), "save it as UTF-8"),
        ("pytest.ini", "[pytest]".encode("utf-16"), "save it as UTF-8"),
        ("pyproject.toml", "[tool.pytest]".encode("utf-8-sig"), "without a BOM"),
    ],
)
def test_a_broken_set_up_is_amber_and_names_the_file(tmp_path, file, content, says):
    (tmp_path / file).write_bytes(content)
    problem = run_pytest(tmp_path).tests.first_problem
    assert problem.light is Light.AMBER
    assert file in problem.details.en
    assert says in problem.details.en


@pytest.fixture
def install_plugin(tmp_path_factory, monkeypatch):
    site = tmp_path_factory.mktemp("site")
    monkeypatch.setenv("PYTHONPATH", str(site))
    metadata = {
        "pytest_shaky-1.dist-info/METADATA": "Name: pytest-shaky\nVersion: 1",
        "pytest_shaky-1.dist-info/entry_points.txt": "[pytest11]\nshaky = shaky_plugin",
    }
    return lambda code: write(site, metadata | {"shaky_plugin.py": code})


@pytest.mark.parametrize(
    "code", ["def (", "def pytest_configure(): 1 / 0", "def pytest_configure(wrong): pass"]
)
def test_a_broken_plugin_is_named(tmp_path, install_plugin, code):
    install_plugin(code)
    details = run_with_plugins(tmp_path).first_problem.details.en
    assert "pytest-shaky is broken" in details
    assert "-p no:shaky" in details


def test_a_plugin_is_not_blamed_for_a_file_that_hides_one_of_pythons_own(tmp_path, install_plugin):
    install_plugin("from wave import Error")
    details = run_with_plugins(write(tmp_path, {"wave.py": ""})).first_problem.details.en
    assert "wave.py has the name of one of Python's own modules" in details
    assert "shaky is broken" not in details


def test_the_remedy_for_a_broken_plugin_works_in_the_watch_too(tmp_path, install_plugin):
    install_plugin("import nowhere")
    files = {
        "pytest.ini": "[pytest]\naddopts = -p no:shaky",
        "test_a.py": "def test_a(): assert 2 > 1",
    }
    assert run_with_plugins(write(tmp_path, files), is_parked=True).passed == 1


def test_a_plugins_bytecode_is_kept_and_the_participants_is_not(tmp_path, install_plugin):
    site = install_plugin("")
    files = {
        "conftest.py": "",
        "card.py": "",
        "test_a.py": "import card\ndef test_a(): assert card",
    }
    assert run_with_plugins(write(tmp_path, files)).passed == 1
    assert list(site.rglob("shaky_plugin.*.pyc")) != []
    assert list(tmp_path.rglob("*.pyc")) == []


def test_a_parked_run_has_its_result_and_still_tidies_up(tmp_path):
    files = {
        "conftest.py": "def pytest_unconfigure(): open('tidied', 'w').close()",
        "test_a.py": "def test_a(): assert 2 > 1",
    }
    process = PytestProcess(write(tmp_path, files))
    process.park(OUR_PLUGIN)
    run = process.run(60)
    assert run.tests.passed == 1
    assert run.files_read == set(files)
    assert processes_in(tmp_path) == []
    assert (tmp_path / "tidied").exists()


class TestLinesRun:
    CODE = "".join(f"def {name}():\n    return 1\n" for name in "abcd")

    def lines_run(self, folder, tests):
        write(folder, {"code_.py": self.CODE, "test_it.py": tests})
        return run_pytest(folder).lines_run

    def test_an_import_a_fixture_and_a_test_all_count(self, tmp_path):
        tests = """
            import code_, pytest
            @pytest.fixture
            def b(): return code_.b()
            @pytest.mark.parametrize("a", [code_.a()])
            def test_it(a, b): assert a == b == code_.c()
        """
        assert self.lines_run(tmp_path, tests)["code_.py"] == {1, 2, 3, 4, 5, 6, 7}

    @pytest.mark.parametrize(
        "test",
        [
            "@pytest.fixture(params=[1])\ndef f(): yield; code_.a()\ndef test_it(f): pass",
            "def test_it(request): request.addfinalizer(code_.a)",
        ],
    )
    def test_tidying_up_counts(self, tmp_path, test):
        assert 2 in self.lines_run(tmp_path, f"import code_, pytest\n{test}")["code_.py"]

    @pytest.mark.parametrize(
        "steps",
        [
            "os.system('exit 0')",
            "p = multiprocessing.get_context('spawn').Process(target=code_.a); p.start(); p.join()",
            "import greenlet; greenlet.greenlet(code_.a).switch()",
            "sys.settrace(None); code_.a()",
        ],
    )
    def test_they_are_unknown_where_the_measure_is_blind(self, tmp_path, steps):
        tests = f"import code_, multiprocessing, os, sys\ndef test_it(): {steps}"
        assert self.lines_run(tmp_path, tests) is None

    def test_no_line_is_missed_after_a_task_is_cancelled(self, tmp_path):
        tests = """
            import asyncio, contextlib
            async def stop(task):
                task.cancel()
                with contextlib.suppress(asyncio.CancelledError):
                    await task
            async def main():
                await stop(asyncio.create_task(asyncio.sleep(9)))
                return 1
            def test_it(): assert asyncio.run(main())
        """
        lines = self.lines_run(tmp_path, tests)
        assert lines is None or lines["test_it.py"] >= set(range(2, 11))
