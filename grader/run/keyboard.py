"""Types a case's lines through pexpect.

All lines are typed ahead, and the program's side hands them over one read at a time and marks
each read in the output. So nothing ever waits for a prompt, or for silence.
"""

import threading
from collections.abc import Callable

# No system's pipe holds less, so a write of this size never blocks.
PIPE_BYTES = 4000


def type_ahead(send: Callable[[bytes], int], hang_up: Callable[[], None], keys: bytes) -> None:
    def type_all() -> None:
        try:
            rest = keys
            while rest:
                rest = rest[send(rest) :]
        except OSError:  # the program ended without reading it all
            pass
        finally:
            hang_up()

    if len(keys) <= PIPE_BYTES:
        type_all()
    else:
        threading.Thread(target=type_all, daemon=True).start()
