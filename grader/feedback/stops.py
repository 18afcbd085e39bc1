"""What to tell a beginner about a program that did not end by itself."""

from grader.assignment.suite import Case
from grader.judge.output import when
from grader.results import Crash
from grader.run.records import Observation, StopReason

EXCEPTIONS = {
    "AttributeError": "The value has no such method or field. Is it the type you think it is?",
    "EOFError": "The program read more input than there was.",
    "FileNotFoundError": "There is no file of that name. Check its spelling and its folder.",
    "ImportError": "Check the name. A package that the handout does not list is not there.",
    "IndexError": "A position lies past the end of a list or string. Check it before you use it.",
    "KeyError": "The dictionary has no such key.",
    "ModuleNotFoundError": "Check the name. A package that the handout does not list is not there.",
    "NameError": "The name has no value yet. Check its spelling, and where it is first set.",
    "PermissionError": "A program may use only the files in its own folder, and no other program.",
    "RecursionError": "A function keeps calling itself. Does it always reach its stopping case?",
    "TypeError": "A value is of the wrong type for this: text for a number, perhaps, or None.",
    "UnboundLocalError": "The variable is used on a path where nothing has set it yet.",
    "ValueError": "The type is right but the value is not, as when int() is given '1.5' or ''.",
    "ZeroDivisionError": "Something was divided by zero.",
}
HINTS = {
    StopReason.ASKED: "Check when it stops asking. An input() that waits for Enter counts too.",
    StopReason.CPU_LIMIT: "Look for a loop whose condition never changes, or for repeated work.",
    StopReason.WALL_LIMIT: "The program was waiting, not computing. Look for a sleep.",
    StopReason.MEMORY_LIMIT: "Look for a list or string that grows without end.",
    StopReason.OUTPUT_LIMIT: "Look for a print inside a loop that never ends.",
    StopReason.DISK_LIMIT: "Look for a loop that keeps writing files.",
}
STOPS = {
    StopReason.ASKED: "asked for more input than there is",
    StopReason.CPU_LIMIT: "reached the CPU time limit",
    StopReason.WALL_LIMIT: "reached the wall-clock time limit",
    StopReason.MEMORY_LIMIT: "reached the memory limit",
    StopReason.OUTPUT_LIMIT: "reached the output limit",
    StopReason.DISK_LIMIT: "reached the disk limit",
    StopReason.CRASHED: "crashed",
    StopReason.REFUSED: "did something that the sandbox does not allow",
}


def what_happened(case: Case, run: Observation, memory_mb: int) -> str:
    if run.stop_reason is StopReason.ASKED and case.expected.steps:
        return (
            f"{when(case.expected.steps[-1])}, your program asked for more input instead of ending."
        )
    if run.crash:
        return f"Your program crashed with {crash_line(run.crash)}"
    size = {
        StopReason.CPU_LIMIT: f" of {run.limits.cpu_seconds:.2g} s",
        StopReason.WALL_LIMIT: f" of {run.limits.wall_seconds:.2g} s",
        StopReason.MEMORY_LIMIT: f" of {memory_mb} MB",
        StopReason.OUTPUT_LIMIT: f" of {run.limits.output_bytes // 1024} KB",
    }
    where = ""
    if run.stopped_at:
        how = "at" if run.stop_reason is StopReason.ASKED else "stuck at"
        where = f", {how} line {run.stopped_at[-1].line}"
    return f"Your program {STOPS[run.stop_reason]}{size.get(run.stop_reason, '')}{where}."


def hint_for(run: Observation) -> str:
    return EXCEPTIONS.get(run.crash.exception, "") if run.crash else HINTS[run.stop_reason]


def crash_line(crash: Crash) -> str:
    return f"{crash.exception}: {crash.message[:300]}" if crash.message else crash.exception
