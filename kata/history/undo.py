"""Restores a backup for `kata undo`, and tells the history so."""

from kata import history
from kata.history import backups, lights
from kata.history.events import Undone
from kata.project import Project


def undo_to(project: Project, backup: backups.Backup) -> backups.Backup:
    """Put the backup's files back, and return the backup of those that they replace."""
    before = lights.files_now(project)
    replaced = backups.restore(project, backup)
    history.record(project, Undone(restored=backup.number, backup=replaced.number))
    lights.mark_as_seen(project, before, "undo")
    return replaced
