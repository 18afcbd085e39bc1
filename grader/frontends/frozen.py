"""A suite as the kit and the Gradescope zip carry it, beside the engine that wrote it."""

import pickle
from pathlib import Path

from grader.assignment.suite import Suite

ENGINE_FOLDER = "grader_engine"
FROZEN_SUITE = "suite.pickle"


def freeze(suite: Suite) -> bytes:
    return pickle.dumps(suite._replace(judge_path=""), protocol=4)


def thaw(engine: Path) -> Suite:
    suite: Suite = pickle.loads((engine / FROZEN_SUITE).read_bytes())
    judge = suite.config.judge
    return suite._replace(judge_path=str(engine / judge)) if judge else suite
