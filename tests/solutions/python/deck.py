"""The deck, decks that are right in other ways, and decks that each get one rule wrong."""

import random

from cardgames import course
from cardgames.cards import JOKER, RANKS

WORKED = course.find("6-1").worked


class Deck:
    ranks = (*RANKS[1:], "A")

    def deck(self, joker):
        cards = [(suit, rank) for suit in "♥♦♣♠" for rank in self.ranks]
        return [*cards, JOKER] if joker else cards

    def deal(self, count, seed):
        if count > 52:
            raise ValueError(f"cannot deal {count} cards")
        return self.shuffled(self.deck(joker=False), self.chance(seed))[:count]

    def chance(self, seed):
        return random.Random(seed)

    def shuffled(self, cards, chance):
        chance.shuffle(cards)
        return cards

    def long_notation(self, card):
        return WORKED.long_notation(card)

    def compact_notation(self, cards):
        return WORKED.compact_notation(cards)


def swapped(cards, swaps):
    for i, j in swaps:
        cards[i], cards[j] = cards[j], cards[i]
    return cards


class SwapsWithALaterPosition(Deck):
    def shuffled(self, cards, chance):
        return swapped(cards, [(i, chance.randrange(i, 52)) for i in range(52)])


class SortsByRandomKeys(Deck):
    def shuffled(self, cards, chance):
        return sorted(cards, key=lambda _: chance.random())


class LongNotationInEnglish(Deck):
    def long_notation(self, card):
        suit, rank = card
        names = {"♠": "spades", "♥": "hearts", "♣": "clubs", "♦": "diamonds"}
        return "joker" if card == JOKER else f"{rank} of {names[suit]}"


class SwapsWithAnyPosition(Deck):
    def shuffled(self, cards, chance):
        return swapped(cards, [(i, chance.randrange(52)) for i in range(52)])


class SwapsBackwardsFromAnotherOrder(Deck):
    def shuffled(self, cards, chance):
        return swapped(sorted(cards), [(i, chance.randrange(52)) for i in reversed(range(52))])


class NeverSwapsACardWithItself(Deck):
    def shuffled(self, cards, chance):
        return swapped(cards, [(i, chance.randrange(i)) for i in range(51, 0, -1)])


class SortsByCoarseKeys(Deck):
    def shuffled(self, cards, chance):
        return sorted(cards, key=lambda _: chance.randrange(4))


class IgnoresTheSeed(Deck):
    def chance(self, seed):
        return random.Random()


class TakesZeroForNoSeed(Deck):
    def chance(self, seed):
        return random.Random(seed or None)


class AlwaysTheSameSeed(Deck):
    def chance(self, seed):
        return random.Random(1)


class DealsACardTwice(Deck):
    def shuffled(self, cards, chance):
        return chance.choices(cards, k=52)


class NeverRefuses(Deck):
    def deal(self, count, seed):
        return super().deal(min(count, 52), seed)


class AceFirst(Deck):
    ranks = RANKS


class TenInFull(Deck):
    def compact_notation(self, cards):
        return super().compact_notation(cards).replace("T", "10")


class DiamondsMisspelled(Deck):
    def long_notation(self, card):
        return super().long_notation(card).replace("ダイヤ", "ダイア")
