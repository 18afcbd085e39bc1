import os
import sys

if __name__ == "__main__":
    # `python -m` puts the current folder first, and a student's random.py may lie there.
    if sys.path[0] == os.getcwd():
        del sys.path[0]
    from grader.frontends.cli import main

    raise SystemExit(main())
