from xml.sax.saxutils import escape, quoteattr

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kata.errors import KataError
from kata.testrun import junit
from kata.testrun.results import Light


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("reports") / "junit.xml"

    def tally(xml):
        path.write_bytes(xml.encode())
        return junit.tally_of([path])

    return tally


def suite(cases):
    return f'<testsuite name="cards">{cases}</testsuite>'


@pytest.mark.parametrize(
    ("tag", "kind", "text", "light"),
    [
        ("failure", "java.lang.AssertionError", "expected:<3> but was:<2>", Light.RED),
        ("failure", "org.opentest4j.MultipleFailuresError", "2 failures", Light.RED),
        ("failure", "java.lang.ArithmeticException", "/ by zero", Light.AMBER),
        ("error", "Error", "Call to undefined function add()", Light.AMBER),
        ("failure", r"PHPUnit\Framework\ExpectationFailedException", "2 is not 3", Light.RED),
        ("failure", "RSpec::Expectations::ExpectationNotMetError", "got: 2", Light.RED),
        ("failure", "NoMethodError", "undefined method `add'", Light.AMBER),
        ("failure", "", "Error: expect(received).toThrow(TypeError)", Light.RED),
        ("failure", "", "ReferenceError: add is not defined", Light.AMBER),
        ("failure", "testCodeFailure", "2 == 3\n  cause: AssertionError: 2 == 3", Light.RED),
        ("failure", "testCodeFailure", "no add\n  cause: ReferenceError: no add", Light.AMBER),
        ("failure", "", "=== RUN TestAdd\n    got 2, want 3", Light.RED),
        ("failure", "", "=== RUN TestAdd\npanic: runtime error", Light.AMBER),
    ],
)
def test_a_failed_assertion_is_red_and_an_exception_amber(read, tag, kind, text, light):
    case = f'<testcase name="adds"><{tag} type="{kind}">{escape(text)}</{tag}></testcase>'
    [problem] = read(suite(case)).problems
    assert (problem.name, problem.light, problem.details.en) == ("cards::adds", light, text)


def test_a_failure_shows_the_pairs_own_frames_and_not_the_runners(read):
    trace = "expected 3\n\tat org.junit.Assert.fail(Assert.java:89)\n\tat CardTest.adds(C.java:4)"
    [problem] = read(suite(f"<testcase><failure>{trace}</failure></testcase>")).problems
    assert problem.details.en == "expected 3\n\tat CardTest.adds(C.java:4)"


def test_a_failure_with_no_text_shows_its_message(read):
    [problem] = read(suite('<testcase><failure message="3♠ expected"/></testcase>')).problems
    assert problem.details.en == "3♠ expected"


def test_tests_are_found_at_every_depth_and_named_by_class_or_suite(read):
    inner = suite('<testcase classname="test" name="b"/><testcase classname="C" name="c"/>')
    tally = read(f'<testsuites><testcase name="a"/>{suite(inner)}</testsuites>')
    assert list(tally.outcomes) == ["test::a", "cards::b", "C::c"]


def test_a_file_that_node_lists_is_no_test(read):
    assert not read(suite(f"<testcase name={quoteattr(__file__)}/>")).exist


@given(st.lists(st.tuples(st.text("a[<♠", max_size=2), st.sampled_from(["", "error", "skipped"]))))
def test_every_test_is_counted_once_even_if_names_repeat(read, cases):
    xml = (f"<testcase name={quoteattr(n)}>{tag and f'<{tag}/>'}</testcase>" for n, tag in cases)
    tally, tags = read(suite("".join(xml))), [tag for _name, tag in cases]
    assert (tally.passed, tally.skipped) == (tags.count(""), tags.count("skipped"))
    assert list(tally.outcomes.values()) == [not tag for tag in tags if tag != "skipped"]


@pytest.mark.parametrize(
    "xml",
    ["", "<testsuite><testcase", "<project/>", '<?xml version="1.0" encoding="no"?><testsuite/>'],
)
def test_a_malformed_report_is_named(read, xml):
    with pytest.raises(KataError, match=r"junit\.xml cannot be read as JUnit XML"):
        read(xml)


def test_a_huge_report_is_not_read(read, monkeypatch):
    monkeypatch.setattr(junit, "LARGEST_REPORT_MB", 1)
    with pytest.raises(KataError, match="larger than 1 MB"):
        read(suite(" " * 2**20))
