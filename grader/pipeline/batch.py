"""Many submissions, on pools of processes. One that dies is replaced, and its work done again."""

import multiprocessing
import sys
from collections import Counter, deque
from collections.abc import Generator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

from grader.pipeline import worker
from grader.pipeline.worker import BatchContext, Finished, Job
from grader.run import usable_cores

# Programs that sleep need no core, so many of them can wait side by side.
SLEEPERS_AT_ONCE = 16
MAX_DEATHS = 4


class WorkerPool:
    def __init__(self, setting: BatchContext, size: int, patient: bool, cores: list[int]) -> None:
        self._start_arguments, self._size = (setting, patient, cores), size
        self._pool: ProcessPoolExecutor | None = None
        self._deaths: Counter[str] = Counter()
        self.waiting: deque[Job] = deque()
        self.running: dict[Future[Finished | None], Job] = {}

    def feed(self) -> None:
        while self.waiting and len(self.running) < 2 * self._size:
            # A death takes the whole pool, so repeated suspects run alone and harm nobody else.
            jobs = [self.waiting[0], *self.running.values()]
            if self.running and any(self._deaths[job.page] > 1 for job in jobs):
                return
            self._pool = self._pool or ProcessPoolExecutor(
                self._size,
                multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn"),
                worker.start,
                self._start_arguments,
            )
            try:
                self.running[self._pool.submit(worker.do, self.waiting[0])] = self.waiting[0]
            except BrokenProcessPool:
                if self.running:
                    return
                self.close()
            else:
                self.waiting.popleft()

    def recover(self) -> list[Job]:
        """After a death. Returns the jobs that are not worth another try."""
        self.close()
        lost, self.running = list(self.running.values()), {}
        self._deaths.update(job.page for job in lost)
        self.waiting.extendleft(job for job in lost if self._deaths[job.page] < MAX_DEATHS)
        return [job for job in lost if self._deaths[job.page] >= MAX_DEATHS]

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
            self._pool = None


def grade_all(
    setting: BatchContext, jobs: Sequence[Job], processes: int | None
) -> Generator[Finished, None, None]:
    """In the order in which they finish."""
    cores = usable_cores()
    size = min(processes or len(cores), len(jobs))
    working = WorkerPool(setting, size, patient=False, cores=cores if size == len(cores) else [])
    sleeping = WorkerPool(setting, min(SLEEPERS_AT_ONCE, len(jobs)), patient=True, cores=[])
    working.waiting += jobs
    lanes = working, sleeping
    try:
        while any(lane.waiting or lane.running for lane in lanes):
            for lane in lanes:
                lane.feed()
            done, _ = wait([*working.running, *sleeping.running], return_when=FIRST_COMPLETED)
            for lane in lanes:
                for future in done & lane.running.keys():
                    if isinstance(future.exception(), BrokenProcessPool):
                        for job in lane.recover():
                            yield worker.Worker(setting, True).give_up(
                                job, "Its worker kept dying."
                            )
                        break
                    job = lane.running.pop(future)
                    if finished := future.result():
                        yield finished
                    else:
                        sleeping.waiting.append(job)
    except BaseException:
        for process in multiprocessing.active_children():
            process.terminate()
        raise
    finally:
        for lane in lanes:
            lane.close()
