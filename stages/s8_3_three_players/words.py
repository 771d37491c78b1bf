"""Everything that the console says and understands, in both languages."""

from .turn import Choice

START = {"ja": "ブラックジャックを始めます。", "en": "Blackjack begins."}
END = {"ja": "ブラックジャックを終わります。", "en": "Blackjack is over."}

YOU_DRAW = {"ja": "あなたは{card}を引きました。", "en": "You draw the {card}."}
YOUR_SCORE = {"ja": "あなたは今{score}点です。", "en": "Your score is {score}."}
QUESTION = {"ja": "カードを引きますか？（Y/N） ", "en": "Draw a card? (Y/N) "}
UNCLEAR = {
    "ja": "かっこの中の文字で答えてください。",
    "en": "Answer with one of the letters shown.",
}

DEALER_DRAWS = {"ja": "ディーラーは{card}を引きました。", "en": "The dealer draws the {card}."}
DEALER_HIDES = {
    "ja": "ディーラーの2枚目は伏せてあります。",
    "en": "The dealer's second card is face down.",
}
DEALER_REVEALS = {
    "ja": "ディーラーの2枚目は{card}でした。",
    "en": "The dealer's second card was the {card}.",
}
DEALERS_SCORE = {"ja": "ディーラーは今{score}点です。", "en": "The dealer's score is {score}."}

FINAL_SCORES = {
    "ja": "あなたは{score}点、ディーラーは{dealer}点です。",
    "en": "You have {score}, and the dealer has {dealer}.",
}
RESULTS = {
    1: {"ja": "あなたの勝ちです！", "en": "You win!"},
    0: {"ja": "引き分けです。", "en": "It is a draw."},
    -1: {"ja": "あなたの負けです。", "en": "You lose."},
}

COMPUTER_DRAWS = {
    "ja": "プレイヤー{seat}は{card}を引きました。",
    "en": "Player {seat} draws the {card}.",
}
COMPUTERS_RESULTS = {
    1: {"ja": "プレイヤー{seat}は{score}点で、勝ちです。", "en": "Player {seat} wins on {score}."},
    0: {
        "ja": "プレイヤー{seat}は{score}点で、引き分けです。",
        "en": "Player {seat} has a draw on {score}.",
    },
    -1: {
        "ja": "プレイヤー{seat}は{score}点で、負けです。",
        "en": "Player {seat} loses on {score}.",
    },
}

ANSWERS = {
    Choice.HIT: ("y", "yes", "はい"),
    Choice.STAND: ("n", "no", "いいえ"),
}
