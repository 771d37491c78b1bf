"""These classes make rich's Markdown wrap Japanese, and show code so that it can be copied."""

from rich.console import Console, ConsoleOptions, RenderResult
from rich.markdown import CodeBlock, Markdown, Paragraph, TableElement
from rich.syntax import Syntax
from rich.table import Table

from kata.reports.wrapping import line_breaks

AS_TEXT = {"html_inline": "text", "html_block": "code_block"}


class WrappedParagraph(Paragraph):
    """This paragraph wraps Japanese, which has no spaces to break at."""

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


class FlushCode(CodeBlock):
    """This block has no left margin, which would be an IndentationError once it is pasted."""

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        code = self.text.plain.rstrip()
        yield Syntax(code, self.lexer_name, theme=self.theme, word_wrap=True, padding=(1, 0))


class WrappedMarkdown(Markdown):
    elements = Markdown.elements | {
        "paragraph_open": WrappedParagraph,
        "table_open": FoldedTable,
        "fence": FlushCode,
    }

    def keep_html(self) -> None:
        """Show as text what rich would drop as HTML, such as the end of List<int>."""
        for block in self.parsed:
            for token in [block, *(block.children or ())]:
                if not token.content.startswith("<!--"):
                    token.type = AS_TEXT.get(token.type, token.type)
