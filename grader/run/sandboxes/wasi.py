"""WebAssembly keeps everything from the program, on any system and for any user. See run/wasi."""

import contextlib
from collections.abc import Iterator, Mapping
from importlib.util import find_spec

from grader.errors import how_to_add
from grader.run.packages import Packages, locate
from grader.run.runner import Runner, Sandbox
from grader.run.sandboxes.base import Confining
from grader.run.sandboxes.unconfined import Unconfined

NEEDS = ("componentize_py", "wasmtime")


class Wasi(Confining):
    """The program runs on a CPython of its own, which sees only the folders that it is given."""

    name = "wasi"

    def __init__(
        self, component: str, packages: Packages, readable: Mapping[str, str], plain: Sandbox
    ) -> None:
        self._component, self._packages, self._readable = component, packages, readable
        self._plain = plain

    @classmethod
    def obstacle(cls) -> str | None:
        if all(map(find_spec, NEEDS)):
            return None
        return f"the portable sandbox is not installed ({how_to_add('wasi')})"

    @classmethod
    @contextlib.contextmanager
    def open(cls, packages: tuple[str, ...]) -> Iterator[Sandbox]:
        from grader.run.wasi.component import built_component
        from grader.run.wasi.packages import as_seen_inside, staged

        found = locate(packages)
        with built_component() as component, staged(found, component) as readable:
            yield cls(str(component), as_seen_inside(found), readable, Unconfined(packages))

    def open_runner(self, hash_seed: int = 0) -> Runner:
        from grader.run.wasi.runner import WasiRunner

        if hash_seed:
            raise ValueError("the component has one hash seed; see open_reseeded")
        return WasiRunner(self._component, self._packages, self._readable)

    def open_reseeded(self, hash_seed: int) -> Runner:
        from grader.run.wasi.reseeded import ReseededRunner

        return ReseededRunner(self, self._plain, hash_seed)
