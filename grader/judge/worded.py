"""Under `compare: number`, which of the reference's replies count for their words, and how."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from grader.judge.menus import Menus
from grader.judge.roles import Sample
from grader.judge.transcript import LETTER, Transcript

DIGIT = re.compile(r"\d")


class WordedReplies:
    """The first `cases` samples are the cases. The others only add evidence."""

    def __init__(self, samples: Sequence[Sample], cases: int) -> None:
        self._samples = samples
        self.menus = [Menus(sample.transcript, sample.invocation.typed) for sample in samples]
        self._said = [_texts(menus.set_aside()) for menus in self.menus]
        self._whole = [_texts(sample.transcript) for sample in samples[:cases]]
        self.refusals = self._refusals()
        self._telling = _telling(self._said[:cases])
        # Several kinds of words are an answer, and one kind is a message.
        plain = [
            {
                reply: text
                for reply, text in self._said[index].items()
                if self._is_plain(index, reply)
            }
            for index in range(cases)
        ]
        self._comparison = "content" if len(_telling(plain)) > 1 else "message"

    def comparisons(self, index: int, has_answers: bool) -> dict[int, str]:
        """For those replies of one case whose words are judged."""
        beside_a_menu = "message" if has_answers else "content"
        found = {
            reply: self._comparison if self._is_plain(index, reply) else beside_a_menu
            for reply, text in self._said[index].items()
            if text in self._telling
        }
        last = len(self._samples[index].transcript.replies) - 1
        refusals = dict.fromkeys(self.refusals[index], "refusal")
        if not has_answers and not found and not refusals:  # it is still there to check something
            found = {
                reply: "content"
                for reply, text in self._said[index].items()
                if text and not DIGIT.search(text) and not self._is_plain(index, reply)
            }
        is_farewell = last not in found and not DIGIT.search(self._said[index].get(last, ""))
        if not has_answers and not (is_farewell and (found or refusals)):
            found[last] = "content"
        return found | refusals

    def _is_plain(self, index: int, reply: int) -> bool:
        """It has no number, even in a menu."""
        return not DIGIT.search(self._whole[index][reply])

    def _refusals(self) -> list[set[int]]:
        """A prompt that has different words for different lines is answering them."""
        found = [menus.refusals() for menus in self.menus]
        texts: dict[str, set[str]] = defaultdict(set)
        for said, sample, prompts in zip(self._said, self._samples, found, strict=True):
            for reply, prompt in prompts.items():
                echo = re.escape(sample.invocation.typed[reply - 1].strip())
                text = re.sub(rf"(?<!\w){echo}(?!\w)|\d", "", said[reply])
                texts[prompt].add("".join(LETTER.findall(text)))
        refusing = {prompt for prompt, own in texts.items() if len(own) == 1 and all(own)}
        return [{reply for reply in prompts if prompts[reply] in refusing} for prompts in found]


def _texts(transcript: Transcript) -> dict[int, str]:
    """The reply to each typed line, without its prompt."""
    return {
        reply: "\n".join(transcript.answer(reply, prompts_are_free=True))
        for reply in range(1, len(transcript.replies))
    }


def _telling(cases: Sequence[dict[int, str]]) -> set[str]:
    """The texts without a number. Those that every case has, such as a farewell, tell nothing."""
    counts = Counter(text for texts in cases for text in set(texts.values()))
    return {
        text for text in counts if text and not DIGIT.search(text) and counts[text] < len(cases)
    }
