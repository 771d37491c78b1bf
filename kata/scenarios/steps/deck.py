from kata.adapter.call import Call
from kata.adapter.fixture import Adapter, StepFailure
from kata.adapter.kinds import DIFFERENCE, CardList, Outcome
from kata.cards import (
    JOKER,
    Card,
    Cards,
    one_card,
    plain,
    read_cards,
    show,
    with_suit_symbols,
)
from kata.scenarios.steps import phrase
from kata.text import Text, _

COUNT = _("expected {expected} different cards, got {different} among {count}: {cards}")
POSITION = _("card {position}: expected {expected}, got {actual}")
TOO_FEW = _("card {position}: expected {expected}, but there are only {count} cards")


@phrase("a fresh deck", "新しいデッキがある", gives="the_cards")
def a_fresh_deck(kata_adapter: Adapter) -> Cards:
    return read_cards(kata_adapter.answer("deck", False))


@phrase("a fresh deck with the joker", "ジョーカー入りの新しいデッキがある", gives="the_cards")
def a_fresh_deck_with_the_joker(kata_adapter: Adapter) -> Cards:
    return read_cards(kata_adapter.answer("deck", True))


@phrase(
    "I deal {count} cards? with seed {seed}", "シード {seed} で {count} 枚配る", gives="the_cards"
)
def dealing(kata_adapter: Adapter, count: str, seed: str) -> Cards:
    return read_cards(kata_adapter.answer("deal", int(count), int(seed)))


@phrase("there are {count} cards, all different", "カードは {count} 枚で、すべて異なる")
def all_different(the_cards: Cards, count: str) -> None:
    held, different = len(the_cards), len(set(the_cards))
    if held != int(count) or different != held:
        raise StepFailure(
            COUNT.format(expected=count, different=different, count=held, cards=show(the_cards))
        )


@phrase("there is no joker", "ジョーカーは入っていない")
def no_joker(the_cards: Cards) -> None:
    if JOKER in the_cards:
        raise StepFailure(_("the joker is among the cards: {cards}").format(cards=show(the_cards)))


@phrase("card {position} is {card}", "{position} 枚目のカードは {card} である")
def card_at(the_cards: Cards, position: str, card: str) -> None:
    found = the_cards[int(position) - 1 : int(position)]
    if not found:
        raise StepFailure(TOO_FEW.format(position=position, expected=card, count=len(the_cards)))
    if found != (one_card(card),):
        raise StepFailure(POSITION.format(position=position, expected=card, actual=show(found)))


@phrase("seed {seed} deals the same cards", "シード {seed} で配ると同じカードになる")
def the_same_again(kata_adapter: Adapter, the_cards: Cards, seed: str) -> None:
    kata_adapter.expect(show(the_cards), "deal", len(the_cards), int(seed))


@phrase("seed {seed} deals different cards", "シード {seed} で配ると違うカードになる")
def different_again(kata_adapter: Adapter, the_cards: Cards, seed: str) -> None:
    if kata_adapter.answer("deal", len(the_cards), int(seed)) == show(the_cards):
        raise StepFailure(_("both deals gave {cards}").format(cards=show(the_cards)))


@phrase("dealing {count} cards is refused", "{count} 枚配ろうとするとエラーになる")
def refused(kata_adapter: Adapter, count: str) -> None:
    call = Call("deal", (int(count), 0))
    if not kata_adapter.raises(call):
        actual = kata_adapter.answer("deal", *call.arguments)
        expected = CardList().say(Outcome.AN_ERROR)
        raise StepFailure(DIFFERENCE.format(call=call, expected=expected, actual=actual))


@phrase("the card {card}", "カード {card} がある", gives="the_card")
def a_card(card: str) -> Card:
    return one_card(card)


@phrase(
    "its long notation is {english} or {japanese}", "長い表記は {japanese} または {english} である"
)
def long_notation_is(kata_adapter: Adapter, the_card: Card, english: str, japanese: str) -> None:
    actual = kata_adapter.answer("long_notation", the_card)
    if actual not in (plain(english), plain(japanese)):
        call, expected = Call("long_notation", (the_card,)), Text(english, japanese)
        raise StepFailure(DIFFERENCE.format(call=call, expected=expected, actual=actual))


@phrase("the compact notation of {cards} is {notation}", "{cards} の短い表記は {notation} である")
def compact_notation_is(kata_adapter: Adapter, cards: str, notation: str) -> None:
    expected = with_suit_symbols(notation, "♤♥♧♦")
    kata_adapter.expect(expected, "compact_notation", read_cards(cards))
