"""The checks on config.yaml that go beyond each key's own type."""

import ast
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from grader.assignment.config import RULE_KINDS, Config, Group, Late, Rule, Step, WrittenCase
from grader.assignment.given import given_paths
from grader.assignment.idle_keys import refuse_idle_case_keys, refuse_idle_keys
from grader.assignment.schema import Document
from grader.errors import UserError

NAME = re.compile(r"\w[\w .-]*")
EXCLUSIVE = (("input", "steps"), ("call", "driver"), ("call", "steps"), ("returns", "raises"))
SHEET_COLUMNS = ("id", "students", "comment", "extension", "adjustment", "reason")


def read_config(path: Path) -> tuple[Config, Document]:
    if not path.is_file():
        raise UserError(
            f"There is no {path}. Name the assignment's folder with -C, "
            "or start one with `grader init`."
        )
    document = Document(path)
    config = _with_program(document, document.read(Config))
    _check_paths(document, config)
    if config.packages:
        _check_packages(document, config)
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
    given = given_paths(path.parent, config.files)
    refuse_idle_keys(
        document, config, [name.partition("/")[0].removesuffix(".py") for name in given]
    )
    return config, document


def read_written_case(path: Path, folder: Path, config: Config) -> WrittenCase:
    """A NAME.case file has the keys of one entry of `cases`."""
    document = Document(path)
    case = document.read(WrittenCase)
    if case.name:
        document.refuse("name", "this has no effect: the case is called after its file.")
    _check_case(document, "", case, folder)
    refuse_idle_case_keys(document, "", case, config, None)
    return case


def _with_program(document: Document, config: Config) -> Config:
    names = {f"groups.{name}.program": group.program for name, group in config.groups.items()}
    if not config.program:
        if not names or not all(names.values()):
            document.refuse("", "the key `program` is missing.")
        config = config._replace(program=next(iter(names.values())))
    for key, name in ({"program": config.program} | names).items():
        if name and not re.fullmatch(r"[^/\\]+\.py", name):
            document.refuse(key, "expected the name of a Python file, like `main.py`.")
    if config.program not in config.programs:
        document.refuse("program", "this has no effect, since every group names another.")
    return config


def _check_files(
    document: Document, key: str, entries: Sequence[str], folder: Path
) -> dict[str, Path]:
    try:
        return given_paths(folder, entries)
    except UserError as error:
        document.refuse(key, str(error))


def _check_names(document: Document, key: str, names: Iterable[str]) -> None:
    for name in names:
        parts = name.split("/")
        if re.search(r"[\0\\:*?]", name) or not all(part.strip(".") for part in parts):
            document.refuse(key, f"`{name}` is not the name of a file in the case's folder.")


def _check_case(document: Document, key: str, case: WrittenCase, folder: Path) -> None:
    for first, second in EXCLUSIVE:
        if getattr(case, first) and getattr(case, second):
            document.refuse(key + second, f"give `{first}` or `{second}`, not both.")
    if case.name and not NAME.fullmatch(case.name):
        document.refuse(key + "name", "use letters, digits, spaces, dots and dashes.")
    if case.driver and not (folder / case.driver).is_file():
        document.refuse(key + "driver", f"there is no file {folder / case.driver}.")
    if isinstance(case.files, dict):
        _check_names(document, key + "files", case.files)
    else:
        _check_files(document, key + "files", case.files, folder)
    _check_call(document, key, case)
    for place, step in enumerate(case.steps, 1):
        if step.type is None and place > 1:
            document.refuse(f"{key}steps[{place}]", "only the first step may lack `type`.")
        if "\n" in (step.type or ""):
            document.refuse(f"{key}steps[{place}].type", "a step types one line.")


def _check_call(document: Document, key: str, case: WrittenCase) -> None:
    try:
        ast.parse(case.call.strip() or "None", mode="eval")
    except (SyntaxError, ValueError) as error:
        document.refuse(key + "call", f"not a Python expression: {error}.")
    try:
        ast.literal_eval("None" if case.returns is None else case.returns.strip())
    except (SyntaxError, ValueError, TypeError):
        advice = """Text needs quotes of its own, as in "'yes'"."""
        document.refuse(key + "returns", f"`{case.returns}` is not a Python literal. {advice}")
    if case.raises and not case.raises.isidentifier():
        document.refuse(key + "raises", "expected the name of an exception, like ValueError.")


def _check_paths(document: Document, config: Config) -> None:
    for key in ("reference", "generator", "judge", "kit", "starter_code"):
        value = getattr(config, key)
        for name in filter(None, [value] if isinstance(value, str) else value):
            if not (document.path.parent / name).is_file():
                document.refuse(key, f"there is no file {document.path.parent / name}.")
    for name, path in _check_files(document, "files", config.files, document.path.parent).items():
        if name in config.programs or path.samefile(document.path):
            document.refuse("files", f"this would give {path} to every student's program.")


def _check_packages(document: Document, config: Config) -> None:
    from grader.run.packages import installed_versions

    try:
        installed_versions(config.packages)
    except UserError as error:
        document.refuse("packages", str(error).removeprefix("packages: "))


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
        _check_case(document, key, case, document.path.parent)
        for place, step in enumerate(case.steps, 1):
            holders[f"{key}steps[{place}]."] = step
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
        else:
            _check_names(document, key + "writes", holder.writes or ())


def _check_pattern(document: Document, key: str, pattern: str) -> None:
    try:
        re.compile(pattern)
    except re.error as error:
        document.refuse(key, f"not a regular expression: {error}.")


def _check_rule(document: Document, key: str, rule: Rule) -> None:
    if len(rule.kinds) != 1:
        document.refuse(key, f"a rule has exactly one of: {', '.join(RULE_KINDS)}.")
    if rule.function and not (rule.require or rule.ban or rule.ban_calls):
        document.refuse(
            key + ".function", "this has an effect only with require, ban or ban_calls."
        )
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
