"""Every adapter function of the course, by name. A new adapter lists its stubs in this order."""

from cardgames.blackjack import functions as blackjack
from cardgames.poker import functions as poker
from kata.adapter.call import Arguments, Call

FUNCTIONS = {function.name: function for function in (*poker.FUNCTIONS, *blackjack.FUNCTIONS)}


def call_to(name: str, arguments: Arguments) -> Call:
    return Call(FUNCTIONS[name], arguments)
