from kata.checker.blackjack import BlackjackExam
from kata.checker.exam import Case, answer_of
from kata.checker.exams.s8_1_blackjack import TOPICS
from stages.s8_1_blackjack import adapter as parent


class SoftAces(BlackjackExam):
    topics = TOPICS
    every_score = True

    def parents_answer(self, case: Case) -> str:
        return answer_of(parent, case.call)


EXAM = SoftAces
