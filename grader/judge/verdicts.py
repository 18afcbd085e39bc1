"""One run's verdict. This is the one place where ways of failing are ranked."""

from typing import NamedTuple

from grader.assignment.config import Config
from grader.assignment.hook_loader import describe
from grader.assignment.suite import Case
from grader.hooks import Judgement
from grader.judge.compare import JudgeHook, compare, ending
from grader.judge.prompts import Transcript
from grader.results import Verdict
from grader.run.records import Observation, StopReason

STOPPED = {
    StopReason.CRASHED: Verdict.CRASH,
    StopReason.CPU_LIMIT: Verdict.TIME_LIMIT,
    StopReason.WALL_LIMIT: Verdict.TIME_LIMIT,
    StopReason.MEMORY_LIMIT: Verdict.MEMORY_LIMIT,
    StopReason.OUTPUT_LIMIT: Verdict.OUTPUT_LIMIT,
    StopReason.DISK_LIMIT: Verdict.DISK_LIMIT,
}
FLOOD_SAMPLE = 4000
TRACEBACK = "Traceback (most recent call last):"


class Outcome(NamedTuple):
    case: Case
    run: Observation
    verdict: Verdict
    judgement: Judgement
    excused: bool = False

    @property
    def passed(self) -> bool:
        return self.verdict is Verdict.PASSED


def judge_run(case: Case, run: Observation, config: Config, hook: JudgeHook | None) -> Outcome:
    if run.stop_reason is StopReason.REFUSED:
        what = f"{run.crash.exception}: {run.crash.message}" if run.crash else "no reason given"
        where = f" at line {run.crash.frames[-1].line}" if run.crash and run.crash.frames else ""
        problem = (
            f"Case {case.name} failed{where} on something that only the sandbox, or a full disk, "
            f"refuses ({what}). If the program is harmless, grade it with --unconfined."
        )
        return Outcome(case, run, Verdict.GRADER_ERROR, Judgement(False, problem))
    asked = run.stop_reason is StopReason.ASKED
    views = [run.stdout.replies]
    if run.console.replies != run.stdout.replies:
        # Standard error may hold the answer, as with sys.exit("..."), or debugging to overlook.
        # A printed traceback is never overlooked.
        views = (
            [run.console.replies]
            if TRACEBACK in "".join(run.console.replies)
            else [run.stdout.replies, run.console.replies]
        )
    if (
        run.stop_reason is StopReason.OUTPUT_LIMIT
    ):  # it fails whatever it says, so spare the judge the flood
        views = [tuple(reply[:FLOOD_SAMPLE] for reply in run.stdout.replies)]
    try:
        judgements = [compare(case, Transcript(view, asked), config, hook) for view in views]
    except Exception as error:
        problem = f"The judge failed on case {case.name}: {describe(error)}"
        return Outcome(case, run, Verdict.GRADER_ERROR, Judgement(False, problem))
    judgement = next((one for one in judgements if one.passed), judgements[0])
    if run.stop_reason in STOPPED:
        verdict = STOPPED[run.stop_reason]
    elif asked and ending(case) == "ends":
        verdict = Verdict.EXTRA_INPUT
    else:
        verdict = Verdict.PASSED if judgement.passed else Verdict.WRONG_OUTPUT
    return Outcome(case, run, verdict, judgement)
