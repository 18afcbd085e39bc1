"""What the visible cases tell of the task: which text is fixed, and which is an answer."""

import functools
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from grader.assignment.suite import Case
from grader.feedback.slips.resemblance import NUMBER, Wording, form_of, shape_of, words_in
from grader.feedback.slips.templates import find
from grader.judge.text import content_lines

MAX_LINES = 200  # distinct ones, of one case
TOKEN = re.compile(r"[^\W_]+")


class Example(NamedTuple):
    """One visible case."""

    case: Case
    lines: list[str]  # the distinct ones that it expects
    typed: set[str]  # the words and numbers of its input


class Handout:
    """The visible cases alone, so that the student kit reads the same task out of them."""

    def __init__(self, cases: Sequence[Case]) -> None:
        self._cases = cases

    @functools.cached_property
    def examples(self) -> dict[str, Example]:
        return {case.name: _example(case) for case in self._cases}

    @functools.cached_property
    def shapes(self) -> set[str]:
        return set(map(shape_of, self._lines))

    @functools.cached_property
    def forms(self) -> set[str]:
        return set(map(form_of, self.shapes))

    @functools.cached_property
    def usual_forms(self) -> set[str]:
        """The forms that a worked-out answer takes, in at least a quarter of the cases."""
        each = [set(example.lines) for example in self.examples.values()]
        fixed = set.intersection(*each) if len(each) > 1 else set()
        fixed |= {line for line in self._lines if line.casefold() in ("yes", "no")}
        counts = Counter(form for lines in each for form in set(map(form_of, lines - fixed)))
        return {form for form, count in counts.items() if 4 * count >= len(each)}

    @functools.cached_property
    def messages(self) -> dict[str, Wording]:
        """The expected lines that have words of their own."""
        wordings = {
            line: Wording.of_line(line, example.typed)
            for example in self.examples.values()
            for line in example.lines
        }
        return {line: wording for line, wording in wordings.items() if wording.words}

    @functools.cached_property
    def verdicts(self) -> set[Wording]:
        """The messages that some cases expect and others do not. Choosing one is an answer."""
        each = [
            {self.messages[line] for line in example.lines if line in self.messages}
            for example in self.examples.values()
        ]
        common = set.intersection(*({message.sense for message in own} for own in each))
        return {message for own in each for message in own if message.sense not in common}

    @functools.cached_property
    def only_restyles_input(self) -> bool:
        """Whether the task is to repeat the input, so that case and punctuation are its answer."""
        texts = ["\n".join(example.lines) for example in self.examples.values()]
        printed = [TOKEN.findall(text.casefold()) for text in texts]
        fixed = set.intersection(*map(set, printed)) if len(printed) > 1 else set()
        return all(
            _joined(tokens, fixed) == _joined(TOKEN.findall(_data_of(case).casefold()), fixed)
            for case, tokens in zip(self._cases, printed, strict=True)
        )

    @property
    def has_mixed_case_input(self) -> bool:
        return any(text not in (text.lower(), text.upper()) for text in map(_data_of, self._cases))

    def gives(self, case: Case, word: str) -> bool:
        """Whether these letters stand in the case's input just so, or backwards."""
        data = self._data[case.name]
        return word in data or word[::-1] in data

    def examples_with(self, texts: Sequence[str]) -> list[Example]:
        """Those that expect a line with these fixed texts."""
        return [
            example
            for example in self.examples.values()
            if any(says(texts, line) for line in example.lines)
        ]

    def is_in_every_case(self, texts: Sequence[str]) -> bool:
        return len(self.examples_with(texts)) == len(self._cases)

    def has_answers_beside(self, texts: Sequence[str]) -> bool:
        """Whether the cases differ in other lines, so that this one is not the whole task."""
        rests = {
            tuple(line for line in example.lines if not says(texts, line))
            for example in self.examples.values()
        }
        return len(rests) > 1

    @functools.cached_property
    def _data(self) -> dict[str, str]:
        return {case.name: f"{case.text} {_data_of(case)}" for case in self._cases}

    @property
    def _lines(self) -> set[str]:
        return {line for example in self.examples.values() for line in example.lines}


def says(texts: Sequence[str], line: str) -> bool:
    """Whether these fixed texts stand in the line as whole words, and with its sense."""
    match = find(texts, line)
    if not match or (texts[-1][-1:].isalpha() and match.after[:1].isalpha()):
        return False
    return Wording.of_texts([line]).is_negative == Wording.of_texts(texts).is_negative


def expected_lines(case: Case) -> list[str]:
    """Of the output, and then of the files that are written."""
    return _expected_output(case) + lines_in_files(case, case.expected.files)


def lines_in_files(case: Case, contents: Mapping[str, bytes | None]) -> list[str]:
    names = (name for name, wanted in case.expected.files.items() if wanted and b"\0" not in wanted)
    return lines_of((contents.get(name) or b"").decode(errors="replace") for name in names)


def _expected_output(case: Case) -> list[str]:
    expected = case.expected
    if expected.whole.expect is not None and not expected.steps:
        return [] if expected.whole.compare == "pattern" else content_lines(expected.whole.expect)
    return lines_of(expected.output.replies)


def lines_of(replies: Iterable[str]) -> list[str]:
    return [line for reply in replies for line in content_lines(reply)]


def _example(case: Case) -> Example:
    given = [case.text, case.invocation.call, *case.invocation.arguments, _text_of_files(case)]
    text = " ".join(given).casefold()
    typed = {*words_in(text), *NUMBER.findall(text), *text.split()}
    return Example(case, list(dict.fromkeys(expected_lines(case)))[:MAX_LINES], typed)


def _data_of(case: Case) -> str:
    """Its input, without the name of the function that it calls."""
    invocation = case.invocation
    typed = invocation.call.partition("(")[2] or " ".join([case.text, *invocation.arguments])
    return _text_of_files(case) or typed


def _text_of_files(case: Case) -> str:
    files = (data for name, data in case.invocation.files.items() if not name.endswith(".py"))
    return b"\n".join(files).decode(errors="replace")


def _joined(tokens: list[str], fixed: set[str]) -> str:
    return "".join(token for token in tokens if token not in fixed)
