"""Mistakes that beginners make in any assignment, and that one failed case can prove."""

import ast
import re
import sys
from collections.abc import Callable, Iterator
from typing import NamedTuple

from grader.judge.verdicts import Outcome
from grader.results import Location, Verdict
from grader.run.records import StopReason
from grader.submissions.source import FUNCTIONS, Source, callee_of

NEAR_ENOUGH = 0.75
GUARD = 'Put top-level code under `if __name__ == "__main__":`, so that importing does not run it.'


class Cause(NamedTuple):
    """Failed cases with an equal Cause share one finding."""

    message: str
    hint: str = ""
    places: tuple[Location, ...] = ()


def cause_of(outcome: Outcome, source: Source) -> Cause | None:
    if outcome.verdict not in (Verdict.WRONG_OUTPUT, Verdict.CRASH, Verdict.EXTRA_INPUT):
        return None
    cause = next(filter(None, (find(outcome, source) for find in FINDERS)), None)
    return cause and cause._replace(places=tuple(filter(None, map(source.quoted, cause.places))))


def _hidden_library(outcome: Outcome, source: Source) -> Cause | None:
    crash = outcome.run.crash
    if not crash or crash.exception not in ("AttributeError", "ImportError"):
        return None
    for file in source.files:
        module = file.removesuffix(".py")
        if module in sys.stdlib_module_names and file != module and f"'{module}'" in crash.message:
            return Cause(
                f"Your own file {file} hides Python's module `{module}`, so the import gets yours.",
                f"Rename {file}.",
                crash.frames[-1:],
            )
    return None


def _runs_on_import(outcome: Outcome, source: Source) -> Cause | None:
    run, invocation = outcome.run, outcome.case.invocation
    is_out_of_input = run.stop_reason is StopReason.ASKED or (
        run.crash and run.crash.exception == "EOFError"
    )
    frames = run.crash.frames if run.crash else run.stopped_at
    if not is_out_of_input or not (invocation.call or invocation.driver):
        return None
    top = frames[0] if frames and frames[0].file == source.name else None
    is_top_level = top and not any(
        node.lineno <= top.line <= (node.end_lineno or 0) for node in _functions(source)
    )
    if is_top_level or (invocation.call and not run.call):
        return Cause(f"{source.name} asks for input as soon as it is imported.", GUARD, frames)
    return None


def _missing_name(outcome: Outcome, source: Source) -> Cause | None:
    crash, invocation = outcome.run.crash, outcome.case.invocation
    if not crash or crash.frames or not (invocation.call or invocation.driver):
        return None
    module = re.escape(source.name.removesuffix(".py"))
    match = re.match(
        rf"(?:name|module '{module}' has no attribute|cannot import name) '(\w+)'", crash.message
    )
    if not match or crash.exception not in ("NameError", "AttributeError", "ImportError"):
        return None
    import difflib

    defined = {
        node.name.lower(): node
        for node in source.trees[source.name].body
        if isinstance(node, (*FUNCTIONS, ast.ClassDef))
    }
    message = f"{source.name} has nothing called `{match[1]}`."
    if near := difflib.get_close_matches(match[1].lower(), defined, 1, NEAR_ENOUGH):
        node = defined[near[0]]
        hint = f"Is `{node.name}` meant to be it? Spell the name exactly as the handout does."
        return Cause(message, hint, (Location(source.name, node.lineno),))
    return Cause(message, "Define it at the top level, and not inside another function.")


def _wrong_parameters(outcome: Outcome, source: Source) -> Cause | None:
    crash = outcome.run.crash
    if not crash or crash.frames or crash.exception != "TypeError":
        return None
    match = re.match(r"(?:\w+\.)*(\w+)\(\) (takes|missing|got) ", crash.message)
    node = next((node for node in _functions(source) if match and node.name == match[1]), None)
    if not node:
        return None
    return Cause(
        f"`{node.name}` has other parameters than it is called with: {crash.message[:200]}.",
        "Give it the parameters that the handout lists, in that order.",
        (Location(source.name, node.lineno),),
    )


def _returns_nothing(outcome: Outcome, source: Source) -> Cause | None:
    facts, wanted = outcome.run.call, outcome.case.expected.returned
    if not (facts and wanted and facts.has_returned):
        return None
    if facts.value is not None or wanted.value is None:
        return None
    from grader.judge.values import shown

    name = callee_of(ast.parse(outcome.case.invocation.call, mode="eval").body)
    node = next((node for node in _functions(source) if node.name == name), None)
    if not node:
        return None
    places = (Location(source.name, node.lineno),)
    answer = wanted.value if isinstance(wanted.value, str) else shown(wanted.value)
    if answer and re.search(rf"(?<![\w.-]){re.escape(answer)}(?!\w|\.\d)", facts.printed):
        hint = "print() only shows a value. Hand it back to the caller with `return`."
        return Cause(f"`{name}` prints its answer instead of returning it.", hint, places)
    hint = "Check that every way through it ends in a `return` with a value."
    return Cause(f"`{name}` returns None, where it should return a value.", hint, places)


def _wrong_exit_status(outcome: Outcome, _: Source) -> Cause | None:
    wanted, run = outcome.case.expected.exit_code, outcome.run
    is_all_that_is_wrong = outcome.judgement.passed and len(outcome.mismatches) == 1
    if wanted in (None, run.exit_code) or not is_all_that_is_wrong:
        return None
    return Cause(
        f"Your program exits with status {run.exit_code} where it should exit with {wanted}.",
        'Reaching the end gives 0, sys.exit(2) gives 2, and sys.exit("a message") gives 1.',
    )


def _prints_nothing(outcome: Outcome, source: Source) -> Cause | None:
    run, invocation = outcome.run, outcome.case.invocation
    is_silent = run.stop_reason is StopReason.EXITED and not run.console.text.strip()
    if not is_silent or outcome.judgement.passed or invocation.call or invocation.driver:
        return None
    tree = source.trees[source.name]
    for node in tree.body:
        if isinstance(node, FUNCTIONS) and node.name == "main" and not _is_called(node, tree):
            return Cause(
                "Your program printed nothing: `main` is defined, but never called.",
                "End the file with a line that says main(), with no indentation.",
                (Location(source.name, node.lineno),),
            )
    return Cause("Your program printed nothing.")


def _is_called(function: ast.FunctionDef | ast.AsyncFunctionDef, tree: ast.Module) -> bool:
    """Any use of its name counts, but for one in its own body or alone on a line."""
    nodes = [
        node for statement in tree.body if statement is not function for node in ast.walk(statement)
    ]
    idle = {node.value for node in nodes if isinstance(node, ast.Expr)}
    return any(
        isinstance(node, ast.Name) and node.id == function.name and node not in idle
        for node in nodes
    )


def _functions(source: Source) -> Iterator[ast.FunctionDef | ast.AsyncFunctionDef]:
    return (node for node in ast.walk(source.trees[source.name]) if isinstance(node, FUNCTIONS))


FINDERS: tuple[Callable[[Outcome, Source], Cause | None], ...] = (
    _hidden_library,
    _runs_on_import,
    _missing_name,
    _wrong_parameters,
    _returns_nothing,
    _wrong_exit_status,
    _prints_nothing,
)
