"""A ban charges the student's own lines, and never what the library does for them."""

import pytest

from grader.results import Location
from grader.run.records import ImportUse, StopReason


@pytest.mark.parametrize(
    ("banned", "source"),
    [
        (
            "time",
            "import datetime\ntoday = datetime.date.today()\nf'{today:%Y}', today.timetuple()",
        ),
        ("time", "import datetime\ndatetime.datetime.strptime('2031', '%Y').strftime('%Y')"),
        ("heapq", "import collections\ncollections.Counter('ab').most_common(1)"),
        ("collections", "import functools, decimal, pickle\npickle.dumps(decimal.Decimal(1))"),
        ("copyreg", "import copy\nclass A: pass\ncopy.copy(A()), A().__reduce_ex__(2)"),
        ("sys", "import importlib, json\nimportlib.import_module('csv')\nprint(input())\nexit()"),
        ("sys", "import inspect, os\nassert inspect.ismodule(os) and inspect.ismodule(inspect)"),
        ("os", "import pathlib, random\npathlib.Path('a').write_text('a')"),
        ("numbers", "import importlib\nimportlib.import_module('decimal')"),
    ],
)
def test_the_librarys_own_use_is_free(run, banned, source):
    run.load(source, banned=(banned,))
    seen = run.run(typed="a")
    assert (seen.stop_reason, seen.imports) == (StopReason.EXITED, ())


@pytest.mark.parametrize("banned", ["sys", "time", "heapq", "random", "os.path", "xml.dom"])
@pytest.mark.parametrize(
    "line",
    [
        "import NAME",
        "from NAME import *",
        "__import__('NAME')",
        "exec('import NAME')",
        "importlib.import_module('NAME')",
    ],
)
def test_every_way_of_importing_is_charged(open_fork, banned, line):
    open_fork.load("import importlib\n" + line.replace("NAME", banned), banned=(banned,))
    seen = open_fork.run(random_seed=1)
    assert seen.imports == (ImportUse(banned, Location("main.py", 2)),)
    assert seen.stop_reason is StopReason.EXITED


@pytest.fixture(scope="module")
def open_fork(open_kind):
    with open_kind("fork") as run:
        yield run


def test_use_through_another_module_is_charged_and_a_driver_answers_for_itself(run):
    run.load("import os\nos.sys.argv", banned=("sys",))
    seen = run.run(driver="d.py", files={"d.py": b"import sys, main"})
    assert [use.place for use in seen.imports] == [Location("d.py", 1), Location("main.py", 2)]
