"""Cases as their author wrote them, with all that they inherit from config.yaml filled in."""

import ast
import re
from collections.abc import Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from grader.assignment.config import Config, Group, Step, WrittenCase
from grader.assignment.expectation import Expectation, Returned
from grader.files import split_lines
from grader.points import ZERO
from grader.run.records import Invocation


class CaseSpec(NamedTuple):
    """A case before the reference has run. `prepare` completes it to a Case."""

    name: str
    group: str
    hidden: bool
    text: str  # what is typed, or with `input: file` what the file holds
    invocation: Invocation
    stated: Expectation  # all but the output
    stated_output: str | None = None  # of the .out file
    points: Fraction = ZERO
    may_write: bool = False  # `writes: []` says that unchecked files are meant
    origin: str = ""  # the file, line and key, for messages


def make_case(
    config: Config,
    group_name: str,
    name: str,
    text: str,
    written: WrittenCase = WrittenCase(),  # noqa: B008 - immutable
    files: Mapping[str, bytes] = {},
) -> CaseSpec:
    """`files` are those of `written` that had to be read from disk, its driver among them."""
    group = config.all_groups[group_name]

    def inherited(key: str) -> Any:
        return _first_given(*(getattr(level, key, None) for level in (written, group, config)))

    starts_otherwise = written.call or written.driver or inherited("args") is not None
    is_file = (group.input or config.input) == "file" and not written.steps
    is_file = is_file and bool(text or not starts_otherwise)
    own_files = {f"{name}.in": text.encode()} if is_file else {}
    if isinstance(written.files, dict):
        own_files |= {file: content.encode() for file, content in written.files.items()}
    writes = inherited("writes") or ()
    invocation = Invocation(
        program=group.program or config.program,
        typed=(f"{name}.in",) if is_file else tuple(split_lines(text)),
        files={**files, **own_files},
        end_of_input=config.end_of_input,
        driver=re.split(r"[/\\]", written.driver)[-1],
        call=written.call.strip(),
        arguments=inherited("args") or (),
        collect=tuple(writes),
        random_seed=config.random_seed,
    )
    whole = Step(
        **{key: inherited(key) for key in ("compare", "expect", "tolerance", "ignore", "then")}
    )
    contents = writes if isinstance(writes, dict) else {}
    stated = Expectation(
        whole,
        steps=() if written.call else _steps(config, group, written, invocation.typed, whole),
        exit_code=inherited("exit"),
        files={file: content.encode() for file, content in contents.items()},
        returned=_returned(written),
    )
    may_write = () in (written.writes, group.writes, config.writes)
    return CaseSpec(name, group_name, written.hidden, text, invocation, stated, may_write=may_write)


def typed_text(written: WrittenCase) -> str:
    lines = written.input or [step.type for step in written.steps if step.type is not None]
    return "".join(line if line.endswith("\n") else line + "\n" for line in lines)


def _first_given(*values: Any) -> Any:
    return next((value for value in values if value is not None), None)


def _returned(written: WrittenCase) -> Returned | None:
    if written.returns is not None:
        return Returned(ast.literal_eval(written.returns.strip()))
    return Returned(raises=written.raises) if written.raises else None


def _steps(
    config: Config, group: Group, written: WrittenCase, typed: tuple[str, ...], whole: Step
) -> tuple[Step, ...]:
    opening = group.opening or config.opening
    replies = config.replies if group.replies is None else group.replies
    if not (written.steps or opening or replies):
        return ()
    steps = list(written.steps) or [reply_to(line, replies)._replace(type=line) for line in typed]
    if not steps or steps[0].type is not None:
        steps.insert(0, opening or Step(compare="anything"))
    return tuple(_completed(step, whole) for step in steps)


def reply_to(line: str, replies: tuple[Step, ...]) -> Step:
    matching = (step for step in replies if step.when is None or re.fullmatch(step.when, line))
    return next(matching, Step())


def _completed(step: Step, whole: Step) -> Step:
    inherits_pattern = not step.compare and whole.compare == "pattern"
    return step._replace(
        when=None,  # it has done its work, and may name what only hidden cases type
        compare=step.compare or whole.compare,
        expect=_first_given(step.expect, whole.expect if inherits_pattern else None),
        tolerance=_first_given(step.tolerance, whole.tolerance),
        ignore=_first_given(step.ignore, whole.ignore),
    )
