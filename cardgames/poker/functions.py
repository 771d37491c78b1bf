"""The adapter functions of the cards, the deck and poker."""

from cardgames.cards import show
from kata.adapter.kinds import (
    CARD,
    CARDS,
    CODE_OF_CARD,
    FLAG,
    INTEGER,
    RANK,
    SUIT,
    AnswerKind,
    Boolean,
    CardList,
    CategoryName,
    Comparison,
    Function,
    String,
    read_card_list,
    unexpected,
)
from kata.text import Text, _


class DrawOutcome(AnswerKind):
    """The end of a game of draw poker: both hands, and which of them wins."""

    annotation = f"tuple[{CardList.annotation}, {CardList.annotation}, int]"
    requirement = _(
        "The answer is three things: the first hand, the second hand, and a number that is"
        " positive if the first wins."
    )

    def write(self, value: object) -> str:
        match value:
            case [first, second, winner]:
                hands = (CardList().write(hand) for hand in (first, second))
                return " / ".join([*hands, Comparison().write(winner)])
        return unexpected(value)

    def read(self, reply: str) -> str | None:
        """Sort each hand, as the order within it is the solution's own business."""
        *written, winner = reply.split("/")
        hands = [hand for hand in map(read_card_list, written) if hand is not None]
        outcome = Comparison().read(winner)
        if not len(written) == len(hands) == 2 or outcome is None:
            return None
        order = list(CODE_OF_CARD)
        return " / ".join([*(show(sorted(hand, key=order.index)) for hand in hands), outcome])

    def say(self, answer: str) -> Text:
        hands, _slash, winner = answer.rpartition(" / ")
        return _("{hands} ({winner})").format(hands=hands, winner=Comparison().say(winner))


FUNCTIONS = {
    "notation": Function(
        {"suit": SUIT, "rank": RANK},
        String(),
        _('Return the notation of that card: notation("♠", "3") is "3♠".'),
    ),
    "same_suit": Function(
        {"a": CARD, "b": CARD},
        Boolean(),
        _('Return whether two cards, each like ("♠", "3"), have the same suit.'),
    ),
    "same_rank": Function(
        {"a": CARD, "b": CARD},
        Boolean(),
        _('Return whether two cards, each like ("♠", "3"), have the same rank.'),
    ),
    "hand": Function(
        {"cards": CARDS},
        CategoryName(),
        _('Return the category, as a string such as "high_card" or an enum member so named.'),
    ),
    "compare": Function(
        {"a": CARDS, "b": CARDS},
        Comparison(),
        _("Return a positive number if a is stronger, a negative one if b is, 0 for a draw."),
    ),
    "deck": Function(
        {"joker": FLAG},
        CardList(),
        _('Return a fresh deck, in order. With the joker, ("", "JOKER") comes last.'),
    ),
    "deal": Function(
        {"count": INTEGER, "seed": INTEGER},
        CardList(),
        _("Return `count` cards from 52, shuffled by `seed`. Raise an error for more than 52."),
    ),
    "long_notation": Function(
        {"card": CARD}, String(), _('Return the long notation, such as "10 of hearts" or "joker".')
    ),
    "compact_notation": Function(
        {"cards": CARDS}, String(), _('Return the cards run together, such as "Q♦3♤T♧**".')
    ),
    "joker_hand": Function(
        {"cards": CARDS},
        CategoryName(),
        _('Return the category by the house rules. The joker is ("", "JOKER").'),
    ),
    "joker_compare": Function(
        {"a": CARDS, "b": CARDS},
        Comparison(),
        _("Return a positive number if a wins by the house rules, a negative one if b does."),
    ),
    "draw_poker": Function(
        {"deck": CARDS, "first_discards": CARDS, "second_discards": CARDS},
        DrawOutcome(),
        _("Play from the top of the deck. Return both final hands, and their joker_compare."),
    ),
    "house_hand": Function(
        {"cards": CARDS},
        CategoryName(),
        _("Return the category of three cards by the house rules."),
    ),
    "house_compare": Function(
        {"a": CARDS, "b": CARDS},
        Comparison(),
        _("Return a positive number if a is stronger, a negative one if b is, 0 for a draw."),
    ),
}
