"""The ways in which a test does not run, or cannot fail, each with its cure."""

from dataclasses import dataclass

from kata.text import Language, Text, _, verbatim


@dataclass(frozen=True)
class Flaw:
    """A reason why a test does not run or cannot fail. `at` places it in a file."""

    kind: str
    message: Text
    # A certain flaw makes the light amber. A likely one is a warning under the light.
    certain: bool = False
    file: str = ""
    line: int = 1

    def at(self, file: str, line: int, **values: object) -> "Flaw":
        """Return this flaw at a line, with the values filled into its message."""
        return Flaw(self.kind, self.message.format(**values), self.certain, file, line)

    @property
    def place(self) -> str:
        return f"{self.file}:{self.line}"

    @property
    def warning(self) -> Text:
        return _("Warning: {place}: {message}").format(place=self.place, message=self.message)

    def to_json(self, language: Language) -> dict[str, object]:
        message = self.message[language]
        return {"kind": self.kind, "file": self.file, "line": self.line, "message": message}


def _certain(kind: str, message: Text) -> Flaw:
    return Flaw(kind, message, certain=True)


DUPLICATE = _certain(
    "duplicate", _("{name} did not run: line {later} has the same name. Rename one of them.")
)
NESTED = _certain(
    "nested", _("{name} did not run: it is inside another function. Reduce its indentation.")
)
UNDER_MAIN = _certain("nested", _("{name} did not run: move it out of `if __name__ == ...`."))
CLASS_NAME = _certain(
    "class-name", _("{name} did not run: the name of its class must start with Test.")
)
CONSTRUCTOR = _certain(
    "constructor", _("{name} did not run: its class has an __init__. Use setup_method instead.")
)
FILE_NAME = _certain(
    "file-name", _("{name} did not run: pytest looks for tests only in files named {patterns}.")
)
FUNCTION_NAME = Flaw(
    "function-name", _("{name} did not run: if it is a test, its name must start with test_.")
)
LEFT_OUT = Flaw(
    "left-out", _("{name} did not run: a decorator or one of pytest's settings leaves it out.")
)
IN_DOCSTRING = _certain(
    "in-docstring",
    _('{name} did not run: between """ and """ it is only text. Move it below the last """.'),
)
NOT_PLAIN = _certain("not-a-plain-function", _("{name} did not run: remove its `{word}`."))
NO_CASES = _certain(
    "no-cases", _("This test did not run: its list of parameters is empty. Add a case.")
)
ALL_SKIPPED = _certain(
    "all-skipped",
    _("Every test is skipped, deselected or expected to fail. Take that off one of them."),
)
INNER_WORKSPACE = Flaw(
    "inner-workspace",
    _("{name} is another workspace, so its tests did not run. Move it out of this one."),
)
NO_TEST_COMMAND = Flaw("no-test-command", verbatim("{why}"))
RETURNED = _certain(
    "return",
    _("pytest ignores what a test returns, so this cannot fail. Write `assert` for `return`."),
)
TUPLE = _certain(
    "always-true",
    _("This assert cannot fail: a tuple is always true. Remove the outer parentheses."),
)
ALWAYS_TRUE = _certain(
    "always-true", _("This assert cannot fail: `{value}` is always true. Compare a result with ==.")
)
# `assert True` is a fair way to see that pytest works.
PLACEHOLDER = Flaw(ALWAYS_TRUE.kind, ALWAYS_TRUE.message)
SWALLOWED = _certain(
    "swallowed",
    _("This assert cannot fail: its error is caught. Move it out, or use pytest.raises."),
)
TAKEN_AS_EXPECTED = _certain(
    "swallowed",
    _("A failure here counts as the error that you expect. Move this line out of the `with`."),
)
AFTER_RETURN = _certain("unreachable", _("This assert never runs. Remove the `return` above it."))
NOT_REACHED = Flaw(
    "unreachable", _("This assert was never reached. Check the loop, `if` or `with` around it.")
)
NO_ASSERT = Flaw("no-assert", _("{name} has no assert, so it shows only that the code runs."))
DISCARDED = Flaw("discarded", _("This line checks nothing. Put `{word}` in front of it."))
NOT_COMPARED = Flaw(
    "not-compared", _("`{value}` is compared with nothing here. Write `result == {value}`.")
)
COMMA = Flaw(
    "comma",
    _("{value} is only the message for a failure here. To compare, write == for the comma."),
)
UNCALLED = Flaw("uncalled", _("{name} is not called, so this cannot fail. Write {name}(...)."))
METHOD_COMPARED = Flaw(
    "uncalled", _("This compares the method {name} itself. For its result, write {name}().")
)
EXPECTED_TO_FAIL = Flaw(
    "xfail", _("This test passes, but cannot fail while it is marked xfail. Remove the mark.")
)
FROM_PYTEST = Flaw("pytest", verbatim("{warning}"))
