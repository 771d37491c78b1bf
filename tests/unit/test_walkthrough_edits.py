import difflib
import random

import pytest

from cardgames.course.walkthrough import read_edits


def changed(files, change, finished=None):
    for edit in read_edits(change):
        files = edit.applied_to(files, finished or {})
    return files


def test_an_edit_matches_whole_lines():
    assert changed({"a": "xy\ny\n"}, "@@ a\n-y\n+z\n") == {"a": "xy\nz\n"}


def test_added_lines_alone_make_a_file_or_go_at_its_end():
    assert changed({}, "@@ a\n+x\n@@ a\n+y\n") == {"a": "x\n\n\ny\n"}


def test_a_file_can_be_deleted():
    assert changed({"a": "x\n"}, "@@ a (deleted)\n") == {}


def test_a_finished_file_is_the_stages():
    assert changed({"a": "x\n"}, "@@ a (finished)\n", finished={"a": "y\n"}) == {"a": "y\n"}


@pytest.mark.parametrize(("text", "times"), [("y\n", 0), ("x\ny\nx\n", 2), ("x\nx\n", 2)])
def test_lines_that_are_missing_or_ambiguous_are_refused(text, times):
    with pytest.raises(ValueError, match=f"a has these lines {times} times"):
        changed({"a": text}, "@@ a\n-x\n")


@pytest.mark.parametrize("change", ["+x\n", "@@ a\nx\n", "@@ a\n+x\n@@ b (whole)\n"])
def test_a_line_without_its_mark_or_header_is_refused(change):
    with pytest.raises(ValueError, match="not a header"):
        read_edits(change)


def test_any_diff_leads_from_its_old_text_to_its_new():
    chance, lines = random.Random(1), ["x\n", "\n", "+\n", "- y\n", "@@ a\n", "    z\n"]
    for _ in range(200):
        old, new = (chance.choices(lines, k=chance.randint(1, 6)) for _ in range(2))
        diff = "".join(line[0] + line[2:] for line in difflib.ndiff(old, new) if line[0] != "?")
        assert changed({"a": "".join(old)}, f"@@ a\n{diff}") == {"a": "".join(new)}
