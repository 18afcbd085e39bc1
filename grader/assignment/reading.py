"""Gathers an assignment's cases, from config.yaml and from testcases/, and weighs them."""

import re
from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from pathlib import Path

from grader.assignment import case_files
from grader.assignment.case_files import CaseFiles, find_cases, is_hidden_folder, modules_named
from grader.assignment.cases import CaseSpec, make_case, typed_text
from grader.assignment.config import DEFAULT_GROUP, Config, WrittenCase
from grader.assignment.given import given_paths
from grader.errors import UserError, did_you_mean
from grader.files import read_text


def read_cases(folder: Path, config: Config, locate: Callable[[str], str]) -> tuple[CaseSpec, ...]:
    """`locate` gives the file and line of a key."""
    groups = config.all_groups
    by_group: dict[str, list[CaseSpec]] = {name: [] for name in groups}
    used = {
        folder / name
        for name in (config.generator, config.judge, *config.kit, *config.starter_code)
    }
    used |= set(given_paths(folder, config.files).values())
    for name, group in groups.items():
        for number, written in enumerate(group.cases, 1):
            title = written.name or (f"{name}-case-{number}" if config.groups else f"case-{number}")
            key = f"groups.{name}.cases[{number}]" if config.groups else f"cases[{number}]"
            paths = _paths_of(written, folder)
            used |= set(paths.values())
            spec = make_case(config, name, title, typed_text(written), written, _contents(paths))
            by_group[name].append(spec._replace(origin=locate(key)))
    for found in find_cases(folder / "testcases", used, config.programs):
        name = _group_of(found, config)
        is_hidden = any(is_hidden_folder(part, config.groups) for part in found.folders)
        by_group[name].append(_read_case(found, folder, config, name, is_hidden))
    cases = []
    for name, members in by_group.items():
        if not members:
            advice = "Run `grader generate`." if config.generator else "Add some to config.yaml."
            raise UserError(f"{folder / 'config.yaml'}: the group `{name}` has no cases. {advice}")
        members.sort(key=lambda case: case.hidden)
        cases += _weighted(members, groups[name].points)
    return _checked(cases)


def read_loose_cases(folder: Path, cases_folder: Path, config: Config) -> tuple[CaseSpec, ...]:
    """For `--cases`. They stay hidden wherever below a hidden folder one points."""
    real, home = cases_folder.resolve(), folder.resolve()
    is_hidden = any(map(case_files.HIDDEN_FOLDER.fullmatch, real.parts))
    if real.is_relative_to(home):
        is_hidden = any(
            is_hidden_folder(part, config.groups) for part in real.relative_to(home).parts
        )
    used = {cases_folder / Path(name).name for name in (config.generator, config.judge) if name}
    cases = []
    for found in find_cases(cases_folder, used, config.programs):
        program = config.program
        if len(config.programs) > 1:
            found = found._replace(folders=(real.name, *found.folders))
            program = config.groups[_group_of(found, config)].program or program
        plain = config._replace(program=program, groups={}, cases=())
        hidden = is_hidden or any(is_hidden_folder(part, config.groups) for part in found.folders)
        cases.append(_read_case(found, folder, plain, DEFAULT_GROUP, hidden))
    if not cases:
        raise UserError(f"There are no NAME.in files in {cases_folder}.")
    return _checked(_weighted(cases, config.points))


def _group_of(found: CaseFiles, config: Config) -> str:
    """By its folder; else by its name, as in test-NAME-01; else by what its driver imports."""
    if not config.groups:
        return DEFAULT_GROUP
    if own := [part for part in found.folders if part in config.groups]:
        return own[0]
    by_program = _only_groups(config)
    names = {program.removesuffix(".py"): name for program, name in by_program.items()}
    names |= {name: name for name in config.groups}
    fitting = [
        word for word in names if re.match(rf"(test[-_])?{re.escape(word)}([-_.\d]|$)", found.name)
    ]
    if fitting:
        return names[max(fitting, key=len)]
    if len(config.programs) > 1 and (driver := found.by_suffix.get(case_files.DRIVER)):
        imported = modules_named(read_text(driver))
        # A later part builds on the earlier ones.
        if users := [name for program, name in by_program.items() if program in imported]:
            return users[-1]
    folders = [
        part for part in found.folders if part.lower() != "visible" and not is_hidden_folder(part)
    ]
    raise UserError(
        f"{found.path} is not in the folder of one of config.yaml's groups. "
        + did_you_mean(folders[0] if folders else found.name, config.groups)
    )


