from dataclasses import replace
from functools import cache

import pytest

from cardgames import course
from kata.coach.design import findings_in
from kata.coach.specification import specification
from kata.reports.review import show_review
from kata.reports.review_pages import ReviewPages
from kata.reports.screen import Screen
from kata.review.designs import designs_to_discuss
from kata.review.results import Review, Team
from kata.text import verbatim
from tests.fakes import CASES, FakeSolution, check

BRANCHES = "    return " + " or ".join(f"rank == {n} and suit" for n in range(9)) + " or 'flush'\n"
LONG = {"poker/hand.py": f"import os\n\n\ndef do(suit, rank):\n{BRANCHES}"}
NAMELESS = {"tests/test_hand.py": "def test_1():\n    assert do('♠', 1) == '♠flush'\n"}
TIDY = {
    "poker/deck.py": "def shuffle(deck):\n    return deck\n",
    "poker/rules.py": "def flush(suit, rank):\n    return suit * rank\n",
    "tests/test_rules.py": "def test_one_suit_is_a_flush():\n    assert flush('♠', 1)\n",
}


@cache
def result(stage, **mistakes):
    return check(FakeSolution.worked(stage, **mistakes), course.find(stage), remembered=CASES)


def team(name, code, stage="1-1"):
    design = findings_in({file: source.encode() for file, source in code.items()})
    return Team(name, result(stage), design=design, code=code, own_files=set(code))


def test_a_finding_stands_beside_the_most_similar_code_of_a_team_without_one():
    (topic,) = designs_to_discuss([team("blue", LONG), team("red", TIDY)])
    shown, other = topic.excerpts[0], topic.other
    assert (shown.team, shown.file, shown.line) == ("blue", "poker/hand.py", 4)
    assert shown.text == f"def do(suit, rank):\n{BRANCHES}".rstrip()
    assert (other.team, other.file, other.line) == ("red", "poker/rules.py", 1)


def test_both_copies_of_a_duplication_are_shown():
    body = """
    ranks = sorted(card.rank for card in cards)
    suits = {card.suit for card in cards}
    if len(set(ranks)) == 1:
        return "pair"
    if ranks[-1] - ranks[0] == len(cards) - 1:
        return "straight_flush" if len(suits) == 1 else "straight"
    best = max(ranks, key=ORDER.index)
    return "flush" if len(suits) == 1 else best
"""
    code = {"hand.py": f"def two(cards):{body}\n\ndef three(cards):{body}"}
    (topic,) = designs_to_discuss([team("blue", code)])
    assert [excerpt.line for excerpt in topic.excerpts] == [1, 12]
    assert all("straight_flush" in excerpt.text for excerpt in topic.excerpts)
    code["hand.py"] = "def one(suit, rank):\n    return rank + suit\n\n\n" + code["hand.py"]
    (topic,) = designs_to_discuss([team("blue", code)])
    assert [excerpt.text[:7] for excerpt in topic.excerpts] == ["def two", "def thr"]


def test_dead_code_stands_alone():
    blue = team("blue", LONG)
    blue = replace(blue, design=[replace(blue.design[0], kind="dead-code")])
    (topic,) = designs_to_discuss([blue, team("red", TIDY)])
    assert topic.other is None


def test_the_other_side_starts_at_the_function_that_is_alike():
    above = "def deal(suit):\n    return [suit, 'do', 'or', 'and']\n\n\n"
    code = {"poker/rules.py": f"{above}def flush(suit, rank):\n    return suit and rank or 0\n"}
    (topic,) = designs_to_discuss([team("blue", LONG), team("red", code)])
    assert topic.other.text.startswith("def flush")


def test_a_word_of_one_letter_stands_apart_in_a_specification():
    code = {"card_test.go": "func TestACardIsRefused(t *testing.T) {}"}
    assert specification(code) == {"card_test.go": ["A Card Is Refused"]}


def test_a_page_sets_a_name_in_code_type_and_keeps_it_as_text():
    code = {"card.test.js": "test('foo', () => {})"}
    blue = replace(team("blue", code), problem=verbatim("`<b>` failed"))
    page = ReviewPages("en").feedback(blue).decode()
    assert "if <code>foo</code> failed" in page
    assert "<code>&lt;b&gt;</code> failed" in page


