import os
import shutil
import signal
import subprocess
import sys
from dataclasses import dataclass

import pexpect
import pytest
from click.testing import CliRunner

from kata.adapter.client import HASH_SEEDS
from kata.cli import collect_garbage_seldom, main
from kata.coach.runners import Runners
from tests.fakes import FakeTypeCheck
from tests.support import REPOSITORY, require

# No workspace uses these, and each would slow every pytest that a test starts.
UNUSED_PLUGINS = ("anyio", "hypothesispytest", "xdist", "xdist.looponfail")


def pytest_configure():
    """Collect garbage as seldom as the command does, whichever test comes first."""
    collect_garbage_seldom()


@dataclass
class Run:
    status: int
    out: str
    err: str

    @property
    def words(self):
        """Standard output, as if no line had been wrapped."""
        return " ".join(self.out.split())


@pytest.fixture(autouse=True, scope="session")
def children_that_start_quickly():
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
        patch.setenv("PYTEST_ADDOPTS", " ".join(f"-p no:{name}" for name in UNUSED_PLUGINS))
        yield


@pytest.fixture(autouse=True)
def plain_english_terminal(monkeypatch):
    for name in ("LC_ALL", "LC_MESSAGES", "FORCE_COLOR", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)
    # Started in the background, the tests and their children would ignore Ctrl-C.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    monkeypatch.setenv("LANG", "C.UTF-8")
    monkeypatch.setenv("COLUMNS", "80")


@pytest.fixture(autouse=True, scope="session")
def no_personal_settings(tmp_path_factory):
    """Keeps the kata and git settings of whoever runs the tests out of them."""
    folder = tmp_path_factory.getbasetemp() / "settings"
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("click.get_app_dir", lambda name: str(folder / name))
        patch.setenv("XDG_CONFIG_HOME", str(folder))
        patch.setenv("GIT_CONFIG_GLOBAL", str(folder / "gitconfig"))
        yield


@pytest.fixture(autouse=True, scope="session")
def no_waiting_for_the_disk():
    """kata waits until each file would survive a power cut, which no test can tell."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("os.fsync", lambda descriptor: None)
        yield


@pytest.fixture
def runners():
    """The real pytest and adapter, but not mypy, which takes longer than all the rest."""
    return Runners(type_check=FakeTypeCheck)


@pytest.fixture
def one_worker(monkeypatch):
    """In place of one for each hash seed, where the seed makes no difference."""
    monkeypatch.setattr("kata.adapter.client.HASH_SEEDS", HASH_SEEDS[:1])


@pytest.fixture
def kata(tmp_path, monkeypatch, runners, one_worker):
    """Runs the command in this process, which is quick, from an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, typed=None):
        result = CliRunner().invoke(
            main, list(map(str, arguments)), typed, catch_exceptions=False, obj=runners
        )
        return Run(result.exit_code, result.stdout, result.stderr)

    return run


@pytest.fixture
def start(kata, tmp_path, monkeypatch):
    """Starts a workspace, at a path like a participant's, and goes into it."""

    def run(*options):
        folder = tmp_path / "私の ポーカー"
        assert kata("start", folder, *options).status == 0
        monkeypatch.chdir(folder)
        return folder

    return run


@pytest.fixture
def python():
    """Runs `python -m ...` in a process of its own, as a user would."""

    def run(*arguments, encoding="utf-8", typed=""):
        done = subprocess.run(
            [sys.executable, "-P", "-m", *map(str, arguments)],
            env=os.environ | {"PYTHONIOENCODING": encoding},
            input=typed,
            capture_output=True,
            encoding=encoding,
            timeout=120,
        )
        return Run(done.returncode, done.stdout, done.stderr)

    return run


@pytest.fixture
def terminal(monkeypatch):
    """Starts kata on a real terminal."""
    if os.name == "nt":
        pytest.skip("needs a pseudo-terminal")
    monkeypatch.setenv("TERM", "xterm")
    return lambda *arguments: pexpect.spawn(
        sys.executable, ["-m", "kata", *arguments], encoding="utf-8", timeout=60
    )


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright  # Slow to import, and few tests need it.

    chromium = require("chromium", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def page(browser):
    """A projector with no network. An error, a dialog or a request fails the test."""
    page, trouble = browser.new_page(viewport={"width": 1024, "height": 768}, offline=True), []
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("dialog", lambda dialog: trouble.append(dialog.message))
    page.on("request", lambda asked: asked.url.startswith("http") and trouble.append(asked.url))
    yield page
    page.close()
    assert trouble == []


@pytest.fixture
def checkout(tmp_path):
    hidden = shutil.ignore_patterns(".*", "__pycache__", "dist")
    return shutil.copytree(REPOSITORY, tmp_path / "checkout", ignore=hidden)
