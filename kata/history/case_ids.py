"""Takes the values of parameters out of tests' ids, since a value may come from a secret."""

import re
from collections import Counter
from collections.abc import Mapping
from functools import lru_cache

from kata.project.files import FileKind, is_kind
from kata.textfiles import decoded

# Runners join words with underscores, as Go does with the name of a subtest.
WORD = re.compile(r"[^\W_]+")
HIDDEN = "…"


def numbered(outcomes: Mapping[str, bool]) -> dict[str, bool]:
    """Return the outcomes with a number for each case, as test_add[1] for test_add[3-8].

    The cases that pass come first. So a row that is added and fails gets a new number, wherever
    it stands in its table, and a row that breaks has a number that passed before.
    """
    cases, result = Counter[str](), {}
    for test_id, passed in sorted(outcomes.items(), key=lambda outcome: not outcome[1]):
        file, colons, name = test_id.partition("::")
        if "[" in name:
            function = file + colons + name.partition("[")[0]
            cases[function] += 1
            test_id = f"{function}[{cases[function]}]"
        result[test_id] = passed
    return result


def in_the_words_of(files: Mapping[str, bytes], outcomes: Mapping[str, bool]) -> dict[str, bool]:
    """Return the outcomes numbered, and with no word in an id that these files do not have.

    Outside pytest a value may be anywhere in a name, so "admits hunter2" becomes "admits …[1]".
    """
    outcomes = numbered(outcomes)
    if not (foreign := {each for each in outcomes if each.partition("::")[0] not in files}):
        return outcomes
    written = (name for name in files if is_kind(name, FileKind.SOURCE | FileKind.BUILD_SETTINGS))
    known = {"test"}.union(*(_words_in(name, files[name]) for name in written))

    def masked(test_id: str, place: int) -> str:
        function = re.sub(r"\[\d+\]$", "", test_id)
        shown = WORD.sub(lambda word: word[0] if word[0] in known else HIDDEN, function)
        return test_id if shown == function else f"{shown}[{place}]"

    places = enumerate(outcomes.items())
    return numbered({masked(id, place) if id in foreign else id: ok for place, (id, ok) in places})


@lru_cache(maxsize=4096)
def _words_in(name: str, data: bytes) -> frozenset[str]:
    return frozenset(WORD.findall(f"{name} {decoded(data)}"))
