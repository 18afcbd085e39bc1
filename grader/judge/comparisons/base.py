"""What every comparison is given, and must answer."""

from collections.abc import Callable
from typing import NamedTuple

from grader.assignment.config import Config, Step
from grader.assignment.suite import Case
from grader.hooks import Answer, Judgement
from grader.judge.transcript import Transcript
from grader.run.records import Output

JudgeHook = Callable[[Answer], Judgement]
PASS = Judgement(True)
DIFFERS = "The output differs from what was expected."


class Outputs(NamedTuple):
    """The two outputs of one case, both as printed and with prompts told apart."""

    case: Case
    config: Config
    hook: JudgeHook | None
    raw_expected: Output
    raw_printed: Output
    expected: Transcript
    printed: Transcript

    @property
    def prompts_are_free(self) -> bool:
        return self.config.prompts == "free"


class Reply(NamedTuple):
    """One step, and where its reply stands on each side."""

    step: Step
    place: int
    expected_place: int

    def wanted(self, replies: tuple[str, ...]) -> str:
        if self.step.expect is not None:
            return self.step.expect
        return "".join(replies[self.expected_place : self.expected_place + 1])


class Comparison:
    """As it stands, it accepts any output."""

    def whole(self, outputs: Outputs, step: Step) -> Judgement:
        """For a case without steps. By default the answer is what follows the last typed line."""
        last = Reply(step, len(outputs.printed.replies) - 1, len(outputs.expected.replies) - 1)
        return self.reply(outputs, last)

    def reply(self, outputs: Outputs, reply: Reply) -> Judgement:
        """For one step of a dialog."""
        return PASS


def miss(message: str, expected: str | None = None, actual: str | None = None) -> Judgement:
    """A failure where the two sides need not match letter for letter."""
    return Judgement(False, message, expected, actual, is_literal=False)
