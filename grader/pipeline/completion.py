"""The steps from a CaseSpec to a Case that are the same with and without a reference."""

import itertools
import re
from collections.abc import Sequence

from grader.assignment import Assignment
from grader.assignment.cases import CaseSpec
from grader.assignment.config import Config
from grader.assignment.expectation import Expectation
from grader.assignment.suite import Case
from grader.errors import UserError
from grader.judge.transcript import Transcript
from grader.run.records import Invocation, Limits, Output, StopReason

TIMES_REFERENCE = 200
TIMES_EXPECTED_OUTPUT = 4
FINISHED = (StopReason.EXITED, StopReason.ASKED)
NEED_NO_OUTPUT = ("message", "anything")


def limits_for(config: Config, output: Output, reference_seconds: float) -> Limits:
    settings = config.limits
    floor = float(settings.cpu_seconds)
    cpu = max(floor, TIMES_REFERENCE * reference_seconds)
    return Limits(
        cpu_seconds=cpu,
        wall_seconds=float(settings.wall_seconds) + 2 * (cpu - floor),
        output_bytes=max(settings.output_kb * 1024, TIMES_EXPECTED_OUTPUT * len(output.text)),
    )


def as_case(
    spec: CaseSpec, expected: Expectation, config: Config, reference_seconds: float = 0
) -> Case:
    if spec.invocation.call and not expected.output.text.strip() and expected.whole.expect is None:
        # What a function prints counts only where it is meant to print.
        expected = expected._replace(whole=expected.whole._replace(compare="anything"))
    return Case(
        spec.name,
        spec.group,
        spec.hidden,
        spec.points,
        spec.text,
        spec.invocation,
        expected,
        limits_for(config, expected.output, reference_seconds),
    )


def as_stated(spec: CaseSpec, assignment: Assignment) -> Case:
    """For a case that the reference does not run."""
    expected, examples = spec.stated, assignment.examples
    if spec.stated_output is not None:
        expected = _cut_at_prompts(spec, examples)
    if missing := _unstated(spec, expected):
        reference = assignment.reference_of(spec.invocation.program)
        lack = "the kit has no reference" if examples else f"there is no {reference}"
        raise UserError(f"{spec.origin}: {missing}, and {lack} to supply it.")
    # A .out file was made with its input redirected, unless the examples show otherwise.
    reads_to_the_end = expected.stated_ending is None
    if examples:
        reads_to_the_end = any(case.invocation.end_of_input for case in examples)
    if reads_to_the_end and not spec.invocation.call:
        spec = spec._replace(invocation=spec.invocation._replace(end_of_input=True))
    return as_case(spec, expected, assignment.config)


def with_numbers(
    cases: Sequence[Case], probes: Sequence[tuple[Invocation, Expectation]]
) -> list[Case]:
    """Works out the answers of the cases that compare numbers."""
    counting = [case for case in cases if "number" in case.expected.comparisons]
    if not counting:
        return list(cases)
    from grader.judge.answers import expected_numbers
    from grader.judge.roles import Sample

    def sample(invocation: Invocation, expected: Expectation) -> Sample:
        own, *ties = (
            Transcript.of(output, expected.ends_asking, any_prompt=True)
            for output in (expected.output, *expected.alternatives)
        )
        stated = _stated_replies(expected, own.replies, len(invocation.typed))
        return Sample(invocation, own._replace(replies=stated), tuple(ties))

    readings = expected_numbers(
        [sample(case.invocation, case.expected) for case in counting],
        [sample(*probe) for probe in probes],
    )
    numbers = dict(zip((case.name for case in counting), readings, strict=True))
    return [
        case._replace(expected=case.expected._replace(numbers=numbers.get(case.name, ())))
        for case in cases
    ]


def _stated_replies(expected: Expectation, replies: tuple[str, ...], typed: int) -> tuple[str, ...]:
    """With each `expect` in place of what the reference printed there."""
    # The empty prompt keeps the stated text from being taken for one.
    if expected.steps:
        padded = (*replies, *[""] * (len(expected.steps) - len(replies)))
        return tuple(
            reply if step.expect is None else step.expect + "\n>"
            for step, reply in zip(expected.steps, padded, strict=False)
        )
    if expected.whole.expect is None:
        return replies
    return (*[""] * typed, expected.whole.expect + ("\n>" if expected.ends_asking else "\n"))


def _unstated(spec: CaseSpec, expected: Expectation) -> str:
    if files := [name for name in spec.invocation.collect if name not in expected.files]:
        return f"nothing says what {files[0]} should hold"
    if spec.invocation.call:
        return "" if expected.returned else "the call has no `returns` or `raises`"
    steps = expected.steps or (expected.whole,)
    if all(step.expect is not None or step.compare in NEED_NO_OUTPUT for step in steps):
        return ""
    if spec.stated_output is None:
        return f"{spec.name}.out or an `expect` is missing"
    if expected.steps and len(expected.output.replies) < len(expected.steps):
        return f"{spec.name}.out does not show where each typed line is read"
    return ""


def _cut_at_prompts(spec: CaseSpec, examples: Sequence[Case]) -> Expectation:
    """A .out file does not show its reads, but finished cases show what the prompts look like."""
    text, typed = spec.stated_output or "", len(spec.invocation.typed)
    asking = [
        reply
        for case in examples
        for reply in case.expected.output.replies[: None if case.expected.ends_asking else -1]
    ]
    prompts = {match[0] for reply in asking if (match := re.search(r".+\n*\Z", reply))}
    pattern = "|".join(map(re.escape, sorted(prompts, key=len, reverse=True)))
    cuts = [match.end() for match in re.finditer(pattern, text)] if prompts else []
    ends_asking = len(cuts) == typed + 1 and cuts[-1] == len(text)
    if len(cuts) != typed and not ends_asking:
        return spec.stated._replace(output=Output((text,)))
    bounds = [0, *cuts[:typed], len(text)]
    replies = tuple(text[start:end] for start, end in itertools.pairwise(bounds))
    return spec.stated._replace(output=Output(replies), ends_asking=ends_asking)
