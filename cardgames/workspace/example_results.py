"""The results of trying a line of TODO.md, or a scenario, on the rules."""

from dataclasses import dataclass, field

from cardgames.oracle import Contradiction
from kata.adapter.call import Call
from kata.text import Language, Text


@dataclass(frozen=True)
class Example:
    """An answer that the participant expects, and the rule that it contradicts, if any."""

    file: str
    line: int
    call: Call
    expected: str
    contradiction: Contradiction | None

    def to_json(self) -> dict[str, object]:
        return {
            "file": self.file,
            "line": self.line,
            "input": self.call.input,
            "expected": self.expected,
            "right": self.contradiction is None,
            "rule": self.contradiction and self.contradiction.rule.id,
        }


@dataclass(frozen=True)
class Untried:
    """A line that could not be tried on the rules, and the reason."""

    file: str
    line: int
    reason: Text

    def to_json(self, language: Language) -> dict[str, object]:
        return {"file": self.file, "line": self.line, "message": self.reason[language]}


@dataclass
class Rehearsed:
    """The result of playing one scenario on the worked solution."""

    key: str
    examples: list[Example] = field(default_factory=list)
    unreadable: list[Untried] = field(default_factory=list)
    skipped: list[Untried] = field(default_factory=list)

    @property
    def questions(self) -> tuple[Call, ...]:
        return tuple(example.call for example in self.examples)

    @property
    def is_faulty(self) -> bool:
        return bool(self.unreadable) or any(example.contradiction for example in self.examples)
