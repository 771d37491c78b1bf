"""The exam of assignment 8-2 asks what 8-1's does, with the ace as 1 or 11."""

from cardgames.assignments.s8_1_blackjack.exam import TOPICS
from cardgames.blackjack.exams import BlackjackExam
from kata.exam import Case


class SoftAces(BlackjackExam):
    topics = TOPICS
    every_score = True

    def parents_answer(self, case: Case) -> str:
        return self.answer_before(case.call)


EXAM = SoftAces
