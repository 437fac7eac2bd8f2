"""The commands as functions.

Each keyword is the command's flag of that name, with `_` for `-`, and with a `_` after a word that Python reserves.
"""

from __future__ import annotations

from datetime import timedelta
from typing import Any, Literal, SupportsIndex, overload

from . import _core
from ._errors import Error
from ._options import Changes, Names, Options, Path, Paths, ServerFiles, Time, command_options
from ._progress import Progress
from ._results import (
    BatchResult,
    CompareResult,
    DiffResult,
    FitResult,
    ReplayResult,
    RunResult,
    SweepResult,
    TuneResult,
    WeightsResult,
)
from ._waiting import Finished, finish


def _call(command: str, arguments: dict[str, Any], unit: str = "runs") -> tuple[Finished, Options]:
    """Runs a command. `arguments` are the `locals()` of its function, before that has any variable of its own."""
    options = command_options(command, {name: given for name, given in arguments.items() if name != "progress"})
    return finish(lambda: _core.start_command(command, options), arguments.get("progress"), unit), options


def run(
    scenario: Path | ServerFiles | None = None,
    *,
    tuning: Paths = (),
    set: Changes | None = None,
    seed: SupportsIndex | None = None,
    duration: Time | None = None,
    ticks: SupportsIndex | None = None,
    from_: Path | None = None,
    at: Time | None = None,
    at_tick: SupportsIndex | None = None,
    by: Literal["skill"] | None = None,
    record: Path | None = None,
    detail: Literal["state", "hash"] | None = None,
    events: Path | None = None,
    csv: Path | None = None,
    paranoid: bool = False,
    schedule: Literal["events", "poll"] | None = None,
    threads: SupportsIndex | None = None,
    progress: Progress = None,
) -> RunResult:
    """Runs a world once, or carries on from the moment `at` of the recording `from_`.

        run("boss.toml", seed=7, set={"npc.9000.hp": 90_000, "players.*.hp*": 1.1}).metrics["kills"]

    `record`, `events` and `csv` name files to write. The result gives events and fields over time as frames.
    """
    return RunResult(*_call("run", locals(), "ticks"))


def batch(
    scenario: Path | ServerFiles,
    *,
    tuning: Paths = (),
    set: Changes | None = None,
    seed: SupportsIndex | None = None,
    duration: Time | None = None,
    ticks: SupportsIndex | None = None,
    runs: SupportsIndex | None = None,
    metric: Names = (),
    precision: str | float | None = None,
    min_runs: SupportsIndex | None = None,
    max_runs: SupportsIndex | None = None,
    shard: str | None = None,
    resume: bool | Path = False,
    results: Path | None = None,
    csv: Path | None = None,
    junit: Path | None = None,
    by: Literal["skill"] | None = None,
    why: Literal["lose"] | None = None,
    schedule: Literal["events", "poll"] | None = None,
    threads: SupportsIndex | None = None,
    progress: Progress = None,
) -> BatchResult:
    """Runs many seeds, and gives each metric with its interval.

        batch("boss.toml", runs=500).metrics["win_rate"]["mean"]

    It runs 100 seeds from `seed` on, or `runs`, or as many as `precision` needs for `metric`.
    """
    return BatchResult(_call("batch", locals())[0])


def compare(
    scenario: Path | ServerFiles,
    *tunings: Paths,
    try_: Changes | None = None,
    baseline: Path | None = None,
    tuning: Paths = (),
    set: Changes | None = None,
    seed: SupportsIndex | None = None,
    duration: Time | None = None,
    ticks: SupportsIndex | None = None,
    runs: SupportsIndex | None = None,
    metric: Names = (),
    precision: str | float | None = None,
    min_runs: SupportsIndex | None = None,
    max_runs: SupportsIndex | None = None,
    shard: str | None = None,
    resume: bool | Path = False,
    results: Path | None = None,
    csv: Path | None = None,
    until_clear: bool = False,
    by: Literal["skill"] | None = None,
    schedule: Literal["events", "poll"] | None = None,
    threads: SupportsIndex | None = None,
    progress: Progress = None,
) -> CompareResult:
    """Says how tunings differ from the scenario, on the same seeds.

        compare("boss.toml", "harder.toml", try_={"npc.*.hp*": 1.1}, runs=200)

    Each file of `tunings` and each key of `try_` is compared by itself. `tuning` and `set` change every side.
    """
    return CompareResult(_call("compare", locals())[0])


def sweep(
    scenario: Path | ServerFiles,
    *,
    vary: Changes,
    one_at_a_time: bool = False,
    pivot: bool = False,
    tuning: Paths = (),
    set: Changes | None = None,
    seed: SupportsIndex | None = None,
    duration: Time | None = None,
    ticks: SupportsIndex | None = None,
    runs: SupportsIndex | None = None,
    metric: Names = (),
    precision: str | float | None = None,
    min_runs: SupportsIndex | None = None,
    max_runs: SupportsIndex | None = None,
    shard: str | None = None,
    resume: bool | Path = False,
    results: Path | None = None,
    csv: Path | None = None,
    schedule: Literal["events", "poll"] | None = None,
    threads: SupportsIndex | None = None,
    progress: Progress = None,
) -> SweepResult:
    """Runs a grid of settings, and ranks what moves a metric most.

        sweep("boss.toml", vary={"npc.9000.hp": range(40_000, 90_000, 10_000)}, metric="win_rate")

    `vary` gives each key a list of values of any kind, or the command line's text, such as "100..500:100".
    """
    return SweepResult(_call("sweep", locals())[0])


