"""`grader audit`: tests the assignment itself, against solutions whose worth is known."""

import functools
from argparse import Namespace
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from grader.assignment import Assignment, load_assignment
from grader.assignment.solutions import Solution, read_solutions
from grader.assignment.suite import Suite
from grader.errors import UserError
from grader.pipeline.grading import grade
from grader.pipeline.pace import Pace
from grader.pipeline.prepare import prepare
from grader.points import show_points
from grader.report import wording
from grader.run import open_for_own_code, usable_cores
from grader.run.runner import Sandbox
from grader.scoring.records import Grade, Status
from grader.scoring.score import score
from grader.submissions.info import SubmissionInfo
from grader.submissions.local import load_solution
from grader.submissions.program import SubmittedFiles
from grader.words import counted


def run(options: Namespace) -> int:
    assignment = load_assignment(Path(options.assignment))
    with open_for_own_code(assignment.config.packages) as sandbox:
        return _audit(assignment, sandbox)


def _audit(assignment: Assignment, sandbox: Sandbox) -> int:
    solutions = read_solutions(assignment)
    try:
        suite = prepare(assignment, sandbox)
    except UserError as error:
        print(f"MISS  {error}")
        return 1
    verified = "the reference passes all" if assignment.reference.exists() else "there are"
    print(f"ok    {verified} {len(suite.cases)} stored cases")
    cores = len(usable_cores())
    with ThreadPoolExecutor(cores) as pool:
        shares = [solutions[first::cores] for first in range(cores)]
        graded = pool.map(functools.partial(_grades, assignment, suite, sandbox), shares)
        grades = {solution: scored for share in graded for solution, scored in share.items()}
    misses = 0
    for solution in solutions:
        scored = grades[solution]
        codes = ", ".join(finding.code for finding in scored.findings)
        result = f"{solution.name}: {wording.score_line(scored)} {codes}".rstrip()
        if miss := _miss(solution, scored):
            misses += 1
            print(f"MISS  {result}; expected {miss}")
        else:
            print(f"ok    {result}")
    cases = [case for scored in grades.values() for case in scored.result.cases]
    catching = {case.group for case in cases if not case.passed}
    if idle := [group for group in suite.config.all_groups if group not in catching]:
        print(f"These groups catch none of the faulty solutions: {', '.join(idle)}")
    print(f"{counted(len(solutions), 'solution')}, {misses} missed.")
    return 1 if misses else 0


def _grades(
    assignment: Assignment, suite: Suite, sandbox: Sandbox, solutions: list[Solution]
) -> dict[Solution, Grade]:
    config, grades = suite.config._replace(late=None), {}
    with sandbox.open_runner() as runner:
        for solution in solutions:
            result = grade(suite, runner, _handed_in(solution, assignment, suite), Pace(quick=True))
            grades[solution] = score(result, SubmissionInfo(solution.name, ()), config)
    return grades


def _handed_in(solution: Solution, assignment: Assignment, suite: Suite) -> SubmittedFiles:
    """With the reference for each other program, since only this one is on trial."""
    config, paths = suite.config, {}
    files: dict[str, bytes] = {}
    for program in sorted(config.programs, key=lambda program: program == solution.program):
        path = solution.path if program == solution.program else assignment.reference_of(program)
        if path.exists():
            files |= load_solution(path, program, suite.outside_imports).files
            paths[program] = program
    files[solution.program] = solution.source.encode()
    return SubmittedFiles(files, frozenset(config.expected_files), paths)


def _miss(solution: Solution, scored: Grade) -> str:
    if scored.status is Status.ERROR:
        return f"a grade ({scored.findings[0].staff_note})"
    if not solution.findings:
        is_clean = scored.score == scored.max_score and not scored.findings
        return "" if is_clean else "full marks and no finding"
    if solution.score and not solution.score[0] <= scored.score <= solution.score[1]:
        return " to ".join(map(show_points, solution.score))
    if scored.score == scored.max_score:
        return "less than full marks"
    first = {finding.code for finding in scored.findings[: len(solution.findings)]}
    return "" if first == set(solution.findings) else f"{' and '.join(solution.findings)} first"
