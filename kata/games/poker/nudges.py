"""The gentle nudges that several mistakes share. Each is a question to ask of any list."""

from kata.text import _

EVERY_ANSWER = _("Does every possible answer appear in your list?")
ODD_RANKS = _("Are all thirteen ranks alike, or are some written differently?")
NEAR_MISS = _("Have you a hand that only just misses a rule?")
ENDS = _("What happens at the two ends of the ranks?")
CARD_ORDER = _("Do your examples all list their cards in the same way?")
TWO_RULES = _("Can one hand fit two rules at once?")
CATEGORY_ORDER = _("Would your list notice if two categories changed places?")
WHAT_DECIDES = _("Does the winner in your examples win for one reason only?")
CLOSE_CALL = _("How close can two hands be?")
JOKERS_CHOICE = _("What else can the joker become?")
