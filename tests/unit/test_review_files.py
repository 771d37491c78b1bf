from kata.audit.results import Audit
from kata.reports.progress import line_count
from kata.reports.review_files import ReviewFiles
from kata.reports.review_pages import ReviewPages
from kata.review.results import Review, Team
from kata.text import verbatim


def test_each_team_gets_a_file_name_that_is_safe_and_its_own(tmp_path):
    names = ["../up", "a/b", "a／b", "A/B", "con", "🍣", "🍺", "a\nb", "..", "長" * 200]
    files = ReviewFiles("en", None, None, None, feedback=tmp_path)
    pages = dict(files.feedback_pages(Review([Team(name) for name in names])))
    stems = ["．.／up", "a／b", "a／b-2", "A／B-3", "_con", "🍣", "🍺", "a＼nb", "．.", "長" * 50]
    assert list(pages) == [tmp_path / f"{stem}.html" for stem in stems]


def test_a_team_that_was_not_audited_is_told_why():
    team = Team("blue", audit=verbatim("A test fails."))
    page = ReviewPages("en").feedback(team).decode()
    assert "not audited: A test fails." in page
    assert "No gaps found." not in page


def test_a_team_whose_audit_found_nothing_is_told_so():
    team = Team("blue", audit=Audit(tests=3, caught=9, no_difference=0, gaps=[]))
    assert "No gaps found." in ReviewPages("en").feedback(team).decode()


def test_a_teams_folder_stays_theirs_when_the_feedback_goes_into_it(tmp_path):
    (tmp_path / "adapter.py").touch()
    assert ReviewFiles("en", None, None, None, feedback=tmp_path).places == set()


def test_one_line_is_singular():
    assert [line_count(count).en for count in (0, 1, 2)] == ["0 lines", "1 line", "2 lines"]
