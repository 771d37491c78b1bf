"""Checks a whole room's hand-ins: `hand_ins` finds them, and `teams` reviews each one."""

import tempfile
from collections.abc import Callable, Sequence, Set
from concurrent.futures import wait
from dataclasses import replace
from pathlib import Path

from kata.process.child import TICK, thread_pool, usable_cores
from kata.review.account import read_account
from kata.review.comparing import compare
from kata.review.hand_ins import HandIn, gather
from kata.review.public_work import public_frames as public_frames
from kata.review.results import Review, Team
from kata.review.room_handout import mistyped_examples, room_handout
from kata.review.team_progress import read_team_progress
from kata.review.teams import Reviewer


def review(
    paths: Sequence[str],
    reviewer: Reviewer,
    progress: Callable[[float], None],
    ignoring: Set[str] = frozenset(),
) -> Review:
    """Review the hand-ins in these folders, zip files and git URLs, but for those in `ignoring`.

    `progress` is told the fraction done.
    """
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
        thread_pool(usable_cores()) as pool,
    ):
        found = gather(paths, Path(scratch), pool, ignoring)
        folders = [hand_in.folder for hand_in in found.hand_ins]
        reviewer = replace(reviewer, handout=room_handout(folders))
        futures = [pool.submit(_team, hand_in, reviewer) for hand_in in found.hand_ins]
        # A wait with no time limit can sleep through Ctrl-C.
        while waiting := wait(futures, timeout=TICK).not_done:
            progress(1 - len(waiting) / len(futures))
        teams = [future.result() for future in futures]
        with_folders = list(zip(teams, folders, strict=True))
        comparison = pool.submit(compare, reviewer.handout, with_folders, reviewer.timeout)
        while wait([comparison], timeout=TICK).not_done:
            progress(1)
        progress(1)
        notes = found.notes + mistyped_examples(reviewer.handout)
        return Review(teams, notes, comparison.result())


def _team(hand_in: HandIn, reviewer: Reviewer) -> Team:
    folder, exercise_of = hand_in.folder, reviewer.exercise_for
    progress = read_team_progress(folder, exercise_of)
    account = read_account(folder, exercise_of, with_replay=reviewer.with_work) if folder else None
    return replace(reviewer.review(hand_in), progress=progress, account=account)
