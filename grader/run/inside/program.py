"""Runs a compiled program so that it cannot tell us from `python program.py`."""

from __future__ import annotations

import builtins
import os
import site
import sys

from . import calls, crashes, events, imports
from .bans import BanWatch
from .console import Console
from .places import Places
from .refusals import RefusalWatch
from .shutdown import finalize
from .stand_ins import STAND_INS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, ModuleType
    from typing import Any, NoReturn
else:
    ModuleType = type(sys)

OUT_OF_MEMORY = events.encode(events.OUT_OF_MEMORY)
MAIN_GLOBALS: dict[str, object] = {"__builtins__": builtins, "__cached__": None}
if sys.version_info < (3, 14):
    MAIN_GLOBALS["__annotations__"] = {}


class Orders:
    """What one case is to do. Only what differs from these defaults has to be sent."""

    cpu_seconds: float
    wall_seconds: float  # not sent by the fork runner
    unbuffered = False
    stays_home = False  # the sandbox has nothing to refuse it
    end_of_input = False
    files_matter = False  # somebody will look at what it wrote
    arguments: tuple[str, ...] = ()
    random_seed: int | None = None
    driver = ""
    # Either may be source: what does not compile is then the case's crash.
    driver_code: CodeType | bytes = b""
    call: CodeType | str = ""

    def __init__(self, given: dict[str, Any]) -> None:
        self.__dict__ = given


class Launch:
    """Made once for each submission. `run` is then called once in each case's process."""

    def __init__(
        self,
        plain_modules: set[str] | frozenset[str],
        *,
        code: CodeType,
        folder: str,
        own_modules: tuple[str, ...] = (),
        sources: dict[str, bytes] | None = None,
        banned: tuple[str, ...] = (),
        preload: tuple[str, ...] = (),
        packages: dict[str, Any] | None = None,
        stand_ins: tuple[str, ...] = (),
        readable: tuple[str, ...] | None = None,
        opens_stdin: bool = False,
    ) -> None:
        """`readable` is what a confined program may read outside its folder."""
        self.code, self.folder = code, folder
        self.module_name = os.path.splitext(os.path.basename(code.co_filename))[0]
        self.own_modules = ("__main__", *[n for n in own_modules if n not in plain_modules])
        sys.dont_write_bytecode = True
        imports.reuse_compiled(folder, sources or {}, code)
        self.console = Console(Places(folder))
        if opens_stdin:
            self.console.see_reads_through_open()
        # What we imported must not hide the student's modules of the same names.
        self.our_modules = [sys.modules.pop(name) for name in set(sys.modules) - plain_modules]
        self.our_modules.append(sys.modules["__main__"])
        for name in stand_ins:
            STAND_INS[name]()
        if packages:
            sys.meta_path.append(imports.PackageFinder(**packages))
        _preload(preload)
        site.setquit()
        site.setcopyright()
        site.sethelper()
        self._name_the_script(code.co_filename, ())
        self._audit_hook = readable and RefusalWatch(self.console, readable).audit_hook
        if banned:
            BanWatch(banned, self.console).start()

    def discount_our_frames(self) -> None:
        """Call from the function that calls `run`, to give the program its full recursion depth."""
        ours = 1 if sys.version_info < (3, 12) else 0  # exec() itself used to count
        frame = sys._getframe()
        while frame.f_back:
            ours, frame = ours + 1, frame.f_back
        ours += 2  # `run` and `_execute`
        get_limit, set_limit = sys.getrecursionlimit, sys.setrecursionlimit
        set_limit(get_limit() + ours)
        sys.getrecursionlimit = lambda: get_limit() - ours
        sys.setrecursionlimit = lambda limit: set_limit(min(limit + ours, 2**31 - 1))

    def run(self, orders: Orders) -> NoReturn:
        self._prepare(orders)
        status = 1
        try:
            try:
                self._execute(orders)
                status = 0
            except SystemExit as request:
                status = _exit_status(request)
            except MemoryError as error:
                self.console.stop(OUT_OF_MEMORY, error)
            except calls.CallExited as exited:
                assert isinstance(exited.__cause__, SystemExit)
                crashes.report(exited.__cause__, self.console)
                status = _exit_status(exited.__cause__)
            except BaseException as error:
                crashes.report(error, self.console)
            finalize(self.own_modules, orders.files_matter)
        finally:
            os._exit(status)

    def _prepare(self, orders: Orders) -> None:
        self.console.end_of_input = orders.end_of_input
        os.chdir(self.folder)
        # Not in the host, whose forks it would report.
        if self._audit_hook and not orders.stays_home:
            sys.addaudithook(self._audit_hook)
        # Only now, so that no import of the host's can ever run a file of the student's.
        sys.path.insert(0, self.folder)
        if orders.unbuffered:
            self.console.stdout.reconfigure(line_buffering=True)  # type: ignore[union-attr]
        if orders.driver or orders.arguments:
            self._name_the_script(orders.driver or self.code.co_filename, orders.arguments)
        if orders.random_seed is not None:
            imports.when_imported("random", lambda module: _seed(module, orders.random_seed))

    def _name_the_script(self, name: str, arguments: tuple[str, ...]) -> None:
        sys.argv = [name, *arguments]
        sys.orig_argv = [sys.executable, *sys.argv]
        self._script_path = os.path.join(self.folder, name)

    def _execute(self, orders: Orders) -> None:
        module = sys.modules["__main__"] = ModuleType("__main__")
        if orders.call:
            module = ModuleType(self.module_name)
            sys.modules.setdefault(self.module_name, module)
        names = module.__dict__
        names.update(MAIN_GLOBALS, __file__=self._script_path)
        code = orders.driver_code if orders.driver else self.code
        if isinstance(code, bytes):
            code = compile(code, orders.driver, "exec", dont_inherit=True)
        exec(code, names)
        if orders.call:
            calls.evaluate(orders.call, names, self.console)


def _preload(names: tuple[str, ...]) -> None:
    for name in names:
        try:  # noqa: SIM105 - contextlib is too heavy to load here
            __import__(name)
        except Exception:  # the case that imports it will say so
            pass
    # Else every fork would draw the same numbers.
    if sys.platform != "win32" and "numpy.random" in sys.modules:
        os.register_at_fork(after_in_child=sys.modules["numpy.random"].seed)


def _seed(random: ModuleType, seed: int | None) -> None:
    if (getattr(random, "__file__", None) or "").startswith(imports.LIBRARY):
        usual = random.seed
        usual(seed)
        # Some textbooks begin with a bare `random.seed()`, which would undo ours.
        vars(random)["seed"] = lambda a=None, version=2: None if a is None else usual(a, version)


def _exit_status(request: SystemExit) -> int:
    if request.code is None or isinstance(request.code, int):
        return (request.code or 0) & 0xFF
    print(request.code, file=sys.stderr)
    return 1