def _only_groups(config: Config) -> dict[str, str]:
    """For each program that has just one group, that group."""
    programs = {name: group.program or config.program for name, group in config.groups.items()}
    counts = Counter(programs.values())
    return {program: name for name, program in programs.items() if counts[program] == 1}


def _read_case(
    found: CaseFiles, folder: Path, config: Config, group: str, hidden: bool
) -> CaseSpec:
    own, paths, written = found.by_suffix, dict(found.named), WrittenCase()
    if case_files.WRITTEN in own:
        from grader.assignment.validation import read_written_case

        written = read_written_case(own[case_files.WRITTEN], folder, config)
        paths |= _paths_of(written, folder)
    text = typed_text(written)
    if driver := own.get(case_files.DRIVER):
        written, paths[driver.name] = written._replace(driver=driver.name), driver
    if typed := own.get(case_files.TYPED):
        groups = {name: entry._replace(input="typed") for name, entry in config.groups.items()}
        config, text = config._replace(input="typed", groups=groups), read_text(typed)
    elif case_files.INPUT in own:
        text = read_text(own[case_files.INPUT])
    if driver:
        _require_the_program(
            driver, found.named, config.all_groups[group].program or config.program
        )
    output = own.get(case_files.OUTPUT)
    return make_case(config, group, found.name, text, written, _contents(paths))._replace(
        hidden=hidden or written.hidden,
        stated_output=read_text(output) if output else None,
        origin=str(found.path),
    )


def _require_the_program(driver: Path, neighbours: dict[str, Path], program: str) -> None:
    """A solution left among the cases would be tested in place of the student's."""
    modules = [path for name, path in neighbours.items() if name.endswith(".py")]
    stem = re.escape(program.removesuffix(".py"))
    texts = (path.read_text("utf-8", "replace") for path in (driver, *modules))
    if modules and not any(re.search(rf"\b{stem}\b", text) for text in texts):
        raise UserError(
            f"{driver} uses {modules[0].name}, which lies beside it, and never {program}, so it "
            f"would not test the student's work. If students write {modules[0].name}, give it a "
            f"group with `program: {modules[0].name}`."
        )


def _paths_of(written: WrittenCase, folder: Path) -> dict[str, Path]:
    paths = {} if isinstance(written.files, dict) else given_paths(folder, written.files)
    return paths | ({Path(written.driver).name: folder / written.driver} if written.driver else {})


def _contents(paths: dict[str, Path]) -> dict[str, bytes]:
    return {name: path.read_bytes() for name, path in paths.items()}


def _weighted(cases: list[CaseSpec], points: Fraction) -> list[CaseSpec]:
    each = points / len(cases)
    return [case._replace(points=each) for case in cases]


def _checked(cases: list[CaseSpec]) -> tuple[CaseSpec, ...]:
    seen: dict[str, CaseSpec] = {}
    for case in cases:
        if (other := seen.setdefault(case.name, case)) is not case:
            raise UserError(
                f"Two cases are called `{case.name}`: {other.origin} and {case.origin}. Rename one."
            )
        if case.invocation.program in case.invocation.files:
            raise UserError(
                f"{case.origin}: it would replace {case.invocation.program}. Rename it."
            )
        if driver := case.invocation.driver:
            try:
                compile(case.invocation.files[driver], driver, "exec", dont_inherit=True)
            except (SyntaxError, ValueError) as error:
                raise UserError(f"{case.origin}: the driver does not compile: {error}.") from None
    return tuple(cases)
