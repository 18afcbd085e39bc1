"""A suite as the kit and the Gradescope zip carry it, beside the engine that wrote it."""

import pickle
from pathlib import Path
from typing import TYPE_CHECKING

from grader.assignment import Assignment
from grader.assignment.suite import Suite

if TYPE_CHECKING:
    from grader.pipeline.fresh import Further

ENGINE_FOLDER = "grader_engine"
FROZEN_SUITE = "suite.pickle"
FRESH_CASES = "fresh.pickle"  # for the search for fixes; never in the kit


def freeze(source: Suite | Assignment) -> bytes:
    """No Path goes in: one system's cannot be unpickled on another."""
    if isinstance(source, Suite):
        return pickle.dumps(source._replace(judge_path=""), protocol=4)
    return pickle.dumps(source._asdict() | {"folder": None}, protocol=4)


def thaw(engine: Path) -> Suite | Assignment:
    source = pickle.loads((engine / FROZEN_SUITE).read_bytes())
    if not isinstance(source, Suite):
        return Assignment(**(source | {"folder": engine, "is_packaged": True}))
    judge = source.config.judge
    return source._replace(judge_path=str(engine / judge)) if judge else source


def freeze_fresh(further: "Further") -> bytes:
    return pickle.dumps(further, protocol=4)


def thaw_fresh(engine: Path) -> "Further":
    from grader.pipeline.fresh import Further

    path = engine / FRESH_CASES
    return Further(*pickle.loads(path.read_bytes())) if path.exists() else Further()
