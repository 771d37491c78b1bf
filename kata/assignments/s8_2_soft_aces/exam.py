"""The exam of assignment 8-2 asks what 8-1's does, with the ace as 1 or 11."""

from kata.assignments.s8_1_blackjack.exam import TOPICS
from kata.checker.exam import Case
from kata.games.blackjack.exams import BlackjackExam


class SoftAces(BlackjackExam):
    topics = TOPICS
    every_score = True

    def parents_answer(self, case: Case) -> str:
        return self.answer_before(case.call)


EXAM = SoftAces
