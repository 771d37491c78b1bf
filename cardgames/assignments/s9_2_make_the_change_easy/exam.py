"""The exam of assignment 9-2 asks whether every hand still answers as it did in 9-1."""

from cardgames.assignments.s9_1_pin_it_down.exam import HouseExam
from kata.exam import Sweep


class SameAsBefore(HouseExam):
    def sweeps(self, full: bool) -> list[Sweep]:
        """Let every strength meet every other, since the proof is the point of this assignment."""
        return super().sweeps(full=True)


EXAM = SameAsBefore
