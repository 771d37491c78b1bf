"""rich's Markdown, with paragraphs that wrap as Japanese does."""

from rich.console import Console, ConsoleOptions, RenderResult
from rich.markdown import Markdown, Paragraph

from kata.reports.layout import line_breaks


class WrappedParagraph(Paragraph):
    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for line in self.text.divide(line_breaks(self.text.plain, options.max_width)):
            line.rstrip()
            yield line


class Page(Markdown):
    elements = Markdown.elements | {"paragraph_open": WrappedParagraph}
