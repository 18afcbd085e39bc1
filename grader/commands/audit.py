"""`grader audit`: tests the assignment itself, against solutions whose worth is known."""

from argparse import Namespace
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from grader.assignment import Assignment, load_assignment
from grader.assignment.solutions import Solution, read_solutions
from grader.errors import UserError
from grader.expectations import complete_and_verify
from grader.grading import Grader
from grader.intake.program import deliver_solution
from grader.judge.score import final_grade
from grader.report import wording
from grader.results import Grade, Handing, Status, show_points
from grader.run import usable_cores


def run(options: Namespace) -> int:
    assignment = load_assignment(Path(options.assignment))
    solutions = read_solutions(assignment)
    with Grader(assignment, None) as grader:
        try:
            assignment = complete_and_verify(grader)
        except UserError as error:
            print(f"MISS  {error}")
            return 1
    print(f"ok    the reference passes all {len(assignment.cases)} stored cases")
    cores = len(usable_cores())
    with ThreadPoolExecutor(cores) as pool:
        shares = pool.map(_grade, [assignment] * cores, [solutions[n::cores] for n in range(cores)])
        grades = {solution: grade for share in shares for solution, grade in share}
    misses = 0
    for solution in solutions:
        grade = grades[solution]
        miss = _miss(solution, grade)
        misses += bool(miss)
        codes = ", ".join(finding.code for finding in grade.findings)
        result = f"{solution.name}: {wording.score_line(grade)} {codes}".rstrip()
        print(f"MISS  {result}; expected {miss}" if miss else f"ok    {result}")
    catching = {case.group for one in grades.values() for case in one.work.cases if not case.passed}
    if idle := [group for group in assignment.config.all_groups if group not in catching]:
        print(f"These groups catch none of the faulty solutions: {', '.join(idle)}")
    print(f"{len(solutions)} solutions, {misses} missed.")
    return int(misses > 0)


def _grade(assignment: Assignment, solutions: list[Solution]) -> list[tuple[Solution, Grade]]:
    config, graded = assignment.config, []
    with Grader(assignment, None) as grader:
        for solution in solutions:
            delivery = deliver_solution(solution.path, config.program)
            files = delivery.files | {config.program: solution.source.encode()}
            # The other files that students hand in are not what is on trial here.
            delivery = delivery._replace(files=files, names=frozenset(config.expected_files))
            grade = final_grade(Handing(solution.name, ()), grader.grade(delivery), config, "none")
            graded.append((solution, grade))
    return graded


def _miss(solution: Solution, grade: Grade) -> str:
    if grade.status is Status.ERROR:
        return f"a grade ({grade.findings[0].staff_note})"
    if not solution.findings:
        is_clean = grade.score == grade.max_score and not grade.findings
        return "" if is_clean else "full marks and no finding"
    if solution.score and not solution.score[0] <= grade.score <= solution.score[1]:
        return " to ".join(map(show_points, solution.score))
    if grade.score == grade.max_score:
        return "less than full marks"
    first = {finding.code for finding in grade.findings[: len(solution.findings)]}
    return "" if first == set(solution.findings) else f"{' and '.join(solution.findings)} first"
