"""A history keeps its store open, while another terminal may add to the same file."""

from kata import history
from kata.history.store import Store
from kata.project import PRIVATE


def test_adding_to_it_hides_nothing_that_another_terminal_added(tmp_path):
    (tmp_path / PRIVATE).mkdir()
    ours = history.read(tmp_path).store
    theirs = Store(tmp_path).add(b"theirs", similar=None)
    ours.add(b"ours", similar=None)

    assert history.read(tmp_path).store.read(theirs) == b"theirs"