def test_a_test_stands_beside_a_test():
    (topic,) = designs_to_discuss([team("blue", NAMELESS), team("red", TIDY)])
    assert topic.excerpts[0].text == NAMELESS["tests/test_hand.py"].rstrip()
    assert topic.other.file == "tests/test_rules.py"


def test_code_stands_alone_when_no_other_team_has_any_to_compare():
    unfit = [
        team("has the same finding", LONG | TIDY),
        team("is further on", TIDY, "1-2"),
        team("writes Ruby", {"rules.rb": "def flush(suit, rank)\nend\n"}),
        replace(team("is wrong", TIDY), result=result("1-1", notation=lambda suit, rank: suit)),
        replace(team("was given it", TIDY), own_files=set()),
        team("has only an adapter", {"adapter.py": TIDY["poker/rules.py"]}),
        Team("was not checked"),
    ]
    (topic,) = designs_to_discuss([team("blue", LONG), *unfit])
    assert topic.other is None


def test_three_topics_are_spread_over_kinds_and_teams():
    teams = [team(name, {name + file: LONG[file] for file in LONG} | NAMELESS) for name in "abcd"]
    topics = designs_to_discuss(teams)
    assert [topic.excerpts[0].team for topic in topics] == ["a", "b", "c"]
    assert topics[0].finding.kind != topics[1].finding.kind


def test_windows_line_ends_change_no_excerpt():
    def saved(code):
        return {file: source.replace("\n", "\r\n") for file, source in code.items()}

    on_windows = designs_to_discuss([team("blue", saved(LONG)), team("red", saved(TIDY))])
    assert on_windows == designs_to_discuss([team("blue", LONG), team("red", TIDY)])


def test_the_terminal_puts_the_two_side_by_side_and_keeps_text_as_text(capsys):
    show_review(Screen("en"), Review([team("[bold]\x1b[2J", LONG), team("red", TIDY)]))
    shown = capsys.readouterr().out.partition("Designs to discuss")[2]
    rows = [" ".join(line.split()) for line in shown.splitlines()]
    assert r"[bold]\x1b[2J red" in rows
    assert "def do(suit, rank): def flush(suit, rank):" in rows


def test_an_anonymous_review_names_neither_side():
    review = Review([team("mallard", LONG), team("heron", TIDY)]).anonymous("en")
    page = ReviewPages("en").room(review).decode()
    assert "Designs to discuss" in page
    assert "mallard" not in page
    assert "heron" not in page


def test_feedback_holds_the_teams_own_findings_and_its_tests_names():
    page = ReviewPages("en").feedback(team("blue", LONG | TIDY)).decode()
    assert "hand.py:4" in page.partition("Worth refactoring")[2]
    assert "No findings." not in page
    assert "<li>one suit is a flush</li>" in page
    assert "Worth refactoring" not in ReviewPages("en").feedback(team("red", TIDY)).decode()


def test_a_specification_is_grouped_by_file_and_class():
    source = """
class TestTwoCards:
    class Test_ペア:
        def test_同じランク(self): ...
    def helper(self): ...
    async def test_A_follows_K(self): ...
def test_1(): ...
def test(): ...
"""
    assert specification({"tests/test_a.py": source, "poker/a.py": source}) == {
        "tests/test_a.py > Two Cards > ペア": ["同じランク"],
        "tests/test_a.py > Two Cards": ["A follows K"],
        "tests/test_a.py": ["1", "test"],
    }


@pytest.mark.parametrize(
    ("file", "source", "group"),
    [
        ("a_test.rb", "class Hand < Minitest::Test\n  def test_is_a_pair\n", " > Hand"),
        ("a_spec.rb", "RSpec.describe Hand do\n  it 'is a pair' do\n", " > Hand"),
        ("a.test.js", 'describe("a hand", () => {\n  test("is a pair", () => {\n', " > a hand"),
        ("a_test.go", "func Test_is_a_pair(t *testing.T) {\n", ""),
        ("ATest.java", "class Hand {\r\n  @Test\r\n  void is_a_pair() {\r\n", " > Hand"),
        ("ATest.php", "final class Hand {\n  public function test_is_a_pair(): void\n", " > Hand"),
    ],
)
def test_a_specification_is_read_in_other_languages(file, source, group):
    assert specification({file: source}) == {file + group: ["is a pair"]}
