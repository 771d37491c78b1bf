"""An output option replaces only a file that kata wrote."""

import os
import subprocess
import sys

import pytest

from kata.errors import KataError
from kata.reports.review_files import ReviewFiles
from kata.review.results import Review, Team
from kata.review.team_progress import TeamProgress
from kata.terminal.outputs import refuse_unless_ours
from kata.text import LANGUAGES, verbatim
from tests.support import snapshot, write

THEIRS = {
    "roster.csv": "\ufeffTeam,Note\r\nblue,arrives late\r\n",
    "marks.csv": "\ufeffTeam,Assignment 1-1,First finding,My mark\r\nblue,passed,,A\r\n",
    "index.html": '<!doctype html>\n<html lang="en">\n<head>\n<title>Our course</title>',
    "junit.xml": '<?xml version="1.0"?>\n<testsuites name="pytest tests"/>',
    "notes.txt": "mine",
    "__init__.py": "",
}
TEAM = {"room/index/adapter.py": "def notation(suit, rank):\n    return rank + suit\n"}


@pytest.mark.parametrize("option", ["--html", "--csv", "--junit"])
def test_a_users_file_is_refused_before_the_room_is_looked_for(kata, tmp_path, option):
    before = snapshot(write(tmp_path, THEIRS))
    for name in THEIRS:
        refusal = kata("review", "no-such-room", option, name)
        assert refusal.status == 2
        assert f"{name} would be overwritten" in refusal.err
    assert snapshot(tmp_path) == before


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_file_of_a_review_may_be_replaced(tmp_path, language):
    own = Team("own", progress=TeamProgress(has_exam=False))
    audited = Team("blue", audit=verbatim("A test fails."))
    files = ReviewFiles(language, *(tmp_path / name for name in ("html", "csv", "junit", ".")))
    for teams in ([], [own], [audited], [own, audited]):
        room = Review(teams)
        for path, data in [*files.contents(room, "1"), *files.feedback_pages(room)]:
            path.write_bytes(data)
            refuse_unless_ours(path)
            path.write_bytes(b"mine" + data)
            with pytest.raises(KataError):
                refuse_unless_ours(path)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_command_can_be_repeated_and_an_empty_file_is_taken(kata, tmp_path, language):
    write(tmp_path, TEAM | {"table.csv": ""})
    for _ in range(2):
        assert kata("review", "room", "--csv", "table.csv", "--lang", language).status == 0
        assert kata("replay", "--worked", "-y", "--html", "demo", "--lang", language).status == 0


@pytest.mark.usefixtures("review_without_tests")
def test_feedback_leaves_a_users_page_that_has_a_teams_name(kata, tmp_path):
    before = snapshot(write(tmp_path, TEAM | THEIRS))
    refusal = kata("review", "room", "--feedback", ".")
    assert refusal.status == 2
    assert "index.html would be overwritten" in refusal.err
    assert snapshot(tmp_path) == before


def test_the_files_are_written_though_nobody_reads_the_table(tmp_path):
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "kata", "review", "room", "--csv", "table.csv"]
    subprocess.run(command, cwd=write(tmp_path, TEAM), stdout=writing, check=False)
    os.close(writing)
    assert "index" in (tmp_path / "table.csv").read_text("utf-8")
