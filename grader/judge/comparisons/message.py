"""`compare: message`."""

from grader.hooks import Judgement
from grader.judge.comparisons.base import PASS, Comparison, Outputs, Reply, miss


class Message(Comparison):
    """There are words beyond the usual prompt."""

    def reply(self, outputs: Outputs, reply: Reply) -> Judgement:
        steps = enumerate(outputs.case.expected.steps)
        ordinary = [
            place for place, step in steps if step.compare != "message" and place != reply.place
        ]
        if outputs.printed.has_message(reply.place, reply.step.type or "", ordinary):
            return PASS
        problem = "The program should print a message beyond its usual prompt."
        return miss(
            problem if reply.place else "The program should say what it wants typed.",
            reply.wanted(outputs.expected.replies),
            outputs.printed.replies[reply.place],
        )
