import shutil

import pytest

from tests.support import REPOSITORY


@pytest.fixture
def checkout(tmp_path):
    hidden = shutil.ignore_patterns(".*", "__pycache__", "dist")
    return shutil.copytree(REPOSITORY, tmp_path / "checkout", ignore=hidden)
