"""A program's source, read as Python reads it, with the student's own modules that it imports."""

import ast
import contextlib
import functools
import importlib.util
import posixpath
import re
import warnings
from collections.abc import Collection, Iterable, Iterator, Mapping
from types import CodeType
from typing import Any

from grader.files import split_lines
from grader.results import Finding, FindingKind, Location
from grader.run.records import ImportUse, Invocation

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
IMPORTING_CALLS = ("__import__", "import_module")
EVALUATING_CALLS = ("exec", "eval")
MAX_TOKENS = 300_000
SMALL_BYTES = 20_000  # taken to be all tokens, which spares the count
TOKEN = re.compile(rb"\w+|\S|\n")
CODING_LINE = re.compile(
    rb"(?:\xef\xbb\xbf)?(?:[^\r\n]*(?:\r\n?|\n))??[ \t\f]*#[^\r\n]*?coding[:=][ \t]*([-\w.]+)"
)
ODD_ENCODING = re.compile(
    rb"(?i)puny|idna|escape|utf.?7|u7|_codec|zlib|zip|bz2|base.?64|hex|quo|uu|rot"
)
UNREADABLE = (SyntaxError, ValueError, RecursionError, MemoryError)


class TooLarge(Exception):
    """Source that would take too much memory or time to read. A person has to look at it."""


class Source:
    """Raises one of UNREADABLE if the program itself does not compile, or TooLarge."""

    def __init__(self, name: str, files: Mapping[str, bytes], also: Collection[str] = ()) -> None:
        """`also` are modules that something other than the program imports, such as a driver."""
        self.name, self.files, self.also = name, files, also
        self._room = MAX_TOKENS
        self._admit(name)
        self.code: CodeType = _quietly_compile(files[name], name, 0)
        self.trees: dict[str, ast.Module] = {}
        self.imports: list[ImportUse] = []
        waiting = [file for module in also for file in _files_of(module) if file in files] + [name]
        while waiting:
            file = waiting.pop()
            if file in self.trees:
                continue
            if file != name:
                self._admit(file)
            try:
                self.trees[file] = _quietly_compile(files[file], file, ast.PyCF_ONLY_AST)
            except UNREADABLE:  # a broken module shows as a crash, if its import is ever reached
                continue
            for module, line in _imports_in(self.trees[file], file, files[file]):
                self.imports.append(ImportUse(module, Location(file, line)))
                waiting += [name for name in _files_of(module) if name in files]

    def quoted(self, place: Location) -> Location | None:
        """The place with its line of source; None if the submission has no such place."""
        lines = source_lines(self.files.get(place.file, b""))
        if not 1 <= place.line <= len(lines):
            return None
        return place._replace(source=lines[place.line - 1].strip()[:200])

    def module_files(self) -> list[str]:
        """Every file that one of the imports could mean."""
        modules = [*(use.module for use in self.imports), *self.also]
        return [name for module in modules for name in _files_of(module)]

    def _admit(self, file: str) -> None:
        """The parser needs about 500 bytes for each token, so they are counted first."""
        data = self.files[file]
        if _has_odd_encoding(data):
            raise TooLarge(f"{file} names an encoding that no editor saves in.")
        self._room -= len(data) if len(data) < SMALL_BYTES else sum(1 for _ in TOKEN.finditer(data))
        if self._room < 0:
            raise TooLarge(f"{self.name} and its modules are longer than {MAX_TOKENS:,} tokens.")


def imports_of_others(
    given: Mapping[str, bytes], invocations: Iterable[Invocation]
) -> tuple[str, ...]:
    """The modules that the instructor's drivers and given files import."""
    files = {
        *given.items(),
        *(pair for invocation in invocations for pair in invocation.files.items()),
    }
    modules: set[str] = set()
    for name, data in files:
        if name.endswith(".py"):
            with contextlib.suppress(*UNREADABLE):
                tree = _quietly_compile(data, name, ast.PyCF_ONLY_AST)
                modules.update(module for module, _ in _imports_in(tree, name, data))
    return tuple(sorted(modules))


