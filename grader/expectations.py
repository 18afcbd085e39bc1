"""Runs the reference to complete the cases, and to prove that they can be passed."""

from grader.assignment import Assignment
from grader.assignment.cases import Case
from grader.errors import UserError
from grader.grading import Grader
from grader.judge import endings
from grader.judge.text import content_lines
from grader.judge.verdicts import Outcome
from grader.results import Ending, Run


def completed(grader: Grader, case: Case) -> tuple[Case, Run]:
    """The case with what only the reference can tell: its output, its reads and its time."""
    run = grader.run_reference(case)
    if run.ending not in (Ending.EXITED, Ending.ASKED):
        what = endings.crash_line(run.crash) if run.crash else endings.STOPS[run.ending]
        # The crash could quote a hidden case, and `check` is for students' eyes too.
        what = endings.STOPS[run.ending] if case.hidden else what
        raise UserError(f"The reference solution fails case {case.name}: {what}.")
    agrees = case.expected is None or "".join(case.expected) == "".join(run.replies)
    if not agrees and case.steps:
        # Only the reference's own output can be cut into steps.
        if content_lines("".join(case.expected or ())) != content_lines("".join(run.replies)):
            raise UserError(f"{case.name}.out is not what the reference prints. Mend or remove it.")
        agrees = True
    case = case._replace(
        expected=run.replies if agrees else case.expected,
        ends_asking=run.ending is Ending.ASKED,
        reference_seconds=run.cpu_seconds,
    )
    return case, run


def complete_as_needed(grader: Grader) -> Assignment:
    """For one student's check. A stored .out serves as it is where reads do not matter."""
    assignment = grader.assignment
    if not assignment.reference.exists():
        if lacking := [case.name for case in assignment.cases if case.expected is None]:
            raise UserError(f"{lacking[0]}.out is missing, and there is no reference to supply it.")
        if any(case.steps and case.reference_seconds is None for case in assignment.cases):
            raise UserError("Dialogs need the reference solution, and it is not here.")
        cases = [c._replace(reference_seconds=c.reference_seconds or 0) for c in assignment.cases]
    else:
        cases = [
            case if _stands_alone(case) else completed(grader, case)[0] for case in assignment.cases
        ]
    grader.assignment = assignment._replace(cases=tuple(cases))
    return grader.assignment


def complete_and_verify(grader: Grader) -> Assignment:
    """For a batch or a package: refuses a suite that the reference does not pass."""
    delivery, source = grader.reference
    outcomes: dict[str, Outcome] = {}
    for case in grader.assignment.cases:
        outcomes[case.name] = grader.judge(*completed(grader, case), source)
    grader.assignment = grader.assignment._replace(cases=tuple(o.case for o in outcomes.values()))
    work = grader.work(delivery, source, outcomes)
    # A judge that raises on the reference raises on everyone.
    problems = [f"{case.name}: {case.detail.message}" for case in work.cases if case.detail]
    problems = problems or [finding.staff_note or finding.message for finding in work.findings]
    for rule, result in zip(grader.assignment.config.rules, work.rules, strict=True):
        if result.broken and not rule.files:
            problems.append(f"the rule `{result.name}`: {result.broken.message}")
    if problems:
        more = f"\n  and {len(problems) - 5} more" if len(problems) > 5 else ""
        raise UserError(
            "The reference solution does not pass its own suite, so nobody was graded.\n  "
            + "\n  ".join(problems[:5])
            + more
        )
    return grader.assignment


def _stands_alone(case: Case) -> bool:
    is_judged_whole = case.whole.compare == "judge" and not case.steps
    return is_judged_whole and case.expected is not None and case.whole.then is not None
