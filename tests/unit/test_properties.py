"""Whatever we parse either gives a value or a KataError, and reads back what was written."""

import contextlib
import json
import zipfile

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from cardgames import course
from cardgames.cards import DECK, JOKER, read_cards, show
from cardgames.functions import FUNCTIONS, call_to
from cardgames.kinds import CardList
from kata import history
from kata.adapter.failures import read_failure
from kata.errors import KataError
from kata.history import lights
from kata.project.settings import read_settings
from kata.reports.encoding import inert
from kata.review import unpacking
from kata.scenarios.features import FeatureError, read_feature
from kata.textfiles import decoded, read_text, spliced
from stages.s6_1_the_deck import adapter as deck

quick = settings(
    max_examples=150,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
hands = st.lists(st.sampled_from([*DECK, JOKER]), max_size=6).map(tuple)
FULL_WIDTH = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}
SPELLINGS = [
    lambda card: show([card]),
    lambda card: show([card]).lower() + "\ufe0f",
    lambda card: "".join(card),
    lambda card: CardList().write([card]).translate(FULL_WIDTH),
    lambda card: deck.compact_notation([card]),
    deck.long_notation,
]


def built_from(*pieces, separator=""):
    """Near misses find more than noise does."""
    return st.lists(st.sampled_from(pieces) | st.text(max_size=2), max_size=10).map(separator.join)


@quick
@given(hands, st.sampled_from(SPELLINGS), st.sampled_from([" ", ",", "、", "　", ", "]))
def test_cards_read_back_in_every_spelling(cards, spell, separator):
    assert read_cards(separator.join(map(spell, cards))) == cards


@quick
@given(built_from("A", "10", "1", "♠", "s", "の", " ", "of", "ハート", "**", "ſ", "K"))
def test_any_typed_text_gives_real_cards_or_an_error(typed):
    with contextlib.suppress(KataError):
        assert set(read_cards(typed)) <= {*DECK, JOKER}


@quick
@given(hands, hands, hands)
def test_a_request_reads_back(a, b, c):
    written = call_to("draw_poker", (a, b, c)).request.removeprefix("draw_poker ")
    assert [read_cards(part) for part in written.split(" / ")] == [a, b, c]


@quick
@given(built_from("AS", "1", "-0.5", "/", "-", "nan", "1e999", "pair", "True", separator=" "))
def test_a_reply_is_read_into_one_spelling_or_refused(reply):
    for kind in (function.answer for function in FUNCTIONS.values()):
        answer = kind.read(reply)
        assert answer is None or kind.read(answer) == answer
        assert kind.say(answer or reply).ja is not None


@quick
@given(st.text().filter(str.isprintable), st.integers(1, 9999))
def test_an_error_keeps_its_place_whatever_it_says(message, line):
    assert read_failure(f"E: {message} (at poker/a b.rb:{line})").place == ("poker/a b.rb", line)


values = built_from('"2-1"', '"ja"', "1", "2", "true", "[", "]", '""', "{}", "2.1", ",", "\\u0000")
keys = st.sampled_from(["format", "stage", "lang", "command", "test_command", "x"])
tomls = st.dictionaries(keys, values).map(lambda d: "\n".join(f"{k} = {v}" for k, v in d.items()))


@quick
@given(tomls.map(str.encode) | st.binary(max_size=20))
def test_any_kata_toml_gives_sound_settings_or_an_error(tmp_path, data):
    (tmp_path / "kata.toml").write_bytes(data)
    with contextlib.suppress(KataError):
        found = read_settings(tmp_path)
        assert found.format == 1
        assert course.named_in(tmp_path) in (None, *course.ASSIGNMENTS)


EVENT = {"time": "2026-01-10T13:00:00+09:00", "stage": "1-1", "event": "light", "light": "red"}
EVENT |= {"added": 1, "removed": 0}
odd = st.none() | st.integers() | st.text(max_size=3) | st.lists(st.none()) | st.just("2026-01-10")
altered = st.dictionaries(st.sampled_from(list(EVENT)), odd).map(lambda d: json.dumps(EVENT | d))


@quick
@given(altered.map(str.encode) | st.binary(max_size=20))
def test_no_line_of_the_history_costs_its_neighbours(tmp_path, line):
    (tmp_path / ".kata").mkdir(exist_ok=True)
    sound = json.dumps(EVENT).encode()
    (tmp_path / ".kata/history.jsonl").write_bytes(b"\n".join([sound, line, sound]))
    timelines = lights.timelines(history.read(tmp_path))
    assert len(timelines[0].to_json({})["runs"]) >= 2


@quick
@given(built_from("..", "/", "\\", "a", "C:", ". ", "表", "\0"))
def test_no_name_in_an_archive_lands_outside_its_folder(tmp_path_factory, name):
    place = tmp_path_factory.mktemp("zip")
    with zipfile.ZipFile(place / "a.zip", "w") as archive:
        entry = zipfile.ZipInfo("placeholder")
        entry.filename = name
        archive.writestr(entry, "x")
    with contextlib.suppress(KataError):
        unpacking.unpack(place / "a.zip", place / "deep/er/in")
    written = {path for path in place.rglob("*") if path.is_file()} - {place / "a.zip"}
    assert all(path.is_relative_to(place / "deep/er/in") for path in written)


@quick
@given(st.text("表ソ能ポーカーがa_ ", min_size=1))
def test_a_name_reads_back_from_utf_8(name):
    assert decoded(name.encode()) == name


texts = st.text(st.characters(codec="utf-8", exclude_characters="\ufeff\0"))


@quick
@given(texts, texts, st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
def test_any_unicode_file_reads_back_and_can_be_changed(tmp_path, old, new, encoding):
    (tmp_path / "file").write_bytes(old.encode(encoding))
    assert read_text(tmp_path / "file") == old
    assert spliced(old.encode(encoding), old, new) == new.encode(encoding)


@quick
@given(
    built_from(
        *("機能: a", "シナリオ: b", "ルール: c", "背景:", "例:", "前提 <x>", "かつ y", "ならば z"),
        *("| x |", "| 1 |", "@tag", "@ a b", '"""', "Feature: d", "* e"),
        separator="\n",
    )
)
def test_any_feature_gives_a_scenario_or_an_error(tmp_path_factory, text):
    place = tmp_path_factory.mktemp("feature")
    (place / "typed.feature").write_text(text, encoding="utf-8")
    with contextlib.suppress(FeatureError):
        assert read_feature(place / "typed.feature").scenarios


@quick
@given(st.text(st.characters(exclude_categories=())))
def test_inert_text_can_be_written_and_holds_no_escape(text):
    assert b"\x1b" not in inert(text).encode()
