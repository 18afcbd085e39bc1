"""The fixed text of a program's messages: how to read it, find it in output, and rewrite it."""

import ast
import re
import string
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from grader.feedback.edits import Document, Edit
from grader.submissions.source import callee_of, is_main_guard

Part = str | ast.FormattedValue
PERCENT = re.compile(r"%([-+ #0]*\d*(?:\.\d+)?[sdifeEgGr%])")
LONGEST_RULE = 200
# Where a string that stands outside a print may still be on its way to one.
HOLDERS = (ast.Return, ast.Assign, ast.AugAssign, ast.AnnAssign, ast.IfExp, ast.List, ast.Dict)
SPEAKERS = ("input", "write", "write_text", "exit", "quit", "SystemExit", "append")
BRANCHES = (ast.If, ast.IfExp, ast.ExceptHandler, ast.match_case)
WAYS_OUT = (ast.Return, ast.Continue, ast.Break)
MAX_LINES = 30  # of one message


class Template(NamedTuple):
    """One line of a message: fixed texts, with a computed value between each two."""

    texts: tuple[str, ...]
    holes: tuple[tuple[ast.FormattedValue, ...], ...] = ()

    @property
    def shown(self) -> str:
        return "\u2026".join(self.texts).strip()


class Match(NamedTuple):
    """Where a template stands in a line, and what its holes hold there."""

    before: str
    values: tuple[str, ...]
    after: str


class Site(NamedTuple):
    """An expression that makes a message, or the print that does."""

    document: Document
    node: ast.expr
    lines: tuple[Template, ...]
    callee: str  # the function that it is given to, if any
    is_output: bool  # that call does nothing but print

    @property
    def is_print(self) -> bool:
        return self.callee == "print"

    @property
    def is_chosen(self) -> bool:
        """Whether the program decides when to say it."""
        return any(
            _is_a_branch(outer) or _has_a_way_out_before(outer, self.node.lineno)
            for outer in self.document.ancestors(self.node)
        )

    @property
    def as_one_line(self) -> "Site":
        """With its line breaks as part of the fixed text."""
        texts, holes = list(self.lines[0].texts), list(self.lines[0].holes)
        for line in self.lines[1:]:
            texts[-1:] = [texts[-1] + "\n" + line.texts[0], *line.texts[1:]]
            holes += line.holes
        return self._replace(lines=(Template(tuple(texts), tuple(holes)),))

    def rewritten(self, rows: Mapping[int, Template | None]) -> Edit:
        """With other lines in place of these, or without them. Raises ValueError."""
        lines = [rows.get(at, old) for at, old in enumerate(self.lines)]
        parts: list[Part] = []
        for kept in filter(None, lines):
            parts.append("\n")
            for text, hole in zip(kept.texts, (*kept.holes, ()), strict=True):
                parts += [text, *hole]
        new = _expression(parts[1:])
        if self.is_print:
            assert isinstance(self.node, ast.Call)
            kept_keywords = [keyword for keyword in self.node.keywords if keyword.arg != "sep"]
            new = ast.Call(self.node.func, [new], kept_keywords)
        return self.document.replacing(self.node, new)


def sites_in(document: Document) -> Iterator[Site]:
    functions = [node for node in document.nodes if isinstance(node, ast.FunctionDef)]
    speakers = {*SPEAKERS, *(function.name for function in functions)}
    printers = {"pprint", *(function.name for function in functions if _only_prints(function))}
    for node in document.nodes:
        if not isinstance(node, ast.expr):
            continue
        parent = document.parent(node)
        callee = callee_of(parent) if isinstance(parent, ast.Call) and node in parent.args else ""
        is_output = callee in printers or (callee == "write" and _goes_to_the_screen(parent))
        is_output |= _is_a_fixed_row(parent, document)
        parts: list[Part] = []
        if isinstance(node, ast.Call) and callee_of(node) == "print":
            callee, is_output = "print", _goes_to_the_screen(node)
            parts = _printed_by(node)
        elif is_output or callee in speakers or _is_held(node, parent):
            parts = _parts(node)
        if parts and (is_output or _has_text(parts)) and len(lines := _lines(parts)) <= MAX_LINES:
            yield Site(document, node, lines, callee, is_output)


def _only_prints(function: ast.FunctionDef) -> bool:
    """As `def say(text): print(text)` does."""
    call = getattr(function.body[-1], "value", None)
    shown = [getattr(argument, "id", None) for argument in getattr(call, "args", ())]
    is_one_print = len(function.body) == 1 and callee_of(call) == "print"
    return is_one_print and shown == [parameter.arg for parameter in function.args.args]


def _is_a_fixed_row(node: ast.AST | None, document: Document) -> bool:
    """As in `writer.writerow(["end"])`."""
    return (
        isinstance(node, ast.List)
        and callee_of(document.parent(node)) == "writerow"
        and all(isinstance(item, ast.Constant) for item in node.elts)
    )


def _goes_to_the_screen(call: ast.AST | None) -> bool:
    """Of a print or a write."""
    assert isinstance(call, ast.Call)
    files = [keyword.value for keyword in call.keywords if keyword.arg == "file"]
    targets = files if callee_of(call) == "print" else [call.func]
    return all("stdout" in ast.dump(target) for target in targets)


def _is_held(node: ast.expr, parent: ast.AST | None) -> bool:
    return isinstance(parent, HOLDERS) and node not in getattr(parent, "keys", ())


def _has_text(parts: list[Part]) -> bool:
    return any(isinstance(part, str) for part in parts)


