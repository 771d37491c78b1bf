Feature: 3-1 Comparing categories
  Of two hands in different categories, the higher category wins, whatever the ranks.

  Rule: A straight flush beats every other category

    Scenario Outline: Straight flush against pair
      Given the first hand is <first>
      And the second hand is <second>
      Then <result>

      Examples:
        | first | second | result               |
        | 2♠ 3♠ | A♥ A♦  | the first hand wins  |
        | A♥ A♦ | 2♠ 3♠  | the second hand wins |

    Scenario: Straight flush against straight
      Given the first hand is A♥ K♦
      And the second hand is 2♣ A♣
      Then the second hand wins

    Scenario: Straight flush against flush
      Given the first hand is 2♠ 3♠
      And the second hand is A♦ Q♦
      Then the first hand wins

    Scenario: Straight flush against high card
      Given the first hand is A♥ Q♦
      And the second hand is 2♠ 3♠
      Then the second hand wins

  Rule: A pair beats a straight, a flush and a high card

    Scenario Outline: Pair against straight
      Given the first hand is <first>
      And the second hand is <second>
      Then <result>

      Examples:
        | first | second | result               |
        | 2♠ 2♥ | A♣ K♦  | the first hand wins  |
        | A♣ K♦ | 2♠ 2♥  | the second hand wins |

    Scenario: Pair against flush
      Given the first hand is 2♠ 2♦
      And the second hand is 4♣ 2♣
      Then the first hand wins

    Scenario: Pair against high card
      Given the first hand is A♥ Q♦
      And the second hand is 2♠ 2♥
      Then the second hand wins

  Rule: A straight beats a flush and a high card

    Scenario Outline: Straight against flush
      Given the first hand is <first>
      And the second hand is <second>
      Then <result>

      Examples:
        | first | second | result               |
        | 2♠ 3♥ | A♦ Q♦  | the first hand wins  |
        | A♦ Q♦ | 2♠ 3♥  | the second hand wins |

    Scenario: Straight against high card
      Given the first hand is 2♠ A♣
      And the second hand is A♥ Q♦
      Then the first hand wins

  Rule: A flush beats a high card

    Scenario Outline: Flush against high card
      Given the first hand is <first>
      And the second hand is <second>
      Then <result>

      Examples:
        | first | second | result               |
        | 2♠ 4♠ | A♥ Q♦  | the first hand wins  |
        | A♥ Q♦ | 2♠ 4♠  | the second hand wins |
