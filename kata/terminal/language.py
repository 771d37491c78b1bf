"""Commands speak the language of --lang, or else of kata.toml, or else of the locale.

The classes here make click do the same in its help and its complaints.
"""

import contextlib
import locale
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from kata.errors import KataError
from kata.reports.encoding import can_write
from kata.text import LANGUAGES, Language, Text, _, language_of_locale, verbatim

# click keeps these for the command: what --lang said, and the folder that was named.
NAMED_LANGUAGE = "kata.language"
NAMED_FOLDER = "kata.folder"

F = TypeVar("F", bound=Callable[..., Any])

LANG = _("The language to use.")
NO_HELP = verbatim("")
BUILT_IN = {"--help": _("Show this help."), "--version": _("Show the version.")}
SEE_HELP = _("{problem} (see `{command} --help`)")
BAD_VALUE = _("{name}: {message}")


def preferred_language() -> Language:
    """Return the language for the files that kata writes."""
    meta = click.get_current_context().meta
    return meta.get(NAMED_LANGUAGE) or _of_workspace(meta.get(NAMED_FOLDER, Path())) or _of_locale()


def screen_language() -> Language:
    """Return the language for the terminal: English, if Japanese would be question marks."""
    return preferred_language() if can_write(sys.stdout, "課題") else "en"


def _of_workspace(start: Path) -> Language | None:
    from kata.project.settings import nearest_settings_folder, read_settings

    # Whichever command needs the settings will say what is wrong with them.
    with contextlib.suppress(KataError, OSError):
        if folder := nearest_settings_folder(start.absolute()):
            return read_settings(folder).lang
    return None


def _of_locale() -> Language:
    try:
        system = locale.getlocale()[0]
    except ValueError:
        system = None
    return language_of_locale(os.environ, system)


class Option(click.Option):
    """This option has its help in both languages."""

    def __init__(self, *arguments: Any, about: Text, **settings: Any) -> None:
        super().__init__(*arguments, **settings)
        self.about = about


class Command(click.Command):
    """This command has its help in both languages, and takes --lang."""

    def __init__(self, *arguments: Any, about: Text = NO_HELP, **settings: Any) -> None:
        super().__init__(*arguments, **settings)
        self.about = about
        self.params.append(
            Option(
                ["--lang"],
                about=LANG,
                type=click.Choice(LANGUAGES, case_sensitive=False),
                is_eager=True,
                expose_value=False,
                callback=lambda ctx, _, chosen: (
                    chosen and ctx.meta.update({NAMED_LANGUAGE: chosen})
                ),
            )
        )

    def get_help_option(self, ctx: click.Context) -> click.Option | None:
        if help_option := super().get_help_option(ctx):
            help_option.is_eager = False  # So that a later --lang is read first.
        return help_option

    def format_usage(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        pieces = " ".join(self.collect_usage_pieces(ctx))
        formatter.write_usage(ctx.command_path, pieces, prefix=_("Usage: ")[screen_language()])

    def format_help_text(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        formatter.write_paragraph()
        with formatter.indentation():
            formatter.write_text(self.about[screen_language()])

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        chosen = screen_language()
        rows = []
        for parameter in self.get_params(ctx):
            if isinstance(parameter, click.Option) and (record := parameter.get_help_record(ctx)):
                about = getattr(parameter, "about", None) or BUILT_IN[parameter.opts[0]]
                rows.append((record[0], about[chosen]))
        with formatter.section(_("Options")[chosen]):
            formatter.write_dl(rows)


def option(*names: str, about: Text, **settings: Any) -> Callable[[F], F]:
    return click.option(*names, cls=Option, about=about, **settings)


def usage_problem(error: click.UsageError) -> Text:
    """Return click's complaint about a command line, in both languages."""
    problem = verbatim(error.format_message())
    if isinstance(error, click.NoSuchOption):
        problem = _("there is no option {name}").format(name=error.option_name)
    elif isinstance(error, click.NoSuchCommand):
        problem = _("there is no command '{name}'").format(name=error.command_name)
    elif isinstance(error, click.BadParameter) and error.param and error.ctx:
        wording = _("{name} is missing") if isinstance(error, click.MissingParameter) else BAD_VALUE
        problem = wording.format(name=error.param.get_error_hint(error.ctx), message=error.message)
    return SEE_HELP.format(problem=problem, command=error.ctx.command_path if error.ctx else "kata")
