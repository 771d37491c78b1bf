"""Everything that the console says, in both languages."""

from .category import Category

YOUR_HAND = {"ja": "あなたの手札（{category}）:", "en": "Your hand ({category}):"}
COMPUTERS_HAND = {
    "ja": "コンピューターの手札（{category}）:",
    "en": "The computer's hand ({category}):",
}
WHICH_CARDS = {
    "ja": "何番のカードを交換しますか？（例: 1 3、交換しないなら Enter） ",
    "en": "Which cards will you exchange? (such as 1 3, or Enter for none) ",
}
UNCLEAR = {
    "ja": "1から5の番号を、重複しないように入力してください。",
    "en": "Give numbers from 1 to 5, each at most once.",
}
COMPUTER_EXCHANGES = {
    "ja": "コンピューターが交換したカードは{count}枚です。",
    "en": "The computer exchanges {count} of its cards.",
}
YOU_WIN = {"ja": "あなたの勝ちです！", "en": "You win!"}
COMPUTER_WINS = {"ja": "コンピューターの勝ちです。", "en": "The computer wins."}

CATEGORIES = {
    Category.HIGH_CARD: {"ja": "ハイカード", "en": "high card"},
    Category.PAIR: {"ja": "ペア", "en": "pair"},
    Category.TWO_PAIR: {"ja": "ツーペア", "en": "two pair"},
    Category.THREE_OF_A_KIND: {"ja": "スリーカード", "en": "three of a kind"},
    Category.STRAIGHT: {"ja": "ストレート", "en": "straight"},
    Category.FLUSH: {"ja": "フラッシュ", "en": "flush"},
    Category.FULL_HOUSE: {"ja": "フルハウス", "en": "full house"},
    Category.FOUR_OF_A_KIND: {"ja": "フォーカード", "en": "four of a kind"},
    Category.STRAIGHT_FLUSH: {"ja": "ストレートフラッシュ", "en": "straight flush"},
    Category.ROYAL_FLUSH: {"ja": "ロイヤルストレートフラッシュ", "en": "royal flush"},
    Category.FIVE_OF_A_KIND: {"ja": "ファイブカード", "en": "five of a kind"},
}
