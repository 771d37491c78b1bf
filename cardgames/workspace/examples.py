"""Reads a participant's examples, and tries them on the rules and on the gallery of mistakes.

An example is a line of TODO.md such as `2♠ A♥ → straight`, or a scenario of their own. The list
holds notes too, in either language, so a line is first told from a note, and then read as a call.
"""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import NamedTuple

from cardgames.cards import JOKER, Cards, from_one_deck, hands_in, plain, read_cards
from cardgames.categories import NOT_A_CATEGORY, category_named
from cardgames.course import CourseAssignment
from cardgames.course.mistakes import Mistake, mistakes_of
from cardgames.exercise import Poker
from cardgames.functions import call_to
from cardgames.kinds import DRAW, FIRST_WINS, SECOND_WINS
from cardgames.oracle import LEFT_OPEN, catches, contradiction, deciding_exam, exams_by_size
from cardgames.poker.categorising import categories_so_far
from cardgames.workspace import Workspace
from cardgames.workspace.example_results import Example, Untried
from cardgames.workspace.own_scenarios import own_scenarios
from kata.adapter.call import Call
from kata.coach import todo
from kata.coach.todo import TODO
from kata.contract import JSON_FORMAT
from kata.errors import KataError
from kata.text import Language, Text, _

Reader = Callable[[str], str | None]

LONGEST_ANSWER = 40

_WINS = r"(?: (?:hand|player|one))?(?: wins?)?"
_KACHI = r"(?: ?[のが]? ?(?:勝ち|勝つ|勝利|かち|強い))?"
_OUTCOMES = {
    FIRST_WINS: rf"(?:the )?(?:first|1st|left|(?:player|hand) ?1){_WINS}"
    rf"|(?:[1一]人目|先手|前者|左|プレイヤー ?1){_KACHI}|[2二]人目[のが]負け",
    SECOND_WINS: rf"(?:the )?(?:second|2nd|right|(?:player|hand) ?2){_WINS}"
    rf"|(?:[2二]人目|後手|後者|右|プレイヤー ?2){_KACHI}|[1一]人目[のが]負け",
    DRAW: r"(?:an? )?(?:draw|tie)|引き?分け?|ひきわけ|あいこ|ドロー",
}
_OTHER_CATEGORIES = {"no pair": "high_card", "役なし": "high_card", "ブタ": "high_card"}
# Where an answer may end: not inside a word, so that "ペアではない" is not read as a pair.
_END = re.compile(r"(?:です|である|になる)?(?:$|[^\w'.♠♥♣♦]|\.(?!\d))")
_DENIAL = re.compile(
    r"\s*(?:loses?|lost|の?負け|が負け|で[はわ]?ない|じゃない|にな(?:らない|りません))"
)
_JOINER = re.compile(r"[ ,、]*(?:[+&/×]|\b(?:and|or|plus)\b|または|かつ|[とか])")


def read_category(words: str) -> str | None:
    return _OTHER_CATEGORIES.get(words) or category_named(words.removeprefix("a "))


def read_outcome(words: str) -> str | None:
    return next((each for each, said in _OUTCOMES.items() if re.fullmatch(said, words)), None)


def read_score(words: str) -> str | None:
    number = re.fullmatch(r"(?:[0-9 +]+= ?)?([0-9]+) ?(?:点|points?)?", words)
    return str(int(number[1])) if number else None


def leading_answer(text: str, read: Reader) -> str | None:
    """Return the longest answer that `text` begins with: a straight flush is no straight."""
    text = " ".join(text.lower().lstrip(" \t\"'「").split())
    # After a dash or a full stop comes a note: "straight - flush comes later".
    text = re.split(r" -|\. ", text)[0]
    for end in range(min(len(text), LONGEST_ANSWER), 0, -1):
        if _END.match(text, end) and (answer := read(text[:end])):
            is_unsure = _DENIAL.match(text, end) or _is_another_answer(text[end:], read)
            return None if is_unsure else answer
    return None


