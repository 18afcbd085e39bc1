"""Finds what else the reference's rounding could have given, which its output cannot show.

A tie, such as 0.125 to two decimals, may round either way: so the reference is run again with each
float moved by a hair just before it is rounded. And 33.33 is right for its 33.3 if that stands
for a third: so it is also run with more decimals.
"""

import ast
import re
from collections.abc import Callable, Sequence
from fractions import Fraction

from grader.assignment.suite import Case
from grader.judge.likeness import Likeness
from grader.judge.text import content_lines
from grader.pipeline.completion import FINISHED
from grader.run.records import Invocation, Limits, Observation, Output
from grader.submissions.source import Source

NUDGES = (1 + 1e-12, 1 - 1e-12)
ONE_DECIMAL = re.compile(r"\.1(?=[f%])")
MORE_DECIMALS = 9
HALF_A_TENTH = Fraction(1, 20)
DIGITS = dict.fromkeys(map(ord, "0123456789 "))


def with_other_roundings(
    cases: Sequence[Case],
    source: Source,
    run_version: Callable[[Invocation, Limits, Source], Observation],
) -> list[Case]:
    found = list(cases)
    for rewriter in (*map(_Nudger, NUDGES), _Unrounder()):
        places = [place for place, case in enumerate(cases) if rewriter.suits(case)]
        if not places or not (version := rewriter.rewritten(source)):
            continue
        for place in places:
            case, expected = found[place], found[place].expected
            run = run_version(case.invocation, case.limits, version)
            if run.stop_reason in FINISHED and rewriter.is_as_right(expected.output, run.stdout):
                alternatives = (*expected.alternatives, run.stdout)
                found[place] = case._replace(expected=expected._replace(alternatives=alternatives))
    return found


class _Rewriter(ast.NodeTransformer):
    has_changed = False

    def suits(self, case: Case) -> bool:
        return bool(case.expected.comparisons & {"content", "number"}) and not case.invocation.call

    def rewritten(self, source: Source) -> Source | None:
        """None for a program that has nothing to rewrite."""
        files = dict(source.files)
        for name in source.trees:
            files[name] = ast.unparse(self.visit(ast.parse(files[name]))).encode()
        return Source(source.name, files, source.also) if self.has_changed else None

    def is_as_right(self, output: Output, other: Output) -> bool:
        """Only digits have changed, and by more than noise."""
        if len(output.replies) != len(other.replies):
            return False
        is_same_wording = output.text.translate(DIGITS) == other.text.translate(DIGITS)
        lines = content_lines(output.text), content_lines(other.text)
        return is_same_wording and not Likeness().same_lines(*lines)


class _Unrounder(_Rewriter):
    def suits(self, case: Case) -> bool:
        comparisons = case.expected.comparisons
        return "number" in comparisons and comparisons <= {"number", "message", "anything"}

    def is_as_right(self, output: Output, other: Output) -> bool:
        """Rounding along the way may be part of the task, and then the results drift apart."""
        near = Likeness(("spaces",), HALF_A_TENTH)
        lines = (content_lines(text.replace(",", "")) for text in (output.text, other.text))
        return super().is_as_right(output, other) and near.same_lines(*lines)

    def visit_Constant(self, node: ast.Constant) -> ast.AST:
        if isinstance(node.value, str) and ONE_DECIMAL.search(node.value):
            node.value, self.has_changed = ONE_DECIMAL.sub(f".{MORE_DECIMALS}", node.value), True
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        is_round = getattr(node.func, "id", "") == "round"
        if is_round and list(map(ast.unparse, node.args[1:])) == ["1"]:
            node.args[1], self.has_changed = ast.Constant(MORE_DECIMALS), True
        return node


class _Nudger(_Rewriter):
    def __init__(self, factor: float) -> None:
        # It names no builtin, since the program may have a `type` or `float` of its own.
        text = f"lambda v: v * {factor!r} if v.__class__ is (0.0).__class__ else v"
        self._function = ast.parse(text, mode="eval").body

    def visit_FormattedValue(self, node: ast.FormattedValue) -> ast.AST:
        self.generic_visit(node)
        if node.format_spec and "." in ast.unparse(node.format_spec):
            node.value = self._nudged(node.value)
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        if getattr(node.func, "id", "") in ("round", "format"):
            node.args[:1] = map(self._nudged, node.args[:1])
        elif getattr(node.func, "attr", "") == "format":
            node.args[:] = map(self._nudged, node.args)
            for keyword in node.keywords:
                keyword.value = self._nudged(keyword.value)
        return node

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node.op, ast.Mod) and isinstance(getattr(node.left, "value", 0), str):
            if isinstance(node.right, ast.Tuple):
                node.right.elts[:] = map(self._nudged, node.right.elts)
            else:
                node.right = self._nudged(node.right)
        return node

    def _nudged(self, value: ast.expr) -> ast.expr:
        if isinstance(value, ast.Starred):
            return value
        self.has_changed = True
        return ast.Call(self._function, [value], [])
