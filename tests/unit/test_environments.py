"""Which Python runs an own project's tests, and what is said when it lacks a library."""

import os
import sys

import pytest

from kata.testrun.interpreters import environment_of
from kata.testrun.libraries import declared_libraries, warning_of_missing_library
from kata.testrun.results import Light, Problem, Tally
from kata.text import verbatim
from tests.support import write


@pytest.fixture(autouse=True)
def only_katas_is_activated(monkeypatch):
    monkeypatch.setenv("VIRTUAL_ENV", sys.prefix)
    for name in ("CONDA_PREFIX", "UV_PROJECT_ENVIRONMENT"):
        monkeypatch.delenv(name, raising=False)


def lay_out(folder, names):
    return write(folder, dict.fromkeys(["top/shop/app.py", *names.split()], "")) / "top/shop"


@pytest.mark.parametrize(
    ("home", "others"),
    [
        ("top/shop/env", ""),
        ("top/.venv", "top/.git/HEAD"),
        ("top/.venv", "top/pyproject.toml top/uv.lock top/shop/pyproject.toml"),
        ("top/shop/venv", "top/.git/HEAD top/.venv/pyvenv.cfg"),
    ],
)
def test_the_nearest_environment_in_the_project_or_its_repository_is_used(tmp_path, home, others):
    assert environment_of(lay_out(tmp_path, f"{home}/pyvenv.cfg {others}")) == tmp_path / home


@pytest.mark.parametrize("others", ["", "top/pyproject.toml top/shop/.git/HEAD", "top/shop/.env"])
def test_an_environment_that_merely_lies_above_is_not(tmp_path, others):
    assert environment_of(lay_out(tmp_path, f"top/.venv/pyvenv.cfg {others}")) is None


def test_nor_is_that_of_a_home_folder_which_is_under_git(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path / "top"))
    assert environment_of(lay_out(tmp_path, "top/.venv/pyvenv.cfg top/.git/HEAD")) is None


@pytest.mark.parametrize(("mark", "home"), [(".git/HEAD", "active"), ("uv.lock", "top/.venv")])
def test_an_activated_one_comes_before_the_roots_except_for_uv(tmp_path, monkeypatch, mark, home):
    monkeypatch.setenv("VIRTUAL_ENV", str(tmp_path / "active"))
    names = f"active/pyvenv.cfg top/.venv/pyvenv.cfg top/pyproject.toml top/{mark}"
    assert environment_of(lay_out(tmp_path, names)) == tmp_path / home


@pytest.mark.skipif(os.name == "nt", reason="a shell script stands in for the tool")
@pytest.mark.parametrize(
    ("mark", "question", "answer"),
    [
        ("poetry.lock", "poetry env info --path", "環境"),
        ("Pipfile", "pipenv --venv", "環境"),
        ("hatch.toml", "hatch env find", "環境"),
        (".pdm-python", "pdm info --python", "環境/bin/python"),
    ],
)
def test_the_tool_is_asked_until_it_has_made_one(tmp_path, monkeypatch, mark, question, answer):
    tool, _space, arguments = question.partition(" ")
    folder = lay_out(tmp_path, f"top/shop/{mark}")
    monkeypatch.setenv("PATH", str(tmp_path))
    assert environment_of(folder) is None
    script = f"""\
        #!/bin/sh
        echo "Loading .env" >&2
        [ "$*" = "{arguments}" ] && echo "${{VIRTUAL_ENV:-{tmp_path / answer}}}"
        """
    (write(tmp_path, {tool: script}) / tool).chmod(0o755)
    assert environment_of(folder) is None
    write(tmp_path, {"環境/pyvenv.cfg": ""})
    assert environment_of(folder) == tmp_path / "環境"


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("requirements.txt", "-e .\nPyYAML==6 \\\n  --hash=sha256:0\nold; python_version<'3' # no"),
        ("pyproject.toml", "[project]\ndependencies = ['pyyaml>=6']\n[dependency-groups]\nd=['a']"),
        ("pyproject.toml", "[tool.poetry.dependencies]\npython = '^3.11'\nPyYAML = '*'"),
        ("Pipfile", "[packages]\npyyaml = '*'\n[dev-packages]\nruff = '*'"),
    ],
)
def test_the_libraries_that_a_project_needs_are_read(tmp_path, file, text):
    assert declared_libraries(write(tmp_path, {file: text})) == {"pyyaml"}


@pytest.mark.parametrize("text", ["[project", "project = 1", "[project]\ndependencies = 1"])
def test_broken_settings_declare_nothing(tmp_path, text):
    assert declared_libraries(write(tmp_path, {"pyproject.toml": text})) == set()


@pytest.mark.parametrize(
    ("files", "says"),
    [
        ({"requirements-dev.txt": "PyYAML"}, "yaml is missing: no virtual environment"),
        ({"requirements.txt": "PyYAML", "env/pyvenv.cfg": ""}, "yaml is not installed in"),
        ({"app.py": ""}, "If yaml is a library"),
        ({"app.py": "", "env/pyvenv.cfg": ""}, None),
        ({"tests/test_first.py": ""}, None),
    ],
)
def test_a_module_is_called_a_library_only_if_the_project_declares_it(tmp_path, files, says):
    details = verbatim("app.py:3: import yaml\nModuleNotFoundError: No module named 'yaml'")
    tests = Tally(problems=[Problem("test_app.py", details, Light.AMBER)])
    warning = warning_of_missing_library(write(tmp_path, files), tests)
    if says:
        assert (warning.place, says in warning.message.en) == ("app.py:3", True)
    else:
        assert warning is None
