"""One run's verdict. This is the one place where ways of failing are ranked."""

from typing import NamedTuple

from grader.assignment.config import Config
from grader.assignment.hook_loader import describe
from grader.assignment.suite import Case
from grader.hooks import Judgement
from grader.judge.calls import printed_by_call, raises_as_expected
from grader.judge.comparisons.base import JudgeHook
from grader.judge.effects import Mismatch, mismatches
from grader.judge.output import judge_output
from grader.judge.refusals import NEEDS
from grader.results import Verdict
from grader.run.records import Observation, Output, StopReason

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
    """One case, run and judged."""

    case: Case
    run: Observation
    verdict: Verdict
    judgement: Judgement  # of the output
    mismatches: tuple[Mismatch, ...] = ()  # of all else
    excused: bool = False

    @property
    def passed(self) -> bool:
        return self.verdict is Verdict.PASSED

    @property
    def problem(self) -> str:
        """What is wrong with the result, apart from how the run ended."""
        messages = [] if self.judgement.passed else [self.judgement.message]
        return " ".join(messages + [mismatch.message for mismatch in self.mismatches])


def judge_run(case: Case, run: Observation, config: Config, hook: JudgeHook | None) -> Outcome:
    outcome = _judged(case, run, config, hook)
    # Even where the program caught the error, a failure may be our doing and not its own.
    if run.stop_reason is StopReason.REFUSED or (run.refusal and not outcome.passed):
        return Outcome(case, run, Verdict.GRADER_ERROR, Judgement(False, _refusal(case, run)))
    return outcome


def _judged(case: Case, run: Observation, config: Config, hook: JudgeHook | None) -> Outcome:
    asked = run.stop_reason is StopReason.ASKED
    try:
        judgements = [judge_output(case, view, asked, config, hook) for view in _views(case, run)]
    except Exception as error:
        problem = f"The judge failed on case {case.name}: {describe(error)}"
        return Outcome(case, run, Verdict.GRADER_ERROR, Judgement(False, problem))
    judgement = next((view for view in judgements if view.passed), judgements[0])
    is_meant = raises_as_expected(case, run) or _crashed_after_its_prompt(case, run, judgement)
    if run.stop_reason in STOPPED and not is_meant:
        return Outcome(case, run, STOPPED[run.stop_reason], judgement)
    if asked and case.expected.ending == "ends":
        return Outcome(case, run, Verdict.EXTRA_INPUT, judgement)
    wrong = mismatches(case, run)
    verdict = Verdict.PASSED if judgement.passed and not wrong else Verdict.WRONG_OUTPUT
    return Outcome(case, run._replace(crash=None) if is_meant else run, verdict, judgement, wrong)


def _views(case: Case, run: Observation) -> list[Output]:
    """The ways to read what was printed. It passes if any of them does."""
    if run.stop_reason is StopReason.OUTPUT_LIMIT:  # it fails anyway, so spare the judge the flood
        return [Output(tuple(reply[:FLOOD_SAMPLE] for reply in run.stdout.replies))]
    if case.invocation.call:
        return [printed_by_call(run)]
    if run.console == run.stdout:
        return [run.stdout]
    # Standard error may hold the answer, as with sys.exit("..."), or debugging to overlook.
    # A printed traceback is never overlooked.
    return [run.console] if TRACEBACK in run.console.text else [run.stdout, run.console]


def _crashed_after_its_prompt(case: Case, run: Observation, judgement: Judgement) -> bool:
    """A case that is only about the prompt has seen all it needs once the program reads."""
    if not run.crash or not case.expected.steps or len(run.stdout.replies) < 2:
        return False
    opening, *rest = case.expected.steps
    is_about_the_prompt = opening.compare != "anything" and all(
        step.compare == "anything" and not step.forbid for step in rest
    )
    return is_about_the_prompt and case.expected.ending == "either" and judgement.passed


def _refusal(case: Case, run: Observation) -> str:
    what = f" ({run.crash.exception}: {run.crash.message})" if run.crash else ""
    need = f"It needs {NEEDS[run.refusal]}. " if run.refusal else ""
    where = f" at line {run.crash.frames[-1].line}" if run.crash and run.crash.frames else ""
    return (
        f"Case {case.name} failed{where} on something that only the sandbox, or a full disk, "
        f"refuses{what}. {need}If the program is harmless, grade it with --unconfined."
    )
