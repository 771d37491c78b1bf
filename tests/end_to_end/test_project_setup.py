"""What `kata test` and `kata doctor` say to an own project whose tests cannot run yet."""

import json
import sys

import pytest

from kata.testrun.usual_commands import usual_command
from tests.fake_runners import FakeRunners, with_real_runners
from tests.support import append, require, write

NODE_TEST = "import test from 'node:test';\ntest('adds', () => {});"


@pytest.fixture
def runners():
    return FakeRunners(tests={}, scenarios={})


@pytest.fixture
def project(start, monkeypatch):
    monkeypatch.setenv("VIRTUAL_ENV", sys.prefix)
    monkeypatch.delenv("CONDA_PREFIX", raising=False)
    monkeypatch.setattr("kata.cli.course.problem_in_a_round", lambda: None)
    return start("--own")


@with_real_runners
def test_a_library_that_katas_python_lacks_is_no_code_to_write(kata, project):
    files = {"app.py": "import abacus", "tests/test_app.py": "import app"}
    write(project, files)
    assert "Next: install that library" in kata("test").words
    assert kata("doctor").status == 0
    write(project, {"requirements.txt": "abacus\npytest"})
    said, doctor = kata("test").words, kata("doctor")
    assert "app.py:1: The library abacus is missing" in said
    assert "Next: mend what is named above" in said
    assert (doctor.status, "It lacks abacus." in doctor.words) == (1, True)


@pytest.mark.parametrize(
    ("files", "says"),
    [
        ({"env/pyvenv.cfg": ""}, "has no working Python"),
        ({"kata.toml": 'own = true\ntest_command = "no-such-runner"'}, "no-such-runner"),
        ({"tests/m.test.mjs": NODE_TEST}, "what to add to kata.toml"),
    ],
)
def test_the_doctor_is_not_ready_while_the_tests_cannot_run(kata, project, files, says):
    write(project, files)
    run = kata("doctor")
    assert (run.status, says in run.words) == (1, True)


def test_the_lines_for_kata_toml_work_as_they_are_printed(kata, project):
    require("node")
    write(project, {"tests/m.test.mjs": NODE_TEST})
    run = kata("test")
    assert "first test" not in run.words
    lines = [line for line in run.out.splitlines() if line.startswith("  test_")]
    append(project / "kata.toml", "\n".join(lines))
    assert "GREEN Your tests: 1 passed" in kata("test").words


@pytest.mark.parametrize(
    ("test", "others", "begins"),
    [
        ("a.test.ts", {"package.json": '{"devDependencies": {"vitest": "4"}}'}, "npx vitest run"),
        ("a.test.js", {"package.json": '{"scripts": {"test": "jest"}}'}, "npx jest"),
        ("test/a.js", {"package.json": '{"devDependencies": {"mocha": "9"}}'}, "npx mocha"),
        ("a.test.js", {"package.json": '{"scripts": {"test": "ava"}}'}, "npm test"),
        ("spec/a_spec.rb", {"Gemfile": ""}, "bundle exec rspec"),
        ("test/a_test.rb", {"Gemfile": ""}, "bundle exec ruby"),
        ("src/test/ATest.kt", {"build.gradle.kts": "", "gradlew": ""}, "./gradlew"),
        ("tests/ATest.php", {"vendor/bin/phpunit": ""}, "php vendor/bin/phpunit"),
    ],
)
def test_the_runner_is_the_one_that_the_project_names(tmp_path, test, others, begins):
    assert usual_command(write(tmp_path, {test: "", **others}), test).command.startswith(begins)


@pytest.mark.parametrize(("status", "with_a_test"), [(0, "refactor"), (5, "the least code")])
def test_a_command_with_no_report_is_not_taken_to_have_run_a_test(
    kata, project, status, with_a_test
):
    command = json.dumps([sys.executable, "-c", f"raise SystemExit({status})"])
    append(project / "kata.toml", f"test_command = {command}")
    assert kata("test").words.endswith(
        "Next: write a test. kata sees none in this project's files."
    )
    write(project, {"tests/m.test.mjs": NODE_TEST})
    assert with_a_test in kata("test").words


@with_real_runners
def test_a_run_that_fails_though_no_test_does_blames_no_test(kata, project):
    hook = "def pytest_sessionfinish(session): session.exitstatus = 1"
    write(project, {"conftest.py": hook, "tests/test_it.py": "def test_it(): assert len('a')"})
    said = kata("test").words
    assert said.startswith("AMBER Your tests: 1 passed")
    assert said.endswith("Next: mend what the test runner reports above.")
