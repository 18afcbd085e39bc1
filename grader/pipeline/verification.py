"""Stops a suite that could not give fair grades, before anyone is graded with it."""

import re
from collections.abc import Sequence

from grader.assignment import Assignment
from grader.assignment.suite import Case
from grader.errors import UserError
from grader.judge.verdicts import Outcome
from grader.pipeline.examiner import Examiner
from grader.results import AutoResult, FindingKind
from grader.run.records import Invocation
from grader.submissions.source import Source

MAX_PROBLEMS = 5
TOOLS_FOLDER = re.compile(r"(^|/)(\.[^/]+|__pycache__)/")
SILENT = b"import sys\nif __name__ == '__main__':\n    sys.stdin.read()\n"
SILENT_AND_ASKING = b"while __name__ == '__main__':\n    input()\n"


def require_full_marks(result: AutoResult, is_final: bool) -> None:
    # A judge that raises on the reference raises on everyone.
    problems = [
        f"{case.name}: {case.detail.message if is_final or not case.hidden else case.verdict.value}"
        for case in result.cases
        if case.detail
    ]
    problems = problems or [finding.staff_note or finding.message for finding in result.findings]
    for rule in result.rules if is_final else ():
        if rule.broken and rule.broken.kind is not FindingKind.FILE_NAME:
            problems.append(f"the rule `{rule.name}`: {rule.broken.message}")
    if len(problems) > MAX_PROBLEMS:
        problems[MAX_PROBLEMS:] = [f"and {len(problems) - MAX_PROBLEMS} more"]
    if problems:
        heading = "The reference solution does not earn full marks, so nobody was graded."
        raise UserError("\n  ".join([heading, *problems]))


def require_checked_files(assignment: Assignment, outcomes: Sequence[Outcome]) -> None:
    specs = {spec.name: spec for spec in assignment.cases}
    expected = [pair for outcome in outcomes for pair in outcome.case.expected.files.items()]
    checked = {name for name, content in expected if content is not None}
    for outcome in outcomes:
        spec = specs[outcome.case.name]
        if never := [name for name in spec.invocation.collect if name not in checked]:
            raise UserError(f"{spec.origin}: writes: the reference never writes {never[0]}.")
        written = (name for name in outcome.run.written if name not in checked)
        unchecked = [name for name in written if _is_the_programs(name, spec.invocation)]
        if unchecked and not spec.may_write:
            name = "a file" if spec.hidden else unchecked[0]
            raise UserError(
                f"On case {spec.name} the reference writes {name}, which no case checks, so a "
                "program could leave it out and lose nothing. In config.yaml, list it under "
                "`writes`; or say that this is meant, with `writes: []`."
            )


def _is_the_programs(written: str, invocation: Invocation) -> bool:
    """Unlike a tool's cache, or a file that the driver itself makes or reads back."""
    if TOOLS_FOLDER.search(written):
        return False
    driver = invocation.files.get(invocation.driver, b"").decode(errors="replace")
    return not re.search(rf"""\b(open|Path)\(\s*["']{re.escape(written)}["']""", driver)


def require_an_answer(examiner: Examiner) -> None:
    """A program that only reads has to fail some case of each program."""
    cases = examiner.suite.cases
    counted = [case for case in cases if case.points] or cases
    for program in dict.fromkeys(case.invocation.program for case in counted):
        own = [case for case in counted if case.invocation.program == program]
        if all(_passes_silently(examiner, case) for case in own):
            raise UserError(
                f"A {program} that only reads, and prints nothing, would pass every case, so "
                "nobody was graded. Check `compare`, and that the reference prints its answer. To "
                "test functions, use `call` or a driver; to test a written file, use `writes`."
            )


def _passes_silently(examiner: Examiner, case: Case) -> bool:
    if case.expected.stated_ending == "asks" and case.expected.comparisons == {"anything"}:
        return False  # asking again is all that the case is about
    asks = case.expected.ending == "asks"
    program = case.invocation.program
    source = Source(program, {program: SILENT_AND_ASKING if asks else SILENT})
    (outcome,) = examiner.outcomes(source, [case])
    is_strict = examiner.suite.config.presentation == "strict"
    return outcome.passed and not (is_strict and outcome.judgement.slips)
