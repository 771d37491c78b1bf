from xml.sax.saxutils import escape, quoteattr

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kata.errors import KataError
from kata.testrun import junit
from kata.testrun.results import Light
from tests.support import write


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
        ("failure", "", "Error: Cannot find module './add'", Light.AMBER),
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


@pytest.mark.parametrize("file", [__file__, "test/empty.mjs"], ids=["node 20", "node 26"])
def test_a_file_that_node_lists_is_no_test(read, file):
    assert not read(suite(f"<testcase name={quoteattr(file)}/>")).exist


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


@pytest.mark.parametrize(
    "case",
    [
        '<testcase status="notrun"/>',
        '<testcase status="disabled"/>',
        '<testcase><skipped type="todo"/><failure type="testCodeFailure"/></testcase>',
    ],
)
def test_a_case_that_did_not_run_or_may_fail_is_skipped(read, case):
    tally = read(suite(f'{case}<testcase status="run"/>'))
    assert (tally.passed, tally.skipped, tally.problems) == (1, 1, [])


def test_a_skipped_test_whose_clean_up_fails_is_a_problem(read):
    assert read(suite('<testcase><skipped type="pytest.skip"/><error/></testcase>')).problems


def test_jests_todo_is_skipped_and_a_test_outside_describe_is_named(tmp_path):
    cases = (f'<testcase classname=" {n}" name=" {n}" time="0"/>' for n in ("adds", "later", "b"))
    inner = f'<testsuite name="undefined" tests="2">{"".join(cases)}</testsuite>'
    files = {"kata.toml": "own = true", "sum.test.js": "test.todo('later');"}
    write(tmp_path, files | {"out/r.xml": f'<testsuites name="jest tests">{inner}</testsuites>'})
    tally = junit.tally_of([tmp_path / "out/r.xml"])
    assert (list(tally.outcomes), tally.skipped) == (["test::adds", "test::b"], 1)


def test_another_runners_wrong_count_skips_nothing(read):
    assert read('<testsuite tests="0"><testcase time="0"/></testsuite>').passed == 1


def test_a_file_that_vitest_cannot_load_is_amber_and_no_test(read):
    name = "my tests/a.test.ts"
    case = f'<testcase classname="{name}" name="{name}"><failure type="Error"/></testcase>'
    tally = read(f'<testsuite name="{name}">{case}</testsuite>')
    assert [(each.name, each.light) for each in tally.problems] == [(name, Light.AMBER)]
    assert tally.outcomes == {}


@pytest.mark.parametrize(
    ("declared", "codec", "name"),
    [
        ("Shift_JIS", "cp932", "①髙い札"),
        ("Windows-31J", "cp932", "表"),
        ("EUC-JP", "euc_jp", "足す"),
        ("UTF-16", "utf-16", "足す"),
        ("utf-8", "utf-8-sig", "足す"),
    ],
)
def test_a_report_is_read_in_the_encoding_that_it_declares(tmp_path, declared, codec, name):
    xml = f'<?xml version="1.0" encoding="{declared}"?>\n' + suite(f'<testcase name="{name}"/>')
    (tmp_path / "junit.xml").write_bytes(xml.encode(codec))
    assert list(junit.tally_of([tmp_path / "junit.xml"]).outcomes) == [f"cards::{name}"]
