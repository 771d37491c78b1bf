"""The adapter functions of blackjack."""

from cardgames.calls import CardFunction
from cardgames.cards import show
from cardgames.kinds import (
    CARDS,
    CardList,
    read_card_list,
)
from kata.adapter.kinds import INTEGER, WORDS, AnswerKind, Number, unexpected
from kata.text import Text, _


class BlackjackOutcome(AnswerKind):
    """The end of a game of blackjack: each player's result, and the dealer's cards."""

    annotation = f"tuple[list[float], {CardList.annotation}]"
    requirement = _(
        "The answer is two lists: a number for each player (1 win, 0 draw, -1 loss), and the"
        " dealer's cards."
    )

    def write(self, value: object) -> str:
        match value:
            case [[*results], dealer]:
                return f"{' '.join(map(Number().write, results))} / {CardList().write(dealer)}"
        return unexpected(value)

    def read(self, reply: str) -> str | None:
        written, _, dealer = reply.partition("/")
        results = [Number().read(result) for result in written.split()]
        cards = read_card_list(dealer)
        if not results or None in results or not cards:
            return None
        return f"{' '.join(map(str, results))} / {show(cards)}"

    def say(self, answer: str) -> Text:
        results, _slash, dealer = answer.partition(" / ")
        return _("results [{results}] with the dealer on {dealer}").format(
            results=results.replace(" ", ", "), dealer=dealer
        )


FUNCTIONS = [
    CardFunction(
        "blackjack_score", {"cards": CARDS}, Number(), _("Return the score of the cards.")
    ),
    CardFunction(
        "blackjack",
        {"deck": CARDS, "choices": WORDS, "players": INTEGER},
        BlackjackOutcome(),
        _("Play from the top of the deck. Return each player's result, and the dealer's cards."),
    ),
]