def find(texts: Sequence[str], line: str, start: int = 0) -> Match | None:
    """The leftmost reading, in one pass. A line is stripped of its trailing spaces."""
    *inner, last = texts
    last = last.rstrip()
    if not inner:
        at = line.find(last, start) if last else -1
        return None if at < 0 else Match(line[:at], (), line[at + len(last) :])
    first = line.find(inner[0], start)
    if first < 0:
        return None
    values, at = [], first + len(inner[0])
    for text in inner[1:]:
        if (end := line.find(text, at + 1)) < 0:
            return None
        values.append(line[at:end])
        at = end + len(text)
    end = line.rfind(last, at + 1) if last else len(line)
    if end <= at:
        return None
    return Match(line[:first], (*values, line[at:end]), line[end + len(last) :])


def _is_a_branch(node: ast.AST) -> bool:
    return isinstance(node, BRANCHES) and not is_main_guard(node)


def _has_a_way_out_before(block: ast.AST, line: int) -> bool:
    """What follows an early way out, or stands in a loop's `else`, is a branch too."""
    if not isinstance(block, ast.stmt):
        return False
    earlier = (
        statement
        for statement in getattr(block, "body", ())
        if statement.lineno < line and not isinstance(statement, ast.FunctionDef | ast.Try)
    )
    return any(isinstance(node, WAYS_OUT) for statement in earlier for node in ast.walk(statement))


def _printed_by(call: ast.Call) -> list[Part]:
    separator = next((keyword.value for keyword in call.keywords if keyword.arg == "sep"), None)
    between = _parts(separator) if separator else [" "]
    parts: list[Part] = []
    for argument in call.args:
        if isinstance(argument, ast.Starred):
            joiner = ast.Attribute(separator or ast.Constant(" "), "join")
            items = ast.Call(ast.Name("map"), [ast.Name("str"), argument.value], [])
            argument = ast.Call(joiner, [items], [])
        parts += [*between, *_parts(argument)]
    return parts[len(between) :]


def _parts(node: ast.expr) -> list[Part]:
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        return [node.value]
    if isinstance(node, ast.JoinedStr):
        return [part for value in node.values for part in _parts(value)]
    if isinstance(node, ast.FormattedValue):
        return [node]
    if isinstance(node, ast.BinOp) and (parts := _of_operation(node)):
        return parts
    if isinstance(node, ast.Call) and (parts := _of_format(node)):
        return parts
    return [_hole(node)]


def _of_operation(node: ast.BinOp) -> list[Part]:
    left = _parts(node.left)
    if isinstance(node.op, ast.Add):
        both = left + _parts(node.right)
        return both if _has_text(both) else []
    if len(left) != 1 or not isinstance(text := left[0], str):
        return []
    count = getattr(node.right, "value", None)
    if isinstance(node.op, ast.Mult) and isinstance(count, int):
        return [text * count] if count * len(text) <= LONGEST_RULE else []
    return _of_percent(text, node.right) if isinstance(node.op, ast.Mod) else []


def _of_percent(text: str, right: ast.expr) -> list[Part]:
    values = list(right.elts) if isinstance(right, ast.Tuple) else [right]
    first, *pieces = PERCENT.split(text)
    forms, afters = pieces[::2], pieces[1::2]
    if len(forms) - forms.count("%") != len(values):
        return []
    parts: list[Part] = [first]
    for form, after in zip(forms, afters, strict=True):
        if form == "%":
            parts.append("%" + after)
        else:
            value = ast.BinOp(ast.Constant("%" + form), ast.Mod(), ast.Tuple([values.pop(0)]))
            parts += [_hole(value), after]
    return parts


def _of_format(call: ast.Call) -> list[Part]:
    text = getattr(getattr(call.func, "value", None), "value", None)
    if callee_of(call) != "format" or not isinstance(text, str):
        return []
    values = {str(place): value for place, value in enumerate(call.args)}
    values |= {keyword.arg or "": keyword.value for keyword in call.keywords}
    parts: list[Part] = []
    unnamed = iter(values)
    try:
        for fixed, field, form, conversion in string.Formatter().parse(text):
            parts.append(fixed)
            if field is not None:
                value = values[field or next(unnamed)]
                if isinstance(value, ast.Starred) or "{" in (form or ""):
                    return []
                spec = ast.JoinedStr([ast.Constant(form)]) if form else None
                parts.append(ast.FormattedValue(value, ord(conversion) if conversion else -1, spec))
    except (KeyError, ValueError, StopIteration):
        return []
    return parts


def _hole(node: ast.expr) -> ast.FormattedValue:
    return ast.FormattedValue(node, -1, None)


def _lines(parts: list[Part]) -> tuple[Template, ...]:
    lines: list[Template] = []
    texts: list[str] = [""]
    holes: list[tuple[ast.FormattedValue, ...]] = []
    for part in parts:
        if isinstance(part, str):
            first, *later = part.split("\n")
            texts[-1] += first
            for text in later:
                lines.append(Template(tuple(texts), tuple(holes)))
                texts, holes = [text], []
        elif holes and not texts[-1]:  # nothing shows where one value ends and the next begins
            holes[-1] += (part,)
        else:
            holes.append((part,))
            texts.append("")
    return (*lines, Template(tuple(texts), tuple(holes)))


def _expression(parts: list[Part]) -> ast.expr:
    """With `format`, which every Python can write down whatever quotes the values hold."""
    values = [part for part in parts if not isinstance(part, str)]
    if not values:
        return ast.Constant("".join(part for part in parts if isinstance(part, str)))
    text = "".join(
        part.replace("{", "{{").replace("}", "}}") if isinstance(part, str) else "{}"
        for part in parts
    )
    is_plain = [value.conversion < 0 and not value.format_spec for value in values]
    arguments = [
        value.value if plain else ast.JoinedStr([value])
        for value, plain in zip(values, is_plain, strict=True)
    ]
    return ast.Call(ast.Attribute(ast.Constant(text), "format"), arguments, [])
