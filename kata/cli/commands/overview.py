from pathlib import Path

from kata.cli.common import open_screen
from kata.reports.course import show_course
from kata.workbook import workspace_around


def overview() -> None:
    """`kata` alone."""
    show_course(open_screen(), workspace_around(Path.cwd()))
