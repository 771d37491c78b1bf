import pytest

from kata.terminal import keys


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("hN", ["h", "n"]),
        ("ｈ", ["h"]),
        ("えおんｴ\u3000", ["e", "o", "n", "e", " "]),
        ("\x1b[C\x1bODq", ["right", "left", "q"]),
        ("\xe0M", ["right"]),
        ("\x1b[5~", ["\x1b"]),
    ],
    ids=["letters", "full-width", "kana", "arrows", "an arrow on Windows", "another special key"],
)
def test_what_is_typed_is_read_key_by_key(monkeypatch, typed, read):
    waiting = [typed, ""]
    monkeypatch.setattr(keys, "_typed_within", lambda timeout: waiting.pop(0))
    keyboard = keys.Keys()
    assert list(iter(lambda: keyboard.read(0), None)) == read