def last_name(node: ast.AST) -> str:
    """`size` for both `size` and `self.size`; empty for anything else."""
    return getattr(node, "id", "") or getattr(node, "attr", "")


def callee_of(node: ast.AST | None) -> str:
    """The name of the function or method that a node calls, if it is a call."""
    return last_name(node.func) if isinstance(node, ast.Call) else ""


def is_main_guard(node: ast.AST) -> bool:
    return isinstance(node, ast.If) and "'__name__'" in ast.dump(node.test)


def _has_odd_encoding(data: bytes) -> bool:
    """Some take quadratic time to decode, and others could hide tokens from the count."""
    match = CODING_LINE.match(data)
    return bool(match and ODD_ENCODING.search(match[1]))


def unreadable(name: str, data: bytes, error: Exception) -> Finding:
    """Why a program does not compile."""
    kind = FindingKind.SYNTAX_ERROR
    if b"\0" in data:
        hint = "Hand in plain text, as a code editor saves it: not a document, and not UTF-16."
        return Finding(kind, f"{name} is a binary file, not Python source.", hint)
    if not isinstance(error, SyntaxError):
        return Finding(kind, f"Python cannot read {name}: it is nested too deeply.")
    lines, line = source_lines(data), error.lineno or 1
    place = Location(name, line, "".join(lines[line - 1 : line]).strip()[:200])
    return Finding(
        kind,
        f"Python cannot read {name}, so no case was run: {error.msg}.",
        "Look at this line and the one before it: brackets, quotes, colons and indentation.",
        places=(place,),
    )


def _files_of(module: str) -> list[str]:
    parts = module.split(".")
    if not all(part.isidentifier() for part in parts):
        return []
    stems = ["/".join(parts[:count]) for count in range(1, len(parts) + 1)]
    return [stem + end for stem in stems for end in (".py", "/__init__.py")]


@functools.lru_cache(maxsize=8)
def source_lines(data: bytes) -> list[str]:
    try:
        text = ascii(data) if _has_odd_encoding(data) else importlib.util.decode_source(data)
    except (SyntaxError, UnicodeError, LookupError):
        text = data.decode("utf-8", "backslashreplace")
    return split_lines(text)


@functools.lru_cache(maxsize=8)  # finding a program's modules and grading it both read it
def _quietly_compile(source: bytes | str, name: str, flags: int) -> Any:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return compile(source, name, "exec", flags, dont_inherit=True, optimize=0)


def _statements(tree: ast.Module) -> list[ast.AST]:
    found: list[ast.AST] = [tree]
    for node in found:
        for field in ("body", "orelse", "finalbody", "handlers", "cases"):
            found += getattr(node, field, ())
    return found


def _imports_in(tree: ast.Module, file: str, text: bytes) -> Iterator[tuple[str, int]]:
    # Walking every expression is the slow part, and few programs need it.
    has_calls = re.search(rb"__import__|import_module|exec|eval", text)
    for node in ast.walk(tree) if has_calls else _statements(tree):
        if isinstance(node, ast.Import):
            yield from ((alias.name, node.lineno) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            package = posixpath.normpath(file + "/.." * node.level).split("/") if node.level else []
            module = [part for part in [*package, node.module] if part and part != "."]
            yield from ((".".join([*module, alias.name]), node.lineno) for alias in node.names)
            yield ".".join(module), node.lineno
        elif isinstance(node, ast.Call) and node.args:
            yield from ((module, node.lineno) for module in _imported_by(node, file))


def _imported_by(call: ast.Call, file: str) -> list[str]:
    called = callee_of(call)
    text = call.args[0].value if isinstance(call.args[0], ast.Constant) else None
    if isinstance(text, str) and called in IMPORTING_CALLS:
        return [text]
    if isinstance(text, str) and called in EVALUATING_CALLS and isinstance(call.func, ast.Name):
        try:
            tree = _quietly_compile(text, file, ast.PyCF_ONLY_AST)
        except UNREADABLE:
            return []
        return [module for module, _ in _imports_in(tree, file, text.encode())]
    return []
