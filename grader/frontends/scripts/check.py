"""Checks your program against the visible cases. Run: python check.py --help"""

# Any Python must be able to read this file, to be told that it is too old.
import os
import sys

if sys.version_info < (3, 10):  # noqa: UP036
    sys.stderr.write("This check needs Python 3.10 or newer; please install it from python.org.\n")
    sys.exit(2)

engine = os.path.join(os.path.dirname(os.path.abspath(__file__)), "grader_engine")
if not os.path.isdir(engine):
    sys.stderr.write("Unzip the whole kit, and keep check.py beside the folder grader_engine.\n")
    sys.exit(2)

# In place of this folder, where a random.py of yours would be mistaken for Python's own.
here = os.path.realpath(os.path.dirname(engine))
sys.path = [engine] + [path for path in sys.path if os.path.realpath(path) != here]

sys.dont_write_bytecode = False  # or every check would compile the engine anew

from grader.frontends.kit import main  # noqa: E402

sys.exit(main(engine))
