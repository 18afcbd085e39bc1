"""The comparisons: one case's output against what the assignment expects of it."""

import re
from collections.abc import Callable

from grader.assignment.config import Config, Step
from grader.assignment.suite import Case
from grader.hooks import Answer, Judgement
from grader.judge.prompts import Transcript
from grader.judge.text import content_lines, layout_slips, prompt_slips

JudgeHook = Callable[[Answer], Judgement]
PASS = Judgement(True)
DIFFERS = "The output differs from what was expected."


def compare(case: Case, printed: Transcript, config: Config, hook: JudgeHook | None) -> Judgement:
    comparing = _Comparing(
        case,
        Transcript(case.expected.output.replies, case.expected.ends_asking),
        printed,
        config,
        hook,
    )
    judgement = comparing.dialog() if case.expected.steps else comparing.whole()
    if judgement.passed and ending(case) == "asks" and not printed.ends_asking:
        return _wrong_turn("The program ended, but should have asked again.")
    return judgement


def ending(case: Case) -> str:
    """What the program must do after the last typed line: `asks`, `ends` or `either`."""
    stated = (
        case.expected.steps[-1].then if case.expected.steps else None
    ) or case.expected.whole.then
    return stated or ("asks" if case.expected.ends_asking else "ends")


class _Comparing:
    def __init__(
        self,
        case: Case,
        expected: Transcript,
        printed: Transcript,
        config: Config,
        hook: JudgeHook | None,
    ) -> None:
        self.case, self.expected, self.printed = case, expected, printed
        self.config, self.hook = config, hook
        self.free = config.prompts == "free"

    def whole(self) -> Judgement:
        step, replies = self.case.expected.whole, self.printed.replies
        if step.compare == "judge":
            return self._own_judge("".join(self.expected.replies), replies)
        if step.expect is None and step.compare == "content":
            return self._content()
        if step.expect is None and step.compare == "exact":
            return _verdict("".join(replies) == "".join(self.expected.replies))
        # The other comparisons are about the answer, which is what follows the last typed line.
        return self._reply(step, len(replies) - 1, len(self.expected.replies) - 1)

    def dialog(self) -> Judgement:
        slips: tuple[str, ...] = ()
        for index, step in enumerate(self.case.expected.steps):
            if index >= len(self.printed.replies):
                before = self.case.expected.steps[index - 1]
                if before.then in ("ends", "either") or self._reference_ended(index):
                    break
                return _wrong_turn(f"{when(before)}, the program ended instead of asking.")
            judgement = self._reply(step, index, index)
            if not judgement.passed:
                message = judgement.message[:1].lower() + judgement.message[1:]
                return judgement._replace(message=f"{when(step)}, {message}")
            must_end = step.then == "ends" or (not step.then and self._reference_ended(index + 1))
            if must_end and index < len(self.printed.replies) - 1:
                return _wrong_turn(f"{when(step)}, the program asked again instead of ending.")
            slips += judgement.slips
        return Judgement(True, slips=slips)

    def _reference_ended(self, index: int) -> bool:
        return 1 < len(self.expected.replies) <= index

    def _reply(self, step: Step, index: int, expected_index: int) -> Judgement:
        actual = self.printed.replies[index]
        has_reference = expected_index < len(self.expected.replies)
        wanted = self.expected.replies[expected_index] if has_reference else ""
        wanted = wanted if step.expect is None else step.expect
        problem = ""
        if step.forbid and re.search(step.forbid, actual):
            problem = "The output holds something that does not belong there."
            return Judgement(False, problem, wanted, actual, is_literal=False)
        if step.compare == "judge":
            return self._own_judge(wanted, (actual,))
        # An `expect` written in YAML need not end with the newline that print() adds.
        is_exact = actual == wanted or (step.expect is not None and actual == wanted + "\n")
        if step.compare == "exact" and not is_exact:
            problem = DIFFERS
        elif step.compare == "pattern" and not re.search(
            wanted, self.printed.without_prompt(index)
        ):
            problem = "The output does not say what it should."
            wanted = self.expected.replies[expected_index] if has_reference else wanted
        elif step.compare == "message" and not self._has_message(index, step):
            problem = "The program should print a message beyond its usual prompt."
            problem = problem if index else "The program should say what it wants typed."
        elif step.compare in ("content", "number"):
            answer = content_lines(wanted)
            if step.expect is None and has_reference:
                answer = self.expected.answer(expected_index, self.free)
            problem = self._answer_problem(step, index, answer)
            wanted = "\n".join(answer)
            actual = self.printed.without_prompt(index) if step.compare == "content" else actual
        if not problem:
            return PASS
        return Judgement(False, problem, wanted, actual, is_literal=problem == DIFFERS)

    def _answer_problem(self, step: Step, index: int, answer: list[str]) -> str:
        if step.compare == "number":
            from grader.judge.numbers import number_problem, numbers_in

            if index == 0 and self.case.invocation.typed:
                return "The program should read its input before it answers."
            if numbers := numbers_in("\n".join(answer)):
                typed = self.case.invocation.typed[:index]
                limits = float(step.tolerance or 0), self.config.other_numbers
                return number_problem(numbers, self.printed.without_prompt(index), typed, *limits)
        return "" if self.printed.says(index, answer, self.free) else DIFFERS

    def _has_message(self, index: int, step: Step) -> bool:
        steps = enumerate(self.case.expected.steps)
        ordinary = [place for place, other in steps if other.compare != "message"]
        return self.printed.has_message(index, step.type or "", ordinary)

    def _content(self) -> Judgement:
        expected, printed = self.expected.replies, self.printed.replies
        wanted, actual = "".join(expected), "".join(printed)
        if wanted == actual and (len(expected) == 1 or expected == printed):
            return PASS
        answers = [self.expected.answer(index, self.free) for index in range(len(expected))]
        aligned = len(expected) == len(printed)
        if aligned and all(self.printed.says(*pair, self.free) for pair in enumerate(answers)):
            slips = [*prompt_slips(expected[0], printed[0])] if len(expected) > 1 else []
            for index in range(len(expected) > 1, len(expected)):
                compare = prompt_slips if self.expected.asks_after(index) else layout_slips
                slips += compare(expected[index], printed[index])
            return Judgement(True, slips=tuple(dict.fromkeys(slips)))
        # It reads at other moments than the reference, or we do not know when that reads.
        if content_lines(wanted) == content_lines(actual) or _flat(expected) == _flat(printed):
            moved = ("A prompt is printed after the read.",) if len(expected) > 1 else ()
            return Judgement(True, slips=layout_slips(wanted, actual) or moved)
        if aligned and len(expected) > 1:
            index = next(i for i, a in enumerate(answers) if not self.printed.says(i, a, self.free))
            return Judgement(False, DIFFERS, expected[index], printed[index])
        return _verdict(False)

    def _own_judge(self, expected: str, replies: tuple[str, ...]) -> Judgement:
        assert self.hook
        judgement = self.hook(Answer(self.case.text, expected, replies, self.config.settings))
        if not isinstance(judgement, Judgement):
            raise TypeError(f"judge() returned {type(judgement).__name__}, not a Judgement")
        return judgement


def _wrong_turn(message: str) -> Judgement:
    return Judgement(False, message, is_literal=False)


def _verdict(passed: bool) -> Judgement:
    return PASS if passed else Judgement(False, DIFFERS)


def _flat(replies: tuple[str, ...]) -> list[str]:
    return [line for reply in replies for line in content_lines(reply)]


def when(step: Step) -> str:
    if step.type is None:
        return "Before anything was typed"
    return f"After typing {step.type[:40]!r}" if step.type else "After an empty line"
