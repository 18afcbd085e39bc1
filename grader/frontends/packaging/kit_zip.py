"""The student kit. Nothing of a hidden case, the reference or the secret may go into it."""

import re
from collections.abc import Sequence
from pathlib import Path

from grader.assignment import Assignment
from grader.assignment.case_files import is_hidden_folder
from grader.assignment.cases import reply_to
from grader.assignment.config import Config, Group, Step
from grader.assignment.given import given_paths
from grader.assignment.suite import Case, Suite, with_all_writes
from grader.errors import UserError
from grader.files import text_digest
from grader.frontends.frozen import FROZEN_SUITE, freeze
from grader.frontends.packaging.engine import (
    SCRIPTS,
    Files,
    engine_files,
    requirements,
    with_imports,
)
from grader.frontends.packaging.kit_cases import case_files
from grader.points import show_points, total
from grader.submissions.source import imports_of_others

AUDIENCE = "for students"
LIBRARIES = ("pexpect", "jinja2")
# Naming what goes in keeps any later key out by default.
PUBLIC_KEYS = """program title points input end_of_input compare tolerance ignore other_numbers
    prompts opening then presentation rules rubric limits judge settings kit packages random_seed
    slip_penalty hints""".split()


def contents(assignment: Assignment, suite: Suite) -> Files:
    config = assignment.config
    visible = tuple(case for case in suite.cases if not case.hidden)
    if not visible:
        raise UserError("Every case is hidden, so a student kit would have nothing to run.")
    _refuse_secrets(assignment, suite)
    _refuse_solutions_in_cases(assignment, visible)
    withheld = total(case.points for case in suite.cases if case.hidden)
    public = suite._replace(
        config=_public(config, suite.cases),
        cases=visible,
        digest="",
        outside_imports=imports_of_others(suite.given_files, (case.invocation for case in visible)),
        withheld_points=withheld,
    )
    libraries = [*LIBRARIES, *(["packaging"] if config.packages else [])]
    files = engine_files(assignment, libraries, {FROZEN_SUITE: freeze(public)})
    files |= suite.given_files | requirements(suite.versions)
    files |= {Path(name).name: (assignment.folder / name).read_bytes() for name in config.kit}
    files |= case_files(visible, config)
    return files | {"check.py": (SCRIPTS / "check.py").read_bytes(), "README.txt": _readme(public)}


def _readme(suite: Suite) -> bytes:
    config = suite.config
    extras = "".join(f"\n{Path(name).name}: read the top of the file.\n" for name in config.kit)
    needs = "and nothing else"
    if suite.versions:
        install = "python -m pip install -r requirements.txt"
        needs = f"and {', '.join(suite.versions)}:\n\n    {install}\n\nThat is all"
    text = (SCRIPTS / "kit-readme.txt").read_text("utf-8")
    return text.format(
        title=config.name,
        program=config.program if len(config.programs) == 1 else "YOUR_FOLDER",
        hidden=show_points(suite.withheld_points),
        needs=needs,
        extras=extras,
    ).encode()


def _public(config: Config, cases: Sequence[Case]) -> Config:
    """Each case knows how it is judged. What is left here serves hints and `--cases`."""
    visible = [case for case in cases if not case.hidden]
    groups = {
        name: Group(group.points, group.hint, program=group.program)
        for name, group in config.groups.items()
        if any(case.group == name for case in visible)
    }
    is_seen = any(case.expected.whole.expect == config.expect for case in visible)
    public = Config(**{key: getattr(config, key) for key in PUBLIC_KEYS})
    return with_all_writes(public, (case.invocation for case in visible))._replace(
        groups=groups,
        expect=config.expect if is_seen else None,
        replies=_public_replies(config.replies, cases),
    )


def _public_replies(replies: tuple[Step, ...], cases: Sequence[Case]) -> tuple[Step, ...]:
    seen = {line for case in cases if not case.hidden for line in case.invocation.typed}
    unseen = {line for case in cases for line in case.invocation.typed} - seen
    used = {reply_to(line, replies) for line in seen}
    # A pattern may spell out a line that only a hidden case types.
    return tuple(
        reply
        for reply in replies
        if reply in used and unseen.isdisjoint(re.split(r"[|()]|\?:", reply.when or "\0"))
    )


def _refuse_secrets(assignment: Assignment, suite: Suite) -> None:
    config, folder = assignment.config, assignment.folder
    given = set(given_paths(folder, config.files).values())
    going = {*given, *(folder / name for name in config.kit)}
    if assignment.judge_path:
        going |= {folder / name for name in with_imports(folder, assignment.judge_path)}
    hidden, solutions = _hidden_digests(suite), _solution_digests(assignment)
    for path in sorted(going):
        digest = text_digest(path.read_bytes())
        real, home = path.resolve(), folder.resolve()
        parts = real.relative_to(home).parts[:-1] if real.is_relative_to(home) else ()
        is_hidden = digest in hidden or any(is_hidden_folder(part, config.groups) for part in parts)
        # A module that every case is given may well lie beside the reference too.
        is_shared = path in given and real.parent != assignment.reference.resolve().parent
        if is_hidden or (digest in solutions and not is_shared):
            raise UserError(
                f"The kit would give {path} away, which is part of a hidden case, the reference or "
                "the settings. Do not list it under `kit` or `files`, or import it in the judge."
            )


def _refuse_solutions_in_cases(assignment: Assignment, visible: Sequence[Case]) -> None:
    """A case that tries the student's tests brings a right program for them to pass on."""
    references = map(assignment.reference_of, assignment.config.programs)
    solutions = {text_digest(path.read_bytes()) for path in references if path.is_file()}
    for case in visible:
        for name, data in case.invocation.files.items():
            if text_digest(data) in solutions:
                raise UserError(
                    f"The kit would give the reference away, as {name} of the case {case.name}. "
                    "Make that case hidden."
                )


def _hidden_digests(suite: Suite) -> set[str]:
    digests: dict[bool, set[str]] = {False: {text_digest(b"")}, True: set()}
    for case in suite.cases:
        texts = [case.text.encode(), case.expected.output.text.encode()]
        texts += [*case.invocation.files.values(), *filter(None, case.expected.files.values())]
        digests[case.hidden].update(map(text_digest, texts))
    return digests[True] - digests[False]


def _solution_digests(assignment: Assignment) -> set[str]:
    config, folder, beside = assignment.config, assignment.folder, assignment.reference.parent
    paths = [*map(assignment.reference_of, config.programs), beside / "solutions.yaml"]
    paths += [folder / "config.yaml", folder / config.generator]
    if beside.resolve() != folder.resolve():
        paths += beside.rglob("*.py")
    return {text_digest(path.read_bytes()) for path in paths if path.is_file()} - {text_digest(b"")}
