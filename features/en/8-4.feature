Feature: 8-4 Double, split and surrender
  On a hand's first two cards, the player may also double, split or surrender.
  Results are in stakes. A choice that is not on offer is passed over, and the next one is taken.

  Rule: Doubling doubles the stake, and takes exactly one card

    Scenario Outline: 12 doubles against 18
      Given a blackjack deck stacked with K♠ 2♠, K♥ 8♥, <card>
      When the player chooses double
      Then the result is <result>

      Examples:
        | card | result |
        | 7♣   | +2     |
        | 6♣   | 0      |
        | 5♣   | -2     |
        | K♣   | -2     |

    Scenario: There is no second card, however low the score
      Given a blackjack deck stacked with 2♠ 3♠, K♥ 8♥, 4♣ K♣
      When the player chooses double, hit
      Then the result is -2

  Rule: Surrender loses half the stake

    Scenario: Even with the better hand
      Given a blackjack deck stacked with K♠ 9♠, K♥ 8♥
      When the player chooses surrender
      Then the result is -0.5

    Scenario: With nobody left, the dealer does not draw
      Given a blackjack deck stacked with K♠ 6♠, K♥ 6♥, Q♣
      When the player chooses surrender
      Then the dealer ends with K♥ 6♥
      And the result is -0.5

    Scenario: The other players play on
      Given a blackjack deck stacked with K♠ 6♠, K♣ 7♣, K♥ 6♥, Q♣
      And the table has 2 players
      When the player chooses surrender
      Then the dealer ends with K♥ 6♥ Q♣
      And the results are -0.5, +1

  Rule: Two cards of equal points may be split into two hands

    Scenario: The results of the two hands are added up
      Given a blackjack deck stacked with 8♠ 8♣, K♥ 7♥, K♦ Q♦
      When the player chooses split, stand, stand
      Then the result is +2

    Scenario: 10 and K have equal points
      Given a blackjack deck stacked with 10♠ K♣, K♥ 8♥, 9♦ Q♦
      When the player chooses split, stand, stand
      Then the result is +2

    Scenario: 9 and 10 do not, so the player is asked again
      Given a blackjack deck stacked with 9♠ 10♣, K♥ 8♥, 2♦ 3♦
      When the player chooses split, stand
      Then the result is +1

    Scenario: The second hand gets its second card when its turn comes
      Given a blackjack deck stacked with 8♠ 8♣, K♥ 7♥, 2♦ 9♦ K♦
      When the player chooses split, hit, stand, stand
      Then the result is +2

    Scenario: The dealer plays on while one of the hands is left
      Given a blackjack deck stacked with 8♠ 8♣, K♥ 6♥, 7♦ K♦ 2♦ Q♦
      When the player chooses split, hit, stand
      Then the dealer ends with K♥ 6♥ Q♦
      And the result is 0

  Rule: A split hand may double, but not split again or surrender

    Scenario: The first hand doubles
      Given a blackjack deck stacked with 8♠ 8♣, K♥ 7♥, 3♦ 9♦ K♦
      When the player chooses split, double, stand
      Then the result is +3

    Scenario: A third 9 cannot be split
      Given a blackjack deck stacked with 9♠ 9♣, K♥ 7♥, 9♦ K♦ Q♦
      When the player chooses split, split, stand, stand
      Then the result is +2

    Scenario: Surrender is passed over
      Given a blackjack deck stacked with 8♠ 8♣, K♥ 7♥, K♦ Q♦
      When the player chooses split, surrender, stand, stand
      Then the result is +2

  Rule: Split aces get one card each, and stand

    Scenario: The hits are never used
      Given a blackjack deck stacked with A♠ A♣, K♥ 7♥, 2♦ 3♦ 6♦ 7♦
      When the player chooses split, hit, hit
      Then the result is -2

    Scenario: Each 21 wins the usual stake
      Given a blackjack deck stacked with A♠ A♣, K♥ 7♥, K♦ Q♦
      When the player chooses split
      Then the result is +2

  Rule: The new choices are offered only on a hand's first two cards

    Scenario: After a hit, double is passed over
      Given a blackjack deck stacked with 2♠ 3♠, K♥ 8♥, 5♣ 9♣
      When the player chooses hit, double, hit, stand
      Then the result is +1

    Scenario: After a hit, split is passed over
      Given a blackjack deck stacked with 5♠ 5♣, K♥ 8♥, 9♣
      When the player chooses hit, split, stand
      Then the result is +1

    Scenario: After a hit, surrender is passed over
      Given a blackjack deck stacked with K♠ 2♠, K♥ 8♥, 4♣
      When the player chooses hit, surrender, stand
      Then the result is -1

    Scenario: A player dealt 21 is not asked at all
      Given a blackjack deck stacked with A♠ K♠, K♥ 8♥, Q♣
      When the player chooses double
      Then the result is +1

  Rule: The computer still draws as the dealer does

    Scenario: It neither doubles on 11 nor splits eights
      Given a blackjack deck stacked with K♠ 9♠, 6♥ 5♥, 8♣ 8♠, K♦ 8♦, 9♥ 4♣
      And the table has 3 players
      When the player chooses stand
      Then the results are +1, +1, +1
