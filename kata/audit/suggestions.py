"""Writes a probe as a test. It goes through the adapter, so it fits any design."""

import re
import textwrap
import zlib
from collections.abc import Callable

from kata.adapter.kinds import DRAW, FIRST_WINS, SECOND_WINS, Comparison, Outcome
from kata.audit.evidence import Evidence
from kata.checker.results import Finding

SIGNS = {FIRST_WINS: " > 0", SECOND_WINS: " < 0", DRAW: " == 0"}
LONGEST_NAME_PART = 24


def assertion_for(proof: Evidence, comparison: Callable[[], str]) -> str:
    call, expected = proof.call, proof.probe.case.expected
    value = f"adapter.{call.function}({', '.join(map(repr, call.given))})"
    if expected is Outcome.AN_ERROR:
        return f"with pytest.raises(Exception):\n    {value}"
    if expected is Outcome.DIFFERENT_CARDS:
        return f"cards = {value}\nassert len(cards) == len(set(cards)) == {call.arguments[0]}"
    if isinstance(call.answer_kind, Comparison):
        return f"assert {value}{SIGNS[proof.original]}"
    return f"assert {value}{comparison()}"


def suggested_test(finding: Finding, assertions: list[str]) -> str:
    body = textwrap.indent("\n".join(assertions), "    ")
    imports = "import adapter, pytest" if "pytest." in body else "import adapter"
    # Named by its input too, since a second test of one name would silently replace the first.
    written = finding.call.request.partition(" ")[2]
    input_name = written if len(written) <= LONGEST_NAME_PART else zlib.crc32(written.encode())
    name = re.sub(r"\W+", "_", f"test_{finding.rule.id}_{input_name}").lower()
    return f"{imports}\n\n\ndef {name}():\n{body}\n".replace("'", '"')
