"""The screen prints in the user's language, and takes nothing that it prints for markup.

It measures text in terminal cells, where a Japanese character takes two.
"""

import re
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text as Styled

from kata.reports.encoding import inert
from kata.reports.wrapping import wrap
from kata.text import Language, Text, _

Words = Text | str

WIDEST = 100
# Work that ends sooner needs no sign of life.
PATIENCE_SECONDS = 1.0
WORKING = _("Working...")


class Screen:
    def __init__(self, language: Language) -> None:
        self.language = language
        self.console = Console(markup=False, emoji=False, highlight=False)

    def words(self, words: Words) -> str:
        """Return the words in the screen's language, safe to print."""
        return inert(words[self.language] if isinstance(words, Text) else words)

    def say(self, words: Words = "", style: str = "", indent: int = 0) -> None:
        """Print the words, wrapped to the window."""
        for line in self.words(words).split("\n"):
            own_indent = len(line) - len(line.lstrip(" "))
            self.row(" " * (indent + own_indent), "", line.lstrip(" "), style)

    def row(self, label: Words, label_style: str, words: Words, style: str = "") -> None:
        """Print a label, and then words that wrap under themselves."""
        label = self.words(label)
        margin = cell_len(label)
        first, *rest = wrap(self.words(words), min(self.console.width, WIDEST) - margin)
        self.console.print(Styled.assemble((label, label_style), (first, style)), soft_wrap=True)
        for line in rest:
            self.console.print(Styled(" " * margin + line, style), soft_wrap=True)

    def command(self, line: str) -> None:
        """Print a command line unwrapped, so that it can be copied."""
        self.console.print(Styled(f"  {inert(line)}", "cyan"), soft_wrap=True)

    def code(self, line: str, style: str) -> None:
        self.console.print(Styled(inert(line), style), overflow="fold")

    def markdown(self, page: str) -> None:
        from kata.reports.markdown import WrappedMarkdown  # Slow to import.

        # A link to another of the workbook's pages leads nowhere from a terminal.
        page = re.sub(r"\[([^\]]+)\]\((?!https?:)[^)\s]+\.md[^)]*\)", r"\1", page)
        markdown = WrappedMarkdown(page, hyperlinks=False)
        markdown.keep_html()
        self.console.print(markdown, width=WIDEST)

    @contextmanager
    def waiting(self) -> Iterator[None]:
        """Show a spinner on standard error once the block has taken a while. A pipe gets none.

        The block must print nothing, since that would go to standard error too.
        """
        console = Console(stderr=True)
        if not console.is_terminal:
            yield
            return
        spinner = console.status(self.words(WORKING), spinner="line")  # cp932 has no dots.
        timer = threading.Timer(PATIENCE_SECONDS, spinner.start)
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
            timer.join()
            spinner.stop()

    @contextmanager
    def progress(self) -> Iterator[Callable[[Words, float], None]]:
        """Yield a function that moves a bar on standard error. A pipe gets no bar."""
        console = Console(stderr=True)
        if not console.is_terminal:
            yield lambda label, fraction: None
            return
        from rich import progress  # Slow to import.

        columns = progress.TextColumn("{task.description}", markup=False), progress.BarColumn()
        bar = progress.Progress(
            *columns, progress.TaskProgressColumn(), console=console, transient=True
        )
        with bar:
            task = bar.add_task(self.words(WORKING), total=1)
            yield lambda label, fraction: bar.update(
                task, description=self.words(label), completed=fraction
            )


def padded(words: str, width: int) -> str:
    return words + " " * (width - cell_len(words))
