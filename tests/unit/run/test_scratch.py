"""Only our own folders are swept up, and only once their process is dead."""

import os
import subprocess
import sys

from support import posix_only, write

from grader.run.scratch import Scratch, sweep


@posix_only
def test_a_killed_graders_folder_is_swept_and_nothing_else(tmp_path):
    script = "import os, sys; from grader.run.scratch import Scratch\n"
    script += "kept = Scratch(sys.argv[1]); os.mkdir(kept.path + '/locked', 0); os._exit(0)"
    with subprocess.Popen([sys.executable, "-c", script, tmp_path]) as dead:
        pass
    (left,) = tmp_path.iterdir()
    living, elsewhere = Scratch(str(tmp_path)), Scratch(str(tmp_path))
    # As one of another container looks: its id means nothing here, but it holds its lock.
    os.rename(elsewhere.path, tmp_path / f"grader-pid{dead.pid}-abcdefgh")
    write(tmp_path, {"grader-notes/keep": "", f"grader-pid{os.getpid()}-unlocked/keep": ""})
    (tmp_path / f"grader-pid{dead.pid}-is_alink").symlink_to(tmp_path / "grader-notes")
    before = set(tmp_path.rglob("*"))
    sweep(str(tmp_path))
    assert before - set(tmp_path.rglob("*")) == {left, left / "locked"}
    living.remove()
    assert not os.path.exists(living.path)
