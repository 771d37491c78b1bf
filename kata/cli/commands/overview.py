from pathlib import Path

from kata.cli.common import open_screen
from kata.project import workspace_around
from kata.reports.course import show_course


def overview() -> None:
    """`kata` alone."""
    show_course(open_screen(), workspace_around(Path.cwd()))
