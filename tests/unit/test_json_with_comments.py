import json
import random

import pytest

from kata.project import editor

FILLERS = ["", " ", "\r\n", '// "a": 1, {\n', "/* }, メモ */"]
VALUES = [1, None, "http://x/*", 'a\\",}', [1, {"a": 2}], {"a": "inner"}, {}]


def settings_as_people_save_them(seed):
    chance = random.Random(seed)
    values = {name: chance.choice(VALUES) for name in chance.sample("abc", chance.randint(0, 3))}
    tokens = [t for name in values for t in (f'"{name}"', ":", json.dumps(values[name]), ",")]
    tokens = ["{", *chance.choice([tokens, tokens[:-1]]), "}"]
    source = "".join(chance.choice(FILLERS) + token for token in tokens)
    return chance.choice(["", "\ufeff"]) + source, values


def test_an_edit_changes_one_value_and_keeps_every_comment():
    for seed in range(300):
        source, values = settings_as_people_save_them(seed)
        edited = editor.with_setting(source, ["a"], "new")
        assert editor.parse_settings(edited) == values | {"a": "new"}
        assert edited.count("メモ") == source.count("メモ")
        assert edited.count('// "a"') == source.count('// "a"')


def test_a_nested_value_keeps_its_neighbours():
    source = '{"env": {"PATH": "old", /* mine */ "X": 1}}'
    assert editor.with_setting(source, ["env", "PATH"], "new") == source.replace("old", "new")


def test_missing_objects_are_added():
    assert editor.parse_settings(editor.with_setting("{}", ["env", "PATH"], "x")) == {
        "env": {"PATH": "x"}
    }


def test_malformed_settings_are_refused():
    with pytest.raises(ValueError, match="Expecting"):
        editor.parse_settings('{"a": 1 "b": 2}')
