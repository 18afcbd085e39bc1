"""One student's cases, side by side on the cores that would otherwise idle."""

from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from queue import SimpleQueue

from grader.errors import RunnerError
from grader.run.records import Invocation, Limits, Observation, Program
from grader.run.runner import Runner, Sandbox


class Crew:
    """The caller's runner and some more. Each case still has a process and a folder to itself."""

    def __init__(self, first: Runner, others: list[Future[Runner]]) -> None:
        self._first, self._others = first, others

    def run_all(
        self, program: Program, jobs: Iterable[tuple[Invocation, Limits]]
    ) -> Generator[Observation, None, None]:
        """In the jobs' order. The caller's runner is busy until this has ended or is closed."""
        runners = [self._first, *(opening.result() for opening in self._others)]
        idle: SimpleQueue[Runner] = SimpleQueue()
        for runner in runners:
            runner.load(program)
            idle.put(runner)

        def run(job: tuple[Invocation, Limits]) -> Observation:
            runner = idle.get()
            try:
                return runner.run(*job)
            finally:
                idle.put(runner)

        with ThreadPoolExecutor(len(runners)) as threads:
            try:
                yield from threads.map(run, jobs)
            except BaseException as error:
                threads.shutdown(wait=False, cancel_futures=True)
                if not isinstance(error, RunnerError):  # after which the runners are used again
                    for runner in runners:
                        runner.abort()
                raise


@contextmanager
def open_crew(sandbox: Sandbox, first: Runner, size: int) -> Iterator[Crew]:
    # A new thread for each, because a runner takes its user id from the thread that opens it.
    openers = [ThreadPoolExecutor(1) for _ in range(size - 1)]
    others = [opener.submit(sandbox.open_runner) for opener in openers]
    try:
        yield Crew(first, others)
    finally:
        for opener, opening in zip(openers, others, strict=True):
            opener.shutdown()
            if not opening.exception():
                opening.result().close()
