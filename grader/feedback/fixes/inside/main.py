"""Reads the job, and prints one line of JSON for each version, until its work is used up.

Work is counted in steps, which are lines run. The other costs are about as long as so many steps.
"""

import builtins
import gc
import json
import marshal
import os
import sys
import warnings
from typing import Any

from .loading import Edits, applied
from .running import Counter, Stage
from .watching import NOTE, watched

JOB = "job"
RUN_WORK, CHARACTER_WORK, BACKSTOP_WORK = 250, 3, 200_000


def main() -> None:
    with open(JOB, "rb") as file:
        job = marshal.load(file)
    warnings.simplefilter("ignore")
    gc.freeze()  # looking through what the fork shares would copy it
    gc.set_threshold(20_000)
    usual = sys.stdout, sys.stderr, sys.stdin, os._exit
    out, trials = sys.stdout, Trials(job)
    try:
        for edits in job["versions"]:
            if trials.work > job["work"]:
                break
            runs = trials.of(edits)
            print(
                json.dumps({"work": trials.work, "runs": runs, "types": trials.types()}), file=out
            )
    finally:  # the sandbox needs them in order to end this process
        sys.stdout, sys.stderr, sys.stdin, os._exit = usual


class Trials:
    """What a run did is reported in full once, and after that by its number."""

    def __init__(self, job: dict[str, Any]) -> None:
        self._job, self._stage = job, Stage(job)
        self._numbers: dict[str, int] = {}
        self._types: set[tuple[str, type]] = set()
        self._run_work = 0
        setattr(builtins, NOTE, self._note)

    @property
    def work(self) -> int:
        scripts = self._stage.version.scripts.values()
        return self._run_work + CHARACTER_WORK * sum(s.compiled_characters for s in scripts)

    def types(self) -> list[tuple[str, str]]:
        return [(text, kind.__name__) for text, kind in self._types]

    def of(self, edits: Edits) -> list[Any]:
        """It may stop before the last case."""
        try:
            self._compile(edits)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return []
        runs, is_survey = [], self._job["is_survey"]
        for case in self._job["cases"]:
            counter = Counter(case["steps"], is_survey)
            facts = self._stage.run(case, counter)
            self._run_work += RUN_WORK + counter.steps()
            if facts.get("halt") in ("wall-limit", "memory-limit"):
                self._run_work += BACKSTOP_WORK
            lines = {file: sorted(numbers) for file, numbers in counter.lines.items()}
            runs.append((self._brief(facts), counter.steps(), lines))
            if self.work > self._job["work"] if is_survey else "printed" not in facts:
                break
        return runs

    def _compile(self, edits: Edits) -> None:
        version = self._stage.version
        if not self._job["notes_types"] and not self._job["is_survey"]:
            version.change(edits)
            return
        for name, script in version.scripts.items():  # whole, so that its lines are in order
            text = applied(script.text, tuple(edit for edit in edits if edit[0] == name))
            script.compiled_characters += len(text)
            if self._job["notes_types"]:
                version.code[name] = [watched(text, name)]
            else:
                version.code[name] = [compile(text, name, "exec", dont_inherit=True)]

    def _note(self, text: str, value: object) -> object:
        self._types.add((text, type(value)))
        return value

    def _brief(self, facts: dict[str, Any]) -> str | int:
        text = json.dumps(facts)
        if text in self._numbers:
            return self._numbers[text]
        self._numbers[text] = len(self._numbers)
        return text
