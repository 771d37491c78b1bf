"""The rules that a wrong answer shows by itself. The others belong to a topic."""

from kata.checker.exam import Rule
from kata.text import Text


def rule(id: str, en: str, ja: str) -> Rule:
    return Rule(id, Text(en, ja))


NUMBERS = rule(
    "number-cards",
    "2 to 10 score their number, and a hand scores the sum of all its cards.",
    "2から10は数字どおりの点数で、手札の点数はすべてのカードの合計です。",
)
FACE_CARDS = rule("face-cards", "J, Q and K score 10.", "J、Q、Kはどれも10点です。")
BUST_SCORE = rule(
    "bust-score",
    "A bust hand still scores its total, with every ace as 1.",
    "バーストした手札も、合計がそのまま点数です。Aはすべて1点と数えます。",
)
ACE_IS_ONE = rule(
    "ace-scores-one",
    "An ace scores 1. (From 8-2 it may score 11, but only if that does not bust the hand.)",
    "Aは1点です（8-2からは、バーストしない場合に限り11点と数えます）。",
)
SOFT_ACE = rule(
    "soft-ace",
    "An ace scores 11 if the hand then stays at 21 or less, and otherwise 1.",
    "Aは、合計が21を超えなければ11点、超えるなら1点です。",
)
SEVERAL_ACES = rule(
    "several-aces",
    "Of several aces, one scores 11 if the whole hand then stays at 21 or less. The rest score 1.",
    "Aが2枚以上あるときは、手札全体が21を超えない場合に1枚だけ11点にし、残りは1点です。",
)
ONE_RESULT_EACH = rule(
    "one-result-each",
    "There is one result for each player, in seat order. Split hands are added up.",
    "結果は、席の順にプレイヤー1人につき1つです。スプリットした手札の結果は合計します。",
)
DEAL_ORDER = rule(
    "deal-order",
    "Each player in turn gets two cards at once from the top of the deck, and the dealer last."
    " The dealer's cards are returned in the order drawn.",
    "デッキの上から2枚ずつ、席の順に配り、ディーラーは最後です。"
    "ディーラーの手札は、引いた順に返します。",
)
DEALER_DRAWS = rule(
    "dealer-draws-below-17",
    "The dealer draws from the top of the deck for as long as the score is 16 or less.",
    "ディーラーは、16点以下のあいだ、デッキの上から引き続けます。",
)
DEALER_STANDS = rule(
    "dealer-stands-on-17",
    "The dealer stands on 17 or more, even when behind.",
    "ディーラーは、17点以上になったら、負けていても引きません。",
)
NOBODY_LEFT = rule(
    "nobody-left",
    "When every player has already lost, the dealer does not draw.",
    "プレイヤー全員の負けがもう決まっていれば、ディーラーは引きません。",
)
DEALER_BUST = rule(
    "dealer-bust",
    "A dealer above 21 loses to every player who is still in the game.",
    "ディーラーが21を超えたら、残っているプレイヤーの勝ちです。",
)
DRAW = rule("draw", "Equal scores draw: the result is 0.", "同点は引き分けで、結果は 0 です。")
NEARER_WINS = rule(
    "nearer-21-wins",
    "The score nearer 21 wins, and exactly 21 is not bust. The player's win is 1, and a loss -1.",
    "21に近いほうが勝ちます。21ちょうどはバーストではありません。"
    "結果は、プレイヤーの勝ちなら 1、負けなら -1 です。",
)
WHOLE_GAME = rule(
    "whole-game",
    "The simpler games are right, but this one is not. Play it through card by card.",
    "単純なゲームは合っていますが、このゲームは結果が違います。1枚ずつたどってみましょう。",
)
