"""Finds the step that a participant meant, from the cards and the telling words in their own.

It fills in only what they wrote. Whatever could be read in two ways is left for them to fill in.
"""

import difflib
import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from pytest_bdd.parser import Step

from cardgames import course
from cardgames.cards import cards_in, hands_in
from cardgames.categories import category_in
from cardgames.course import CourseAssignment, material
from cardgames.poker import steps as poker
from kata.errors import KataError
from kata.scenarios.features import read_feature, rows
from kata.scenarios.steps import Nearest, Phrase, phrases_in
from kata.text import plain

Phrases = Sequence[Phrase[..., Any]]

NEGATION = (
    r"\b(?:not|no|never|neither|nobody|cannot|false)\b|n['’]t"
    r"|な[いくし]|ません|ず|以外|不成立|偽|いいえ"
)
SUIT = r"\bsuit(?:s|ed)?\b|スート|マーク|絵柄"
RANK = r"\b(?:rank|number|value)s?\b|ランク|数字"
SAME = r"\b(?:same|equal|match|share)|同じ|一緒|等し|(?<!不)一致|そろ|揃"
DIFFERENT = r"\bdiffer|異な|違|ちが|別|不一致"
WINS = r"\b(?:wins?|won|winner|beats?|stronger|better)\b|勝(?!負|敗)|強い"
LOSES = r"\b(?:loses?|lost|loser|beaten|weaker|worse)\b|負け|弱い"
DRAWS = r"\b(?:draws?|drawn|tied?|ties)\b|引き?分|あいこ|ドロー|同じ強さ"
ASKS = r"\b(?:judge|evaluate|check|compare|classif|ask|print|display)|判定|比べ|比較|調べ|表[記示]"
FIRST = r"\b(?:first|1st|(?:player|hand) ?(?:1|one))\b|[1一]人目|プレイヤー1|先手"
SECOND = r"\b(?:second|2nd|(?:player|hand) ?(?:2|two))\b|[2二]人目|プレイヤー2|後手"
OPPONENT = r"\bopponent|相手"
# "player 2 has" names a player, and "hand 2♠" a card.
PLAYER = rf"(?:{FIRST}|{SECOND})(?![♠♥♣♦]| of )"

SUITS_AND_RANKS = [poker.same_suit, poker.different_suits, poker.same_rank, poker.different_ranks]
OUTCOMES = [poker.first_wins, poker.second_wins, poker.they_draw]
# The steps that check each fixture, in the order in which the course brings them in.
CHECKS: dict[str, Phrases] = {
    "the_card": [poker.its_notation_is],
    "the_two_cards": SUITS_AND_RANKS,
    "the_hand": [poker.its_category_is],
    "the_two_hands": OUTCOMES,
}


def nearest_step(phrases: Phrases, step: Step, scenario: Sequence[Step], folder: Path) -> Nearest:
    """Return what to write for a step, among the phrases that the folder's assignment has."""
    try:
        assignment = course.named_in(folder)
    except KataError:  # Plain pytest runs whatever assignment kata.toml names.
        assignment = None
    known = _phrases_so_far(tuple(phrases), assignment) if assignment else phrases
    text, is_check = plain(step.name), step.type == "then"
    others = [p for p in known if p not in phrases_in(poker) and is_check != bool(p.gives)]
    if alike := _spelled_like(text, others):
        return Nearest([(alike, {})])
    topics = [name for name, checks in CHECKS.items() if checks[0] in known]
    checks = [step] if is_check else [each for each in scenario if each.type == "then"]
    topic = _topic(checks[0], scenario, topics)
    if topic not in topics:
        return Nearest()
    if is_check and step is scenario[0] and topic != "the_card" and cards_in(text):
        return _whole_scenario(text, topic)
    if is_check:
        return _check(text, topic)
    above = scenario[: scenario.index(step)]
    given = {p.gives for p in phrases for each in above if p.is_matching(each.name)}
    if topic in given and not cards_in(text) and _says(ASKS, text):
        return Nearest(is_needless=True)
    return _two_hands(text, given) if topic == "the_two_hands" else _cards(text, topic)


@cache
def _phrases_so_far(phrases: Phrases, assignment: CourseAssignment) -> Phrases:
    """Return the phrases that the supplied scenarios use, up to this assignment's."""
    features = (read_feature(material.feature_file(each, "en")) for each in assignment.lineage)
    used = {step.name for feature in features for row in rows(feature) for step in row.steps}
    return [phrase for phrase in phrases if any(map(phrase.is_matching, used))]


def _spelled_like(text: str, phrases: Phrases) -> Phrase[..., Any] | None:
    by_wording = {words: p for p in phrases for words in (p.wording.en, p.wording.ja)}
    closest = difflib.get_close_matches(text, by_wording, n=1, cutoff=0.6)
    return by_wording[closest[0]] if closest else None


def _says(words: str, text: str) -> bool:
    return bool(re.search(words, text, re.IGNORECASE | re.ASCII))


