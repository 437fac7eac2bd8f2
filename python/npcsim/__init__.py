"""A deterministic simulator and replay tool for MMO NPC AI.

Each function does what the command of its name does, and its keywords are that command's flags:

    npcsim.run("boss.toml", seed=7, set={"npc.9000.hp": 90_000}).metrics["kills"]

`Simulation` is a world that you step yourself. The manual is docs/python.md.
"""

from . import _core
from ._errors import Error, InputWarning
from ._jobs import batch, compare, diff, replay, run, sweep, tune, weights
from ._options import ServerFiles
from ._results import (
    BatchResult,
    CompareResult,
    DiffResult,
    FitResult,
    ReplayResult,
    Result,
    RunResult,
    StudyResult,
    SweepResult,
    TuneResult,
    WeightsResult,
)
from ._simulation import Actor, Simulation

__version__: str = _core.version
recording_format: int = _core.recording_format
rules_revision: int = _core.rules_revision

__all__ = [
    "Actor",
    "BatchResult",
    "CompareResult",
    "DiffResult",
    "Error",
    "FitResult",
    "InputWarning",
    "ReplayResult",
    "Result",
    "RunResult",
    "ServerFiles",
    "Simulation",
    "StudyResult",
    "SweepResult",
    "TuneResult",
    "WeightsResult",
    "batch",
    "compare",
    "diff",
    "recording_format",
    "replay",
    "rules_revision",
    "run",
    "sweep",
    "tune",
    "weights",
]

# Tracebacks and pickles then have the public names, which stay when the private modules change.
for _name in __all__:
    if callable(globals()[_name]):
        globals()[_name].__module__ = __name__
