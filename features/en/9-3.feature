Feature: 9-3 Make the easy change
  The club reports a bug, and adds a house rule.

  Rule: Between equal pairs, the higher odd card wins

    Scenario: The hands of the bug report
      Given the first hand is 9♣ 9♦ K♠
      When I compare it with the second hand 9♠ 9♥ Q♦
      Then by the house rules the first hand wins

    Scenario: The odd cards are below the pair
      Given the first hand is 9♠ 9♥ 4♦
      When I compare it with the second hand 9♣ 9♦ 5♠
      Then by the house rules the second hand wins

  Rule: Sevens are the strongest pair and the strongest three of a kind

    Scenario Outline: Sevens beat aces
      Given the first hand is <first>
      When I compare it with the second hand <second>
      Then by the house rules <result>

      Examples:
        | first    | second   | result               |
        | 7♠ 7♥ 2♦ | A♠ A♥ K♦ | the first hand wins  |
        | A♠ A♥ K♦ | 7♠ 7♥ 2♦ | the second hand wins |
        | 7♠ 7♥ 7♦ | A♠ A♥ A♦ | the first hand wins  |
        | A♠ A♥ A♦ | 7♠ 7♥ 7♦ | the second hand wins |

    Scenario: The odd card decides between two pairs of sevens
      Given the first hand is 7♠ 7♥ 3♦
      When I compare it with the second hand 7♣ 7♦ J♠
      Then by the house rules the second hand wins

  Rule: Sevens are lucky nowhere else

    Scenario: A pair of sevens loses to a straight
      Given the first hand is 7♠ 7♥ A♦
      When I compare it with the second hand 2♠ 3♥ 4♦
      Then by the house rules the second hand wins

    Scenario Outline: A single seven is below an eight
      Given the first hand is <first>
      When I compare it with the second hand <second>
      Then by the house rules <result>

      Examples:
        | first    | second   | result               |
        | 9♠ 9♥ 8♦ | 9♣ 9♦ 7♠ | the first hand wins  |
        | K♥ 7♠ 2♣ | K♠ 8♥ 2♦ | the second hand wins |

    Scenario: A seven still makes a straight
      When I judge the hand 6♠ 7♥ 8♦
      Then by the house rules its category is straight
