"""The adapter functions of the cards, the deck and poker."""

from cardgames.calls import CardFunction
from cardgames.cards import show
from cardgames.kinds import (
    CARD,
    CARDS,
    CODE_OF_CARD,
    RANK,
    SUIT,
    CardList,
    CardText,
    CategoryName,
    Comparison,
    read_card_list,
)
from kata.adapter.kinds import FLAG, INTEGER, AnswerKind, Boolean, unexpected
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


FUNCTIONS = [
    CardFunction(
        "notation",
        {"suit": SUIT, "rank": RANK},
        CardText(),
        _('Return the notation of that card: notation("♠", "3") is "3♠".'),
    ),
    CardFunction(
        "same_suit",
        {"a": CARD, "b": CARD},
        Boolean(),
        _('Return whether two cards, each like ("♠", "3"), have the same suit.'),
    ),
    CardFunction(
        "same_rank",
        {"a": CARD, "b": CARD},
        Boolean(),
        _('Return whether two cards, each like ("♠", "3"), have the same rank.'),
    ),
    CardFunction(
        "hand",
        {"cards": CARDS},
        CategoryName(),
        _('Return the category, as a string such as "high_card" or an enum member so named.'),
    ),
    CardFunction(
        "compare",
        {"a": CARDS, "b": CARDS},
        Comparison(),
        _("Return a positive number if a is stronger, a negative one if b is, 0 for a draw."),
    ),
    CardFunction(
        "deck",
        {"joker": FLAG},
        CardList(),
        _('Return a fresh deck, in order. With the joker, ("", "JOKER") comes last.'),
    ),
    CardFunction(
        "deal",
        {"count": INTEGER, "seed": INTEGER},
        CardList(),
        _("Return `count` cards from 52, shuffled by `seed`. Raise an error for more than 52."),
    ),
    CardFunction(
        "long_notation",
        {"card": CARD},
        CardText(),
        _('Return the long notation, such as "10 of hearts" or "joker".'),
    ),
    CardFunction(
        "compact_notation",
        {"cards": CARDS},
        CardText(),
        _('Return the cards run together, such as "Q♦3♤T♧**".'),
    ),
    CardFunction(
        "joker_hand",
        {"cards": CARDS},
        CategoryName(),
        _('Return the category by the house rules. The joker is ("", "JOKER").'),
    ),
    CardFunction(
        "joker_compare",
        {"a": CARDS, "b": CARDS},
        Comparison(),
        _("Return a positive number if a wins by the house rules, a negative one if b does."),
    ),
    CardFunction(
        "draw_poker",
        {"deck": CARDS, "first_discards": CARDS, "second_discards": CARDS},
        DrawOutcome(),
        _("Play from the top of the deck. Return both final hands, and their joker_compare."),
    ),
    CardFunction(
        "house_hand",
        {"cards": CARDS},
        CategoryName(),
        _("Return the category of three cards by the house rules."),
    ),
    CardFunction(
        "house_compare",
        {"a": CARDS, "b": CARDS},
        Comparison(),
        _("Return a positive number if a is stronger, a negative one if b is, 0 for a draw."),
    ),
]
