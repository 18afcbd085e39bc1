"""Limits that are fair to slow programs, and grades that faults of ours cannot change."""

import os
import subprocess
import sys

import pytest
from support import (
    DOUBLE,
    HALF_RIGHT,
    REFERENCE,
    ROOT,
    assignment,
    check,
    check_source,
    check_word_search,
    codes,
    edited,
    grade,
    grader,
    results,
    rows,
    verdicts,
    write,
)


def doubling(count, extra=""):
    return (
        f"program: main.py\ncases: [{', '.join(f'{{input: {n}}}' for n in range(count))}]\n{extra}"
    )


def limits_of(result, unit):
    """Each case's limit, as its message states it."""
    return [float(case["message"].split(unit)[1].split()[0]) for case in result["cases"]]


@pytest.mark.slow
def test_a_case_has_one_limit_whatever_happened_on_the_others(tmp_path):
    folder = assignment(tmp_path, doubling(14, "limits: {cpu_seconds: 0.4}"))
    result = check_source(folder, "while True: pass")
    assert min(limits_of(result, "CPU time limit of ")) >= 0.4


@pytest.mark.slow
@pytest.mark.parametrize("cases", [5, 13, 27])
def test_a_slow_program_that_loops_on_some_cases_earns_the_others(tmp_path, cases):
    program = """
        import time
        number = int(input("Number: "))
        while number < 3 or time.process_time() < 0.3:
            pass
        print(number * 2)
        """
    result = check_source(assignment(tmp_path, doubling(cases)), program)
    assert list(verdicts(result).values()) == ["time-limit"] * 3 + ["passed"] * (cases - 3)


@pytest.mark.slow
def test_the_limit_scales_with_a_slow_reference(tmp_path):
    spin = "import time\nwhile time.process_time() < {}: pass\n" + DOUBLE
    folder = assignment(tmp_path, doubling(1), spin.format(0.03))
    assert check_source(folder, spin.format(1.5))["score"] == 100


def test_a_program_fifty_times_slower_gets_full_marks(tmp_path):
    slow = "[find(grid, word) for _ in range(50)][0]"
    source = edited(REFERENCE, "cells = find(grid, word)", f"cells = {slow}")
    assert check_word_search(tmp_path, source)["score"] == 100


def test_the_hinted_algorithm_has_tenfold_room(tmp_path):
    source = (ROOT / "reference/styles/walker.py").read_text()
    rehearsal = (
        "with contextlib.redirect_stdout(None):\n            [search(word) for _ in range(9)]"
    )
    source = edited(source, "if not search(word):", f"{rehearsal}\n        if not search(word):")
    assert check_word_search(tmp_path, "import contextlib\n" + source)["score"] == 100


@pytest.mark.slow
def test_scores_do_not_depend_on_jobs_or_load(tmp_path):
    spinner = "import time\nwhile time.process_time() < 0.25: pass\n" + DOUBLE
    programs = {f"spinner{n}": spinner for n in range(7)} | {"half": HALF_RIGHT}
    folder = assignment(tmp_path, doubling(3, "limits: {wall_seconds: 1}"), **programs)

    def scores(name, jobs):
        grader("-C", folder, "grade", "--out", tmp_path / name, "--jobs", jobs, status=0)
        return [one["score"] for one in results(tmp_path / name).values()]

    spin = "import time\nend = time.time() + 120\nwhile time.time() < end: pass"
    alone = scores("alone", 1)
    busy = [subprocess.Popen([sys.executable, "-c", spin]) for _ in os.sched_getaffinity(0)]
    try:
        assert scores("crowded", 8) == alone == [33.33] + [100] * 7
    finally:
        for process in busy:
            process.kill()
            process.wait()


@pytest.mark.parametrize("failure", ["raise KeyError('bug')", "os._exit(1)"])
def test_a_failure_of_ours_is_ungraded_and_never_a_zero(tmp_path, failure):
    judge = f"""
        import os
        from grader.hooks import Judgement
        def judge(answer):
            if "boom" in answer.replies[-1]:
                {failure}
            return Judgement("".join(answer.replies) == answer.expected)
        """
    config = doubling(2, "compare: judge\njudge: judge.py")
    programs = {"fine": DOUBLE, "unlucky": "print('boom')", "zed": DOUBLE}
    folder = write(assignment(tmp_path, config, **programs), {"judge.py": judge})
    graded = grade(folder)
    assert [one["status"] for one in graded.values()] == ["graded", "error", "graded"]
    assert codes(graded["unlucky"]) == ["grader-error"]
    assert rows(folder / "reports/grades.csv")[2][4:6] == ["error", ""]
    if "raise" in failure:
        assert check(folder, folder / "submissions/unlucky", status=2)["status"] == "error"
