"""A helper process that builds the component from our own source, or compiles a folder for it."""

import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import wasmtime
from wasmtime.component import Component

from grader.run import usable_cores
from grader.run.wasi.machine import THREAD_STACK_BYTES, Grants, Machine, new_engine
from grader.run.wasi.protocol import LIBRARY, MACHINE_CODE

HERE = Path(__file__).parent
# The name by which componentize-py knows an extension module.
EXTENSION = "environment.cpython-314-wasm32-wasi.so"
UNUSED_IMPORTS = dict.fromkeys(("send", "mark", "leave"), lambda _: None)


def build(target: str) -> None:
    from componentize_py import componentize

    folder = Path(target)
    stage = folder / "stage"
    ignore = shutil.ignore_patterns("__pycache__")
    shutil.copytree(HERE.parent / "inside", stage / "inside", ignore=ignore)
    (stage / EXTENSION).write_bytes(wasmtime.wat2wasm((HERE / "environment.wat").read_text()))
    componentize(
        wit_path=[HERE / "guest.wit"],
        worlds=["guest"],
        features=[],
        all_features=False,
        world_module=None,
        python_path=[str(stage)],
        module_worlds=[],
        app_name="inside.wasi.guest",
        output_path=stage / "component.wasm",
        stub_wasi=False,
        import_interface_names=[],
        export_interface_names=[],
        full_names=False,
        intersect_world=None,
    )
    compiled = Component(new_engine(), (stage / "component.wasm").read_bytes())
    (folder / MACHINE_CODE).write_bytes(compiled.serialize())
    library = (stage / LIBRARY[1:]).rename(folder / LIBRARY[1:])  # the guest put it there
    shutil.rmtree(stage)
    precompile(target, str(library), LIBRARY)


def precompile(component: str, folder: str, inside: str) -> None:
    """No case can write .pyc files, and compiling a large module would take most of its time."""
    machine = Machine(component, UNUSED_IMPORTS, one_at_a_time=False)
    library = {} if inside == LIBRARY else {LIBRARY: component + LIBRARY}
    grants = Grants(readable=library, writable={inside: folder})
    paths = [f"{inside}/{p.relative_to(folder).as_posix()}" for p in Path(folder).rglob("*.py")]

    def compile_all(share: list[str]) -> None:
        with machine.instance(grants) as call:
            call("precompile", "\n".join(share))

    cores = min(len(usable_cores()), 4)
    threading.stack_size(THREAD_STACK_BYTES)
    with ThreadPoolExecutor(cores) as pool:
        list(pool.map(compile_all, [paths[first::cores] for first in range(cores)]))
