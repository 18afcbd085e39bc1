"""Reads the tables in programs/: a few right programs, and small edits of each."""

import re
from pathlib import Path

import yaml
from support import ROOT, grader, results, write

TABLES = Path(__file__).with_name("programs")


def table(name):
    return yaml.safe_load((TABLES / f"{name}.yaml").read_text("utf-8"))


def with_edits(files, edits):
    """`edits` is [old, new, old, new, ...], and each old text stands once in all the files."""
    changes = dict(zip(edits[::2], edits[1::2], strict=True))
    for old in changes:
        assert sum(source.count(old) for source in files.values()) == 1, old
    pattern = re.compile("|".join(map(re.escape, changes)))
    return {name: pattern.sub(lambda old: changes[old[0]], text) for name, text in files.items()}


def programs(entry, kind):
    """The files of each program listed under `kind`. Without `styles`, they edit the reference."""
    found = {}
    for style_name, style in entry.get("styles", {"reference": entry}).items():
        for name, edits in style.get(kind, {}).items():
            files = with_edits(_files(entry["assignment"], style), edits)
            found[f"{style_name}-{name}"] = files | entry.get("also", {})
    return found


def _files(lab, style):
    if "copy" in style:
        program = yaml.safe_load((ROOT / lab / "config.yaml").read_text())["program"]
        return {program: (ROOT / style["copy"]).read_text()}
    return style.get("files") or {"main.py": lab["reference/main.py"]}


def lab_of(folder, entry):
    """A shipped assignment, or one that the entry writes out."""
    lab = entry["assignment"]
    return ROOT / lab if isinstance(lab, str) else write(folder / "lab", lab)


def graded(folder, entry, kind):
    lab = lab_of(folder, entry)
    for name, files in programs(entry, kind).items():
        write(folder / "class" / name, files)
    grader("-C", lab, "grade", folder / "class", "--out", folder / "out", "--quick", status=0)
    return results(folder / "out")
