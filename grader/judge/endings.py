"""What to tell a beginner about a program that did not start, or did not end by itself."""

from grader.assignment.cases import Case
from grader.judge.compare import when
from grader.judge.source import source_lines
from grader.results import Crash, Ending, Finding, Place, Run

EXCEPTIONS = {
    "AttributeError": "The value has no such method or field. Is it the type you think it is?",
    "EOFError": "The program read more input than there was.",
    "FileNotFoundError": "There is no file of that name. Are you opening the name that was typed?",
    "ImportError": "Only the standard library and the files you hand in can be imported.",
    "IndexError": "A position lies past the end of a list or string. Check it before you use it.",
    "KeyError": "The dictionary has no such key.",
    "ModuleNotFoundError": "Only the standard library and the files you hand in can be imported.",
    "NameError": "The name has no value yet. Check its spelling, and where it is first set.",
    "PermissionError": "A program may use only the files in its own folder, and no other program.",
    "RecursionError": "A function keeps calling itself. Does it always reach its stopping case?",
    "TypeError": "A value is of the wrong type for this: text for a number, perhaps, or None.",
    "UnboundLocalError": "The variable is used on a path where nothing has set it yet.",
    "ValueError": "The type is right but the value is not, as when int() is given '1.5' or ''.",
    "ZeroDivisionError": "Something was divided by zero.",
}
HINTS = {
    Ending.ASKED: "Check when it stops asking. An input() that only waits for Enter counts too.",
    Ending.CPU_LIMIT: "Look for a loop whose condition never changes, or work that is repeated.",
    Ending.WALL_LIMIT: "The program was waiting, not computing. Look for a sleep.",
    Ending.MEMORY_LIMIT: "Look for a list or string that grows without end.",
    Ending.OUTPUT_LIMIT: "Look for a print inside a loop that never ends.",
    Ending.DISK_LIMIT: "Look for a loop that keeps writing files.",
}
STOPS = {
    Ending.ASKED: "asked for more input than there is",
    Ending.CPU_LIMIT: "reached the CPU time limit",
    Ending.WALL_LIMIT: "reached the wall-clock time limit",
    Ending.MEMORY_LIMIT: "reached the memory limit",
    Ending.OUTPUT_LIMIT: "reached the output limit",
    Ending.DISK_LIMIT: "reached the disk limit",
    Ending.CRASHED: "crashed",
}


def what_happened(case: Case, run: Run, memory_mb: int) -> str:
    if run.ending is Ending.ASKED and case.steps:
        return f"{when(case.steps[-1])}, your program asked for more input instead of ending."
    if run.crash:
        return f"Your program crashed with {crash_line(run.crash)}"
    size = {
        Ending.CPU_LIMIT: f" of {run.limits.cpu_seconds:.2g} s",
        Ending.WALL_LIMIT: f" of {run.limits.wall_seconds:.2g} s",
        Ending.MEMORY_LIMIT: f" of {memory_mb} MB",
        Ending.OUTPUT_LIMIT: f" of {run.limits.output_bytes // 1024} KB",
    }
    return f"Your program {STOPS[run.ending]}{size.get(run.ending, '')}."


def hint_for(run: Run) -> str:
    return EXCEPTIONS.get(run.crash.exception, "") if run.crash else HINTS[run.ending]


def crash_line(crash: Crash) -> str:
    return f"{crash.exception}: {crash.message[:300]}" if crash.message else crash.exception


def unreadable(name: str, data: bytes, error: Exception) -> Finding:
    if b"\0" in data:
        hint = "Hand in plain text, as a code editor saves it: not a document, and not UTF-16."
        return Finding("syntax-error", f"{name} is a binary file, not Python source.", hint)
    if not isinstance(error, SyntaxError):
        return Finding("syntax-error", f"Python cannot read {name}: it is nested too deeply.")
    lines, line = source_lines(data), error.lineno or 1
    place = Place(name, line, "".join(lines[line - 1 : line]).strip()[:200])
    return Finding(
        "syntax-error",
        f"Python cannot read {name}, so no case was run: {error.msg}.",
        "Look at this line and the one before it: brackets, quotes, colons and indentation.",
        places=(place,),
    )
