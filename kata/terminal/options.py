"""These arguments and options mean the same in every command that takes them."""

import math
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from kata.contract import ADAPTER, DEFAULT_TIMEOUT, NO_LIMIT
from kata.errors import KataError
from kata.project.settings import nearest_settings_folder
from kata.terminal.language import NAMED_FOLDER, Command, option
from kata.text import _

NOT_A_FOLDER = _("{folder} is not a folder.")
NOT_SECONDS = _("--timeout takes a number of seconds above 0, not {value}.")


def kata_command(name: str) -> Callable[[Callable[..., Any]], Command]:
    """Make a function a command. Its help is the summary under which `kata --help` lists it."""
    return click.command(name, cls=Command)


def _to_seconds(_ctx: click.Context, _parameter: object, seconds: float) -> float:
    if not 0 < seconds < math.inf:
        raise KataError(NOT_SECONDS.format(value=seconds))
    return seconds


def _to_solution_folder(ctx: click.Context, _parameter: object, named: Path | None) -> Path:
    """Return the folder that was named, or else the solution that the user is standing in."""
    here = Path.cwd()
    folder = named or (here if (here / ADAPTER).is_file() else nearest_settings_folder(here))
    if named and not named.is_dir():
        raise KataError(NOT_A_FOLDER.format(folder=named))
    ctx.meta[NAMED_FOLDER] = folder or here
    return folder or here


solution_argument = click.argument(
    "folder",
    metavar="[DIR]",
    required=False,
    type=click.Path(path_type=Path),
    callback=_to_solution_folder,
)
json_option = option("--json", "as_json", is_flag=True, about=_("Print JSON."))
stage_option = option("--stage", metavar="ID", about=_("Check up to this assignment."))
seed_option = option(
    "--seed", type=int, metavar="S", about=_("The same number gives the same shuffle.")
)
timeout_option = option(
    "--timeout",
    type=float,
    default=DEFAULT_TIMEOUT,
    metavar="SECONDS",
    callback=_to_seconds,
    about=_("How long one call or test may take (default {seconds:g}).").format(
        seconds=DEFAULT_TIMEOUT
    ),
)


def only_if_typed(timeout: float) -> float:
    """Return the limit for tests that kata did not lay out. By default they have none."""
    source = click.get_current_context().get_parameter_source("timeout")
    return NO_LIMIT if source is click.ParameterSource.DEFAULT else timeout


yes_option = option("--yes", "-y", is_flag=True, about=_("Do not ask first."))
