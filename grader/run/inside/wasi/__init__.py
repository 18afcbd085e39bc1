"""What only the WASI sandbox runs. This is CPython 3.14, whatever the grader's own Python is."""

import os
import sys

if sys.platform == "wasi":
    # The rest of `inside` finds the library by this, and Python has guessed a folder too deep.
    os.__file__ = "/python/os.py"
