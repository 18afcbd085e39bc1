"""Tries the reference under another hash seed, although the component has only one."""

from grader.run.records import Invocation, Limits, Observation, Program
from grader.run.runner import Runner, Sandbox
from grader.run.transcript import Recording


class ReseededRunner(Runner):
    """Reports the run on WASI, unless plain Python shows that the seed makes a difference.

    That part is unconfined, as in `generate`, so this is for the assignment's own code only.
    """

    def __init__(self, confined: Sandbox, plain: Sandbox, hash_seed: int) -> None:
        self._runners = confined.open_runner(), plain.open_runner(hash_seed), plain.open_runner()
        self._tried: list[Invocation] = []

    def load(self, program: Program) -> None:
        for runner in self._runners:
            runner.load(program)

    def run(self, invocation: Invocation, limits: Limits) -> Observation:
        confined, reseeded, unseeded = self._runners
        usual = confined.run(invocation, limits)
        if invocation in self._tried:  # once tells all, and Windows is slow to start Python
            return usual
        self._tried.append(invocation)
        other = reseeded.run(invocation, limits)
        if other.conduct() == usual.conduct():
            return usual
        # The two Pythons may simply differ.
        return usual if other.conduct() == unseeded.run(invocation, limits).conduct() else other

    def close(self) -> None:
        for runner in self._runners:
            runner.close()

    def _record(self, keys: bytes, invocation: Invocation, limits: Limits) -> Recording:
        raise NotImplementedError("its runners record")
