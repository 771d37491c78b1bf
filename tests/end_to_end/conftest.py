import pytest

from tests.in_process import IN_PROCESS


@pytest.fixture
def runners():
    """Runs the project's code in this process.

    A test that is about the workers asks for `with_real_runners`, and one that would rather
    dictate the results than write the code overrides this fixture with `FakeRunners`.
    """
    return IN_PROCESS
