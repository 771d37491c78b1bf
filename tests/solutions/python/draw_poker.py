"""The draw game, and games that each get one rule wrong."""

from cardgames import course
from cardgames.cards import JOKER

joker_compare = course.find("7-2").worked.joker_compare


class DrawPoker:
    def play(self, deck, first_discards, second_discards):
        self.dealt, self.deck = self.deal(deck), deck[10:]
        first, second = self.exchanges(first_discards, second_discards)
        return first, second, self.showdown(first, second)

    def deal(self, deck):
        return deck[:5], deck[5:10]

    def exchanges(self, first_discards, second_discards):
        first, second = self.dealt
        return self.exchange(first, first_discards), self.exchange(second, second_discards)

    def exchange(self, hand, discards):
        kept = [card for card in hand if card not in discards]
        return kept + [self.deck.pop(0) for _ in range(len(hand) - len(kept))]

    def showdown(self, first, second):
        return joker_compare(first, second)


class HandsInAnotherOrder(DrawPoker):
    def exchange(self, hand, discards):
        return super().exchange(hand, discards)[::-1]


class OneCardEachInTurn(DrawPoker):
    def deal(self, deck):
        return deck[0:10:2], deck[1:10:2]


class SecondPlayerDealtFirst(DrawPoker):
    def deal(self, deck):
        return deck[5:10], deck[:5]


class SecondPlayerDrawsFirst(DrawPoker):
    def exchanges(self, first_discards, second_discards):
        second = self.exchange(self.dealt[1], second_discards)
        return self.exchange(self.dealt[0], first_discards), second


class DiscardsPutBack(DrawPoker):
    def exchange(self, hand, discards):
        exchanged = super().exchange(hand, discards)
        self.deck = discards + self.deck
        return exchanged


class JokerNeverDiscarded(DrawPoker):
    def exchange(self, hand, discards):
        return super().exchange(hand, [card for card in discards if card != JOKER])


class AtMostFourDiscards(DrawPoker):
    def exchange(self, hand, discards):
        return super().exchange(hand, discards[:4])


class LoneKeptCardGoesToo(DrawPoker):
    def exchange(self, hand, discards):
        return super().exchange(hand, hand if len(discards) == 4 else discards)


class DrawsFromTheBottom(DrawPoker):
    def exchange(self, hand, discards):
        self.deck.reverse()
        return super().exchange(hand, discards)


class BurnsACard(DrawPoker):
    def exchange(self, hand, discards):
        del self.deck[0]
        return super().exchange(hand, discards)


class ShowdownFromTheWrongSeat(DrawPoker):
    def showdown(self, first, second):
        return joker_compare(second, first)


class ShowdownBeforeTheExchange(DrawPoker):
    def showdown(self, first, second):
        return joker_compare(*self.dealt)
