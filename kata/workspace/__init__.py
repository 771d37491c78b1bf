"""A participant's folder: making it, and moving it from one assignment to the next."""

from dataclasses import dataclass
from pathlib import Path

from kata import course
from kata.course import Assignment
from kata.errors import KataError
from kata.settings import Settings, nearest_settings_folder, read_settings
from kata.text import Text

NO_WORKSPACE = Text(
    "this is not a workspace: go into yours, or make one with `kata start DIR`.",
    "ここはワークスペースではありません。"
    "自分のワークスペースに移動するか、`kata start フォルダー名` で作ってください。",
)


@dataclass(frozen=True)
class Workspace:
    folder: Path
    settings: Settings

    @property
    def stage(self) -> Assignment:
        return self.settings.stage or course.FIRST

    @property
    def private(self) -> Path:
        """Where kata keeps its own files."""
        return self.folder / ".kata"


def workspace_around(start: Path) -> Workspace | None:
    folder = nearest_settings_folder(start)
    return Workspace(folder, read_settings(folder)) if folder else None


def current_workspace() -> Workspace:
    if workspace := workspace_around(Path.cwd()):
        return workspace
    raise KataError(NO_WORKSPACE)
