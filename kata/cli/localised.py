"""click's commands and options, with their help and their complaints in both languages."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from kata.cli.language import CHOSEN, language
from kata.text import LANGUAGES, Text, _, verbatim

F = TypeVar("F", bound=Callable[..., Any])

LANG = _("The language to use.")
BUILT_IN = {"--help": _("Show this help."), "--version": _("Show the version.")}
SEE_HELP = _("{problem} (see `{command} --help`)")
BAD_VALUE = _("{name}: {message}")


class Option(click.Option):
    """This option has its help in both languages."""

    def __init__(self, *arguments: Any, about: Text, **settings: Any) -> None:
        super().__init__(*arguments, **settings)
        self.about = about


class Command(click.Command):
    """This command has its help in both languages, and takes --lang."""

    def __init__(self, *arguments: Any, about: Text, **settings: Any) -> None:
        super().__init__(*arguments, **settings)
        self.about = about
        self.params.append(
            Option(
                ["--lang"],
                about=LANG,
                type=click.Choice(LANGUAGES, case_sensitive=False),
                is_eager=True,
                expose_value=False,
                callback=lambda ctx, _, chosen: chosen and ctx.meta.update({CHOSEN: chosen}),
            )
        )

    def get_help_option(self, ctx: click.Context) -> click.Option | None:
        if help_option := super().get_help_option(ctx):
            help_option.is_eager = False  # So that a later --lang is read first.
        return help_option

    def format_usage(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        pieces = " ".join(self.collect_usage_pieces(ctx))
        formatter.write_usage(ctx.command_path, pieces, prefix=_("Usage: ")[language(ctx)])

    def format_help_text(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        formatter.write_paragraph()
        with formatter.indentation():
            formatter.write_text(self.about[language(ctx)])

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        chosen = language(ctx)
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
