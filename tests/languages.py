"""Solutions up to 3-1 in other languages, connected as a participant would connect them."""

import shutil
from dataclasses import dataclass

import pytest

from cardgames.workspace.adapter import write_adapter
from tests.support import REPOSITORY, require


@dataclass(frozen=True)
class Language:
    name: str
    program: str
    adapter: str
    solution: str
    head: str
    stub: str
    answer: str
    # The bodies of notation, same_suit, same_rank, hand and compare.
    bodies: tuple[str, ...]

    def connect(self, folder):
        require(self.program)
        shutil.copytree(REPOSITORY / "tests/solutions" / self.name, folder, dirs_exist_ok=True)
        write_adapter(folder, self.name, "en")
        source = (folder / self.adapter).read_text(encoding="utf-8")
        for body in self.bodies:
            source = source.replace(self.stub, self.answer.format(body), 1)
        (folder / self.adapter).write_text(self.head + source, encoding="utf-8")
        return folder


RUBY = Language(
    "ruby",
    "ruby",
    "adapter.rb",
    "poker.rb",
    'require_relative "poker"\n',
    "raise NotImplementedError",
    "{}",
    ("rank + suit", "a[0] == b[0]", "a[1] == b[1]", "Poker.category(cards)", "Poker.compare(a, b)"),
)
JAVASCRIPT = Language(
    "javascript",
    "node",
    "adapter.mjs",
    "poker.cjs",
    'import poker from "./poker.cjs";\n',
    'throw new Error("not started");',
    "return {};",
    ("rank + suit", "a[0] == b[0]", "a[1] == b[1]", "poker.category(cards)", "poker.compare(a, b)"),
)
JAVA = Language(
    "java",
    "javac",
    "Adapter.java",
    "Poker.java",
    "",
    'throw new UnsupportedOperationException("not started");',
    "return {};",
    (
        "rank + suit",
        "a[0].equals(b[0])",
        "a[1].equals(b[1])",
        "Poker.category(cards)",
        "Poker.compare(a, b)",
    ),
)
GO = Language(
    "go",
    "go",
    "adapter.go",
    "poker.go",
    "",
    'panic("not started")',
    "return {}",
    ("rank + suit", "a[0] == b[0]", "a[1] == b[1]", "category(cards)", "compare(a, b)"),
)
PHP = Language(
    "php",
    "php",
    "adapter.php",
    "poker.php",
    '<?php require_once __DIR__ . "/poker.php"; ?>\n',
    'throw new Exception("not started");',
    "return {};",
    (
        "$rank . $suit",
        "$a[0] === $b[0]",
        "$a[1] === $b[1]",
        "category($cards)",
        "category($a)->value - category($b)->value",
    ),
)
EVERY_LANGUAGE = pytest.mark.parametrize(
    "language",
    # Java and Go are compiled for each test.
    [RUBY, JAVASCRIPT, PHP, *(pytest.param(each, marks=pytest.mark.slow) for each in (JAVA, GO))],
    ids=lambda language: language.name,
)
