Feature: 9-2 Make the change easy
  Refactoring changes no answer, so these examples pass before it, and after every step.

  Rule: The order of the cards still does not matter

    Scenario Outline: A category is found in any order
      When I judge the hand <hand>
      Then by the house rules its category is <category>

      Examples:
        | hand      | category |
        | 5♠ J♦ 5♥  | pair     |
        | J♣ 9♠ 10♥ | straight |

  Rule: The ace is still both high and low

    Scenario Outline: A-K-Q is the highest straight, and 3-2-A is below 4-3-2
      Given the first hand is <first>
      When I compare it with the second hand <second>
      Then by the house rules <result>

      Examples:
        | first    | second   | result               |
        | A♠ K♥ Q♣ | K♠ Q♥ J♣ | the first hand wins  |
        | 3♠ 2♥ A♣ | 4♠ 3♥ 2♣ | the second hand wins |

  Rule: Flushes still go card by card from the highest

    Scenario Outline: The highest card that differs decides
      Given the first hand is <first>
      When I compare it with the second hand <second>
      Then by the house rules <result>

      Examples:
        | first    | second    | result               |
        | A♠ 5♠ 3♠ | K♥ Q♥ 9♥  | the first hand wins  |
        | K♠ 9♠ 8♠ | K♥ 10♥ 2♥ | the second hand wins |
        | K♠ 9♠ 4♠ | K♥ 9♥ 3♥  | the first hand wins  |
