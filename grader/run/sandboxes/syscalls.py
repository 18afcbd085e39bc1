"""The two seccomp filters. What Landlock or the jail does not cover is refused here."""

import errno
import os

import pyseccomp as seccomp
from pyseccomp import ALLOW, EQ, ERRNO, MASKED_EQ, NE, Arg

from grader.run.inside.events import OWN_PID

# Safe with any arguments: they touch only the process itself, or paths that are checked anyway.
ALLOWED = """
    read write readv writev pread64 pwrite64 lseek _llseek close close_range dup dup2 dup3
    pipe pipe2 eventfd2 sendfile copy_file_range ftruncate ftruncate64 fsync fdatasync fadvise64
    statfs statfs64 fstatfs fstatfs64 flock getcpu
    stat stat64 fstat fstat64 lstat lstat64 newfstatat fstatat64 statx access faccessat faccessat2
    readlink readlinkat getdents getdents64 getcwd chdir fchdir umask
    mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2
    brk mmap mmap2 munmap mremap mprotect madvise msync membarrier
    futex futex_time64 set_robust_list set_tid_address rseq sched_yield sched_getaffinity
    rt_sigaction rt_sigprocmask rt_sigreturn sigreturn rt_sigpending rt_sigsuspend
    rt_sigtimedwait sigaltstack restart_syscall pause alarm setitimer getitimer
    nanosleep clock_nanosleep clock_nanosleep_time64 clock_gettime clock_gettime64 clock_getres
    gettimeofday time times getrusage getrlimit ugetrlimit setrlimit getrandom uname sysinfo
    getpid getppid gettid getuid geteuid getgid getegid getresuid getresgid getgroups getpgrp
    poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait
    recvfrom recvmsg getsockname getsockopt shutdown wait4 waitid exit exit_group
    clone fork vfork kill tgkill
""".split()
# Reported as done and not done: shutil.copy needs that, and Landlock does not cover modes.
IGNORED = ("chmod", "fchmod", "fchmodat", "fchmodat2")
# The same for shutil.copy2, by the position of the times. With no times given these are refused,
# which is what makes Path.touch go on to create its file.
TIME_SETTERS = {"utimensat": 2, "utimensat_time64": 2}
# As on a file system that has no extended attributes, which the library takes in its stride.
UNSUPPORTED = ("listxattr", "llistxattr", "flistxattr", "getxattr", "lgetxattr", "fgetxattr")
FICLONE = 0x40049409
# Descriptors, their flags, and the locks that sqlite3 takes. Not F_SETOWN, which aims a signal.
FCNTL_COMMANDS = (0, 1, 2, 3, 4, 5, 6, 7, 1030)
IOCTL_REQUESTS = (0x5401, 0x5413, 0x541B, 0x5421, 0x5450, 0x5451)  # isatty, size, FIO*
AF_UNIX = 1
PR_SET_NAME, PR_SET_SECCOMP = 15, 22
CLONE_THREAD = 0x10000
SOCKET_TYPE, SOCK_STREAM = 0xF, 1
REFUSE = ERRNO(errno.EPERM)


def server_filter() -> bytes:
    """An allowlist, loaded once and inherited by every case."""
    rules = seccomp.SyscallFilter(REFUSE)
    for name in ALLOWED:
        _add(rules, ALLOW, name)
    _add_harmless_answers(rules)
    for name, flags in (("open", 1), ("openat", 2)):
        # Older Landlock lets a read-only open truncate.
        _add(rules, ALLOW, name, Arg(flags, MASKED_EQ, os.O_TRUNC, 0))
        for mode in (os.O_WRONLY, os.O_RDWR):
            _add(rules, ALLOW, name, Arg(flags, MASKED_EQ, os.O_ACCMODE, mode))
    for command in FCNTL_COMMANDS:
        _add(rules, ALLOW, "fcntl", Arg(1, EQ, command))
        _add(rules, ALLOW, "fcntl64", Arg(1, EQ, command))
    for request in IOCTL_REQUESTS:
        _add(rules, ALLOW, "ioctl", Arg(1, EQ, request))
    # asyncio talks to itself over a connected pair. Neither end can be pointed elsewhere.
    stream = Arg(1, MASKED_EQ, SOCKET_TYPE, SOCK_STREAM)
    _add(rules, ALLOW, "socketpair", Arg(0, EQ, AF_UNIX), stream)
    _add(rules, ALLOW, "sendto", Arg(4, EQ, 0))
    _add(rules, ALLOW, "prlimit64", Arg(0, EQ, 0))
    _add(rules, ALLOW, "prctl", Arg(0, EQ, PR_SET_SECCOMP))
    _add(rules, ALLOW, "prctl", Arg(0, EQ, PR_SET_NAME))
    return _compiled(rules)


def _add_harmless_answers(rules: seccomp.SyscallFilter) -> None:
    """Calls that are never made, with the answer that lets the library carry on."""
    for name in IGNORED:
        _add(rules, ERRNO(0), name)
    for name, times in TIME_SETTERS.items():
        _add(rules, ERRNO(0), name, Arg(times, NE, 0))
    for name in UNSUPPORTED:
        _add(rules, ERRNO(errno.ENOTSUP), name)
    _add(rules, ERRNO(errno.ENOTSUP), "ioctl", Arg(1, EQ, FICLONE))
    # The C library tries the older call, whose arguments we can see, only on this error.
    for name in ("clone3", "openat2"):
        _add(rules, ERRNO(errno.ENOSYS), name)


def case_filter() -> bytes:
    """Takes away what only the server needed. Short, because every case has to load it."""
    rules = seccomp.SyscallFilter(ALLOW)
    _add(rules, REFUSE, "fork")
    _add(rules, REFUSE, "vfork")
    _add(rules, REFUSE, "clone", Arg(0, MASKED_EQ, CLONE_THREAD, 0))
    _add(rules, REFUSE, "kill", Arg(0, NE, OWN_PID))
    _add(rules, REFUSE, "tgkill", Arg(0, NE, OWN_PID))
    return _compiled(rules)


def _add(rules: seccomp.SyscallFilter, action: int, name: str, *arguments: Arg) -> None:
    number = seccomp.resolve_syscall(seccomp.Arch.NATIVE, name)
    if number >= 0:  # else this architecture, or this libseccomp, has no such call
        rules.add_rule(action, number, *arguments)


def _compiled(rules: seccomp.SyscallFilter) -> bytes:
    reading, writing = os.pipe()  # a filter is far smaller than a pipe
    with open(writing, "wb") as file:
        rules.export_bpf(file)
    with open(reading, "rb") as file:
        return file.read()
