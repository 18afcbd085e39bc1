"""Judges a word search's output by content, and notes its slips of presentation on the side."""

import functools
import re

from mistakes import Facts, diagnose
from puzzle import PROMPT, SORRY, Puzzle
from reading import NOT_FOUND, results_in, symptoms, targets_of

from grader.hooks import Answer, Judgement
from grader.judge.text import content_lines, layout_slips, prompt_slips

__all__ = ["diagnose", "judge"]

# The handout has this period and the course's own cases lack it, so both are fully right.
CLOSING_PERIOD = re.compile(r"(?<= not found)\.")


def judge(answer: Answer) -> Judgement:
    expected = answer.expected.removeprefix(PROMPT).lstrip()
    is_missing_file = expected.startswith(SORRY)
    facts = Facts("" if is_missing_file else answer.input, expected)
    if answer.replies in _exactly_right(expected):
        return Judgement(True, facts=facts)

    slips, body = _after_prompt(answer.replies)
    lines = content_lines(body)
    if is_missing_file:
        if lines != [SORRY]:
            message = "There is no such file, so the handout's message should be all that follows."
            return Judgement(False, message, expected, body, facts=facts)
    elif content_lines(CLOSING_PERIOD.sub("", expected)) != content_lines(
        CLOSING_PERIOD.sub("", body)
    ):
        puzzle = Puzzle.read(answer.input)
        targets = targets_of(puzzle, tuple(content_lines(expected)))
        if found := tuple(symptoms(puzzle, targets, results_in(lines, puzzle))):
            first, facts = found[0], facts._replace(symptoms=found)
            if lines == [SORRY]:
                message = "The file exists. Is your program opening the name that was typed?"
                return Judgement(False, message, expected, body, facts=facts)
            if not first.target or first.kind in ("garbled", "unfinished"):
                return Judgement(False, first.message, _like(body, expected), body, facts=facts)
            sides = "\n".join(first.target.result), "\n".join(first.printed)
            is_literal = first.kind in ("cut", "stale", "misplaced", "repeated")
            return Judgement(False, first.message, *sides, facts=facts, is_literal=is_literal)
    slips += layout_slips(expected, body)
    return Judgement(True, expected=f"{PROMPT}\n{_like(body, expected)}", slips=slips, facts=facts)


@functools.lru_cache(maxsize=256)
def _exactly_right(expected: str) -> list[tuple[str, str]]:
    return [(PROMPT + "\n", _like(sample, expected)) for sample in ("", " not found.")]


def _like(body: str, expected: str) -> str:
    """The expected output, with or without closing periods as the student has them."""
    bare = CLOSING_PERIOD.sub("", expected)
    return bare.replace(" not found", " not found.") if CLOSING_PERIOD.search(body) else bare


def _after_prompt(replies: tuple[str, ...]) -> tuple[tuple[str, ...], str]:
    """The prompt's slips, and the rest of the output."""
    opening, body = replies[0], "".join(replies[1:])
    if len(replies) == 1:  # we saw no read, so the first line has to serve
        opening, body = "", opening
    if content_lines(opening):
        return prompt_slips(PROMPT + "\n", opening), body
    first, _, rest = body.lstrip().partition("\n")
    line = "".join(content_lines(first))
    is_prompt = re.search(r"[ :?]", line) and not NOT_FOUND.match(line) and line[:5] != SORRY[:5]
    if not is_prompt:
        return prompt_slips(PROMPT + "\n", opening), body
    late = ("The prompt is printed after the read; it has to come before.",) * (len(replies) > 1)
    return late + prompt_slips(PROMPT + "\n", first + "\n"), rest
