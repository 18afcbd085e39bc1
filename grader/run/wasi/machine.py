"""The one use of wasmtime: a loaded component, and instances that get only what they are given."""

import contextlib
import ctypes
import sys
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import wasmtime
from wasmtime import _ffi  # a few settings have no wrapper yet; pyproject.toml pins the version
from wasmtime.component import Component, Linker

from grader.run.wasi.protocol import MACHINE_CODE

Trap = wasmtime.WasmtimeError
# Enough that Python's own check of its stack comes first, and raises RecursionError.
WASM_STACK_BYTES = 16 << 20
THREAD_STACK_BYTES = WASM_STACK_BYTES + (2 << 20)
# Room for one instance at a time. Its pages are restored in place, which only Linux can do, and
# which takes half as long as faulting them in again.
POOL = {
    "linear_memory_keep_resident": 32 << 20,
    "table_keep_resident": 1 << 20,
    "total_component_instances": 1,
    "total_memories": 1,
    "total_stacks": 1,
    "total_gc_heaps": 1,
    "total_tables": 8,
    "total_core_instances": 64,
    "table_elements": 100_000,
    "max_core_instance_size": 8 << 20,
    "max_component_instance_size": 32 << 20,
}


class Grants(NamedTuple):
    """All that an instance can reach. Folders are keyed by the paths that it sees."""

    readable: Mapping[str, str] = {}
    writable: Mapping[str, str] = {}
    environment: Mapping[str, str] = {}
    stdin: bytes = b""
    stdout: Callable[[bytes], None] | None = None
    memory_bytes: int = -1


def new_engine(is_pooled: bool = False) -> wasmtime.Engine:
    config = wasmtime.Config()
    config.epoch_interruption = True
    config.max_wasm_stack = WASM_STACK_BYTES
    _ffi.wasmtime_config_async_stack_size_set(config.ptr(), THREAD_STACK_BYTES)
    if is_pooled:
        pool = _ffi.wasmtime_pooling_allocation_config_new()
        for name, value in POOL.items():
            getattr(_ffi, f"wasmtime_pooling_allocation_config_{name}_set")(pool, value)
        _ffi.wasmtime_pooling_allocation_strategy_set(config.ptr(), pool)
        _ffi.wasmtime_pooling_allocation_config_delete(pool)
    return wasmtime.Engine(config)


class Machine:
    """`imports` are those of guest.wit. One that raises Trap ends the instance."""

    def __init__(
        self, folder: str, imports: Mapping[str, Callable[[Any], None]], one_at_a_time: bool
    ) -> None:
        self._engine = new_engine(is_pooled=one_at_a_time and sys.platform == "linux")
        path = Path(folder, MACHINE_CODE)
        if sys.platform == "win32":  # mapping it shares no memory there, and fails under Wine
            self._component = Component.deserialize(self._engine, path.read_bytes())
        else:
            self._component = Component.deserialize_file(self._engine, str(path))
        self._linker = Linker(self._engine)
        self._linker.add_wasip2()
        with self._linker.root() as root:
            for name, function in imports.items():
                root.add_func(name, lambda _, argument, function=function: function(argument))

    def interrupt(self) -> None:
        """From any thread. An instance that is waiting for the system notices only afterwards."""
        self._engine.increment_epoch()

    @contextlib.contextmanager
    def instance(self, grants: Grants) -> Iterator[Callable[..., Any]]:
        """Gives a way to call its exports by name."""
        with wasmtime.Store(self._engine) as store:
            store.set_wasi(_as_config(grants))
            store.set_limits(memory_size=grants.memory_bytes)
            store.set_epoch_deadline(1)
            instance = self._linker.instantiate(store, self._component)

            def call(name: str, *arguments: str) -> Any:
                function = instance.get_func(store, name)
                assert function
                return function(store, *arguments)

            yield call


def _as_config(grants: Grants) -> wasmtime.WasiConfig:
    config = wasmtime.WasiConfig()
    config.env = list(grants.environment.items())
    for inside, path in grants.readable.items():
        config.preopen_dir(path, inside, fs_mutable=False)
    for inside, path in grants.writable.items():
        config.preopen_dir(path, inside, fs_mutable=True)
    if grants.stdout:
        config.stdout_custom = grants.stdout
    _ffi.wasi_config_set_stdin_bytes(config.ptr(), ctypes.byref(_ffi.bytes_to_capi(grants.stdin)))
    return config
