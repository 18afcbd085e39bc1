"""The comparisons of output: one file each, and one table."""

from grader.judge.comparisons.base import Comparison
from grader.judge.comparisons.content import Content
from grader.judge.comparisons.exact import Exact
from grader.judge.comparisons.message import Message
from grader.judge.comparisons.number import Numbers
from grader.judge.comparisons.own_judge import OwnJudge
from grader.judge.comparisons.pattern import Pattern

# By the value of `compare`.
COMPARISONS: dict[str | None, Comparison] = {
    "content": Content(),
    "exact": Exact(),
    "number": Numbers(),
    "message": Message(),
    "pattern": Pattern(),
    "judge": OwnJudge(),
    "anything": Comparison(),
}
