"""click's commands and options, with their help and their complaints in both languages."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from kata.cli.language import CHOSEN, language
from kata.text import LANGUAGES, Text, verbatim

F = TypeVar("F", bound=Callable[..., Any])

USAGE = Text("Usage: ", "使い方: ")
OPTIONS = Text("Options", "オプション")
LANG = Text("The language to use.", "使う言語です。")
BUILT_IN = {
    "--help": Text("Show this help.", "この説明を表示します。"),
    "--version": Text("Show the version.", "バージョンを表示します。"),
}
SEE_HELP = Text("{problem} (see `{command} --help`)", "{problem}（`{command} --help` を参照）")
NO_SUCH_OPTION = Text("there is no option {name}", "{name} というオプションはありません")
NO_SUCH_COMMAND = Text("there is no command '{name}'", "{name} というコマンドはありません")
MISSING = Text("{name} is missing", "{name} を指定してください")
BAD_VALUE = Text("{name}: {message}", "{name} の値が正しくありません: {message}")


class Option(click.Option):
    def __init__(self, *arguments: Any, about: Text, **settings: Any) -> None:
        super().__init__(*arguments, **settings)
        self.about = about


class Command(click.Command):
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
        formatter.write_usage(ctx.command_path, pieces, prefix=USAGE[language(ctx)])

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
        with formatter.section(OPTIONS[chosen]):
            formatter.write_dl(rows)


def option(*names: str, about: Text, **settings: Any) -> Callable[[F], F]:
    return click.option(*names, cls=Option, about=about, **settings)


def usage_problem(error: click.UsageError) -> Text:
    problem = verbatim(error.format_message())
    if isinstance(error, click.NoSuchOption):
        problem = NO_SUCH_OPTION.format(name=error.option_name)
    elif isinstance(error, click.NoSuchCommand):
        problem = NO_SUCH_COMMAND.format(name=error.command_name)
    elif isinstance(error, click.BadParameter) and error.param and error.ctx:
        wording = MISSING if isinstance(error, click.MissingParameter) else BAD_VALUE
        problem = wording.format(name=error.param.get_error_hint(error.ctx), message=error.message)
    return SEE_HELP.format(problem=problem, command=error.ctx.command_path if error.ctx else "kata")
