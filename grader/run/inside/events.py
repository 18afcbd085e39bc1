"""Events travel inside the output stream, which is what keeps them in order with it.

A program can forge one, but can only hurt itself that way: no event withdraws another, and
the exit status and CPU time come from outside the process.
"""

MARK = b"\0\x1bgrader:"

READ = b"r"
ASKED = b"a"  # read after the last line
END_OF_INPUT = b"z"  # the first read to meet end of file
STDERR = b"e"
IMPORT = b"i"
CRASH = b"c"
SYSTEM_ERROR = b"o"  # the errno's name behind a crash, unless the program raised it itself
OUT_OF_MEMORY = b"m"
OUT_OF_TIME = b"t"
STOPPED_AT = b"s"
CALL_BEGAN = b"k"  # with the program's top-level names
CALL_ENDED = b"n"  # with the classes of its exception, if it raised one
VALUE = b"v"
VALUE_TOO_LARGE = b"l"
# Confined only: something that the sandbox always refuses, and a path outside the case's folder.
ATTEMPT = b"d"
PATH_READ = b"p"
PATH_WRITTEN = b"q"
# WASI only: an error that may come of what it lacks. A Refusal's value, then any names.
LACKED = b"x"
ABORTED = -(2**31)  # the exit status that stands for os.abort there
# Only where a runner cannot measure or signal the program from outside.
OUT_OF_PATIENCE = b"w"
CPU_USED = b"u"

# The fork server's own socket, which no program holds: orders have a length, reports are padded.
HEADER_BYTES = 4
REPORT_BYTES = 48
# Stands for the case's own process id in its seccomp filter. No real id is this large.
OWN_PID = 0x7EADBEEF


def encode(kind: bytes, *fields: str) -> bytes:
    return encode_bytes(kind, [field.encode("utf-8", "backslashreplace") for field in fields])


def encode_bytes(kind: bytes, fields: list[bytes]) -> bytes:
    return MARK + kind + " ".join([field.hex() for field in fields]).encode() + b"\n"
