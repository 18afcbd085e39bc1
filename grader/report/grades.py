"""grades.csv: a row for each student, partners included."""

from grader.points import show_points
from grader.scoring.records import Grade, Status
from grader.sheets.table import Table, as_text

HEADER = ["id", "name", "student_id", "email", "status", "score", "max_score", "findings", "note"]


def grades_csv(grades: list[Grade]) -> str:
    rows = [HEADER]
    for grade in grades:
        codes = " ".join(grade.codes)
        first = grade.findings[0].message if grade.findings else ""
        for place, student in enumerate(grade.students):
            score = show_points(grade.of(place).score, grade.max_score)
            who = [grade.id, student.name, student.id, student.email]
            # Blank, never 0, until the grade is final.
            result = [grade.status.value, score if grade.status is Status.GRADED else ""]
            rows.append(as_text([*who, *result, show_points(grade.max_score), codes, first]))
    return Table(rows).text()
