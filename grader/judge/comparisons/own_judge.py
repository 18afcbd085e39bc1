"""`compare: judge`."""

from grader.assignment.config import Step
from grader.hooks import Answer, Judgement
from grader.judge.comparisons.base import Comparison, Outputs, Reply


class OwnJudge(Comparison):
    """The assignment's own hook decides."""

    def whole(self, outputs: Outputs, step: Step) -> Judgement:
        return _ask(outputs, outputs.raw_expected.text, outputs.raw_printed.replies)

    def reply(self, outputs: Outputs, reply: Reply) -> Judgement:
        actual = outputs.raw_printed.replies[reply.place]
        return _ask(outputs, reply.wanted(outputs.raw_expected.replies), (actual,))


def _ask(outputs: Outputs, expected: str, replies: tuple[str, ...]) -> Judgement:
    assert outputs.hook
    judgement = outputs.hook(Answer(outputs.case.text, expected, replies, outputs.config.settings))
    if not isinstance(judgement, Judgement):
        raise TypeError(f"judge() returned {type(judgement).__name__}, not a Judgement")
    return judgement
