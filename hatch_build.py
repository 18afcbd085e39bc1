"""Adds the starter assignments to the sdist and the wheel.

Their files are named one by one, since in a clone real students' work, reports and an instructor's
own cases may lie beside them.
"""

from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class Starters(BuildHookInterface):
    def initialize(self, version, build_data):
        if version == "editable":  # the checkout itself serves
            return
        root = Path(self.root)
        folder = "grader_starters/" if self.target_name == "wheel" else ""
        listing = root / "grader/frontends/commands/starters.txt"
        for name in listing.read_text("utf-8").splitlines():
            if (root / name).is_file():
                build_data["force_include"][str(root / name)] = folder + name