def weights(
    scenario: Path | ServerFiles,
    *,
    vary: Changes,
    tuning: Paths = (),
    set: Changes | None = None,
    seed: SupportsIndex | None = None,
    duration: Time | None = None,
    ticks: SupportsIndex | None = None,
    runs: SupportsIndex | None = None,
    metric: Names = (),
    precision: str | float | None = None,
    min_runs: SupportsIndex | None = None,
    max_runs: SupportsIndex | None = None,
    shard: str | None = None,
    resume: bool | Path = False,
    results: Path | None = None,
    csv: Path | None = None,
    until_clear: bool = False,
    schedule: Literal["events", "poll"] | None = None,
    threads: SupportsIndex | None = None,
    progress: Progress = None,
) -> WeightsResult:
    """Says what each change is worth, in units of the first.

        weights("boss.toml", metric="win_rate", vary={"players.tank.defense+": 10, "players.tank.hp+": 500})

    The changes are weighed by the first `metric`.
    """
    return WeightsResult(_call("weights", locals())[0])


@overload
def tune(
    scenario: Path | ServerFiles,
    *,
    vary: Changes,
    target: Changes,
    each: Literal[False] = False,
    with_: Changes | None = None,
    tuning: Paths = (),
    set: Changes | None = None,
    seed: SupportsIndex | None = None,
    duration: Time | None = None,
    ticks: SupportsIndex | None = None,
    tolerance: str | float | timedelta | None = None,
    allow_missing: str | float | None = None,
    runs: SupportsIndex | None = None,
    max_runs: SupportsIndex | None = None,
    resume: bool | Path = False,
    output: Path | None = None,
    csv: Path | None = None,
    schedule: Literal["events", "poll"] | None = None,
    threads: SupportsIndex | None = None,
    progress: Progress = None,
) -> TuneResult: ...


@overload
def tune(
    scenario: Path | ServerFiles,
    *,
    vary: Changes,
    target: Changes,
    each: Literal[True],
    with_: Changes | None = None,
    tuning: Paths = (),
    set: Changes | None = None,
    seed: SupportsIndex | None = None,
    duration: Time | None = None,
    ticks: SupportsIndex | None = None,
    tolerance: str | float | timedelta | None = None,
    allow_missing: str | float | None = None,
    runs: SupportsIndex | None = None,
    max_runs: SupportsIndex | None = None,
    resume: bool | Path = False,
    output: Path | None = None,
    csv: Path | None = None,
    schedule: Literal["events", "poll"] | None = None,
    threads: SupportsIndex | None = None,
    progress: Progress = None,
) -> FitResult: ...


def tune(
    scenario: Path | ServerFiles,
    *,
    vary: Changes,
    target: Changes,
    each: bool = False,
    with_: Changes | None = None,
    tuning: Paths = (),
    set: Changes | None = None,
    seed: SupportsIndex | None = None,
    duration: Time | None = None,
    ticks: SupportsIndex | None = None,
    tolerance: str | float | timedelta | None = None,
    allow_missing: str | float | None = None,
    runs: SupportsIndex | None = None,
    max_runs: SupportsIndex | None = None,
    resume: bool | Path = False,
    output: Path | None = None,
    csv: Path | None = None,
    schedule: Literal["events", "poll"] | None = None,
    threads: SupportsIndex | None = None,
    progress: Progress = None,
) -> TuneResult | FitResult:
    """Finds the value of a setting that gives a wanted result, or with `each`, a value for every row of a table.

        tune("boss.toml", vary={"npc.9000.hp": (10_000, 200_000)}, target={"win_rate": 0.6}).value

    A range is `(low, high)` or `(low, high, step)`. A tuning file is written only if `output` names one.
    """
    finished = _call("tune", locals())[0]
    return FitResult(finished) if each else TuneResult(finished)


def replay(
    *recordings: Paths,
    current: bool = False,
    update: bool = False,
    junit: Path | None = None,
    schedule: Literal["events", "poll"] | None = None,
    threads: SupportsIndex | None = None,
    progress: Progress = None,
) -> ReplayResult:
    """Simulates recordings, or folders of them, again, and checks every tick's hash.

    A recording that cannot be read raises `Error` once all have been tried. The error's `result` has them all.
    """
    finished = _call("replay", locals(), "recordings")[0]
    result = ReplayResult(finished)
    if unreadable := finished.value["details"]:
        error = Error(unreadable)
        error.result = result
        raise error
    return result


def diff(a: Path, b: Path) -> DiffResult:
    """Finds the first tick, actor and field at which two recordings differ, and why."""
    return DiffResult(_call("diff", locals())[0])
