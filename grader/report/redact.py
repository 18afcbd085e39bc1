"""The one place where hidden cases lose their data. Everything student-facing passes through."""

from grader.notes import Note, NoteKind
from grader.results import Verdict
from grader.scoring.records import Grade


def for_student(grade: Grade) -> Grade:
    """Leaves of a hidden case its name, group, worth and verdict."""
    cases = tuple(
        case._replace(detail=None)
        if case.detail and (case.hidden or case.verdict is Verdict.GRADER_ERROR)
        else case
        for case in grade.result.cases
    )
    findings = tuple(finding._replace(staff_note="") for finding in grade.findings)
    rules = tuple(
        rule._replace(broken=rule.broken._replace(staff_note="")) if rule.broken else rule
        for rule in grade.result.rules
    )
    result = grade.result._replace(cases=cases, rules=rules, findings=())
    notes = grade.notes
    if grade.personal:  # partners share a page, and one's reasons are not the other's business
        notes += (Note(NoteKind.PARTNERS_DIFFER),)
    return grade._replace(result=result, findings=findings, notes=notes, personal={})
