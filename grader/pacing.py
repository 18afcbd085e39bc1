"""Fair limits: runs all cases of one program, with as much time as each deserves.

Every case starts with the floor from config.yaml. Only when that is hit is the reference timed,
and the case run again if the reference's time earns it more. A program that keeps hitting the
limit gets a tighter one, with a full-length try now and then in case it is merely slow.
"""

import time
from collections.abc import Callable, Iterator, Sequence

from grader.assignment.cases import Case
from grader.assignment.config import LimitSettings
from grader.results import Ending, Limits, Run
from grader.run.runner import Runner

TIMES_REFERENCE = 200
TIGHT_TIMES_REFERENCE = 60
TIGHT_CPU_SECONDS = 0.1
TIGHT_WALL_SECONDS = 1.0
TIMES_OWN = 3
HITS_BEFORE_TIGHTENING = 3
FULL_TRY_EVERY = 25
FEW_CASES = 12  # so few are affordable at full length
TIMES_EXPECTED_OUTPUT = 4
OUT_OF_TIME = (Ending.CPU_LIMIT, Ending.WALL_LIMIT)
IDLE_PATIENCE_SECONDS = 0.5
NOTICEABLE_SECONDS = 0.05


class Stalled(Exception):
    """The program mostly sleeps, and should not hold up a core."""


def floor_limits(settings: LimitSettings, case: Case) -> Limits:
    expected = sum(map(len, case.expected or ()))
    output = max(settings.output_kb * 1024, TIMES_EXPECTED_OUTPUT * expected)
    return Limits(float(settings.cpu_seconds), float(settings.wall_seconds), output)


class Pacer:
    def __init__(
        self,
        runner: Runner,
        settings: LimitSettings,
        reference_seconds: Callable[[Case], float],
        patient: bool = True,
        deadline: float = float("inf"),
    ) -> None:
        self._runner, self._settings, self._reference_seconds = runner, settings, reference_seconds
        self._patient, self._deadline = patient, deadline
        self._own_cpu = self._own_wall = self._idle = 0.0

    def run_all(self, cases: Sequence[Case]) -> Iterator[tuple[Case, Run]]:
        """A case may come twice; its second run counts. Ends early only at the deadline."""
        hits_in_a_row = 0
        cut_short = []
        for case in cases:
            if time.monotonic() > self._deadline:
                return
            is_spared = len(cases) <= FEW_CASES or case is cases[-1]
            tight = hits_in_a_row >= HITS_BEFORE_TIGHTENING and hits_in_a_row % FULL_TRY_EVERY
            tight = tight and not is_spared
            run = self._run(case, self._tight(case)) if tight else self._run_fully(case)
            hits_in_a_row = hits_in_a_row + 1 if run.ending in OUT_OF_TIME else 0
            if tight and hits_in_a_row:
                cut_short.append((case, run.limits))
            yield case, run
        for case, had in cut_short:
            # Runs that did finish have since shown that this program needs longer.
            if (limits := self._tight(case)) != had and time.monotonic() < self._deadline:
                yield case, self._run(case, limits)

    def _run_fully(self, case: Case) -> Run:
        run = self._run(case, floor := floor_limits(self._settings, case))
        if run.ending in OUT_OF_TIME and (limits := self._full(case)) != floor:
            return self._run(case, limits)
        return run

    def _full(self, case: Case) -> Limits:
        floor = floor_limits(self._settings, case)
        cpu = max(floor.cpu_seconds, TIMES_REFERENCE * self._reference_seconds(case))
        wall = floor.wall_seconds + 2 * (cpu - floor.cpu_seconds)
        return Limits(cpu, wall, floor.output_bytes)

    def _tight(self, case: Case) -> Limits:
        full = self._full(case)
        scaled = TIGHT_TIMES_REFERENCE * self._reference_seconds(case)
        cpu = max(TIGHT_CPU_SECONDS, scaled, TIMES_OWN * self._own_cpu)
        wall = max(TIGHT_WALL_SECONDS, 2 * cpu, TIMES_OWN * self._own_wall)
        return Limits(min(cpu, full.cpu_seconds), min(wall, full.wall_seconds), full.output_bytes)

    def _run(self, case: Case, limits: Limits) -> Run:
        if self._patient:
            wall = min(limits.wall_seconds, self._deadline - time.monotonic() + TIGHT_WALL_SECONDS)
            run = self._runner.run(case.typed, case.files, limits._replace(wall_seconds=wall))
        else:
            wall = min(limits.wall_seconds, limits.cpu_seconds + IDLE_PATIENCE_SECONDS)
            run = self._runner.run(case.typed, case.files, limits._replace(wall_seconds=wall))
            run = run._replace(limits=limits)
            self._idle += run.idle_seconds if run.idle_seconds > NOTICEABLE_SECONDS else 0
            if run.ending is Ending.WALL_LIMIT or self._idle > IDLE_PATIENCE_SECONDS:
                raise Stalled
        if run.ending in (Ending.EXITED, Ending.ASKED):
            self._own_cpu = max(self._own_cpu, run.cpu_seconds)
            self._own_wall = max(self._own_wall, run.cpu_seconds + run.idle_seconds)
        return run
