"""How much a search may do. All of it is counted in steps, so that results repeat."""

from collections.abc import Mapping
from statistics import median_high

from grader.assignment.suite import Case
from grader.feedback.fixes.bench import Result

WORK, WORK_A_STATEMENT, MAX_WORK = 2_900_000, 10_000, 5_000_000
SURVEY_WORK, SURVEY_STEPS = 250_000, 20_000
LEAD_WORK = 500_000  # for following up the best leads, whatever was spent on finding them
FINALIST_STEPS = 200_000  # few get this far, and those seldom hang
SPARE_STEPS, TIMES_THE_STEPS, STEPS_A_STATEMENT = 600, 4, 30


def work_for(statements: int) -> int:
    return min(MAX_WORK, WORK + WORK_A_STATEMENT * statements)


def size_of(case: Case) -> int:
    return 1 + len(case.text + case.invocation.call)


def step_limits(
    results: Mapping[str, Result], cases: Mapping[str, Case], statements: int
) -> dict[str, int]:
    """Past its limit a run counts as a hang. One that failed may have ended before its work."""
    passed = {name: result.steps for name, result in results.items() if result.passed}
    usual = median_high(passed.values() or [STEPS_A_STATEMENT * statements])
    rate = median_high([steps / size_of(cases[name]) for name, steps in passed.items()] or [2])

    def needed(name: str, result: Result) -> int:
        if result.passed:
            return max(usual, result.steps)
        by_size = min(SURVEY_STEPS, int(rate * size_of(cases[name])))
        return max(usual + by_size, 0 if result.is_cut_short else result.steps)

    return {
        name: SPARE_STEPS + TIMES_THE_STEPS * needed(name, result)
        for name, result in results.items()
    }
