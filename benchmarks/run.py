"""Every speed figure in docs/speed.md: make bench ARGS='[--rounds N] [NAME ...]'"""

import argparse
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from classes import batch, examples, kinds, scale, suite, wasi
from marking import marking
from one_student import advice, huge, single, waiting
from staff_tools import runaways, sheets, tools
from timing import CORES, Lines

BENCHMARKS: dict[str, Callable[[Path, int], Lines]] = {
    function.__name__: function
    for group in (
        (batch, wasi, suite, examples, kinds, scale),
        (single, advice, waiting, huge),
        (marking, sheets, tools, runaways),
    )
    for function in group
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(BENCHMARKS))
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    if unknown := set(options.names) - set(BENCHMARKS):
        parser.error(f"there is no benchmark {', '.join(sorted(unknown))}")
    print(f"Python {sys.version.split()[0]}, {CORES} cores")
    for name in options.names or BENCHMARKS:
        with tempfile.TemporaryDirectory() as folder:
            for line in BENCHMARKS[name](Path(folder), options.rounds):
                print(line, flush=True)
