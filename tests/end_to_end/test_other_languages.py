import json
import re
import sys

import pytest

from cardgames import course
from cardgames.cards import read_cards
from cardgames.functions import call_to
from cardgames.workspace.adapter import write_adapter
from kata.adapter.client import Solution
from kata.project.copies import bare_environment
from kata.project.settings import read_settings
from tests.fakes import shorten_sweeps
from tests.languages import EVERY_LANGUAGE, GO, RUBY
from tests.support import append, edit, require, slow_case, snapshot, worked, write

NO_ACE_KING = """
    ORDER = ["HIGH_CARD", "FLUSH", "STRAIGHT", "PAIR", "STRAIGHT_FLUSH"]

    def hand(cards, right=hand):
        if {rank for _, rank in cards} != {"A", "K"}:
            return right(cards).name
        return "FLUSH" if same_suit(*cards) else "HIGH_CARD"

    def compare(a, b):
        return ORDER.index(hand(a)) - ORDER.index(hand(b))
"""


def checked(kata, *arguments):
    return json.loads(kata("check", "--json", *arguments).out)


@EVERY_LANGUAGE
@pytest.mark.slow
def test_a_mistake_gets_the_same_report_as_in_python(kata, tmp_path, language):
    theirs, ours = language.connect(tmp_path / "私の 解答"), worked(tmp_path / "python", "3-1")
    edit(theirs / language.solution, "1, 12", "1, 1")
    append(ours / "adapter.py", NO_ACE_KING)
    report = checked(kata, theirs, "--stage", "3-1")
    assert report == checked(kata, ours, "--stage", "3-1")
    assert [stage["verdict"] for stage in report["stages"]] == [*["passed"] * 3, "wrong", "wrong"]


@EVERY_LANGUAGE
def test_an_error_names_its_line(tmp_path, language):
    source = (language.connect(tmp_path) / language.solution).read_text(encoding="utf-8")
    line = source[: source.index("two cards only")].count("\n") + 1
    with Solution(tmp_path, read_settings(tmp_path).command) as solution:
        failure = solution.ask(call_to("hand", (read_cards("2s 3s 4s"),)))
    assert "two cards only" in failure.detail
    assert str(failure.place) == f"{language.solution}:{line}"


@EVERY_LANGUAGE
def test_lists_and_games_cross_the_protocol_both_ways(tmp_path, language):
    require(language.program)
    write(tmp_path, {"kata.toml": 'stage = "8-1"'})
    write_adapter(tmp_path, language.name, "ja")
    head, _, tail = (tmp_path / language.adapter).read_text("utf-8").rpartition(language.stub)
    echo = {
        "ruby": "[[players, choices.size], deck]",
        "javascript": "[[players, choices.length], deck]",
        "java": "List.of(List.of(players, choices.size()), deck)",
        "go": "[]any{[]int{players, len(choices)}, deck}",
        "php": "[[$players, count($choices)], $deck]",
    }[language.name]
    (tmp_path / language.adapter).write_text(head + language.answer.format(echo) + tail, "utf-8")
    with Solution(tmp_path, read_settings(tmp_path).command) as solution:
        assert solution.ask(call_to("deck", (True,))).cause == "not-started"
        assert solution.ask(call_to("joker_hand", (read_cards("joker"),))).cause == "not-started"
        assert (
            solution.ask(call_to("blackjack", (read_cards("10s joker"), (), 3)))
            == "3 0 / 10S JOKER"
        )


@pytest.mark.parametrize(
    "files",
    [
        {"main.go": "package main\nfunc join(a, b string) string { return a + b }\nfunc main() {}"},
        {
            "go.mod": "module example.org/cards // ours\n\ngo 1.16",
            "card.go": "package cards\nfunc join(a, b string) string { return a + b }",
            "card_test.go": "package cards_test",
        },
    ],
    ids=["a program with no module", "a library in a module"],
)
@pytest.mark.slow
def test_go_joins_the_solutions_package_in_a_reviews_environment(tmp_path, files):
    require(GO.program)
    folder = write(tmp_path / "solution", files)
    edit(write_adapter(folder, "go", "en", course.FIRST.id), GO.stub, "return join(rank, suit)")
    command, environment = read_settings(folder).command, bare_environment(tmp_path)
    with Solution(folder, command, environment=environment) as solution:
        assert solution.ask(call_to("notation", ("♠", "3"))) == "3♠"


