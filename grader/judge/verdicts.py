"""One run's verdict. This is the one place where ways of failing are ranked."""

from typing import NamedTuple

from grader.assignment.cases import Case
from grader.assignment.config import Config
from grader.assignment.modules import describe
from grader.hooks import Judgement
from grader.judge.compare import JudgeHook, compare, ending
from grader.judge.prompts import Transcript
from grader.results import Ending, Run, Verdict

STOPPED = {
    Ending.CRASHED: Verdict.CRASH,
    Ending.CPU_LIMIT: Verdict.TIME_LIMIT,
    Ending.WALL_LIMIT: Verdict.TIME_LIMIT,
    Ending.MEMORY_LIMIT: Verdict.MEMORY_LIMIT,
    Ending.OUTPUT_LIMIT: Verdict.OUTPUT_LIMIT,
    Ending.DISK_LIMIT: Verdict.DISK_LIMIT,
}
FLOOD_SAMPLE = 4000
TRACEBACK = "Traceback (most recent call last):"


class Outcome(NamedTuple):
    case: Case
    run: Run
    verdict: Verdict
    judgement: Judgement
    excused: bool = False

    @property
    def passed(self) -> bool:
        return self.verdict is Verdict.PASSED


def judge_run(case: Case, run: Run, config: Config, hook: JudgeHook | None) -> Outcome:
    asked = run.ending is Ending.ASKED
    views = [run.replies]
    if run.console != run.replies:
        # Standard error may hold the answer, as with sys.exit("..."), or debugging to overlook.
        # A printed traceback is never overlooked.
        views = [run.console] if TRACEBACK in "".join(run.console) else [run.replies, run.console]
    if run.ending is Ending.OUTPUT_LIMIT:  # it fails whatever it says, so spare the judge the flood
        views = [tuple(reply[:FLOOD_SAMPLE] for reply in run.replies)]
    try:
        judgements = [compare(case, Transcript(view, asked), config, hook) for view in views]
    except Exception as error:
        problem = f"The judge failed on case {case.name}: {describe(error)}"
        return Outcome(case, run, Verdict.GRADER_ERROR, Judgement(False, problem))
    judgement = next((one for one in judgements if one.passed), judgements[0])
    if run.ending in STOPPED:
        verdict = STOPPED[run.ending]
    elif asked and ending(case) == "ends":
        verdict = Verdict.EXTRA_INPUT
    else:
        verdict = Verdict.PASSED if judgement.passed else Verdict.WRONG_OUTPUT
    return Outcome(case, run, verdict, judgement)
