"""Judges a word search's output by content. The engine sees to the prompt and the layout."""

import re

from mistakes import diagnose
from puzzle import PROMPT, SORRY
from reading import Lines, parts_of

from grader.hooks import Answer, Judgement
from grader.judge.after_prompt import judge_after_prompt

__all__ = ["diagnose", "judge"]

# The handout has a closing period and the course's own cases lack it, so both are fully right.
CLOSING = re.compile(r"' not found\.?")
RESULT_LINE = r"[^ :?]+$|Word '|Sorry"


def judge(answer: Answer) -> Judgement:
    if theirs := CLOSING.search(answer.replies[-1]):
        answer = answer._replace(expected=CLOSING.sub(theirs[0], answer.expected))
    return judge_after_prompt(answer, PROMPT, _judge_results, RESULT_LINE)


def _judge_results(text: str, expected: Lines, printed: Lines) -> Judgement:
    facts = text, expected, printed
    wrong = [part for part in parts_of(facts) if part.symptom] if printed != expected else []
    if not wrong:
        return Judgement(True, facts=facts)
    first = wrong[0]
    if first.actual == SORRY:
        return Judgement(False, "The file exists, but the program says otherwise.", facts=facts)
    is_literal = first.symptom not in ("missed", "wrapped", "cut off", "phantom")
    sides = _as_written(first.expected, expected), _as_written(first.actual, printed)
    return Judgement(False, first.message, *sides, (), facts, is_literal)


def _as_written(result: str | None, lines: Lines) -> str | None:
    """Without the closing period that reading gives to a line which has none."""
    is_added = result and result not in lines and result.endswith("' not found.")
    return result[:-1] if result and is_added else result
