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
    "audit": Text("Find the tests that are missing.", "足りないテストを見つけます。"),
    "hint": Text("Give the next hint.", "次のヒントを表示します。"),
    "diff": Text("Show how the worked solution changed.", "解答例がどう変わったかを表示します。"),
    "goto": Text("Catch up, or start another track.", "指定した課題に、解答例をもらって移ります。"),
    "undo": Text(
        "Take back the last next, goto or undo.", "直前の next、goto、undo を取り消します。"
    ),
    "log": Text("Show the history of your lights.", "レッドとグリーンの履歴を表示します。"),
    "doctor": Text("Prove that this machine is ready.", "このマシンの準備ができているか調べます。"),
    "review": Text("Check a whole room's solutions.", "全チームの解答をまとめて確かめます。"),
    "adapter": Text(
        "Write an adapter: python, ruby, javascript or java.",
        "アダプターを作ります（python、ruby、javascript、java）。",
    ),
    "deal": Text("Deal cards from a shuffled deck.", "シャッフルしたデッキからカードを配ります。"),
    "judge": Text("Say which hand wins, and why.", "どの手札が勝つかを、理由とともに示します。"),
    "play": Text("Play blackjack or joker poker.", "ブラックジャックやポーカーで遊びます。"),
}
