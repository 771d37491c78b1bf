"""Says why pytest itself could not run: its settings, or a plugin."""

import contextlib
import io
import traceback
from collections.abc import Sequence
from importlib.metadata import entry_points
from pathlib import Path

import pytest

from kata.adapter.failures import with_advice
from kata.process.advice import advice_for
from kata.process.paths import PYTEST_SETTINGS
from kata.process.serving import notify
from kata.process.source_locations import describe, place_of_error
from kata.testrun.arguments import refusal
from kata.testrun.events import Refusal
from kata.testrun.results import ENDED
from kata.text import Text, _, verbatim

COMPLETE = pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED, pytest.ExitCode.NO_TESTS_COLLECTED
LONGEST_COMPLAINT = 1000

BROKEN_PLUGIN = _(
    "The pytest plugin {package} is broken: {error}\n"
    "Uninstall it, or add `-p no:{name}` to addopts in pytest.ini."
)


class Witness:
    error: BaseException | None = None
    interrupted = False
    plugins: pytest.PytestPluginManager

    def pytest_addoption(self, pluginmanager: pytest.PytestPluginManager) -> None:
        self.plugins = pluginmanager

    def pytest_internalerror(self, excinfo: pytest.ExceptionInfo[BaseException]) -> None:
        self.error = excinfo.value

    def pytest_keyboard_interrupt(self) -> None:
        """Also called for pytest.exit(), which can claim that all went well."""
        self.interrupted = True


def run_pytest(
    folder: Path, options: list[str], chosen: Sequence[str], plugins: Sequence[object]
) -> Text | None:
    witness, complaints = Witness(), io.StringIO()
    try:
        with contextlib.redirect_stderr(complaints):
            status = pytest.main([*options, *chosen], [*plugins, witness])
            if status == pytest.ExitCode.USAGE_ERROR and (
                why := refusal(complaints.getvalue(), chosen)
            ):
                notify(Refusal(why))
            if status in COMPLETE and not witness.interrupted:
                return None
    except (Exception, SystemExit) as error:
        witness.error = error
    if witness.interrupted:
        return ENDED
    complaint = complaints.getvalue().strip()[-LONGEST_COMPLAINT:]
    if file := _unreadable_settings(folder):
        return _("pytest cannot read {file}: save it as UTF-8, without a BOM.").format(file=file)
    if witness.error:
        place = place_of_error(witness.error, folder)
        complaint = f"{place or 'pytest'}: {describe(witness.error)}"
    advice = advice_for(witness.error, folder) if witness.error else None
    trouble = with_advice(verbatim(complaint), advice) if complaint else ENDED
    return _broken_plugin(witness, complaint) or trouble


def _unreadable_settings(folder: Path) -> str | None:
    first = next((name for name in PYTEST_SETTINGS if (folder / name).is_file()), None)
    text = (folder / first).read_text(encoding="utf-8", errors="replace") if first else ""
    return first if text.startswith("\ufeff") or "\ufffd" in text else None


def _broken_plugin(witness: Witness, complaint: str) -> Text | None:
    """pytest does not say which one failed to load, so each is tried again."""
    frames = traceback.walk_tb(witness.error.__traceback__ if witness.error else None)
    modules = {frame.f_globals.get("__name__") for frame, _ in frames}
    for entry in entry_points(group="pytest11"):
        if witness.plugins.is_blocked(entry.name):
            continue
        try:
            entry.load()
        except Exception as error:
            complaint = describe(error)
        else:
            if entry.module not in modules and f"Plugin '{entry.name}'" not in complaint:
                continue
        package = entry.dist.name if entry.dist else entry.name
        return BROKEN_PLUGIN.format(package=package, name=entry.name, error=complaint)
    return None
