"""One module per command, each defining `command`. `kata --help` imports none of them."""

from kata.text import Text

SUMMARIES = {
    "start": Text("Make a workspace.", "ワークスペースを作ります。"),
    "show": Text("Print the current task.", "いまの課題を表示します。"),
    "test": Text("Run your tests and the scenarios.", "自分のテストとシナリオを実行します。"),
    "check": Text("Try a solution on every hand.", "解答をすべての手札で確かめます。"),
    "next": Text(
        "Move on, once the tests and the check pass.", "テストとチェックが通れば、次に進みます。"
    ),
    "deal": Text("Deal cards from a shuffled deck.", "シャッフルしたデッキからカードを配ります。"),
    "judge": Text("Say which hand wins, and why.", "どの手札が勝つかを、理由とともに示します。"),
    "play": Text("Play blackjack or joker poker.", "ブラックジャックやポーカーで遊びます。"),
}
