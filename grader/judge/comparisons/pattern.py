"""`compare: pattern`."""

import re

from grader.hooks import Judgement
from grader.judge.comparisons.base import PASS, Comparison, Outputs, Reply, miss


class Pattern(Comparison):
    """The regular expression in `expect` is found."""

    def reply(self, outputs: Outputs, reply: Reply) -> Judgement:
        pattern = reply.wanted(outputs.expected.replies)
        flags = re.IGNORECASE if "case" in (reply.step.ignore or ()) else 0
        if re.search(pattern, outputs.printed.without_prompt(reply.place), flags):
            return PASS
        example = "".join(outputs.expected.replies[reply.expected_place :][:1]) or pattern
        actual = outputs.printed.replies[reply.place]
        return miss("The output does not say what it should.", example, actual)
