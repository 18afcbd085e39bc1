"""Stops a reference that does not do the same each time."""

import ast
import re
from collections.abc import Sequence

from grader.assignment import Assignment
from grader.errors import UserError
from grader.files import split_lines
from grader.judge.text import first_difference
from grader.judge.verdicts import Outcome
from grader.pipeline.examiner import Examiner
from grader.pipeline.reference import Reference
from grader.run.records import Observation
from grader.run.runner import Sandbox
from grader.submissions.source import Source, source_lines

CLOCKS = frozenset({"time", "datetime"})
CHANCE = frozenset({"random", "secrets", "uuid", "numpy"})
# A coin toss can come out the same twice. It will not in all of these runs.
RUNS_AGAINST_CHANCE = 30
HASH_SEEDS_FOR_SETS = (1, 2, 3, 4, 5, 6)
TIME_OF_DAY = re.compile(rb"\b(now|today|utcnow|localtime|gmtime|ctime|asctime|strftime|time)\(")
SECONDS_INTO_THE_DAY = (433, 50_000, 85_307)
# Leaves alone a `datetime` that a driver has replaced.
SET_THE_CLOCK = """
import datetime, time
moment = time.mktime((*time.localtime()[:3], 0, 0, 0, 0, 0, -1)) + {seconds}
class Stopped(datetime.datetime):
    now = classmethod(lambda cls, tz=None: cls.fromtimestamp(moment, tz))
    today = utcnow = classmethod(lambda cls: cls.fromtimestamp(moment))
if type(datetime.datetime.now).__name__ == "builtin_function_or_method":
    Stopped.__name__ = Stopped.__qualname__ = "datetime.datetime"
    datetime.datetime = Stopped
def at_the_moment(name, real):
    setattr(time, name, lambda given=None: real(moment if given is None else given))
for name in ("localtime", "gmtime", "ctime"):
    at_the_moment(name, getattr(time, name))
time.strftime = lambda form, t=None, real=time.strftime: real(form, t or time.localtime())
time.time = lambda real=time.time, start=time.time(): moment + real() - start
"""
BY_CHANCE = (
    "If it uses `random`, set `random_seed` in config.yaml. If it goes through a set, sort that, "
    "or set `ignore: [order]`."
)
BY_THE_CLOCK = "It depends on the time of day. Use a driver that fixes the time."


def require_steady(
    assignment: Assignment,
    sandbox: Sandbox,
    examiner: Examiner,
    source: Source,
    first: Sequence[Outcome],
) -> None:
    """Runs one program's reference again: with other hash seeds, and at other times of day."""

    def repeat(reference: Reference, version: Source, advice: str) -> None:
        for earlier in first:
            run = reference.run(earlier.case.invocation, source=version)
            if run.conduct() == earlier.run.conduct():
                continue
            again = examiner.judge(earlier.case, run, source)
            is_same_verdict = earlier.passed and again.passed
            if not is_same_verdict or again.judgement.slips != earlier.judgement.slips:
                raise UserError(_varies(earlier, run, source, advice))

    seeds = HASH_SEEDS_FOR_SETS if _may_use_sets(source) else (1,)
    rounds = 1
    if _imports_any(source, CHANCE):
        rounds = max(2, RUNS_AGAINST_CHANCE // (len(seeds) * min(len(first), 5)))
    for seed in seeds:
        with sandbox.open_reseeded(seed) as runner:
            reference = Reference(assignment, source.name, runner)
            for _ in range(rounds):
                repeat(reference, source, BY_CHANCE)
            if seed == seeds[-1] and _may_read_the_time(source):
                for seconds in SECONDS_INTO_THE_DAY:
                    repeat(reference, _with_the_clock_at(seconds, source), BY_THE_CLOCK)


def _may_read_the_time(source: Source) -> bool:
    texts = (source.files[name] for name in source.trees)
    return _imports_any(source, CLOCKS) and any(map(TIME_OF_DAY.search, texts))


def _with_the_clock_at(seconds: int, source: Source) -> Source:
    tree = ast.parse(source.files[source.name])
    futures = [node for node in tree.body if getattr(node, "module", "") == "__future__"]
    place = tree.body.index(futures[-1]) + 1 if futures else int(bool(ast.get_docstring(tree)))
    tree.body[place:place] = ast.parse(
        f"exec({SET_THE_CLOCK.format(seconds=seconds)!r}, {{}})"
    ).body
    return Source(
        source.name, {**source.files, source.name: ast.unparse(tree).encode()}, source.also
    )


def _imports_any(source: Source, modules: frozenset[str]) -> bool:
    return any(use.module.partition(".")[0] in modules for use in source.imports)


def _may_use_sets(source: Source) -> bool:
    return any(
        isinstance(node, ast.Set | ast.SetComp) or getattr(node, "id", "") in ("set", "frozenset")
        for tree in source.trees.values()
        for node in ast.walk(tree)
    )


def _varies(first: Outcome, again: Observation, source: Source, advice: str) -> str:
    before, what = first.run, "the way it ends"
    if before.console != again.console:
        row, _ = first_difference(*(split_lines(run.console.text) for run in (before, again)))
        what = f"line {row + 1} of its output"
    elif before.collected != again.collected:
        what = "a file that it writes"
    elif before.call != again.call:
        what = "the value that it returns"
    causes = [
        use.place for use in source.imports if use.module.partition(".")[0] in CHANCE | CLOCKS
    ]
    suspect = ""
    if causes:
        line = source_lines(source.files[causes[0].file])[causes[0].line - 1].strip()
        suspect = f" See {causes[0].file}, line {causes[0].line}: {line}."
    return (
        f"The reference does not do the same twice on case {first.case.name}: {what} varies, so "
        f"nobody was graded.{suspect} {advice} Or leave that part unjudged, with "
        "`compare: pattern`."
    )
