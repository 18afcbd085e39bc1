"""The least that a fresh process for each case can cost: no confinement, judging or reports.

python -S bare_fork.py PUZZLES PROGRAM...
"""

import gc
import io
import os
import sys

folder, *programs = sys.argv[1:]
os.chdir(folder)
puzzles = [name for name in os.listdir() if name.endswith(".in")]
for program in programs:
    with open(program, "rb") as file:
        code = compile(file.read(), program, "exec")
    for name in {"collections", "re"}.intersection(code.co_names):
        __import__(name)
    gc.freeze()
    for puzzle in puzzles:
        if not (pid := os.fork()):
            sys.stdin = io.StringIO(puzzle)
            exec(code, {"__name__": "__main__"})
            sys.stdout.flush()
            os._exit(0)
        if os.waitpid(pid, 0)[1]:
            sys.exit(2)
