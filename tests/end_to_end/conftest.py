import pytest

from kata.testrun.results import Tally
from kata.text import verbatim
from tests.in_process import IN_PROCESS


@pytest.fixture
def runners():
    """Runs the project's code in this process.

    A test that is about the workers asks for `with_real_runners`, and one that would rather
    dictate the results than write the code overrides this fixture with `FakeRunners`.
    """
    return IN_PROCESS


@pytest.fixture
def review_without_tests(monkeypatch):
    """A review checks each team, but starts no pytest, either for its page or for its audit."""
    monkeypatch.setattr("kata.review.teams.run_without_scenarios", lambda *_, **__: Tally())
    monkeypatch.setattr("kata.review.teams.audit", lambda *_, **__: verbatim("Not audited."))
