"""`compare: exact`."""

from grader.assignment.config import Step
from grader.hooks import Judgement
from grader.judge.comparisons.base import DIFFERS, PASS, Comparison, Outputs, Reply
from grader.judge.likeness import Likeness


class Exact(Comparison):
    """Character for character, apart from what `ignore` names."""

    def whole(self, outputs: Outputs, step: Step) -> Judgement:
        if step.expect is not None:
            return super().whole(outputs, step)
        is_same = Likeness.of(step).same_text(outputs.raw_expected.text, outputs.raw_printed.text)
        return PASS if is_same else Judgement(False, DIFFERS)

    def reply(self, outputs: Outputs, reply: Reply) -> Judgement:
        wanted = reply.wanted(outputs.raw_expected.replies)
        actual = outputs.raw_printed.replies[reply.place]
        # An `expect` written in YAML need not end with the newline that print() adds.
        accepted = [wanted] if reply.step.expect is None else [wanted, wanted + "\n"]
        if any(Likeness.of(reply.step).same_text(text, actual) for text in accepted):
            return PASS
        return Judgement(False, DIFFERS, wanted, actual)