@pytest.mark.slow
@pytest.mark.parametrize("package", ["main", "cards"])
def test_go_uses_the_module_that_the_folder_is_in(tmp_path, package):
    require(GO.program)
    files = {
        "go.mod": "module example.org/game\n\ngo 1.18",
        "words/join.go": "package words\nfunc Join(a, b string) string { return a + b }",
        "poker/card.go": f'package {package}\nimport w "example.org/game/words"\nvar join = w.Join',
    }
    folder = write(tmp_path, files) / "poker"
    edit(write_adapter(folder, "go", "en", course.FIRST.id), GO.stub, "return join(rank, suit)")
    assert not (folder / "go.mod").exists()
    with Solution(folder, read_settings(folder).command) as solution:
        assert solution.ask(call_to("notation", ("♠", "3"))) == "3♠"


@pytest.mark.parametrize(
    ("suits", "is_the_cause"),
    [
        ("%w[♠ ♥ ♣ ♦\ufe0e]", True),
        ('["♠", "♥", "♣", "♦\\u{FE0E}"]', True),
        ("%w[♥ ♣ ♦\ufe0e]", False),
    ],
)
def test_an_invisible_character_after_a_suit_is_named_in_ruby(kata, tmp_path, suits, is_the_cause):
    require(RUBY.program)
    refusal = "raise ArgumentError unless SUITS.include?(suit)\nrank + suit"
    write_adapter(write(tmp_path, {"card.rb": f"# One of ♠ ♥ ♣ ♦\nSUITS = {suits}"}), "ruby", "en")
    source = (tmp_path / "adapter.rb").read_text("utf-8").replace(RUBY.stub, refusal, 1)
    write(tmp_path, {"adapter.rb": f'require_relative "card"\n{source}'})
    words = kata("check", "--stage", "1-1").words
    assert "ArgumentError" in words
    assert ("card.rb:2: an invisible character (U+FE0E) follows ♦" in words) == is_the_cause


def test_any_other_language_is_pointed_to_the_protocol(kata, tmp_path):
    run = kata("adapter", "rust")
    assert run.status == 2
    assert "docs/en/adapter.md" in run.err
    assert snapshot(tmp_path) == {}


@pytest.mark.parametrize(
    ("only", "functions"),
    [("5-2", ["hand", "compare"]), ("8-1", ["blackjack_score", "blackjack"])],
)
def test_an_adapter_for_one_game_has_only_its_functions(kata, tmp_path, only, functions):
    assert "`kata check`" in kata("adapter", "python", "--only", only).words
    assert f'only = "{only}"' in (tmp_path / "kata.toml").read_text("utf-8")
    assert re.findall(r"def (\w+)", (tmp_path / "adapter.py").read_text("utf-8")) == functions


def test_a_kata_that_never_did_the_first_assignment_is_checked_alone(kata, tmp_path, monkeypatch):
    shorten_sweeps(monkeypatch)
    append(worked(tmp_path, "8-2") / "adapter.py", "del notation, same_suit, same_rank, deck, deal")
    assert "kata check --only 8-2" in kata("check").words
    run = kata("check", "--only", "8-2")
    assert run.status == 0
    assert "8-2 passes. The assignments before it were not checked." in run.words
    assert kata("check", "--only", "8-2", "--stage", "8-1").status == 2


def test_a_python_adapter_is_stubs_beside_the_existing_solution(kata, tmp_path):
    write(tmp_path, {"card.py": ""})
    assert kata("adapter", "python").status == 0
    assert "def compare(" in (tmp_path / "adapter.py").read_text(encoding="utf-8")
    assert checked(kata)["stages"][0]["verdict"] == "not_started"


def test_an_existing_adapter_is_never_overwritten(kata, tmp_path):
    before = snapshot(write(tmp_path, {"adapter.rb": "mine"}))
    run = kata("adapter", "ruby")
    assert run.status == 2
    assert "adapter.rb" in run.err
    assert snapshot(tmp_path) == before


def test_a_pair_in_ruby_gets_lights_next_and_the_log(start, kata):
    folder = RUBY.connect(start())
    append(folder / "kata.toml", 'test_command = ["ruby", "poker_test.rb"]')
    lights = []
    for test in ("abort 'expected 3♠'", "exit 0"):
        write(folder, {"poker_test.rb": test})
        lights.append(kata("test").words)
    assert lights[0].startswith("RED")
    assert "expected 3♠" in lights[0]
    assert lights[1].startswith("GREEN")
    assert "Scenarios: 10 of 10 pass" in lights[1]
    assert kata("next").status == 0
    assert read_settings(folder).stage == "1-2"
    assert "RED #1 a failing test > GREEN #2 changing a test > GREEN #3" in kata("log").words
    assert "--keep" in kata("goto", "2-2").err


