"""`compare: number`. judge/answers.py has worked out which numbers are the answers."""

import functools
from collections.abc import Iterable, Sequence

from grader.assignment.config import Step
from grader.assignment.expectation import ExpectedNumbers, Number
from grader.hooks import Judgement
from grader.judge.comparisons.base import PASS, Comparison, Outputs, Reply, miss
from grader.judge.comparisons.content import Content
from grader.judge.comparisons.message import Message
from grader.judge.transcript import Transcript

FOR_WORDS = {"content": Content(), "message": Message(), "refusal": Message()}


class Numbers(Comparison):
    """The reference's answers appear in order, in any wording."""

    def whole(self, outputs: Outputs, step: Step) -> Judgement:
        if step.expect is None and outputs.raw_printed == outputs.raw_expected:
            return PASS
        return _best(_whole(outputs, step, reading) for reading in outputs.case.expected.numbers)

    def reply(self, outputs: Outputs, reply: Reply) -> Judgement:
        place = reply.expected_place
        readings = outputs.case.expected.numbers
        wanted = (own[place] if place < len(own) else ExpectedNumbers() for own in readings)
        return _best(_reply(outputs, reply, _for_step(own, reply.step)) for own in wanted)


def _for_step(wanted: ExpectedNumbers, step: Step) -> ExpectedNumbers:
    """A step is there to check something, so its words count, unless they refuse a choice."""
    is_free = wanted.words == "refusal" and step.expect is None
    return wanted if is_free else wanted._replace(words="content")


def _best(judgements: Iterable[Judgement]) -> Judgement:
    return max(judgements, key=lambda judgement: judgement.passed)


def _whole(outputs: Outputs, step: Step, reading: Sequence[ExpectedNumbers]) -> Judgement:
    count = len(outputs.printed.replies)
    if not any(wanted.answers for wanted in reading):
        if len(reading) == 1:
            return Content().whole(outputs, step)
        return _words(outputs, step, reading)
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
    texts = [_spoken(outputs.printed, index) for index in range(1, count)]
    problem = _problem(outputs, step, _together(reading), "\n".join(texts), count)
    if problem and len(reading) == 1:  # a .out file does not tell what its prompts were
        opening = _spoken(outputs.printed, 0)
        texts = ["\n".join([opening, *texts]), "\n".join(outputs.printed.replies)]
        problems = [_problem(outputs, step, reading[0], text, count) for text in texts]
        problem = problems[0] if all(problems) else ""
    if problem or (failure and any(wanted.words for wanted in reading)):
        return failure or miss(problem)
    return PASS


def _together(reading: Sequence[ExpectedNumbers]) -> ExpectedNumbers:
    answers: list[tuple[Number, ...]] = []
    series: list[tuple[int, ...]] = []
    for wanted in reading:
        series += [tuple(len(answers) + place for place in own) for own in wanted.series]
        answers += wanted.answers
    return ExpectedNumbers(
        tuple(answers),
        frozenset().union(*(wanted.optional for wanted in reading)),
        any(wanted.picks_inputs for wanted in reading),
        # Lists from several replies may rightly be run together.
        series=tuple(series) if len(answers) in (len(own.answers) for own in reading) else (),
    )


def _words(outputs: Outputs, step: Step, reading: Sequence[ExpectedNumbers]) -> Judgement:
    """A case whose answers are all in words."""
    last = len(outputs.printed.replies) - 1
    for index, wanted in enumerate(reading):
        own = last if index == len(reading) - 1 else min(index, last)
        if not (judgement := _reply(outputs, Reply(step, own, index), wanted)).passed:
            return judgement
    # A farewell in any words, or none, must not stand in for the message before it.
    if last < len(reading) - 1 and not reading[-1].words:
        return miss("The program ended, but should have asked again.")
    return PASS


def _reply(outputs: Outputs, reply: Reply, wanted: ExpectedNumbers) -> Judgement:
    if not wanted.answers:
        return _in_words(outputs, reply, wanted.words) if wanted.words else PASS
    actual = outputs.printed.replies[reply.place]
    texts = [actual] if wanted.in_prompt or not reply.place else []
    texts += [_spoken(outputs.printed, reply.place)] if reply.place else []
    problems = [_problem(outputs, reply.step, wanted, text, reply.place) for text in texts]
    if all(problems):
        return miss(problems[0], reply.wanted(outputs.expected.replies), actual)
    return PASS


def _in_words(outputs: Outputs, reply: Reply, words: str) -> Judgement:
    """Each side has its own menu, which is no part of what it says."""
    if not reply.place:
        return FOR_WORDS[words].reply(outputs, reply)
    typed = outputs.case.invocation.typed
    expected, printed = (_without_menus(own, typed) for own in (outputs.expected, outputs.printed))
    # The right words are right even if the opening had them too.
    sides = (printed, outputs.printed) if words == "content" else (printed,)
    return _best(
        FOR_WORDS[words].reply(outputs._replace(expected=expected, printed=side), reply)
        for side in sides
    )


@functools.lru_cache(maxsize=2)  # every reply of a case asks for the same two
def _without_menus(transcript: Transcript, typed: tuple[str, ...]) -> Transcript:
    from grader.judge.menus import Menus

    return Menus(transcript, typed).set_aside()


def _spoken(printed: Transcript, index: int) -> str:
    """A digit in a prompt, or in a menu that is shown again, is no answer."""
    from grader.judge.layout import MENU_ITEM

    text, opening = printed.replies[index], printed.replies[0]
    has_menu = len(MENU_ITEM.findall(opening)) > 1
    if printed.has_prompt(index):
        # A balance above the first menu may be the very line that now gives the answer.
        is_repeat = bool(index and opening.strip()) and text.endswith(opening)
        if is_repeat and not (has_menu and not any(map(str.isdigit, text.removesuffix(opening)))):
            return text.removesuffix(opening)
        text = text.rstrip().rpartition("\n")[0]
    if index and has_menu:
        menu = set(filter(MENU_ITEM.search, opening.split("\n")))
        return "\n".join(line for line in text.split("\n") if line not in menu)
    return text


def _problem(outputs: Outputs, step: Step, wanted: ExpectedNumbers, text: str, reads: int) -> str:
    from grader.judge.inputs import Inputs
    from grader.judge.number_match import NumberMatch

    inputs, others = Inputs.of(outputs.case.invocation), outputs.config.other_numbers
    return NumberMatch(wanted, inputs, reads, step.tolerance, others).problem(text)
