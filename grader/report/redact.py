"""The one place where hidden cases lose their data. Everything student-facing passes through."""

from grader.notes import OUTDATED_GRADE, NoteKind
from grader.results import Finding, Verdict
from grader.scoring.records import Grade

FOR_STAFF = (NoteKind.STALE, *OUTDATED_GRADE)


def for_student(grade: Grade) -> Grade:
    """Leaves of a hidden case its name, group, worth and verdict."""
    cases = tuple(
        case._replace(detail=None)
        if case.detail and (case.hidden or case.verdict is Verdict.GRADER_ERROR)
        else case
        for case in grade.result.cases
    )
    findings = tuple(map(_for_its_student, grade.findings))
    rules = tuple(
        rule._replace(broken=rule.broken._replace(staff_note="")) if rule.broken else rule
        for rule in grade.result.rules
    )
    result = grade.result._replace(cases=cases, rules=rules, findings=())
    notes = tuple(note for note in grade.notes if note.kind not in FOR_STAFF)
    # Partners share a page, and what concerns one of them is not the other's business.
    return grade._replace(result=result, findings=findings, notes=notes, personal={})


def _for_its_student(finding: Finding) -> Finding:
    fixes = tuple(
        fix._replace(habit="")
        if fix.shown == "edit"
        else fix._replace(before="", after="", habit="")
        for fix in finding.fixes
        if fix.shown != "none"
    )
    return finding._replace(staff_note="", likeness="", fixes=fixes)
