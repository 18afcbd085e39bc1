"""What `grader grade` prints when it is done."""

from collections import Counter

from grader.notes import OUTDATED_GRADE, ListKind, Lists, NoteKind
from grader.points import show_points, total
from grader.report import wording
from grader.report.data import standing
from grader.report.notes import sentence, under_headings
from grader.report.visible import inert, printable
from grader.results import FindingKind
from grader.scoring.records import Grade, Status
from grader.words import counted

MAX_ROWS = 40
CHOICES = (
    NoteKind.ATTEMPTS,
    NoteKind.UPLOADED_AGAIN,
    NoteKind.PASSED_OVER,
    NoteKind.FROM_EARLIER_ATTEMPT,
)
NO_LATE_PENALTY = (NoteKind.NO_DUE_DATE, NoteKind.NO_TIME, NoteKind.FLAGGED_LATE)


def changes(before: dict[str, str], grades: list[Grade]) -> list[str]:
    if not before:
        return []
    now = {grade.id: standing_of(grade) for grade in grades}
    return [
        f"{name}: {before.get(name, 'new')} -> {now.get(name, 'gone')}"
        for name in sorted(before | now)
        if before.get(name) != now.get(name)
    ]


def standing_of(grade: Grade) -> str:
    scores = [grade.of(place).score for place in range(len(grade.students)) if grade.personal]
    shown = [show_points(score, grade.max_score) for score in scores or [grade.score]]
    return standing(grade.status.value, shown)


def _without_programs(grades: list[Grade]) -> Lists:
    lists: Lists = {ListKind.NO_PROGRAM: [], ListKind.PROGRAM_MISSING: []}
    for grade in grades:
        absent = [
            finding
            for finding in grade.result.findings
            if finding.kind in (FindingKind.FILE_NAME, FindingKind.EMPTY_FILE) and finding.cost
        ]
        possible = total(line.possible for line in grade.lines if line.cases)
        has_others = total(finding.cost for finding in absent) < possible
        kind = ListKind.PROGRAM_MISSING if has_others else ListKind.NO_PROGRAM
        lists[kind] += [f"{grade.id}: {finding.message}" for finding in absent]
    return lists


def text(
    grades: list[Grade],
    platform: str,
    remembered: int,
    lists: Lists,
    written: list[str],
) -> str:
    lines = []
    if len(grades) <= MAX_ROWS:
        width = min(40, max(len(printable(grade.id)) for grade in grades))
        for grade in grades:
            codes = ", ".join(grade.codes)
            lines.append(
                f"- {printable(grade.id):<{width}} {wording.score_line(grade):>12}  {codes}"
            )
    ungraded = [
        f"{grade.id}: Not graded. {wording.why_not_graded(grade)}"
        + "".join(f" {sentence(note)}" for note in grade.notes if note.kind in OUTDATED_GRADE)
        for grade in grades
        if grade.status is Status.ERROR
    ]
    choices = [
        f"{grade.id}: {sentence(note)}"
        for grade in grades
        for note in grade.notes
        if note.kind in CHOICES
    ]
    own = {ListKind.NOT_GRADED: ungraded, **_without_programs(grades), ListKind.CHOICES: choices}
    for heading, entries in under_headings(own | lists).items():
        if entries:
            lines += ["", f"{heading}:", *(f"- {printable(entry)}" for entry in entries[:MAX_ROWS])]
        if len(entries) > MAX_ROWS:
            lines.append(f"  and {len(entries) - MAX_ROWS} more, on the class page")
    count = Counter(grade.status for grade in grades)
    totals = counted(len(grades), "submission") + (f" from {platform}" if platform else "")
    totals += f": {count[Status.GRADED]} graded"
    for status, words in ((Status.INCOMPLETE, "incomplete"), (Status.ERROR, "not graded")):
        if count[status]:
            totals += f", {count[status]} {words}"
    if remembered:
        totals += f" ({remembered} unchanged, and not run again)"
    lines += ["", f"{totals}. Confinement: {wording.confinements(grades)}."]
    for note, times in Counter(
        sentence(n) for grade in grades for n in grade.notes if n.kind in NO_LATE_PENALTY
    ).items():
        lines.append(f"{times} of them: {note}")
    # Names begin no line, where they could be a command to a CI system.
    lines += map(printable, written)
    return inert("\n".join(line.rstrip() for line in lines).lstrip("\n"))
