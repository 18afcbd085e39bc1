"""Judges what a program printed: as a whole, or step by step."""

import re

from grader.assignment.config import Config, Step
from grader.assignment.suite import Case
from grader.hooks import Judgement
from grader.judge.comparisons import COMPARISONS
from grader.judge.comparisons.base import JudgeHook, Outputs, Reply, miss
from grader.judge.transcript import Transcript
from grader.run.records import Output


def judge_output(
    case: Case, printed: Output, is_asking: bool, config: Config, hook: JudgeHook | None
) -> Judgement:
    expectation, failure = case.expected, None
    for expected in (expectation.output, *expectation.alternatives):
        wanted = Transcript.of(expected, expectation.ends_asking, config.prompts == "free")
        # Where the reference's last prompt carries an answer, the student's has to as well.
        any_prompt = expected.after_end is None or not _keeps_a_prompt(expected, wanted)
        shown = Transcript.of(printed, is_asking, any_prompt)
        outputs = Outputs(case, config, hook, expected, printed, wanted, shown)
        whole = expectation.whole
        judgement = (
            _dialog(outputs)
            if expectation.steps
            else COMPARISONS[whole.compare].whole(outputs, whole)
        )
        if judgement.passed:
            if expectation.ending == "asks" and not is_asking and printed.after_end is None:
                return miss("The program ended, but should have asked again.")
            return judgement
        failure = failure or judgement
    assert failure
    return failure


def when(step: Step) -> str:
    if step.type is None:
        return "Before anything was typed"
    return f"After typing {step.type[:40]!r}" if step.type else "After an empty line"


def _keeps_a_prompt(expected: Output, kept: Transcript) -> bool:
    return kept != Transcript.of(expected, kept.ends_asking, any_prompt=True)


def _dialog(outputs: Outputs) -> Judgement:
    steps, replies = outputs.case.expected.steps, outputs.printed.replies

    def has_reference_ended(index: int) -> bool:
        return 1 < len(outputs.expected.replies) <= index

    slips: tuple[str, ...] = ()
    for index, step in enumerate(steps):
        if index >= len(replies):
            before = steps[index - 1]
            if before.then in ("ends", "either") or has_reference_ended(index):
                break
            return miss(f"{when(before)}, the program ended instead of asking.")
        judgement = _step(outputs, Reply(step, index, index))
        if not judgement.passed:
            message = judgement.message[:1].lower() + judgement.message[1:]
            return judgement._replace(message=f"{when(step)}, {message}")
        must_end = step.then == "ends" or (not step.then and has_reference_ended(index + 1))
        if must_end and index < len(replies) - 1:
            return miss(f"{when(step)}, the program asked again instead of ending.")
        slips += judgement.slips
    return Judgement(True, slips=slips)


def _step(outputs: Outputs, reply: Reply) -> Judgement:
    actual = outputs.printed.replies[reply.place]
    if reply.step.forbid and re.search(reply.step.forbid, actual):
        problem = "The output holds something that does not belong there."
        return miss(problem, reply.wanted(outputs.expected.replies), actual)
    return COMPARISONS[reply.step.compare].reply(outputs, reply)