def _is_another_answer(rest: str, read: Reader) -> bool:
    """Return whether what follows an answer is a second one, as in "straight + flush"."""
    if joiner := _JOINER.match(rest):
        rest = _JOINER.split(rest[joiner.end() :])[0]
        return leading_answer(rest, read) is not None
    return read(rest.strip(" ,、・.。")) is not None


LONGEST_LINE = 1000

_MARKS = re.compile(
    r"(?:[\s+|・•●○◯>ー−–-]|\*(?!\*)|\(?\d+[.)]|\[\s*\S?\s*\]|[□☐☑☒✓✔✅■])*",
)
_PUT_ASIDE = ("#", "<!--", "~~")
_ARROW = re.compile(r"(?<![ァ-ヶ])ー+>|[-=−–—‐]+>|[→⇒⇨➡➔⟶]")
_BEATS = re.compile(
    r"[<=勝負強弱]|(?<![-=])>|\b(?:beat|win|won|los[et]|tie|draw|(?:strong|weak|high|low|bett)er)",
    re.IGNORECASE | re.ASCII,
)
# Japanese has no spaces, so each of its characters counts as a word.
_WORD = re.compile(r"[a-z]+|[0-9]+|\S")
MOST_WORDS = 8
_VERSUS = re.compile(r"versus|vs\.?|対|/", re.IGNORECASE)
_BETWEEN_WORDS = re.compile(r"[\s,、・と()\[\]\"'-]+|\b(?:of|and|the)\b", re.IGNORECASE)
_NEARLY_A_CARD = re.compile(r"(?:\d{1,2}|[AJQKT])[?A-Za-z]?|.{0,2}[♠♥♣♦?].{0,2}")


class Parts(NamedTuple):
    """A line taken apart into its hands and its answer, each still as it was typed."""

    hands: list[str]
    answer: str
    has_arrow: bool = True

    @property
    def has_second_example(self) -> bool:
        """Return whether another example follows the answer, where it would pass for a note."""
        between, *rest = _ARROW.split(self.answer)
        return bool(rest) and any(_count_cards(between[i:]) > 1 for i in range(len(between)))


def parts_of(line: str, readers: Collection[Reader]) -> Parts | None:
    """Take an example apart, or return None for a note. `readers` know this game's answers."""
    text = plain(re.sub("[①-⑳`\u200b\ufeff]", "", line))
    text = re.sub(r"\\(?=[->=*\[\]])", "", text)  # Markdown editors write -> as -\>.
    text = re.sub(r"\*\*(\S.*?)\*\*", r"\1", text)  # Bold. A deck has one joker.
    text = _MARKS.sub("", text, count=1).strip()
    if text.startswith(_PUT_ASIDE) or len(text) > LONGEST_LINE:
        return None
    if not (arrow := _ARROW.search(text)):
        return Parts([], "", has_arrow=False) if _makes_a_claim(text, readers) else None
    before, answer = text[: arrow.start()], text[arrow.end() :].strip()
    cards = before.rstrip(": ").rpartition(":")[2]  # A label may come first.
    parts = Parts([hand.strip() for hand in _VERSUS.split(cards)], answer)
    has_answer = any(leading_answer(answer, read) for read in readers)
    is_example = _looks_like_an_example(parts, has_answer) or _makes_a_claim(text, readers)
    return parts if is_example else None


def _makes_a_claim(text: str, readers: Collection[Reader]) -> bool:
    """Return whether it has a whole hand and an answer, in any order and among any other words."""
    if not (hands := hands_in(text)):
        return False
    for hand in hands:
        text = text.replace(hand, " ")
    cards = sum(map(_count_cards, hands))
    has_two_hands = cards >= 4 and cards % 2 == 0
    if has_two_hands and _BEATS.search(text):
        return True
    # Beside a single hand, "first" and "right" are ordinary words.
    fitting = [read for read in readers if has_two_hands or read is not read_outcome]
    words = _WORD.findall(text.lower())
    phrases = ("".join(words[i : i + n]) for i in range(len(words)) for n in range(1, MOST_WORDS))
    return any(read(phrase) for phrase in phrases for read in fitting)


