"""The `kata` command finds a subcommand, runs it, and turns any error into one sentence."""

import _thread
import atexit
import contextlib
import gc
import re
import signal
import sys
import threading
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path
from typing import Any

import click

from kata.cli.commands import ABOUT, GROUPS, SUMMARIES, command_named
from kata.errors import KataError, problem_in
from kata.reports.encoding import inert, tolerate_any_character, turn_on_escape_sequences
from kata.terminal.language import Command, screen_language, usage_problem
from kata.text import Text, _

WRONG_CALL = 2
INTERRUPTED = 130

NOT_INSTALLED = _("the module {name} is missing. To install what kata needs, run:\n{lines}")
SWALLOWED_QUOTE = _(
    'the path {path} came with a " at its end. Windows PowerShell does that to a quoted path'
    " that ends in \\. Remove the last \\, and try again."
)

RETRY_SECONDS = 0.05
# Python's own 700 has it search a check's cases again and again, though they are no garbage.
OBJECTS_BETWEEN_COLLECTIONS = 50_000


def collect_garbage_seldom() -> None:
    """Tune the garbage collector for a short process whose objects live until its end."""
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    # Or Python, as it exits, searches all that was loaded for garbage, which can take 0.1 s.
    atexit.register(gc.freeze)


class Kata(Command, click.Group):
    """This group imports a command's module only to run it, so that `kata` starts quickly."""

    def main(self, *arguments: Any, **settings: Any) -> Any:
        # On Windows click expands *, ~ and %NAME%. What follows -- is a test runner's own text.
        settings["windows_expand_args"] = "--" not in sys.argv
        collect_garbage_seldom()
        return super().main(*arguments, **settings)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(SUMMARIES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return command_named(cmd_name)

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """List the commands under their headings, without importing any."""
        chosen = screen_language()
        width = max(map(len, SUMMARIES))
        for heading, group in GROUPS.items():
            with formatter.section(heading[chosen]):
                formatter.write_dl(
                    [(name.ljust(width), text[chosen]) for name, text in group.items()]
                )

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        for stream in (sys.stdout, sys.stderr):
            tolerate_any_character(stream)
            turn_on_escape_sequences(stream)
        with _one_sentence_errors(ctx):
            _refuse_a_swallowed_quote(args)
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        unwind_when_stopped()
        with _one_sentence_errors(ctx):
            return super().invoke(ctx)


@contextlib.contextmanager
def _one_sentence_errors(ctx: click.Context) -> Iterator[None]:
    """End the command with a sentence and an exit code, in place of a traceback."""
    try:
        yield
    except KeyboardInterrupt:
        ctx.exit(INTERRUPTED)
    except BrokenPipeError:
        raise  # click leaves quietly when the reader of a pipe has gone.
    except KataError as error:
        _refuse(ctx, error.message)
    except click.UsageError as error:
        _refuse(ctx, usage_problem(error))
    except ModuleNotFoundError as error:
        _refuse(ctx, _not_installed(error.name))
    except OSError as error:
        _refuse(ctx, problem_in(error))


def _refuse_a_swallowed_quote(arguments: list[str]) -> None:
    r"""Name the cause when `'my folder\' --team A` arrives as `my folder" --team A`."""
    for argument in takewhile(lambda argument: argument != "--", arguments):
        found = re.fullmatch(r'([^"]+)"( [^"]*)?', argument)
        # Outside Windows, a folder's name may really hold a quote.
        if found and not Path(argument).exists():
            is_windows_path = "\\" in found[1] and sys.platform == "win32"
            if is_windows_path or Path(found[1]).is_dir():
                raise KataError(SWALLOWED_QUOTE.format(path=found[1]))


def _not_installed(module: str | None) -> Text:
    """Return the message that says how to install what is missing."""
    from importlib import metadata  # Slow to import.

    from kata.process import command_lines

    # Name every requirement: on PyPI, the module's own name may belong to a stranger's package.
    lines = command_lines.labelled(command_lines.install(metadata.requires("poker-kata") or ()))
    return NOT_INSTALLED.format(name=module, lines="\n".join(lines))


def _refuse(ctx: click.Context, message: Text) -> None:
    print(f"kata: {inert(message[screen_language()])}", file=sys.stderr)
    ctx.exit(WRONG_CALL)


@click.command("kata", cls=Kata, about=ABOUT, invoke_without_command=True)
@click.version_option(package_name="poker-kata", prog_name="kata", help="")
@click.pass_context
def main(ctx: click.Context) -> None:
    """Show the assignments, unless a subcommand is about to run."""
    if ctx.invoked_subcommand is None:
        from kata.cli.commands.show import overview

        overview()


def unwind_when_stopped() -> None:
    """Treat every request to stop as Ctrl-C, since unwinding is what stops the child processes."""
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) != signal.SIG_IGN:
            signal.signal(getattr(signal, name), signal.default_int_handler)
    sys.unraisablehook = _repeat_a_lost_interrupt


def _repeat_a_lost_interrupt(unraisable: "sys.UnraisableHookArgs") -> None:
    """Raise Ctrl-C again if it came during a `__del__`, where Python drops any exception."""
    if unraisable.exc_type is not KeyboardInterrupt:
        sys.__unraisablehook__(unraisable)
        return
    # Wait, or it would be dropped here too. Use SIGTERM, since a background job ignores SIGINT.
    threading.Timer(RETRY_SECONDS, _thread.interrupt_main, [signal.SIGTERM]).start()
