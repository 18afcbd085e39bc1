"""Events travel inside the output stream, which is what keeps them in order with it.

A program can forge one, but can only hurt itself that way: no event withdraws another, and
the exit status and CPU time come from outside the process.
"""

MARK = b"\0\x1bgrader:"

READ = b"r"
ASKED = b"a"  # read after the last line
STDERR = b"e"
IMPORT = b"i"
CRASH = b"c"
OUT_OF_MEMORY = b"m"
OUT_OF_TIME = b"t"
# The pipe runner only: it cannot measure or signal its process from outside.
OUT_OF_PATIENCE = b"w"
CPU_USED = b"u"

# The fork server's own socket, which no program holds: orders have a length, reports are padded.
HEADER_BYTES = 4
REPORT_BYTES = 48
# Stands for the case's own process id in its seccomp filter. No real id is this large.
OWN_PID = 0x7EADBEEF


def encode(kind: bytes, *fields: str) -> bytes:
    payload = " ".join([field.encode("utf-8", "backslashreplace").hex() for field in fields])
    return MARK + kind + payload.encode() + b"\n"