def _looks_like_an_example(parts: Parts, has_answer: bool) -> bool:
    """Return whether enough words are like cards: half with an answer, and all without one."""
    left = " ".join(parts.hands)
    if cards := _count_cards(left):
        return cards > 1 or has_answer
    words = list(filter(None, _BETWEEN_WORDS.split(left)))
    has_a_card = any(map(_count_cards, words))
    alike = sum(map(_is_like_a_card, words))
    if not has_answer:
        return has_a_card and alike == len(words)
    return 2 * alike >= len(words) if has_a_card else alike > max(1, len(words) / 2)


def _is_like_a_card(word: str) -> bool:
    """Return whether it is a card, a rank or a suit alone, or a typo such as 1♠."""
    completed = (word, f"{word}♠", f"2{word}")
    return bool(_NEARLY_A_CARD.fullmatch(word)) or any(map(_count_cards, completed))


def _count_cards(text: str) -> int:
    try:
        return len(read_cards(text))
    except KataError:
        return 0


SUITS_LOST = _("The suits have become '?'. Save the file as UTF-8, or write them as S H C D.")
NO_ARROW = _("Put an arrow (→ or ->) between the cards and the answer, and vs between two hands.")
WRONG_SIZE = _("A hand has {sizes} cards here, not {size}.")
NOT_AN_OUTCOME = _("'{name}' is not a result: write first, second or draw.")


class Form(NamedTuple):
    """How an example about one adapter function is written."""

    hands: int
    read_answer: Reader
    refusal: Text
    has_joker: bool = False


# The adapter functions that an example can be about.
FORMS = {
    "hand": Form(1, read_category, NOT_A_CATEGORY),
    "compare": Form(2, read_outcome, NOT_AN_OUTCOME),
    "joker_hand": Form(1, read_category, NOT_A_CATEGORY, has_joker=True),
    "joker_compare": Form(2, read_outcome, NOT_AN_OUTCOME, has_joker=True),
    "blackjack_score": Form(1, read_score, _("'{name}' is not a score: write a number.")),
}


def functions_of(stage: CourseAssignment) -> dict[int, str]:
    """Return the functions that examples can be about here, by their number of hands."""
    names = (function.name for each in stage.lineage for function in each.functions)
    return {FORMS[name].hands: name for name in names if name in FORMS}


def read_example(line: str, stage: CourseAssignment) -> tuple[Call, str] | None:
    """Return a line's call and expected answer, or None for a note.

    Raise a KataError for a line that looks like an example and cannot be read.
    """
    functions = functions_of(stage)
    readers = [FORMS[function].read_answer for function in functions.values()]
    if not functions or (parts := parts_of(line, readers)) is None:
        return None
    if not parts.has_arrow:
        raise KataError(NO_ARROW)
    if parts.has_second_example:
        raise KataError(_("Write one example a line."))
    function = _function(parts, functions)
    if any("?" in hand for hand in parts.hands):
        raise KataError(SUITS_LOST)
    call = call_to(function, tuple(map(read_cards, parts.hands)))
    _refuse_illegal_hands(call, stage)
    form = FORMS[function]
    if not parts.answer:
        raise KataError(_("The answer is missing after the arrow."))
    if (answer := leading_answer(parts.answer, form.read_answer)) is None:
        names = categories_so_far(stage, call.arguments[0])
        raise KataError(form.refusal.format(name=parts.answer, names=names))
    return call, answer


def _function(parts: Parts, functions: dict[int, str]) -> str:
    names_a_winner = 2 in functions and leading_answer(parts.answer, read_outcome)
    compares = len(parts.hands) > 1 or names_a_winner
    if compares and 2 not in functions:
        raise KataError(_("Hands are not compared in this assignment: write one hand."))
    if compares and len(parts.hands) != 2:
        raise KataError(_("To compare, write two hands with vs between them."))
    return functions[len(parts.hands)]


