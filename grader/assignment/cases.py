"""Cases, from NAME.in and NAME.out files and from config.yaml."""

import os
import re
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from grader.assignment.config import DEFAULT_GROUP, Config, Group, Step, WrittenCase
from grader.errors import UserError, did_you_mean
from grader.files import read_text, split_lines
from grader.run.records import Invocation


class CaseSpec(NamedTuple):
    """A case as its author wrote it. `prepare` completes it to a Case."""

    name: str
    group: str
    hidden: bool
    text: str  # of the .in file
    invocation: Invocation
    whole: Step  # how the whole output is judged, unless there are steps
    steps: tuple[Step, ...] = ()  # the opening, then one for each typed line
    points: Fraction = Fraction(0)
    stated_output: str | None = None  # of the .out file


def read_cases(folder: Path, config: Config) -> tuple[CaseSpec, ...]:
    groups = config.all_groups
    by_group = {name: _written_cases(config, name, group) for name, group in groups.items()}
    for path, folders in _inputs_under(folder / "testcases"):
        group = next((name for name in folders if name not in ("hidden", "visible")), DEFAULT_GROUP)
        if not config.groups:
            group = DEFAULT_GROUP
        if group not in groups:
            raise UserError(
                f"{path} is not in the folder of one of config.yaml's groups. "
                + did_you_mean(group, groups)
            )
        by_group[group].append(_read_case(path, config, group, "hidden" in folders))
    cases = []
    for name, members in by_group.items():
        if not members:
            advice = "Run `grader generate`." if config.generator else "Add some to config.yaml."
            raise UserError(f"{folder / 'config.yaml'}: the group `{name}` has no cases. {advice}")
        members.sort(key=lambda case: case.hidden)
        cases += _weighted(members, groups[name].points)
    return _distinct(cases)


def read_loose_cases(folder: Path, config: Config) -> tuple[CaseSpec, ...]:
    plain = config._replace(groups={}, cases=())
    cases = [
        _read_case(path, plain, DEFAULT_GROUP, "hidden" in (folder.name, *folders))
        for path, folders in _inputs_under(folder)
    ]
    if not cases:
        raise UserError(f"There are no NAME.in files in {folder}.")
    return _distinct(_weighted(cases, config.points))


def make_case(
    config: Config, group_name: str, name: str, text: str, written: WrittenCase | None = None
) -> CaseSpec:
    group = config.all_groups[group_name]
    written = written or WrittenCase()
    is_file = (group.input or config.input) == "file" and not written.steps
    whole = Step(
        compare=written.compare or group.compare or config.compare,
        expect=_first_given(written.expect, group.expect, config.expect),
        tolerance=config.tolerance if group.tolerance is None else group.tolerance,
        then=group.then or config.then,
    )
    invocation = Invocation(config.program, tuple(split_lines(text)), {}, config.end_of_input)
    if is_file:
        invocation = invocation._replace(typed=(f"{name}.in",), files={f"{name}.in": text.encode()})
    case = CaseSpec(name, group_name, written.hidden, text, invocation, whole)
    opening = group.opening or config.opening
    replies = config.replies if group.replies is None else group.replies
    if not (written.steps or opening or replies):
        return case
    steps = list(written.steps) or [_reply_to(line, replies) for line in invocation.typed]
    if not steps or steps[0].type is not None:
        steps.insert(0, opening or Step(compare="anything"))
    return case._replace(steps=tuple(_completed(step, whole) for step in steps))


def _first_given(*texts: str | None) -> str | None:
    return next((text for text in texts if text is not None), None)


def _reply_to(line: str, replies: tuple[Step, ...]) -> Step:
    matching = (step for step in replies if step.when is None or re.fullmatch(step.when, line))
    return next(matching, Step())._replace(type=line)


def _completed(step: Step, whole: Step) -> Step:
    inherits_pattern = not step.compare and whole.compare == "pattern"
    return step._replace(
        compare=step.compare or whole.compare,
        expect=_first_given(step.expect, whole.expect if inherits_pattern else None),
        tolerance=whole.tolerance if step.tolerance is None else step.tolerance,
    )


def _written_cases(config: Config, group_name: str, group: Group) -> list[CaseSpec]:
    cases = []
    for number, written in enumerate(group.cases, 1):
        lines = written.input or [step.type for step in written.steps if step.type is not None]
        text = "".join(line if line.endswith("\n") else line + "\n" for line in lines)
        name = written.name or (
            f"{group_name}-case-{number}" if config.groups else f"case-{number}"
        )
        cases.append(make_case(config, group_name, name, text, written))
    return cases


def _inputs_under(root: Path) -> list[tuple[Path, list[str]]]:
    """Each .in file in natural order, with the folders between the root and it."""
    found = []
    for parent, _, names in os.walk(root):
        folders = parent[len(str(root)) :].split(os.sep)[1:]
        folders = [
            name.lower() if name.lower() in ("hidden", "visible") else name for name in folders
        ]
        for name in names:
            if name.lower().endswith(".in") and not name.startswith("."):
                order = re.sub(r"\d+", lambda digits: digits[0].zfill(9), name[:-3])
                found.append((order, parent, name, folders))
    return [(Path(parent, name), folders) for _, parent, name, folders in sorted(found)]


def _read_case(path: Path, config: Config, group: str, hidden: bool) -> CaseSpec:
    output = path.with_suffix(".OUT" if path.suffix.isupper() else ".out")
    stated_output = read_text(output) if output.exists() else None
    case = make_case(config, group, path.stem, read_text(path))
    return case._replace(hidden=hidden, stated_output=stated_output)


def _weighted(cases: list[CaseSpec], points: Fraction) -> list[CaseSpec]:
    each = points / len(cases)
    return [case._replace(points=each) for case in cases]


def _distinct(cases: list[CaseSpec]) -> tuple[CaseSpec, ...]:
    seen = set()
    for case in cases:
        if case.name in seen:
            raise UserError(f"Two cases are called `{case.name}`. Rename one of them.")
        seen.add(case.name)
    return tuple(cases)
