"""For an assignment's own judge: sees to the prompt and the layout, and leaves it the content."""

import re
from collections.abc import Callable

from grader.hooks import Answer, Judgement
from grader.judge.text import content_lines, layout_slips, prompt_slips

# Gets the input, then the expected and the printed lines that follow the prompt.
ContentJudge = Callable[[str, tuple[str, ...], tuple[str, ...]], Judgement]


def judge_after_prompt(
    answer: Answer, prompt: str, judge_content: ContentJudge, answer_line: str = ""
) -> Judgement:
    """Judges a program that prompts once and then answers.

    `answer_line` is a pattern that fits the start of any first line of an answer. A first line
    that it does not fit is a prompt that came after the read.
    """
    expected = answer.expected.removeprefix(prompt.rstrip()).lstrip(" ").lstrip("\r\n")
    wanted = tuple(content_lines(expected))
    if answer.replies == (prompt, expected):
        return judge_content(answer.input, wanted, wanted)
    slips, body = _without_prompt(answer.replies, prompt, answer_line)
    judgement = judge_content(answer.input, wanted, tuple(content_lines(body)))
    if judgement.passed:
        slips += layout_slips(expected, body)
        return judgement._replace(expected=prompt + expected, slips=judgement.slips + slips)
    if judgement.expected is None:
        return judgement._replace(expected=expected, actual=body)
    return judgement


def _without_prompt(
    replies: tuple[str, ...], prompt: str, answer_line: str
) -> tuple[tuple[str, ...], str]:
    """The prompt's slips, and the rest of the output."""
    has_read = len(replies) > 1
    opening, body = (replies[0], "".join(replies[1:])) if has_read else ("", replies[0])
    first, _, rest = body.lstrip().partition("\n")
    line = first.strip()
    is_prompt = line == prompt.strip() or (line and not re.match(answer_line, line))
    if content_lines(opening) or not is_prompt:
        return prompt_slips(prompt, opening), body
    slips = prompt_slips(prompt.rstrip() + "\n", first + "\n")
    if has_read:
        slips = ("The prompt is printed after the read; it has to come before.", *slips)
    return slips, rest
