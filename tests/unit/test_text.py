import pytest

from kata.text import Text, language_of_locale, visible


def test_a_text_inside_a_text_follows_the_language():
    message = Text("Got {what}.", "{what}でした。").format(what=Text("a pair", "ペア"))
    assert message == Text("Got a pair.", "ペアでした。")


def test_braces_in_a_value_stay_text():
    assert Text("{a}", "{a}").format(a="{b}")["en"] == "{b}"


@pytest.mark.parametrize(
    ("environment", "system", "language"),
    [
        ({"LANG": "ja_JP.UTF-8"}, None, "ja"),
        ({"LANG": "ja_JP.UTF-8", "LC_ALL": "en_GB.UTF-8"}, None, "en"),
        ({"LANG": "fr_FR.UTF-8"}, None, "en"),
        ({}, "Japanese_Japan", "ja"),
        ({"LANG": "en_US.UTF-8", "TERM_PROGRAM": "vscode"}, "Japanese_Japan", "ja"),
        ({"LANG": "ja_JP.UTF-8", "TERM_PROGRAM": "vscode"}, "English_United States", "ja"),
        ({"LC_ALL": "en_US.UTF-8", "TERM_PROGRAM": "vscode"}, "Japanese_Japan", "en"),
        ({"LANG": "en_US.UTF-8"}, "Japanese_Japan", "en"),
        ({}, None, "en"),
    ],
)
def test_the_locale_gives_the_language(environment, system, language):
    assert language_of_locale(environment, system) == language


@pytest.mark.parametrize("hidden", ["\\ufe0f", "\\ufe0e", "\\u200b", "\\xa0", "\\u3000", "\\ufeff"])
def test_an_invisible_character_is_spelled_out(hidden):
    character = hidden.encode().decode("unicode_escape")
    assert visible(f"ハートの 3♠{character}") == f"ハートの 3♠{hidden}"
