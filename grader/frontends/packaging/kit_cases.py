"""The kit's testcases/, which is for reading and for `--cases`. The check uses the frozen suite."""

import re
from collections.abc import Sequence

from grader.assignment.case_files import modules_named
from grader.assignment.config import Config
from grader.assignment.suite import Case
from grader.feedback.details import inputs_of
from grader.frontends.packaging.engine import Files
from grader.judge.values import shown


def case_files(cases: Sequence[Case], config: Config) -> Files:
    """A case that `--cases` could not read back is described in a README."""
    files: Files = {}
    described = []
    for case in cases:
        own = _as_files(case, config) if _fits_in_files(case) else {}
        if len(config.programs) > 1:  # its folder tells which program it is for
            own = {f"{case.group}/{name}": data for name, data in own.items()}
        if own and all(files.get(name, data) == data for name, data in own.items()):
            files |= own
        else:
            described.append(_described(case))
    if described:
        files["README.txt"] = "".join(described).encode(errors="backslashreplace")
    return {f"testcases/{name}": data for name, data in files.items()}


def _fits_in_files(case: Case) -> bool:
    invocation, expected = case.invocation, case.expected
    if invocation.call or invocation.arguments or invocation.collect:
        return False
    if expected.exit_code or (expected.whole.expect and not expected.output.text):
        return False
    script = invocation.files.get(invocation.driver, b"").decode(errors="replace")
    naming = "\n".join([invocation.driver, script, *modules_named(script), *invocation.typed])
    return all(name in naming and "/" not in name for name in invocation.files)


def _as_files(case: Case, config: Config) -> Files:
    invocation, name = case.invocation, case.name
    files = dict(invocation.files)
    if invocation.driver:
        files[f"{name}.py"] = files.pop(invocation.driver)
    is_typed_for_it = config.input == "file" and invocation.typed == (f"{name}.in",)
    if not is_typed_for_it and (invocation.typed or not invocation.driver):
        suffix = ".in" if config.input == "typed" and not invocation.files else ".stdin"
        files[name + suffix] = "".join(f"{line}\n" for line in invocation.typed).encode()
    return files | {f"{name}.out": case.expected.output.text.encode()}


def _described(case: Case) -> str:
    expected = case.expected
    parts = {exhibit.title: "\n".join(exhibit.excerpt.lines) for exhibit in inputs_of(case)}
    if returned := expected.returned:
        parts["Raises" if returned.raises else "Returns"] = returned.raises or shown(returned.value)
    parts["Prints"] = expected.whole.expect or expected.output.text
    parts |= {
        f"Writes {name}": data.decode(errors="replace")
        for name, data in expected.files.items()
        if data
    }
    parts["Exit status"] = "" if expected.exit_code is None else str(expected.exit_code)
    lines = [
        f"{title}:\n" + re.sub(r"(?m)^", "    ", text.rstrip("\n"))
        for title, text in parts.items()
        if text
    ]
    return "\n".join([f"== {case.name}", *lines, "", ""])
