"""Many submissions, on pools of processes. One that dies is replaced, and its work done again."""

import multiprocessing
import signal
import sys
import threading
from collections import Counter, deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from typing import Any, TypeVar

from grader.pipeline import worker
from grader.pipeline.worker import BatchContext, Finished
from grader.run import usable_cores
from grader.submissions.attempts import Submission

if sys.platform == "win32":
    from grader.run.windows import allow_for_wine

    allow_for_wine()

# Programs that sleep need no core, so many of them can wait side by side.
SLEEPERS_AT_ONCE = 16
MAX_DEATHS = 4
PROCESSES = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
FEWEST_PER_PROCESS = 16  # light tasks, below which starting a process does not pay
T = TypeVar("T")
R = TypeVar("R")


class WorkerPool:
    """Processes that grade, with the submissions that wait for them."""

    def __init__(self, context: BatchContext, size: int, patient: bool, cores: list[int]) -> None:
        self._start_arguments, self._size = (context, patient, cores), size
        self._pool: ProcessPoolExecutor | None = None
        self._deaths: Counter[str] = Counter()
        self.waiting: deque[Submission] = deque()
        self.running: dict[Future[Finished | None], Submission] = {}

    def feed(self) -> None:
        while self.waiting and len(self.running) < 2 * self._size:
            # A death takes the whole pool, so repeated suspects run alone and harm nobody else.
            jobs = [self.waiting[0], *self.running.values()]
            if self.running and any(self._deaths[job.info.id] > 1 for job in jobs):
                return
            self._pool = self._pool or ProcessPoolExecutor(
                self._size,
                PROCESSES,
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

    def recover(self) -> list[Submission]:
        """After a death. Returns the jobs that are not worth another try."""
        self.close()
        lost, self.running = list(self.running.values()), {}
        self._deaths.update(job.info.id for job in lost)
        self.waiting.extendleft(job for job in lost if self._deaths[job.info.id] < MAX_DEATHS)
        return [job for job in lost if self._deaths[job.info.id] >= MAX_DEATHS]

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
            self._pool = None


def grade_all(
    context: BatchContext, jobs: Sequence[Submission], processes: int | None
) -> Generator[Finished, None, None]:
    """In the order in which they finish."""
    cores = usable_cores()
    size = min(processes or len(cores), len(jobs))
    working = WorkerPool(context, size, patient=False, cores=cores if size == len(cores) else [])
    sleeping = WorkerPool(context, min(SLEEPERS_AT_ONCE, len(jobs)), patient=True, cores=[])
    working.waiting += jobs
    pools = working, sleeping
    try:
        while any(pool.waiting or pool.running for pool in pools):
            for pool in pools:
                pool.feed()
            done, _ = wait([*working.running, *sleeping.running], return_when=FIRST_COMPLETED)
            for pool in pools:
                for future in done & pool.running.keys():
                    if isinstance(future.exception(), BrokenProcessPool):
                        for job in pool.recover():
                            yield worker.Worker(context, True).give_up(
                                job, "The process that graded it kept dying."
                            )
                        break
                    job = pool.running.pop(future)
                    if finished := future.result():
                        yield finished
                    else:
                        sleeping.waiting.append(job)
    except BaseException:
        for process in multiprocessing.active_children():
            process.terminate()
        raise
    finally:
        for pool in pools:
            pool.close()


_task: Callable[[Any], Any]


def in_parallel(task: Callable[[T], R], items: Sequence[T], processes: int | None) -> Iterator[R]:
    """For light work that runs no student's code, such as rendering. In the order of `items`."""
    cores = len(usable_cores())
    size = min(processes or cores, cores, len(items) // FEWEST_PER_PROCESS)
    if size < 2:
        yield from map(task, items)
        return
    pool = ProcessPoolExecutor(size, PROCESSES, _take_task, (task,))
    try:
        yield from pool.map(_do_task, items, chunksize=FEWEST_PER_PROCESS // 4)
    finally:
        pool.shutdown(cancel_futures=True)


def _take_task(task: Callable[[Any], Any]) -> None:
    global _task
    _task = task
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=worker.follow_parent, daemon=True).start()


def _do_task(item: object) -> Any:
    return _task(item)
