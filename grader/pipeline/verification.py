"""Stops a suite that could not give fair grades, before anyone is graded with it."""

import ast
from collections.abc import Sequence

from grader.assignment import Assignment
from grader.assignment.suite import Case
from grader.errors import UserError
from grader.files import split_lines
from grader.judge.text import first_difference
from grader.judge.verdicts import Outcome
from grader.pipeline.examiner import Examiner
from grader.pipeline.reference import Reference
from grader.results import AutoResult, FindingKind
from grader.run.records import Observation
from grader.run.runner import Sandbox
from grader.submissions.source import Source, source_lines

MAX_PROBLEMS = 5
CLOCKS = frozenset({"time", "datetime"})
CHANCE = frozenset({"random", "secrets", "uuid", "numpy"})
# A coin toss can come out the same twice. It will not in all of these runs.
RUNS_AGAINST_CHANCE = 30
HASH_SEEDS_FOR_SETS = (1, 2, 3, 4, 5, 6)
SILENT = b"import sys\nif __name__ == '__main__':\n    sys.stdin.read()\n"
SILENT_AND_ASKING = b"while __name__ == '__main__':\n    input()\n"


def _imports_any(source: Source, modules: frozenset[str]) -> bool:
    return any(use.module.partition(".")[0] in modules for use in source.imports)


def require_steady(
    assignment: Assignment,
    sandbox: Sandbox,
    examiner: Examiner,
    source: Source,
    first: Sequence[Outcome],
) -> None:
    """Runs one program's reference again, in other processes with other hash seeds."""
    seeds = HASH_SEEDS_FOR_SETS if _may_use_sets(source) else (1,)
    rounds = 1
    if _imports_any(source, CHANCE):
        rounds = max(2, RUNS_AGAINST_CHANCE // (len(seeds) * min(len(first), 5)))
    for seed in seeds:
        with sandbox.open_reseeded(seed) as runner:
            reference = Reference(assignment, source.name, runner)
            for earlier in list(first) * rounds:
                run = reference.run(earlier.case.invocation)
                if run.conduct() == earlier.run.conduct():
                    continue
                again = examiner.judge(earlier.case, run, source)
                if (
                    not (earlier.passed and again.passed)
                    or again.judgement.slips != earlier.judgement.slips
                ):
                    raise UserError(_varies(earlier, run, source))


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
        heading = "The reference solution does not pass its own suite, so nobody was graded."
        raise UserError("\n  ".join([heading, *problems]))


def require_checked_files(assignment: Assignment, outcomes: Sequence[Outcome]) -> None:
    specs = {spec.name: spec for spec in assignment.cases}
    expected = [pair for outcome in outcomes for pair in outcome.case.expected.files.items()]
    checked = {name for name, content in expected if content is not None}
    for outcome in outcomes:
        spec = specs[outcome.case.name]
        if never := [name for name in spec.invocation.collect if name not in checked]:
            raise UserError(f"{spec.origin}: writes: the reference never writes {never[0]}.")
        unchecked = [name for name in outcome.run.written if name not in checked]
        if unchecked and not spec.may_write:
            name = "a file" if spec.hidden else unchecked[0]
            raise UserError(
                f"On case {spec.name} the reference writes {name}, which no case checks, so a "
                "program could leave it out and lose nothing. In config.yaml, list it under "
                "`writes`; or say that this is meant, with `writes: []`."
            )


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


def _may_use_sets(source: Source) -> bool:
    return any(
        isinstance(node, ast.Set | ast.SetComp) or getattr(node, "id", "") in ("set", "frozenset")
        for tree in source.trees.values()
        for node in ast.walk(tree)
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


def _varies(first: Outcome, again: Observation, source: Source) -> str:
    before, what = first.run, "the way it ends"
    if before.console != again.console:
        row, _ = first_difference(*(split_lines(run.console.text) for run in (before, again)))
        what = f"line {row + 1} of its output"
    elif before.collected != again.collected:
        what = "a file that it writes"
    elif before.call != again.call:
        what = "the value that it returns"
    causes = [
        use.place for use in source.imports if use.module.partition(".")[0] in CHANCE | CLOCKS
    ]
    suspect = ""
    if causes:
        line = source_lines(source.files[causes[0].file])[causes[0].line - 1].strip()
        suspect = f" See {causes[0].file}, line {causes[0].line}: {line}."
    return (
        f"The reference does not do the same twice on case {first.case.name}: {what} varies, so "
        f"nobody was graded.{suspect} If it uses `random`, set `random_seed` in config.yaml. If it "
        "goes through a set, sort that, or set `ignore: [order]`. Or leave that part unjudged, "
        "with `compare: pattern`."
    )
