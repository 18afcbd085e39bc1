"""`compare: content`, the default."""

from grader.assignment.config import Step
from grader.hooks import Judgement
from grader.judge.comparisons.base import DIFFERS, PASS, Comparison, Outputs, Reply
from grader.judge.likeness import Likeness
from grader.judge.text import content_lines, layout_slips, prompt_slips
from grader.judge.transcript import Transcript


class Content(Comparison):
    """The same lines. How they are laid out, and how the usual prompt is worded, is noted apart."""

    def whole(self, outputs: Outputs, step: Step) -> Judgement:
        if step.expect is not None:
            return super().whole(outputs, step)
        expected, printed = outputs.expected, outputs.printed
        if expected.replies == printed.replies:
            return PASS
        like, free = Likeness.of(step), outputs.prompts_are_free
        answers = [expected.answer(index, free) for index in range(len(expected.replies))]
        failure = Judgement(False, DIFFERS)
        if len(answers) == len(printed.replies):
            wrong = (
                at for at, lines in enumerate(answers) if not printed.says(at, lines, free, like)
            )
            if (index := next(wrong, None)) is None:
                return Judgement(True, slips=_presentation(expected, printed, like))
            if len(answers) > 1:
                failure = Judgement(False, DIFFERS, expected.replies[index], printed.replies[index])
        return _read_at_other_moments(outputs, answers, like) or failure

    def reply(self, outputs: Outputs, reply: Reply) -> Judgement:
        free, expected = outputs.prompts_are_free, outputs.expected
        if reply.step.expect is None and reply.expected_place < len(expected.replies):
            answer = expected.answer(reply.expected_place, free)
        else:
            answer = content_lines(reply.step.expect or "")
        if outputs.printed.says(reply.place, answer, free, Likeness.of(reply.step)):
            return PASS
        actual = outputs.printed.without_prompt(reply.place)
        return Judgement(False, DIFFERS, "\n".join(answer), actual)


def _read_at_other_moments(
    outputs: Outputs, answers: list[list[str]], like: Likeness
) -> Judgement | None:
    """Also for a .out file, which does not tell when its program read."""
    expected, printed = outputs.expected.replies, outputs.printed.replies
    wanted, actual = outputs.raw_expected.text, outputs.raw_printed.text
    has_read_ahead = outputs.raw_printed.after_end is not None
    if len(expected) == 1 < len(printed) and "order" in like.ignore:
        # The prompts share a line with the first answer, which may be any.
        prompts = "".join(printed[:-1])
        rests = (content_lines(text.removeprefix(prompts)) for text in (wanted, actual))
        if wanted.startswith(prompts) and like.same_lines(*rests):
            return PASS
    if like.same_lines(content_lines(wanted), content_lines(actual)) or like.same_lines(
        _flat(expected), _flat(printed)
    ):
        slips = _layout(wanted, actual, like)
        if not slips and len(expected) > 1 and not has_read_ahead:
            slips = ("A prompt is printed after the read.",)
        return Judgement(True, slips=slips)
    if has_read_ahead and len(expected) > 1 and len(printed) > 1:
        lines = [line for answer in answers for line in answer]
        if like.same_lines(lines, _flat(printed[1:])) and len(content_lines(printed[0])) < 2:
            return Judgement(True, slips=_prompt(expected[0], printed[0], like))
    return None


def _presentation(expected: Transcript, printed: Transcript, like: Likeness) -> tuple[str, ...]:
    slips: list[str] = []
    for index, (wanted, actual) in enumerate(zip(expected.replies, printed.replies, strict=True)):
        slips += (_prompt if expected.asks_after(index) else _layout)(wanted, actual, like)
    return tuple(dict.fromkeys(slips))


def _prompt(wanted: str, actual: str, like: Likeness) -> tuple[str, ...]:
    if like.same_lines(content_lines(wanted), content_lines(actual)):
        wanted, actual = like.folded(wanted), like.folded(actual)
        if wanted.endswith("\n") == actual.endswith("\n"):
            return layout_slips(wanted, actual)
    return prompt_slips(wanted, actual)


def _layout(wanted: str, actual: str, like: Likeness) -> tuple[str, ...]:
    return layout_slips(like.folded(wanted), like.folded(actual))


def _flat(replies: tuple[str, ...]) -> list[str]:
    return [line for reply in replies for line in content_lines(reply)]
