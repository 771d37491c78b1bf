import io

from rich.console import Console

from kata.reports.markdown import WrappedMarkdown
from kata.reports.screen import Screen


def test_a_long_japanese_cell_loses_nothing():
    shown = io.StringIO()
    table = WrappedMarkdown(f"| 役 | 条件 |\n|---|---|\n| a | {'あ' * 50} |")
    Console(file=shown, width=40).print(table)
    assert shown.getvalue().count("あ") == 50


def test_a_link_to_another_page_shows_only_its_words(capsys):
    Screen("en").markdown("Read [the introduction](../../en/tdd.md).")
    assert capsys.readouterr().out.strip() == "Read the introduction."


def test_code_keeps_its_own_indentation_so_that_it_can_be_pasted(capsys):
    Screen("en").markdown("```python\ndef one():\n    return 1\n```")
    lines = [line.rstrip() for line in capsys.readouterr().out.splitlines() if line.strip()]
    assert lines == ["def one():", "    return 1"]
