Feature: 8-3 Up to three players
  Up to three players each play against the dealer. The computer plays the second and third.
  Results are in seat order: +1 for a win, 0 for a draw, -1 for a loss.

  Rule: Each seat gets two cards in turn, and has its own result

    Scenario: Two players
      Given a blackjack deck stacked with K♠ 7♠, K♥ 9♥, K♦ 8♦
      And the table has 2 players
      When the player chooses stand
      Then the dealer ends with K♦ 8♦
      And the results are -1, +1

    Scenario: Three players
      Given a blackjack deck stacked with K♠ 9♠, K♥ 8♥, K♣ 7♣, K♦ 8♦
      And the table has 3 players
      When the player chooses stand
      Then the dealer ends with K♦ 8♦
      And the results are +1, 0, -1

    Scenario: Players do not play against each other
      Given a blackjack deck stacked with K♠ 8♠, K♥ 9♥, K♣ Q♣, K♦ 7♦
      And the table has 3 players
      When the player chooses stand
      Then the results are +1, +1, +1

  Rule: The computer draws as the dealer does

    Scenario: It draws on 16
      Given a blackjack deck stacked with K♠ 9♠, K♥ 6♥, K♦ 8♦, 4♥
      And the table has 2 players
      When the player chooses stand
      Then the results are +1, +1

    Scenario: It stands on 17
      Given a blackjack deck stacked with K♠ 9♠, K♥ 7♥, K♦ 8♦, 3♥
      And the table has 2 players
      When the player chooses stand
      Then the results are +1, -1

    Scenario: It stands on a soft 17
      Given a blackjack deck stacked with K♠ 9♠, A♥ 6♥, K♦ 8♦, 3♥
      And the table has 2 players
      When the player chooses stand
      Then the results are +1, -1

    Scenario: It draws as often as it takes
      Given a blackjack deck stacked with K♠ 9♠, 2♥ 3♥, K♦ 8♦, 4♥ 5♥ 6♥
      And the table has 2 players
      When the player chooses stand
      Then the results are +1, +1

    Scenario: It does not use the choices that the person leaves
      Given a blackjack deck stacked with K♠ 9♠, K♥ 9♥, K♦ 8♦, 5♥
      And the table has 2 players
      When the player chooses stand, hit
      Then the results are +1, +1

  Rule: Turns go in seat order, and the dealer is last

    Scenario: Everyone draws one card to 15
      Given a blackjack deck stacked with K♠ 5♠, K♥ 5♥, K♣ 5♣, K♦ 5♦, 6♠ 2♥ 4♣ 3♦
      And the table has 3 players
      When the player chooses hit
      Then the dealer ends with K♦ 5♦ 3♦
      And the results are +1, -1, +1

    Scenario: The second player finishes before the third begins
      Given a blackjack deck stacked with K♠ 9♠, K♥ 2♥, K♣ 2♣, K♦ 8♦, 3♥ 5♥ 6♣
      And the table has 3 players
      When the player chooses stand
      Then the results are +1, +1, 0

  Rule: A bust player loses, whatever the dealer does later

    Scenario: The person busts, and then the dealer
      Given a blackjack deck stacked with K♠ 6♠, K♥ 7♥, K♦ 6♦, Q♠ Q♦
      And the table has 2 players
      When the player chooses hit
      Then the dealer ends with K♦ 6♦ Q♦
      And the results are -1, +1

    Scenario: The computer busts, and then the dealer
      Given a blackjack deck stacked with K♠ 2♠, K♥ 6♥, K♦ 6♦, Q♥ Q♦
      And the table has 2 players
      When the player chooses stand
      Then the results are +1, -1

  Rule: The dealer draws unless every player is bust

    Scenario: One player of three is left
      Given a blackjack deck stacked with K♠ 6♠, K♥ 6♥, K♣ 9♣, K♦ 6♦, Q♠ Q♥ 2♦
      And the table has 3 players
      When the player chooses hit
      Then the dealer ends with K♦ 6♦ 2♦
      And the results are -1, -1, +1

    Scenario: All three are bust
      Given a blackjack deck stacked with K♠ 6♠, K♥ 6♥, K♣ 6♣, K♦ 6♦, Q♠ Q♥ Q♣ 2♦
      And the table has 3 players
      When the player chooses hit
      Then the dealer ends with K♦ 6♦
      And the results are -1, -1, -1
