"""The portable sandbox: CPython on WASI, with a fresh instance for each case.

    the grader     runner, component, cache, packages, reseeded
      its helpers  host (runs the cases) and builder; only these two load wasmtime, through machine
        instance   inside/wasi, and the rest of inside/ as on any runner

wasmtime has a process of its own, so that it can be killed, holds no answers, and leaves no
threads in a grader that is about to fork.
"""
