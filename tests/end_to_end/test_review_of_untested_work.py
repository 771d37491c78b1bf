"""A green light passes an own project only while its files are those that were tested."""

import json

import pytest

from tests.fake_runners import with_real_runners
from tests.support import append, commit_everything, worked, write

APP = {
    "app.py": "from pathlib import Path\n\nLIMIT = Path('limit' + '.ini').read_text()\n",
    "limit.ini": "3",
    "unused.ini": "4",
    "test_app.py": "import app\n\ndef test_limit():\n    assert app.LIMIT == '3'\n",
}
CHANGED = "changed since its last light"


@with_real_runners
@pytest.mark.parametrize("setting", ["", "share_history = true"])
def test_a_change_after_the_last_green_is_no_pass(kata, tmp_path, monkeypatch, setting):
    monkeypatch.chdir(project := commit_everything(write(tmp_path / "shop", APP)))
    (room := tmp_path / "room").mkdir()
    kata("start", ".", "--own")
    append(project / "kata.toml", setting)
    assert kata("test").status == 0
    write(project, {"TODO.md": "A note changes nothing."})
    kata("submit", room, "--team", "red")
    assert [kata("review", place).status for place in (room, project)] == [0, 0]

    append(project / "app.py", "LIMIT = None")
    kata("submit", room)
    files = {option: tmp_path / option.strip("-") for option in ("--html", "--csv", "--junit")}
    review = kata("review", room, *(f"{option}={path}" for option, path in files.items()))
    assert [review.status, kata("review", project).status] == [1, 1]
    assert "red changed" in review.words
    for text in [review.words, *(path.read_text("utf-8") for path in files.values())]:
        assert CHANGED in text
    assert ('href="#replay/' in files["--html"].read_text("utf-8")) == bool(setting)
    (team,) = json.loads(kata("review", room, "--json").out)["teams"]
    assert (team["light"], team["changed_since_light"]) == ("green", True)


@pytest.mark.usefixtures("review_without_tests")
def test_a_room_that_the_facilitators_own_repository_ignores_is_shown(kata, tmp_path):
    commit_everything(write(tmp_path, {".gitignore": "room/"}))
    (worked(tmp_path / "room/blue", "1-1") / "kata.toml").unlink(missing_ok=True)
    kata("review", "room", "--html", "page.html")
    assert "<h5>adapter.py</h5>" in (tmp_path / "page.html").read_text("utf-8")
