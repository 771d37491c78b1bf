"""These classes make rich's Markdown wrap Japanese, which has no spaces to break at."""

from rich.console import Console, ConsoleOptions, RenderResult
from rich.markdown import Markdown, Paragraph, TableElement
from rich.table import Table

from kata.reports.wrapping import line_breaks

AS_TEXT = {"html_inline": "text", "html_block": "code_block"}


class WrappedParagraph(Paragraph):
    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for line in self.text.divide(line_breaks(self.text.plain, options.max_width)):
            line.rstrip()
            yield line


class FoldedTable(TableElement):
    """This table folds a Japanese sentence, which rich would take for a word and cut short."""

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for table in super().__rich_console__(console, options):
            for column in table.columns if isinstance(table, Table) else ():
                column.overflow = "fold"
            yield table


class WrappedMarkdown(Markdown):
    elements = Markdown.elements | {"paragraph_open": WrappedParagraph, "table_open": FoldedTable}

    def keep_html(self) -> None:
        """Show as text what rich would drop as HTML, such as the end of List<int>."""
        for block in self.parsed:
            for token in [block, *(block.children or ())]:
                if not token.content.startswith("<!--"):
                    token.type = AS_TEXT.get(token.type, token.type)
