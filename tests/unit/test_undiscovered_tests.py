"""A team whose tests kata cannot run is not a team without tests."""

import pytest

from cardgames.course import FIRST
from cardgames.workspace import contents
from kata.project.settings import Settings
from kata.project.writing import write_files
from kata.testrun import undiscovered_tests
from kata.testrun.results import Tally
from tests.support import write

A_TEST = "def test_pair(): ..."


@pytest.mark.parametrize(
    ("files", "named", "cure"),
    [
        ({"spec/a_helper.rb": "", "spec/card_spec.rb": ""}, "card_spec.rb", '"rspec --format'),
        ({"src/test/java/CardTest.java": ""}, "CardTest.java", "mvn -q test"),
        ({"CardTest.java": "", "build.gradle.kts": ""}, "CardTest.java", "gradle cleanTest"),
        ({"card_test.go": ""}, "card_test.go", "install gotestsum"),
        ({"src/lib.rs": "#[test]"}, "src/lib.rs", "cargo test"),
        ({"tests.py": A_TEST}, "tests.py", "test_*.py"),
        ({"card.py": A_TEST}, "card.py", "test_*.py"),
    ],
)
def test_tests_that_were_not_run_are_named_with_the_cure(tmp_path, files, named, cure):
    said = undiscovered_tests.tests_not_run(write(tmp_path, files), Settings(), Tally())
    assert named in said.en
    assert cure in said.en


def test_a_new_workspace_really_has_none(tmp_path):
    write_files(tmp_path, contents.code(FIRST, "en") | contents.features(FIRST, "en"))
    assert undiscovered_tests.tests_not_run(tmp_path, Settings(), Tally()) is None


@pytest.mark.parametrize("tally", [Tally(passed=1), Tally(skipped=1)])
def test_nothing_is_said_of_tests_that_were_found(tmp_path, tally):
    write(tmp_path, {"test_card.py": A_TEST})
    assert undiscovered_tests.tests_not_run(tmp_path, Settings(), tally) is None
