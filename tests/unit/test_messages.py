import ast
import gettext
from string import Formatter

import polib
import pytest
from rich.cells import cell_len

from kata.reports.encoding import STAND_INS
from kata.reports.wrapping import wrap
from scripts.messages import CATALOGUE, KATA, ROOT, messages_in_use

ENTRIES = polib.pofile(CATALOGUE)


def placeholders(wording):
    return {name for _, name, _, _ in Formatter().parse(wording) if name}


def test_the_catalogue_holds_just_the_messages_in_use():
    assert {(entry.msgid, entry.msgctxt) for entry in ENTRIES} == set(messages_in_use())


def test_every_message_is_translated():
    assert [entry.msgid for entry in ENTRIES if not entry.translated()] == []


def test_both_languages_of_a_message_have_the_same_placeholders():
    assert [e.msgid for e in ENTRIES if placeholders(e.msgid) != placeholders(e.msgstr)] == []


def test_the_compiled_catalogue_is_up_to_date():
    compiled = gettext.translation("kata", KATA / "locale", ["ja"])
    for entry in ENTRIES:
        assert compiled.gettext(entry.msgid_with_context) == entry.msgstr


def test_no_message_is_translated_in_the_code():
    for path in [*KATA.rglob("*.py"), *ROOT.glob("cardgames/**/*.py")]:
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Call) and ast.unparse(node.func) == "Text":
                literals = [a for a in node.args if isinstance(a, ast.Constant | ast.JoinedStr)]
                assert literals == [], path


def test_every_japanese_message_can_be_shown_on_a_cp932_console():
    used = {character for entry in ENTRIES for character in entry.msgstr}
    assert {c for c in used if not c.encode("cp932", "ignore")} <= set(STAND_INS)


@pytest.mark.parametrize("width", range(20, 30))
def test_japanese_wraps_between_characters_but_never_before_a_full_stop(width):
    sentence = "ランクが同じなら、引き分けです。スートでは、勝敗は決まりません。"
    lines = wrap(sentence, width)
    assert "".join(lines) == sentence
    assert all(cell_len(line) <= width and line[0] not in "、。ー" for line in lines)
