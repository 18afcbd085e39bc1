"""Small changes to a student's source, which leave every other line where it was."""

import ast
import copy
import importlib.util
import io
import itertools
import tokenize
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from grader.results import Location
from grader.submissions.source import UNREADABLE, Source

LONGEST_SHOWN = 300


class Edit(NamedTuple):
    """New text for one stretch of a file, counted in characters of the file as handed in."""

    file: str
    start: int
    end: int
    text: str

    def overlaps(self, other: "Edit") -> bool:
        return self.file == other.file and self.start < other.end and other.start < self.end


class Document:
    """One file's text and tree."""

    def __init__(self, file: str, data: bytes, tree: ast.Module) -> None:
        self.file, self.tree = file, tree
        self.text = importlib.util.decode_source(data)
        self.lines = self.text.split("\n")
        self._starts = [0, *itertools.accumulate(len(line) + 1 for line in self.lines)]
        self.nodes = list(ast.walk(tree))
        self._parents = {child: node for node in self.nodes for child in ast.iter_child_nodes(node)}

    def parent(self, node: ast.AST) -> ast.AST | None:
        return self._parents.get(node)

    def ancestors(self, node: ast.AST) -> Iterator[ast.AST]:
        """Innermost first."""
        while node in self._parents:
            node = self._parents[node]
            yield node

    def span(self, node: ast.expr | ast.stmt | ast.arg) -> tuple[int, int]:
        assert node.end_lineno is not None and node.end_col_offset is not None
        return self._at(node.lineno, node.col_offset), self._at(
            node.end_lineno, node.end_col_offset
        )

    def replacing(self, node: ast.expr, new: ast.expr) -> Edit:
        """Raises ValueError where this Python cannot write the result down."""
        # Before 3.12 nothing inside an f-string knows its place, so the whole string is rewritten.
        strings = [outer for outer in self.ancestors(node) if isinstance(outer, ast.JoinedStr)]
        if strings:
            node, new = strings[-1], copy.deepcopy(strings[-1], {id(node): new})
        start, end = self.span(node)
        text, breaks = ast.unparse(new), self.text.count("\n", start, end)
        is_bound = isinstance(
            new, ast.Constant | ast.JoinedStr | ast.Call | ast.Name | ast.Subscript
        )
        if breaks or not is_bound:
            text = "(" + text + "\n" * breaks + ")"
        return Edit(self.file, start, end, text)

    def place(self, edit: Edit) -> Location:
        line = self.text.count("\n", 0, edit.start) + 1
        return Location(self.file, line, self.lines[line - 1].strip()[:200])

    def before_and_after(self, edit: Edit) -> tuple[str, str]:
        """The whole lines that it touches."""
        left = self.text[self.text.rfind("\n", 0, edit.start) + 1 : edit.start]
        right = self.text[edit.end :].partition("\n")[0]
        before, after = (
            (left + middle + right).strip()[:LONGEST_SHOWN]
            for middle in (self.text[edit.start : edit.end], edit.text)
        )
        return before, after

    def _at(self, line: int, offset: int) -> int:
        """The parser counts a line's bytes."""
        return self._starts[line - 1] + len(self.lines[line - 1].encode()[:offset].decode())


def documents_of(source: Source, but: Iterable[str] = ()) -> dict[str, Document]:
    return {
        file: Document(file, source.files[file], tree)
        for file, tree in source.trees.items()
        if file not in but
    }


def edited(source: Source, edits: Sequence[Edit]) -> Source | None:
    """None if the edits collide, or the program no longer compiles."""
    if any(first.overlaps(second) for first, second in itertools.combinations(edits, 2)):
        return None
    files = dict(source.files)
    try:
        for file in {edit.file for edit in edits}:
            text = importlib.util.decode_source(files[file])
            for edit in sorted((edit for edit in edits if edit.file == file), reverse=True):
                text = text[: edit.start] + edit.text + text[edit.end :]
            files[file] = encoded_like(files[file], text)
        return Source(source.name, files, source.also)
    except UNREADABLE:
        return None


def encoded_like(original: bytes, text: str) -> bytes:
    """In the encoding that the original's coding line names."""
    return text.encode(tokenize.detect_encoding(io.BytesIO(original).readline)[0])
