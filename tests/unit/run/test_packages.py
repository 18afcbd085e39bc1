"""The named distributions and their dependencies can be imported, and nothing else."""

import subprocess
import sys

import pytest
from support import ROOT, WASI, linux_only, posix_only, write

from grader.errors import UserError
from grader.run import packages
from grader.run.packages import installed_versions
from grader.run.records import Refusal

KINDS = ["fork", "pipe", "landlock", "chroot"]


def install(site, name, files, *requires):
    info = f"{name.replace('-', '_')}-1.5.dist-info"
    needs = "".join(f"Requires-Dist: {need}\n" for need in requires)
    files[f"{info}/METADATA"] = f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.5\n{needs}"
    write(site, files | {f"{info}/RECORD": "".join(f"{file},,\n" for file in files)})


@pytest.fixture
def site(tmp_path, monkeypatch):
    needs = "Lab_Base>=1", "absent; python_version < '3'", "lab-extra; extra == 'more'"
    install(tmp_path, "lab-top", {"top/__init__.py": "import base", "top/word.txt": "word"}, *needs)
    install(tmp_path, "lab-base", {"base.py": "", "shared/mine/__init__.py": ""}, "lab-top")
    install(tmp_path, "lab-extra", {"extra.py": "", "shared/theirs/__init__.py": ""})
    install(tmp_path, "lab-broken", {"broken.py": ""}, "lab-absent")
    monkeypatch.syspath_prepend(tmp_path)
    packages._with_dependencies.cache_clear()
    return tmp_path


def test_versions_follow_dependencies_and_their_markers(site):
    assert installed_versions(["Lab.Top"]) == {"lab-base": "1.5", "lab-top": "1.5"}
    assert "lab-extra" in installed_versions(["lab-top[more]"])


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("lab-absent", "lab-absent is not installed"),
        ("lab-broken", "lab-absent, which lab-broken needs, is not installed"),
        ("yaml", "yaml is a module. Name its distribution, PyYAML"),
        ("Grader", "the grader itself"),
        ("two words", "not a distribution's name"),
    ],
)
def test_a_bad_name_is_named(site, name, message):
    with pytest.raises(UserError, match=message):
        installed_versions([name])


@pytest.mark.parametrize("kind", [*KINDS, WASI])
def test_only_the_named_packages_can_be_imported(open_kind, site, kind):
    source = """
        import importlib.metadata, importlib.resources
        for name in "top base shared.mine extra shared.theirs grader yaml".split():
            try:
                print(importlib.import_module(name).__name__)
            except ImportError:
                pass
        print(importlib.metadata.version("lab_top"))
        print(importlib.resources.files("top").joinpath("word.txt").read_text())
        """
    with open_kind(kind, ("lab-top",)) as run:
        assert run(source).stdout.text.split() == ["top", "base", "shared.mine", "1.5", "word"]
        assert run("import base", {"base.py": "print('own')"}).stdout.text == "own\n"


@pytest.mark.parametrize("kind", [WASI])
def test_wasi_takes_a_package_only_if_it_can_do_without_its_compiled_part(open_kind, site, kind):
    optional = "try: from . import fast\nexcept ImportError: print('slow')"
    install(site, "lab-either", {"either/__init__.py": optional, "either/fast.abi3.so": ""})
    install(site, "lab-only", {"only/__init__.py": "from . import fast", "only/fast.abi3.so": ""})
    with open_kind(kind, ("lab-either",)) as run:
        seen = run("import either")
        assert (seen.stdout.text, seen.refusal) == ("slow\n", None)
        assert run("import either.fast").refusal is Refusal.COMPILED
        assert run("import either.fats").refusal is None
    with pytest.raises(UserError, match="`import only` fails"), open_kind(kind, ("lab-only",)):
        pass


@linux_only
@pytest.mark.parametrize("kind", KINDS)
def test_numpy_works_under_the_default_limits(open_kind, kind):
    pytest.importorskip("numpy")
    source = """
        import numpy as np
        square = np.eye(300) * 2
        print(np.linalg.inv(square @ square)[0, 0], np.random.rand())
        """
    with open_kind(kind, ("numpy",)) as run:
        first, second = run(source), run.run()
        hog = run("import numpy, time\nkept = numpy.ones(40_000_000)\ntime.sleep(10)")
    assert first.stdout.text.startswith("0.25 "), first
    assert first.stdout != second.stdout
    assert (first.refusal, hog.stop_reason.value) == (None, "memory-limit")


@posix_only
def test_packages_are_found_from_a_python_without_site_packages(tmp_path):
    import packaging

    (tmp_path / "packaging").symlink_to(packaging.__path__[0])
    script = f"import sys; sys.path += [{str(ROOT)!r}, {str(tmp_path)!r}]\n"
    script += "from grader.run.packages import installed_versions as v; print(*v(['jinja2']))"
    done = subprocess.run([sys.executable, "-I", "-S", "-c", script], capture_output=True)
    assert done.stdout.split() == [b"jinja2", b"markupsafe"], done.stderr