def _refuse_illegal_hands(call: Call, stage: CourseAssignment) -> None:
    hands: tuple[Cards, ...] = call.arguments
    cards = tuple(card for hand in hands for card in hand)
    if JOKER in cards and not FORMS[call.name].has_joker:
        raise KataError(_("This game has no joker."))
    from_one_deck(cards)
    sizes = exams_by_size(stage.lineage, call.name)
    for hand in hands:
        if sizes and len(hand) not in sizes:
            allowed = "/".join(map(str, sizes))
            raise KataError(WRONG_SIZE.format(sizes=allowed, size=len(hand)))
        if len(hand) < 2:
            raise KataError(_("A hand has at least 2 cards."))
    if len(hands[0]) != len(hands[-1]):
        raise KataError(_("The two hands differ in size."))


@dataclass
class Trial:
    """A trial says which examples are right, and which of the mistakes they catch."""

    stage: CourseAssignment
    gallery: list[Mistake]
    examples: list[Example] = field(default_factory=list)
    unreadable: list[Untried] = field(default_factory=list)
    # Neither right nor wrong, such as those that the assignment leaves open.
    skipped: list[Untried] = field(default_factory=list)

    @property
    def right(self) -> list[Example]:
        return [example for example in self.examples if not example.contradiction]

    @property
    def caught(self) -> list[Mistake]:
        return [m for m in self.gallery if any(catches(e.call, m) for e in self.right)]

    @property
    def left(self) -> list[Mistake]:
        """Return the mistakes that no right example catches yet."""
        caught = self.caught
        return [mistake for mistake in self.gallery if mistake not in caught]

    @property
    def needs_mending(self) -> bool:
        return bool(self.unreadable) or len(self.right) < len(self.examples)

    @property
    def passed(self) -> bool:
        return not (self.needs_mending or self.left)

    def to_json(self, language: Language) -> dict[str, object]:
        caught = self.caught
        return {
            "format": JSON_FORMAT,
            "examples": [example.to_json() for example in self.examples],
            "mistakes": [{"id": m.id, "caught": m in caught} for m in self.gallery],
            "unreadable": [line.to_json(language) for line in self.unreadable],
            "skipped": [line.to_json(language) for line in self.skipped],
        }


NO_HEADING = _("There is no heading for this assignment. Put `## {heading}` above your examples.")


def try_examples(workspace: Workspace) -> Trial:
    """Try the list in TODO.md and the participant's own scenarios."""
    stage = workspace.stage
    trial = Trial(stage, [mistake for mistake in mistakes_of(stage) if mistake.function in FORMS])
    if functions_of(stage):
        _add_the_list(trial, workspace)
    for scenario in own_scenarios(workspace.folder, stage):
        trial.examples += scenario.examples
        # The rows of an outline share their lines.
        trial.unreadable += [line for line in scenario.unreadable if line not in trial.unreadable]
        trial.skipped += [line for line in scenario.skipped if line not in trial.skipped]
    return trial


def _add_the_list(trial: Trial, workspace: Workspace) -> None:
    stage = trial.stage
    lines = list(todo.section(Poker(), workspace)) if (workspace.folder / TODO).exists() else []
    if not lines:
        trial.unreadable.append(Untried(TODO, 1, NO_HEADING.format(heading=stage.heading)))
    for number, line in lines:
        try:
            example = read_example(line, stage)
        except KataError as error:
            trial.unreadable.append(Untried(TODO, number, error.message))
            continue
        if example is None:
            continue
        call, expected = example
        if exam := deciding_exam(stage, call):
            wrong = contradiction(exam, call, expected)
            trial.examples.append(Example(TODO, number, call, expected, wrong))
        else:
            trial.skipped.append(Untried(TODO, number, LEFT_OPEN.format(id=stage.id)))
