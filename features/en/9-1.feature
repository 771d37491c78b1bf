Feature: 9-1 Pin it down
  These examples come from the club's note, and pass already. The code may do more than they say.

  Rule: Three cards make one of six categories

    Scenario Outline: One hand of each category
      When I judge the hand <hand>
      Then by the house rules its category is <category>

      Examples:
        | hand      | category        |
        | 8♠ 8♥ 8♣  | three of a kind |
        | 4♦ 5♦ 6♦  | straight flush  |
        | 3♣ 9♣ J♣  | flush           |
        | 8♠ 9♥ 10♣ | straight        |
        | 5♠ 5♥ J♦  | pair            |
        | 4♠ 9♥ Q♦  | high card       |

  Rule: The higher category wins, in the house's own order

    Scenario: Three of a kind beats a straight flush
      Given the first hand is 8♠ 8♥ 8♣
      When I compare it with the second hand 4♦ 5♦ 6♦
      Then by the house rules the first hand wins

    Scenario: A flush beats a straight
      Given the first hand is 8♠ 9♥ 10♦
      When I compare it with the second hand 3♣ 9♣ J♣
      Then by the house rules the second hand wins

  Rule: Within a category, the ranks decide

    Scenario: The higher pair wins
      Given the first hand is J♠ J♥ 4♦
      When I compare it with the second hand 5♠ 5♥ 4♣
      Then by the house rules the first hand wins

    Scenario: Suits never break a tie
      Given the first hand is 4♠ 9♥ Q♦
      When I compare it with the second hand 4♥ 9♣ Q♠
      Then by the house rules the hands draw
