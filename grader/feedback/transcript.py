"""Keeps one run whole, since only a person can tell whether free wording is true."""

import itertools
from collections.abc import Sequence

from grader.assignment.config import Config
from grader.judge.verdicts import Outcome
from grader.results import Turn

FREE = {"number", "message", "pattern"}
MAX_TURNS = 20
LONGEST_REPLY = 2000


def transcript_for_marker(outcomes: Sequence[Outcome], config: Config) -> tuple[Turn, ...]:
    visible = [outcome for outcome in outcomes if not outcome.case.hidden]
    free = (outcome for outcome in visible if outcome.case.expected.comparisons & FREE)
    chosen = next(free, visible[0] if visible and config.rubric else None)
    if not chosen:
        return ()
    replies = chosen.run.console.replies
    turns = itertools.zip_longest(replies, chosen.case.invocation.typed[: len(replies) - 1])
    return tuple(Turn(printed[:LONGEST_REPLY], typed) for printed, typed in turns)[:MAX_TURNS]
