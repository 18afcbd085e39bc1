"""`compare: number`. judge/answers.py has worked out which numbers are the answers."""

from collections.abc import Sequence
from fractions import Fraction

from grader.assignment.config import Step
from grader.assignment.expectation import ExpectedNumbers, Number
from grader.hooks import Judgement
from grader.judge.comparisons.base import PASS, Comparison, Outputs, Reply, miss
from grader.judge.comparisons.content import Content
from grader.judge.comparisons.message import Message
from grader.judge.numbers import gives, inputs_of, readings
from grader.judge.transcript import Transcript

TIMES_REPEATED = 20
LONGEST_SHOWN = 40
TOO_MANY = "The output holds too many numbers to tell which is the answer."
FOR_WORDS = {"content": Content(), "message": Message()}


class Numbers(Comparison):
    """The reference's answers appear in order, in any wording."""

    def whole(self, outputs: Outputs, step: Step) -> Judgement:
        judgements = [_whole(outputs, step, reading) for reading in outputs.case.expected.numbers]
        return next((judgement for judgement in judgements if judgement.passed), judgements[0])

    def reply(self, outputs: Outputs, reply: Reply) -> Judgement:
        judgements = []
        for reading in outputs.case.expected.numbers:
            wanted = (*reading[reply.expected_place :], ExpectedNumbers())[0]
            judgements.append(_reply(outputs, reply, wanted._replace(words="content")))
        return next((judgement for judgement in judgements if judgement.passed), judgements[0])


def _whole(outputs: Outputs, step: Step, reading: Sequence[ExpectedNumbers]) -> Judgement:
    count = len(outputs.printed.replies)
    answers = tuple(answer for wanted in reading for answer in wanted.answers)
    if not answers:
        return (
            Content().whole(outputs, step) if len(reading) == 1 else _words(outputs, step, reading)
        )
    if count == 1 and outputs.case.invocation.typed and len(reading) > 1:
        return miss("The program should read its input before it answers.")
    failure = None
    if count == len(reading):
        replies = (
            _reply(outputs, Reply(step, at, at), wanted) for at, wanted in enumerate(reading)
        )
        failure = next((judgement for judgement in replies if not judgement.passed), None)
        if not failure:
            return PASS
    # The same answers at other moments, as when a program reads everything first.
    together = ExpectedNumbers(
        answers,
        frozenset().union(*(wanted.optional for wanted in reading)),
        any(wanted.picks_inputs for wanted in reading),
    )
    # Where the reference's reads are known, nothing before the first can be an answer.
    first = 1 if len(reading) > 1 else 0
    text = "\n".join(_spoken(outputs.printed, index) for index in range(first, count))
    problem = _problem(outputs, step, together, text, count)
    if problem or (failure and any(wanted.words for wanted in reading)):
        return failure or miss(problem)
    return PASS


def _words(outputs: Outputs, step: Step, reading: Sequence[ExpectedNumbers]) -> Judgement:
    """A case whose answers are all in words."""
    last = len(outputs.printed.replies) - 1
    for index, wanted in enumerate(reading):
        own = last if index == len(reading) - 1 else min(index, last)
        if not (judgement := _reply(outputs, Reply(step, own, index), wanted)).passed:
            return judgement
    return PASS


def _reply(outputs: Outputs, reply: Reply, wanted: ExpectedNumbers) -> Judgement:
    if not wanted.answers:
        return FOR_WORDS.get(wanted.words, Comparison()).reply(outputs, reply)
    actual = outputs.printed.replies[reply.place]
    text = actual if wanted.in_prompt or not reply.place else _spoken(outputs.printed, reply.place)
    if problem := _problem(outputs, reply.step, wanted, text, reply.place):
        return miss(problem, reply.wanted(outputs.expected.replies), actual)
    return PASS


def _spoken(printed: Transcript, index: int) -> str:
    """A digit in a prompt is no answer."""
    text = printed.replies[index]
    if not printed.has_prompt(index):
        return text
    if index and printed.replies[0].strip() and text.endswith(printed.replies[0]):
        return text.removesuffix(printed.replies[0])
    return text.rstrip().rpartition("\n")[0]


def _problem(outputs: Outputs, step: Step, wanted: ExpectedNumbers, text: str, read: int) -> str:
    """Empty if some reading of the text gives the answers, with few other numbers."""
    inputs, others = inputs_of(outputs.case.invocation, read), outputs.config.other_numbers
    most = TIMES_REPEATED * (len(wanted.answers) + len(wanted.optional) + len(inputs) + others)
    problems = []
    for printed in readings(text, most + 1):
        problem = TOO_MANY
        if len(printed) <= most:
            problem = number_problem(wanted, printed, inputs, step.tolerance, others)
        if not problem:
            return ""
        problems.append(problem)
    return problems[0]


def number_problem(
    wanted: ExpectedNumbers,
    printed: list[Number],
    inputs: list[Number],
    tolerance: Fraction | None,
    others: int,
) -> str:
    def fits(number: Number, answer: tuple[Number, ...]) -> bool:
        return any(gives(number, rounded, tolerance) for rounded in answer)

    harmless = {*wanted.optional}
    if wanted.picks_inputs:
        printed = _without_echo(printed, inputs, wanted)
    else:
        harmless |= {number.value for number in inputs}
    remaining, used = iter(printed), []
    for answer in wanted.answers:
        if (found := next((number for number in remaining if fits(number, answer)), None)) is None:
            return f"The output should give the number {_shown(answer[0])}, and does not."
        used.append(found)
    if len({number.value for number in printed} - harmless - {n.value for n in used}) > others:
        return TOO_MANY
    # Working may come before the answer, or remarks after it; guesses of its own kind, whole or
    # not, lie on both sides.
    alike = [
        number
        for number in printed
        if number is used[0]
        or (number.value not in harmless and number.is_integer == used[0].is_integer)
    ]
    is_buried = not any(fits(number, wanted.answers[0]) for number in (alike[0], alike[-1]))
    return TOO_MANY if is_buried and len(used) == 1 else ""


def _without_echo(
    printed: list[Number], inputs: list[Number], wanted: ExpectedNumbers
) -> list[Number]:
    """Repeating all of the input does not say which part of it is the answer."""
    typed = [number.value for number in inputs]
    answers = [answer[0].value for answer in wanted.answers]
    values = [number.value for number in printed]
    # A first input may be a count, which an echo leaves out.
    for echo in (typed, typed[1:]):
        if (
            len(echo) > 1
            and _find(echo, answers) is None
            and (at := _find(echo, values)) is not None
        ):
            return printed[:at] + printed[at + len(echo) :]
    return printed


def _find(part: Sequence[object], whole: Sequence[object]) -> int | None:
    return next((at for at in range(len(whole)) if whole[at : at + len(part)] == part), None)


def _shown(number: Number) -> str:
    text = str(number.value) if number.is_integer else f"{number.value:.10g}"
    return text if len(text) <= LONGEST_SHOWN else f"that starts {text[:LONGEST_SHOWN]}"