def _topic(check: Step, scenario: Sequence[Step], topics: list[str]) -> str | None:
    """Return the fixture that a Then is about, by its words or else by the number of cards."""
    text = plain(check.name)
    if _says(f"{WINS}|{LOSES}|{DRAWS}", text):
        return "the_two_hands"
    if category_in(text):
        return "the_hand"
    if _says(f"{SUIT}|{RANK}", text) and _says(f"{SAME}|{DIFFERENT}", text):
        return "the_two_cards"
    count = sum(len(cards_in(each.name)) for each in scenario if each.type != "then")
    fitting = {1: ["the_card"], 2: ["the_two_cards", "the_hand"], 3: ["the_hand"], 5: ["the_hand"]}
    return next((t for t in reversed(topics) if t in fitting.get(count, topics)), None)


def _check(text: str, topic: str) -> Nearest:
    """Return the Then that the text means, or all those of its topic if that is in doubt."""
    meant: Phrase[..., Any] | None = None
    values = {}
    if topic == "the_two_cards":
        meant = _likeness(text)
    elif _says(NEGATION, text):
        pass  # No other step says what is not so.
    elif topic == "the_two_hands":
        meant = _outcome(text)
    elif topic == "the_hand" and (name := category_in(text)):
        values = {"name": name}
    elif topic == "the_card" and len(cards := cards_in(text)) == 1:
        values = {"notation": cards[0]}
    choices = [meant] if meant else CHECKS[topic]
    return Nearest([(phrase, values) for phrase in choices], are_choices=len(choices) > 1)


def _whole_scenario(text: str, topic: str) -> Nearest:
    """Return the Givens and the Then for a line that says it all, as `3♠ 3♥ is a pair` does."""
    givens = _two_hands(text, set()) if topic == "the_two_hands" else _cards(text, topic)
    for player, hand in zip(("1人目", "2人目"), hands_in(text), strict=False):
        text = text.replace(hand, player)
    check = _check(text, topic)
    return check if check.are_choices else Nearest([*givens.phrases, *check.phrases])


def _likeness(text: str) -> Phrase[..., Any] | None:
    if _says(SUIT, text) == _says(RANK, text) or _says(SAME, text) == _says(DIFFERENT, text):
        return None
    same, different = SUITS_AND_RANKS[:2] if _says(SUIT, text) else SUITS_AND_RANKS[2:]
    return same if _says(SAME, text) != _says(NEGATION, text) else different


def _outcome(text: str) -> Phrase[..., Any] | None:
    """Return who wins, if the text names the player by number."""
    if sum(_says(words, text) for words in (WINS, LOSES, DRAWS)) != 1:
        return None
    if _says(DRAWS, text):
        return poker.they_draw
    # Drop whoever the subject is compared with.
    other = (
        rf"\b(?:beats?|than|to|against|over|by)\b.*|(?:{FIRST}|{SECOND})(?:の手札?)? ?(?:より|に)"
    )
    subject = re.sub(other, "", text, flags=re.IGNORECASE | re.ASCII)
    if _says(FIRST, subject) == _says(SECOND, subject):
        return None
    return poker.first_wins if _says(FIRST, subject) == _says(WINS, text) else poker.second_wins


def _cards(text: str, topic: str) -> Nearest:
    """Return the Given of one card, of two, or of a hand."""
    label = rf"(?:[で、,]|\band)?(?:\s*whose)?\s*(?:{SUIT}|{RANK})\s*(?:[がは]|is\b)?"
    cards = cards_in(re.sub(rf"\s*{label}\s*", " ", text, flags=re.ASCII))
    if topic == "the_card":
        return Nearest([(poker.a_named_card, {"card": cards[0]} if len(cards) == 1 else {})])
    if topic == "the_two_cards":
        values = {"a": cards[0], "b": cards[1]} if len(cards) == 2 else {}
        return Nearest([(poker.two_cards, values)])
    return Nearest([(poker.a_hand, _hand(cards))])


def _two_hands(text: str, given: set[str | None]) -> Nearest:
    """Return the Given of whichever hand comes next, or of both if the text holds both."""
    cards = cards_in(re.sub(PLAYER, " ", text, flags=re.IGNORECASE | re.ASCII))
    if "the_first_hand" in given:
        is_the_firsts = _says(FIRST, text) and not _says(SECOND, text)
        return Nearest([(poker.a_second_hand, {} if is_the_firsts else _hand(cards))])
    if _says(f"{SECOND}|{OPPONENT}", text.partition(cards[0])[0] if cards else text):
        cards = []  # These are the second player's, and the first hand must come before them.
    if len(cards) in (4, 6, 10):
        half = len(cards) // 2
        first, second = _hand(cards[:half]), _hand(cards[half:])
        return Nearest([(poker.a_first_hand, first), (poker.a_second_hand, second)])
    return Nearest([(poker.a_first_hand, _hand(cards))])


def _hand(cards: list[str]) -> dict[str, str]:
    are_words = any(len(card) > len("10♠") for card in cards)
    return {"cards": (", " if are_words else " ").join(cards)} if len(cards) > 1 else {}
