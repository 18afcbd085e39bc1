"""grades.csv: a row for each student, partners included, and a column for each part."""

from grader.points import show_points
from grader.scoring.records import Grade, Status
from grader.sheets.cells import as_text
from grader.sheets.table import Table

HEADER = ["id", "name", "student_id", "email", "status", "score", "max_score", "findings", "note"]
ADJUSTMENTS = "adjustments"


def grades_csv(grades: list[Grade]) -> str:
    parts = list(dict.fromkeys((line.kind, line.name) for grade in grades for line in grade.lines))
    header = [*HEADER]
    for kind, name in parts:
        header.append(f"{name} ({kind.value})" if name in [*header, ADJUSTMENTS] else name)
    rows = [as_text([*header, ADJUSTMENTS])]
    for grade in grades:
        codes = " ".join(grade.codes)
        first = grade.findings[0].message if grade.findings else ""
        earned = {
            (line.kind, line.name): show_points(line.earned, line.possible)
            for line in grade.lines
            if line.earned is not None and grade.status is not Status.ERROR
        }
        for place, student in enumerate(grade.students):
            own = grade.of(place)
            who = [grade.id, student.name, student.id, student.email]
            # Blank, never 0, until the grade is final.
            score = show_points(own.score, own.max_score) if own.status is Status.GRADED else ""
            row = as_text([*who, own.status.value, score, show_points(own.max_score), codes, first])
            row += [earned.get(part, "") for part in parts]
            rows.append([*row, show_points(own.score - own.raw_score) if earned else ""])
    return Table(rows).text()
