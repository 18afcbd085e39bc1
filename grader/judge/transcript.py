"""A program's side of the dialog, with its prompts told from its answers."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from grader.judge.likeness import Likeness
from grader.judge.text import content_lines
from grader.run.records import Output

LETTER = re.compile(r"[^\W\d_]")


class Transcript(NamedTuple):
    """Output cut at each read. A prompt that met end of file has been taken out."""

    replies: tuple[str, ...]
    ends_asking: bool = False

    @classmethod
    def of(cls, output: Output, ends_asking: bool, any_prompt: bool) -> "Transcript":
        """Without `any_prompt`, only a repeat of the first prompt is taken for one."""
        if output.after_end is None:
            return cls(output.replies, ends_asking)
        *earlier, last = output.replies
        asking = cls((*earlier, last.removesuffix(output.after_end)), ends_asking=True)
        before, index = asking.replies[-1], len(earlier)
        if asking._repeats_first_prompt(index) or (
            (any_prompt or not index) and asking.has_worded_prompt(index)
        ):
            before = "".join(before.rstrip().rpartition("\n")[:2])
        return cls((*earlier, before + output.after_end))

    def asks_after(self, index: int) -> bool:
        return index < len(self.replies) - 1 or self.ends_asking

    def prompt_like_tail(self, index: int) -> bool:
        reply = self.replies[index]
        lines = content_lines(reply)
        is_open_line = bool(reply.rpartition("\n")[2].strip())
        return bool(lines) and (is_open_line or lines[-1].endswith((":", "?", ">")))

    def has_prompt(self, index: int) -> bool:
        """Whether the reply's last line asks for the next read."""
        if not self.asks_after(index):
            return False
        return not index or self._repeats_first_prompt(index) or self.has_worded_prompt(index)

    def has_worded_prompt(self, index: int) -> bool:
        """Unlike a row of numbers that is left open for more."""
        line = "".join(content_lines(self.replies[index])[-1:])
        return self.prompt_like_tail(index) and bool(LETTER.search(line) or line[-1] in ":?>")

    def _repeats_first_prompt(self, index: int) -> bool:
        first, last = (content_lines(self.replies[at])[-1:] for at in (0, index))
        return bool(index and first and last) and _shape(first[0]) == _shape(last[0])

    def answer(self, index: int, prompts_are_free: bool) -> list[str]:
        """The reference's reply without the prompt at its end, if that prompt's wording is free."""
        lines = content_lines(self.replies[index])
        if not lines or not self.asks_after(index):
            return lines
        if index == 0 or lines[-1:] == content_lines(self.replies[0])[-1:]:
            return lines[:-1]
        return lines[:-1] if prompts_are_free and self.prompt_like_tail(index) else lines

    def says(self, index: int, answer: list[str], prompts_are_free: bool, like: Likeness) -> bool:
        """Whether a student's reply is that answer, followed by nothing but a prompt."""
        lines = content_lines(self.replies[index])
        rest = lines[len(answer) :]
        if not like.same_lines(answer, lines[: len(answer)]) or (
            rest and not self.asks_after(index)
        ):
            return False
        # A prompt is one line, or a printed line and then the one that input() leaves open.
        is_one_prompt = len(rest) <= 1 + (not self.replies[index].endswith("\n"))
        if index == 0:
            return prompts_are_free or is_one_prompt
        usual = {_shape(line) for line in content_lines(self.replies[0])}
        unusual = [line for line in rest if _shape(line) not in usual]
        if not unusual or (unusual == rest[-1:] and self.prompt_like_tail(index)):
            return True
        is_worded = bool(LETTER.search(unusual[0])) and " " in unusual[0].strip()
        return prompts_are_free and is_one_prompt and unusual == rest and is_worded

    def without_prompt(self, index: int) -> str:
        lines = content_lines(self.replies[index])
        if self.asks_after(index) and self._repeats_first_prompt(index):
            lines.pop()
        return "\n".join(lines)

    def has_message(self, index: int, typed: str, ordinary: Sequence[int]) -> bool:
        """Whether a reply has words that the `ordinary` replies' prompts do not."""
        usual = content_lines(self.replies[0]) if index else []
        for other in ordinary:
            if 0 < other < len(self.replies) and self.asks_after(other):
                usual += content_lines(self.replies[other])[-1:]
        shapes = {_shape(line) for line in [*usual, typed]}
        lines = content_lines(self.replies[index])
        return any(LETTER.search(line) and _shape(line) not in shapes for line in lines)


def _shape(line: str) -> str:
    """A prompt that counts its rounds is still the same prompt."""
    return re.sub(r"\d+", "0", line.strip())
