"""The checks on config.yaml that go beyond each key's own type."""

import re
from pathlib import Path

from grader.assignment.config import RULE_KINDS, Config, Group, Late, Rule, Step, WrittenCase
from grader.assignment.schema import Document
from grader.errors import UserError

NAME = re.compile(r"\w[\w .-]*")
SHEET_COLUMNS = ("id", "students", "comment", "extension", "adjustment", "reason")


def read_config(path: Path) -> Config:
    if not path.is_file():
        raise UserError(
            f"There is no {path}. Name the assignment's folder with -C, "
            "or start one with `grader init`."
        )
    document = Document(path)
    config = document.read(Config)
    if not re.fullmatch(r"[^/\\]+\.py", config.program):
        document.refuse("program", "expected the name of a Python file, like `main.py`.")
    _check_paths(document, config)
    if config.generator and not re.fullmatch(r"[0-9a-fA-F]{32,}", config.secret):
        document.refuse("secret", "a generator needs one: 32 random hexadecimal digits.")
    if config.groups and config.cases:
        document.refuse("cases", "where there are groups, each case belongs in one of them.")
    for key, limit in config.limits._asdict().items():
        if limit < (64 if key == "memory_mb" else 0.01):
            document.refuse(f"limits.{key}", "no program could run within this.")
    _check_groups(document, config)
    for name in config.rubric:
        if name.lower() in SHEET_COLUMNS:
            document.refuse(f"rubric.{name}", "the marks sheet has a column of that name already.")
    for number, rule in enumerate(config.rules, 1):
        _check_rule(document, f"rules[{number}]", rule)
    if config.late:
        _check_late(document, config.late)
    return config


def _check_paths(document: Document, config: Config) -> None:
    for key in ("reference", "generator", "judge", "files", "kit", "starter_code"):
        value = getattr(config, key)
        for name in filter(None, [value] if isinstance(value, str) else value):
            if not (document.path.parent / name).is_file():
                document.refuse(key, f"there is no file {document.path.parent / name}.")


def _check_groups(document: Document, config: Config) -> None:
    _check_judging(document, config, "", config)
    for name, group in config.groups.items():
        if not NAME.fullmatch(name) or name in ("hidden", "visible"):
            document.refuse(f"groups.{name}", "this cannot be the name of a group's folder.")
        _check_judging(document, config, f"groups.{name}.", group)


def _holders(
    document: Document, prefix: str, level: Config | Group
) -> dict[str, Config | Group | WrittenCase | Step]:
    holders: dict[str, Config | Group | WrittenCase | Step] = {prefix: level}
    if level.opening:
        holders[f"{prefix}opening."] = level.opening
    for number, reply in enumerate(level.replies or (), 1):
        holders[f"{prefix}replies[{number}]."] = reply
    for number, case in enumerate(level.cases, 1):
        holders[key := f"{prefix}cases[{number}]."] = case
        if case.input and case.steps:
            document.refuse(key + "steps", "give `input` or `steps`, not both.")
        if case.name and not NAME.fullmatch(case.name):
            document.refuse(key + "name", "use letters, digits, spaces, dots and dashes.")
        for place, step in enumerate(case.steps, 1):
            holders[f"{key}steps[{place}]."] = step
            if step.type is None and place > 1:
                document.refuse(f"{key}steps[{place}]", "only the first step may lack `type`.")
            if "\n" in (step.type or ""):
                document.refuse(f"{key}steps[{place}].type", "a step types one line.")
    return holders


def _check_judging(document: Document, config: Config, prefix: str, level: Config | Group) -> None:
    for key, holder in _holders(document, prefix, level).items():
        if holder.compare == "judge" and not config.judge:
            document.refuse(key + "compare", "name the judge's file with `judge:`.")
        if holder.compare == "pattern" and holder.expect is None:
            document.refuse(key + "compare", "give the pattern with `expect:`.")
        if (holder.compare or level.compare or config.compare) == "pattern":
            _check_pattern(document, key + "expect", holder.expect or "")
        if isinstance(holder, Step):
            _check_pattern(document, key + "when", holder.when or "")
            _check_pattern(document, key + "forbid", holder.forbid or "")


def _check_pattern(document: Document, key: str, pattern: str) -> None:
    try:
        re.compile(pattern)
    except re.error as error:
        document.refuse(key, f"not a regular expression: {error}.")


def _check_rule(document: Document, key: str, rule: Rule) -> None:
    if len(rule.kinds) != 1:
        document.refuse(key, f"a rule has exactly one of: {', '.join(RULE_KINDS)}.")
    if rule.points and rule.penalty.number:
        document.refuse(key, "give `points` or `penalty`, not both.")
    for name in rule.ban_imports + rule.ban_calls:
        if not re.fullmatch(r"\.?\w+(\.\w+)*", name):
            document.refuse(key, f"`{name}` is not one Python name. Write a list as [one, two].")


def _check_late(document: Document, late: Late) -> None:
    from grader.times import read_time, read_zone

    key = "late.zone"
    try:
        zone = read_zone(late.zone)
        key = "late.due"
        if late.due and not read_time(late.due, zone).tzinfo:
            raise ValueError("name its time zone with `zone:`, like America/Phoenix")
    except ValueError as error:
        document.refuse(key, f"{error}.")
