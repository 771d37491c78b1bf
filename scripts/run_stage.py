"""Runs one stage's unit tests and its features in both languages, in a workspace of its own.

python -m scripts.run_stage ID DIR [PYTEST OPTIONS]
"""

import contextlib
import sys
from pathlib import Path

import pytest

from cardgames import course
from cardgames.workspace import contents, progress
from kata.cli import collect_garbage_seldom


def main(stage_id: str, folder: str, *options: str) -> int:
    collect_garbage_seldom()
    stage = course.find(stage_id)
    progress.start(Path(folder), stage, "ja", solved=True)
    with contextlib.chdir(folder):
        for name, feature in contents.features(stage, "en").items():
            Path(name).with_suffix(".en.feature").write_bytes(feature)
        return pytest.main(["-q", *options])


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