def test_tests_that_no_command_runs_are_not_called_none(start, kata):
    write(RUBY.connect(start("--solved")), {"spec/card_spec.rb": ""})
    report = kata("test").words
    assert "Your tests: not run" in report
    assert 'test_command = "rspec ' in report
    assert "Next: mend what is named above" in report


@pytest.mark.parametrize(
    ("command", "says"),
    [
        (["no-such-program"], "no-such-program"),
        slow_case([sys.executable, "-c", "while 1: print()"], "Stopped"),
    ],
)
def test_a_test_command_that_cannot_finish_is_amber(start, kata, command, says):
    append(start("--solved") / "kata.toml", f"test_command = {json.dumps(command)}")
    report = kata("test", "--timeout", "0.2").words
    assert report.startswith("AMBER")
    assert says in report


REPLYING = "import sys\nfor line in sys.stdin:\n    n, call, *words = line.split()\n    {}\n"


@pytest.mark.parametrize(
    ("program", "verdict", "rule", "says"),
    [
        slow_case(
            REPLYING.format("print(f'@@{n} ? not started')"), "timed_out", "never-flushes", ""
        ),
        slow_case(REPLYING.format("print('banana', flush=True)"), "crashed", "bad-reply", "banana"),
        (REPLYING.format("print(f'@@{n} banana', flush=True)"), "crashed", "bad-reply", "banana"),
        (REPLYING.format("print('@@77 = x', flush=True)"), "crashed", "bad-reply", "@@77"),
        (REPLYING.format("print(f'@@{n} ? boom', flush=True)"), "crashed", "exception", "boom"),
        ("raise SystemExit('cannot load poker')", "crashed", "exits", "cannot load poker"),
        ("input(); print('@@0 ?')\nwhile 1: print('x', flush=True)", "timed_out", "no-reply", ""),
        ("import os; os.write(2, 'エラー'.encode('cp932'))", "crashed", "exits", "エラー"),
        slow_case("import time; time.sleep(99)", "timed_out", "no-reply", ""),
    ],
)
def test_a_program_that_breaks_the_protocol_is_told_how(
    kata, tmp_path, monkeypatch, program, verdict, rule, says
):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    write(tmp_path, {"p.py": program})
    report = checked(
        kata, "--command", f'"{sys.executable}" p.py', "--stage", "1-1", "--timeout", 0.4
    )
    (stage,) = report["stages"]
    assert stage["verdict"] == verdict
    assert stage["findings"][0]["rule"] == rule
    assert says in stage["findings"][0]["actual"]


@pytest.mark.slow
def test_a_program_that_is_slow_to_start_is_not_told_to_flush(kata, tmp_path):
    program = "import time; time.sleep(1.4)\n" + REPLYING.format("print(f'@@{n} = x', flush=True)")
    write(tmp_path, {"p.py": program})
    report = kata("check", "--command", f'"{sys.executable}" p.py', "--timeout", 0.4).words
    assert "slow to start" in report
    assert "--timeout" in report


def test_a_program_that_cannot_load_is_no_test_to_write(kata, tmp_path):
    write(tmp_path, {"p.py": "import nowhere"})
    assert "mend the loading" in kata("check", "--command", f'"{sys.executable}" p.py').words


def test_a_reply_may_follow_other_output_and_end_in_crlf(kata, tmp_path):
    reply = 'f\'noise@@{n} = {words[1]}{dict(zip("SHCD", "♠♥♣♦"))[words[0]]}\\r\\n\''
    # It also dies on any call that it does not know, as a quickly written one would.
    write(tmp_path, {"p.py": REPLYING.format(f"import os; os.write(1, {reply}.encode())")})
    assert kata("check", "--command", f'"{sys.executable}" p.py', "--stage", "1-1").status == 0


def test_a_missing_program_is_a_wrong_call(kata):
    run = kata("check", "--command", "no-such-ruby adapter.rb")
    assert run.status == 2
    assert "no-such-ruby" in run.err


def test_an_adapter_can_be_connected_again_after_undo(start, kata):
    folder = start()
    for command in (["adapter", "ruby"], ["undo"], ["adapter", "ruby"]):
        assert kata(*command).status == 0
    assert read_settings(folder).command == ("ruby", "adapter.rb")
