"""Words for what a sandbox kept from a program, which is never the program's fault."""

from grader.run.records import Refusal

NEEDS = {
    Refusal.FILE: "a file outside its folder",
    Refusal.PROCESS: "another process",
    Refusal.NETWORK: "a socket",
    Refusal.LINK: "a link",
    Refusal.SYSTEM_CALL: "a service of the operating system",
    Refusal.FULL_DISK: "room on the disk",
    Refusal.THREAD: "threads",
    Refusal.MODULE: "a module of the library that WASI lacks",
    Refusal.NAME: "a part of a library module that WASI lacks",
    Refusal.COMPILED: "a compiled part of a package",
    Refusal.CAPACITY: "a deeper stack or larger sizes than WASI has",
    Refusal.SYNTAX: "syntax that WASI's Python 3.14 does not accept",
}
