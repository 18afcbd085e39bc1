"""The one seam for every kind of case: an Invocation goes in, and an Observation comes out."""

from collections.abc import Mapping
from enum import Enum
from types import CodeType
from typing import NamedTuple

from grader.results import Crash, Location


class Program(NamedTuple):
    """What stays the same for all of one program's cases."""

    code: CodeType  # of the one of `files` that its file name names; WASI compiles that anew
    files: Mapping[str, bytes]  # the student's and the instructor's; every case starts with them
    imports: frozenset[str] = frozenset()  # the modules that its source names
    banned: tuple[str, ...] = ()  # the modules whose use is to be reported
    memory_bytes: int = 256 << 20


class Invocation(NamedTuple):
    """What to start, and what to give it."""

    program: str
    typed: tuple[str, ...] = ()
    files: Mapping[str, bytes] = {}  # over the program's own
    end_of_input: bool = False  # a read after the last line gets end of file, and is not stopped
    driver: str = ""  # one of `files`, run as the main script in place of the program
    call: str = ""  # an expression, worked out among the program's names once it is imported
    arguments: tuple[str, ...] = ()
    collect: tuple[str, ...] = ()  # the files to read back afterwards
    lists_written: bool = False  # also find out which files it made or changed, which is slower
    random_seed: int | None = None


class Limits(NamedTuple):
    """What one run may use."""

    cpu_seconds: float
    wall_seconds: float
    output_bytes: int


class StopReason(Enum):
    """Why a run ended."""

    EXITED = "exited"
    CRASHED = "crashed"
    ASKED = "asked"  # for a line after the last one
    CPU_LIMIT = "cpu-limit"
    WALL_LIMIT = "wall-limit"
    MEMORY_LIMIT = "memory-limit"
    OUTPUT_LIMIT = "output-limit"
    DISK_LIMIT = "disk-limit"
    REFUSED = "refused"  # it failed on something that only our sandbox, or our full disk, denies


class Refusal(Enum):
    """What a program was denied that it would have had under plain Python."""

    FILE = "file"  # outside its folder
    PROCESS = "process"
    NETWORK = "network"
    LINK = "link"
    SYSTEM_CALL = "system-call"
    FULL_DISK = "full-disk"
    # What only WASI lacks.
    THREAD = "thread"
    MODULE = "module"  # of the standard library
    NAME = "name"  # in such a module
    COMPILED = "compiled"  # part of a package
    CAPACITY = "capacity"  # of its stack, or of its 32-bit sizes
    SYNTAX = "syntax"  # which our Python accepts


class Output(NamedTuple):
    """What a program printed, cut at each read."""

    replies: tuple[str, ...]  # before the first typed line, after it, and so on
    # The tail of the last reply that followed the first read to meet end of file, if one did.
    after_end: str | None = None

    @property
    def text(self) -> str:
        return "".join(self.replies)


class ImportUse(NamedTuple):
    """A module, and the line of the student's that imports or uses it."""

    module: str
    place: Location


class Opaque(NamedTuple):
    """A returned object that is not plain data."""

    type_name: str
    text: str  # its repr, with any memory address left out


class CallFacts(NamedTuple):
    """What came of a call, once the program had been imported."""

    defined: tuple[str, ...]  # the program's top-level names
    printed: str  # by the call itself, and not by the import
    # Made anew from None, bool, int, float, complex, str, bytes, list, tuple, set, dict, Opaque
    # and frozenset, at most 100 deep.
    value: object = None
    has_returned: bool = False
    raised: tuple[str, ...] = ()  # the name of the exception's class, then those of its bases


class Observation(NamedTuple):
    """What one process did. Facts only: nothing here says whether they are right."""

    stop_reason: StopReason
    exit_code: int
    stdout: Output
    console: Output  # the same with standard error woven in
    limits: Limits
    cpu_seconds: float = 0.0
    idle_seconds: float = 0.0
    crash: Crash | None = None
    imports: tuple[ImportUse, ...] = ()  # of banned modules, by the student's own code
    stopped_at: tuple[Location, ...] = ()  # at a limit or a read too many; outermost first
    collected: Mapping[str, bytes] = {}  # those of `collect` that exist as plain files
    written: tuple[str, ...] = ()  # if `lists_written` asked
    call: CallFacts | None = None  # None for a call too, if the import never finished
    # Always there with REFUSED. A program may also catch the error and go on: if its case then
    # fails, that may be our doing, and is for a person to decide.
    refusal: Refusal | None = None

    def conduct(self) -> object:
        """What is equal for two runs that did the same."""
        return self.stop_reason, self.exit_code, self.console, self.collected, repr(self.call)
