"""Checks a whole room's hand-ins."""

import os
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import contextmanager
from pathlib import Path

import psutil

from kata.processes.child import ABANDON
from kata.review.hand_ins import gather
from kata.review.results import Review
from kata.review.teams import Reviewer

MOST_WORKERS = 8


def review(paths: Sequence[str], reviewer: Reviewer, progress: Callable[[float], None]) -> Review:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch, _workers() as pool:
        futures = [pool.submit(reviewer.review, h) for h in gather(paths, Path(scratch), pool)]
        for done, _ in enumerate(as_completed(futures), start=1):
            progress(done / len(futures))
        return Review([future.result() for future in futures])


@contextmanager
def _workers() -> Iterator[ThreadPoolExecutor]:
    """Threads are enough: most of the work is in the solutions' own processes."""
    cores = len(psutil.Process().cpu_affinity()) if sys.platform != "darwin" else os.cpu_count()
    pool = ThreadPoolExecutor(min(cores or 1, MOST_WORKERS))
    try:
        yield pool
    finally:
        ABANDON.set()
        pool.shutdown(cancel_futures=True)
        ABANDON.clear()
