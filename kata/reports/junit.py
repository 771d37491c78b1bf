"""A review as JUnit XML: a suite for each team, and a case for each assignment."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from kata.checker.results import StageResult, Verdict
from kata.reports.check import VERDICTS, example
from kata.reports.encoding import inert, one_line
from kata.review.results import Review, Team
from kata.text import Language

# Not started is a failure, not a skip, so that the report agrees with the exit code.
ELEMENTS = {
    Verdict.NOT_STARTED: "failure",
    Verdict.WRONG: "failure",
    Verdict.CRASHED: "error",
    Verdict.TIMED_OUT: "error",
}


def as_junit(review: Review, language: Language) -> bytes:
    root = Element("testsuites", name="kata review")
    root.extend([_counted(_suite(team, language)) for team in review.teams])
    indent(_counted(root))
    document: bytes = tostring(root, encoding="utf-8", xml_declaration=True)
    return document


def _suite(team: Team, language: Language) -> Element:
    name = one_line(team.name)
    suite = Element("testsuite", name=name)
    if team.problem:
        case = SubElement(suite, "testcase", classname=name, name="hand-in")
        SubElement(case, "error", message=one_line(team.problem[language]))
    for assignment, stage in team.stages.items():
        case = SubElement(suite, "testcase", classname=name, name=assignment.heading[language])
        if stage.verdict is not Verdict.PASSED:
            case.append(_outcome(stage, language))
    return suite


def _outcome(stage: StageResult, language: Language) -> Element:
    message = VERDICTS[stage.verdict][0][language]
    outcome = Element(ELEMENTS[stage.verdict], type=stage.verdict.value, message=message)
    lines = (f"{f.rule.text[language]}\n{example(f)[language]}" for f in stage.findings)
    outcome.text = inert("\n".join(lines))
    return outcome


def _counted(parent: Element) -> Element:
    for attribute, tag in (("tests", "testcase"), ("failures", "failure"), ("errors", "error")):
        parent.set(attribute, str(len(list(parent.iter(tag)))))
    return parent
