"""JUnit XML, as GitLab and GitHub's actions read it."""

from xml.etree import ElementTree

from grader.report.checks import checks_of
from grader.report.visible import printable
from grader.scoring.records import Grade, Status


def junit(grade: Grade, title: str) -> str:
    checks = checks_of(grade)
    problem = "error" if grade.status is Status.ERROR else "failure"
    counts = {"tests": str(len(checks)), "failures": "0", "errors": "0"}
    counts[problem + "s"] = str(sum(not check.passed for check in checks))
    root = ElementTree.Element("testsuites", counts)
    suite = ElementTree.SubElement(root, "testsuite", counts, name=printable(title))
    for check in checks:
        names = {"classname": printable(check.group), "name": printable(check.name)}
        test = ElementTree.SubElement(suite, "testcase", names)
        if not check.passed:
            ElementTree.SubElement(test, problem, message=check.summary).text = check.text
    ElementTree.indent(root)
    document: bytes = ElementTree.tostring(root, "us-ascii", xml_declaration=True)
    return document.decode()
