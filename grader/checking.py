"""One student's work from a path to a grade: what check, pytest and the kit have in common."""

from fractions import Fraction
from pathlib import Path

from grader.assignment import Assignment
from grader.expectations import complete_as_needed
from grader.grading import Grader
from grader.intake.program import Delivery, deliver_path
from grader.judge.score import final_grade
from grader.results import Grade, Handing, Student, show_points
from grader.run import confinement_for, confinement_name


def check_path(assignment: Assignment, path: Path, unconfined: bool) -> tuple[Grade, Delivery]:
    config = assignment.config
    delivery = deliver_path(path, config)
    with confinement_for(unconfined) as confinement, Grader(assignment, confinement) as grader:
        complete_as_needed(grader)
        work = grader.grade(delivery)
    name = path.resolve().name
    handing = Handing(name, (Student(name),), notes=delivery.notes + _left_out(assignment))
    timeless = config._replace(late=None)  # nothing is being handed in
    return final_grade(handing, work, timeless, confinement_name(confinement)), delivery


def _left_out(assignment: Assignment) -> tuple[str, ...]:
    notes = []
    if assignment.withheld_points:
        points = show_points(assignment.withheld_points)
        notes.append(f"Hidden cases, which are not in this kit, hold {points} more points.")
    if rubric := assignment.config.rubric:
        points = show_points(sum((one.points for one in rubric.values()), Fraction(0)))
        notes.append(f"A person marks {points} more points: {', '.join(rubric)}.")
    return tuple(notes)
