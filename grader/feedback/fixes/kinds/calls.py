"""The wrong function or method, or the right one called wrongly."""

import ast
import itertools
from collections.abc import Iterator

from grader.feedback.fixes.scene import SEQUENCES, Change, Rules, Scene
from grader.results import FixKind
from grader.submissions.source import callee_of

CONFUSED = [
    group.split()
    for group in """min max sum len, int float round str, any all, sorted reversed, list tuple set,
    floor ceil, ord chr, append extend add, remove pop index, sort reverse, lower upper title
    capitalize, strip lstrip rstrip split, split splitlines, find rfind index count, startswith
    endswith, isdigit isalpha isalnum isspace, islower isupper, read readline readlines, keys values
    items, ljust rjust center zfill, randint randrange""".split(",")
]
OPTIONS = {
    "sort": ("reverse=True", "key=lambda x: x[1]", "key=len"),
    "sorted": ("reverse=True", "key=lambda x: x[1]", "key=len"),
    "max": ("key=lambda x: x[1]", "key=len"),
    "min": ("key=lambda x: x[1]", "key=len"),
    "print": ('end=""', 'sep=""', 'end=" "'),
    "round": ("1", "2"),
    "split": ('","',),
    "pop": ("0",),
    "get": ("0",),
}
IN_PLACE = ("sort", "reverse", "append", "extend", "insert", "remove", "add", "update")


def wrong_function(node: ast.Call, scene: Scene) -> Iterator[Change]:
    old, end = callee_of(node), scene.span(node.func)[1]
    groups = [group for group in CONFUSED if old in group]
    own = {
        part.name: len(part.args.args)
        for part in scene.document.nodes
        if isinstance(part, ast.FunctionDef)
    }
    if old in own:
        groups = [[name for name, count in own.items() if count == own[old]]]
    for group in groups:
        for new in group:
            cost = 2.4 + 0.2 * min(len(group), 5)
            facts = ("", "") if old in own else (old, new)
            yield Change(FixKind.CALL, cost, scene.at(end - len(old), end, new), *facts)


def needless_call(node: ast.Call, scene: Scene) -> Iterator[Change]:
    if isinstance(scene.parent(node), ast.Expr):
        return
    if isinstance(node.func, ast.Attribute):
        yield Change(FixKind.CALL, 3.4, scene.keep_only(node, node.func.value))
    if len(node.args) == 1:
        yield Change(FixKind.CALL, 3.4, scene.keep_only(node, node.args[0]))
        if callee_of(node) in ("list", "tuple"):
            ends = ("[", "]") if callee_of(node) == "list" else ("(", ",)")
            edits = scene.replace(node, scene.text(node.args[0]).join(ends))
            yield Change(FixKind.CONVERSION, 3, edits, new=callee_of(node))
    if callee_of(node) == "set":  # it forgets the order
        yield Change(FixKind.CALL, 3.6, scene.replace(node.func, "dict.fromkeys"))
    if len(node.args) == 1 and isinstance(node.func, ast.Name) and scene.is_a(node.func, SEQUENCES):
        edits = scene.replace(node, f"{node.func.id}[{scene.text(node.args[0])}]")
        yield Change(FixKind.INDEX, 2, edits)


def arguments(node: ast.Call, scene: Scene) -> Iterator[Change]:
    parts = sorted([*node.args, *(keyword.value for keyword in node.keywords)], key=scene.span)
    end = scene.span(node)[1] - 1
    for option in OPTIONS.get(callee_of(node), ()):
        edits = scene.at(end, end, f", {option}" if parts else option)
        yield Change(FixKind.ARGUMENT, 3.6 if callee_of(node) == "print" else 3, edits, new=option)
    for earlier, part in itertools.pairwise(parts):
        edits = scene.at(scene.span(earlier)[1], scene.span(part)[1], "")
        yield Change(FixKind.ARGUMENT, 3.8, edits)
    if len(parts) == 1:
        yield Change(FixKind.ARGUMENT, 4, scene.at(scene.span(node.func)[1] + 1, end, ""))
    if len(node.args) > 1:
        start, stop = (scene.span(argument)[0] for argument in node.args[:2])
        yield Change(FixKind.ARGUMENT, 3.8, scene.at(start, stop, ""))
        edits = scene.wrap(node.args[0], "(", "") + scene.wrap(node.args[-1], "", ")")
        yield Change(FixKind.BRACKETS, 3.8, edits)
    if node.args and isinstance(node.args[-1], ast.Lambda):
        yield Change(FixKind.ARGUMENT, 2, scene.wrap(node.args[-1], "key=", ""), new="key=")


def never_called(node: ast.Name | ast.Attribute, scene: Scene) -> Iterator[Change]:
    if scene.is_a(node, ("function", "method", "builtin_function_or_method")):
        yield Change(FixKind.UNCALLED, 1.5, scene.follow(node, "()"))


def lost_result(node: ast.Expr, scene: Scene) -> Iterator[Change]:
    """A new value is worked out and thrown away."""
    value = node.value
    if isinstance(value, ast.Compare) and isinstance(value.ops[0], ast.Eq):
        edits = scene.operator_after(value.left, value.comparators[0], "=")
        yield Change(FixKind.ASSIGNMENT, 0.8, edits, "==", "=")
    elif not isinstance(value, ast.Constant) and scene.types(value) != {"NoneType"}:
        if isinstance(value, ast.BinOp):  # a key beside `=` was hit
            edits = scene.operator_after(value.left, value.right, "=")
            yield Change(FixKind.ASSIGNMENT, 2.4, edits)
        names = [part.id for part in ast.walk(value) if isinstance(part, ast.Name)]
        for name in dict.fromkeys(names):
            if name in scene.variables(node):
                yield Change(FixKind.LOST_RESULT, 2.2, scene.wrap(node, f"{name} = ", ""))


def result_of_nothing(node: ast.Assign | ast.Return, scene: Scene) -> Iterator[Change]:
    """`x.sort()` changes x, and gives None."""
    call = node.value
    if not isinstance(call, ast.Call) or callee_of(call) not in IN_PLACE:
        return
    subject = getattr(call.func, "value", call.func)
    if call.args and scene.is_a(subject, ["type"]):
        subject = call.args[0]
    edits = scene.at(scene.span(node)[0], scene.span(call)[0], "")
    if isinstance(node, ast.Assign):
        yield Change(FixKind.NONE_RESULT, 1.8, edits)
    head = scene.document.text[scene.span(node)[0] : scene.span(call)[0]]
    yield Change(FixKind.NONE_RESULT, 2, edits + scene.add_after(node, head + scene.text(subject)))


RULES: Rules = [
    (ast.Call, wrong_function),
    (ast.Call, needless_call),
    (ast.Call, arguments),
    ((ast.Name, ast.Attribute), never_called),
    (ast.Expr, lost_result),
    ((ast.Assign, ast.Return), result_of_nothing),
]
