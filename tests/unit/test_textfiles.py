import codecs

import pytest

from cardgames import course
from cardgames.workspace.contents import todo_list
from cardgames.workspace.todo_list import with_list
from kata.errors import KataError
from kata.textfiles import decoded, read_text

STAGE = course.find("1-2")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Ａ班", "cp932"),
        ("ﾁｰﾑ①", "cp932"),
        ("\x1b[2Jエラー", "cp932"),
        ("        | K♠ K♥ | 9♠ 9♦ |", "utf-8"),
        ("♠♥", "utf-8"),
        ("# coding: cp932\n表記", "utf-8"),
        ("", "utf-8"),
    ],
)
def test_text_that_looks_like_no_prose_is_read_rightly(tmp_path, text, encoding):
    (tmp_path / "file").write_bytes(text.encode(encoding))
    assert read_text(tmp_path / "file") == text
    assert decoded(text.encode(encoding)) == text


def test_what_fits_no_encoding_is_refused_as_a_file_and_still_read_as_a_name(tmp_path):
    (tmp_path / "file").write_bytes(b"caf\x82 ")
    with pytest.raises(KataError, match="save it as UTF-8"):
        read_text(tmp_path / "file")
    assert decoded(b"caf\x82 ") == "café "


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
    ],
)
def test_a_list_is_added_once_in_the_files_own_unicode_and_line_ends(mark, encoding):
    saved = mark + "メモ\r\n".encode(encoding)
    grown = with_list(saved, STAGE, "ja")
    assert grown == saved + f"\n{todo_list(STAGE, 'ja')}".replace("\n", "\r\n").encode(encoding)
    assert with_list(grown, STAGE, "ja") == grown


@pytest.mark.parametrize("notes", ["don’t forget Équipe\n", "café\n"])
def test_in_an_unknown_encoding_only_ascii_is_added(notes):
    saved = notes.encode("cp1252")
    grown = with_list(saved, STAGE, "en")
    assert grown.startswith(saved)
    assert "3S and AS have the same suit" in grown.removeprefix(saved).decode("ascii")
    assert with_list(saved, STAGE, "ja") is None


def test_japanese_is_added_in_shift_jis_where_our_own_heading_is_in_it():
    saved = f"## {course.FIRST.heading.ja}\n".encode("cp932")
    grown = with_list(saved, STAGE, "ja")
    assert grown.startswith(saved)
    assert STAGE.heading.ja in grown.decode("cp932")


def test_nothing_is_added_to_utf_16_without_its_mark():
    assert with_list("# TODO".encode("utf-16-le"), STAGE, "en") is None
