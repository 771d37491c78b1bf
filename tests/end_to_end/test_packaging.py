"""Installed from a wheel or a git URL, kata needs nothing from the checkout."""

import os
import subprocess
import sys

import pytest

from tests.support import commit_everything, snapshot

pytestmark = pytest.mark.slow

UV = [sys.executable, "-m", "uv", "--quiet"]


def run(*command, **options):
    subprocess.run(command, check=True, **options)


def wheel(checkout):
    # By way of the source distribution, so that this is complete too.
    run(*UV, "build", "--python", sys.executable, cwd=checkout)
    return next(checkout.glob("dist/*.whl"))


def git_url(checkout):
    commit_everything(checkout)
    return f"git+{checkout.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_kata_makes_the_same_working_workspace(source, checkout, tmp_path, start):
    environment = tmp_path / "environment"
    run(*UV, "venv", "--python", sys.executable, environment)
    run(*UV, "pip", "install", "--python", environment, source(checkout))
    checkout.rename(tmp_path / "out of reach")
    installed = environment / ("Scripts" if os.name == "nt" else "bin") / "kata"
    options = ["--stage", "2-1", "--solved", "--lang", "ja"]
    run(installed, "start", tmp_path / "mine", *options)
    made, expected = snapshot(tmp_path / "mine"), snapshot(start(*options))
    del made[".vscode/settings.json"], expected[".vscode/settings.json"]  # Each names its Python.
    assert made == expected
    run(installed, "next", cwd=tmp_path / "mine")
    assert (tmp_path / "mine/features/2-2.feature").exists()
    run(installed, "start", tmp_path / "own", "--own")
    assert (tmp_path / "own/AGENTS.md").exists()
