"""The results of the jobs. Their attributes are the fields of the command line's JSON."""

from __future__ import annotations

import copy
import json
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Literal, SupportsIndex

from . import _core
from ._errors import Error
from ._options import Ids, Names, Options, TicksOrTime, flat, options_of
from ._progress import Progress
from ._tables import Preview, Row, flattened, frame_of_columns, frame_of_rows, require_pandas
from ._waiting import Finished, finish

if TYPE_CHECKING:
    from pandas import DataFrame

_ESTIMATE = ("mean", "low", "high", "runs", "missing")
_PERCENTILES = ("sd", "min", "p5", "p25", "p50", "p75", "p95", "max")
_DIFFERENCE = ("baseline", "mean", "delta", "low", "high", "verdict", "change")
_PAIRING = ("pairs", "pairing_gain", "baseline_missing", "missing")

_METRICS_SHOWN_FOR_A_TUNING = 10

# The columns that a table has even when it is empty.
_FIRST_COLUMNS = {
    "differences": ("scene", "id", "field", "a", "b"),
    "expectations": ("metric", "value", "met"),
    "losses": ("who", "killer", "skill", "text", "runs"),
    "settings": ("key", "a", "b"),
}


def _picked(row: Row, names: Iterable[str]) -> dict[str, Any]:
    return {name: row.get(name) for name in names}


class Result:
    """What a job gives. Each field of the command's `--json` is an attribute, and `result["name"]` too."""

    ok: bool
    """Whether the command would exit with 0: expectations were met, a value was found, or the runs are the same."""
    answer: str
    """The finding in words, for people."""
    warnings: list[str]
    notes: list[str]

    _tables: ClassVar[tuple[str, ...]]
    """The names that `to_pandas` takes. The first is the default."""

    def __init__(self, finished: Finished) -> None:
        self._fields: dict[str, Any] = finished.value["fields"]
        self._details = finished.value["details"]
        self.ok = finished.value["ok"]
        self.answer = finished.value["answer"]
        self.warnings = finished.warnings
        self.notes = finished.notes
        vars(self).update(self._fields)

    def __getitem__(self, name: str) -> Any:
        return self._fields[name]

    def __contains__(self, name: object) -> bool:
        return name in self._fields

    def __iter__(self) -> Iterator[str]:
        return iter(self._fields)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Result) and self._fields == other._fields

    def __repr__(self) -> str:
        return self._preview().text()

    def _repr_html_(self) -> str:
        return self._preview().html()

    def to_dict(self) -> dict[str, Any]:
        """A copy of what `json.loads` gives for the command's `--json`."""
        return copy.deepcopy(self._fields)

    def to_pandas(self, table: str | None = None, *, metric: Names | None = None) -> DataFrame:
        """The result's main table, or another by its name, such as "meter". `metric` keeps only those metrics' rows."""
        table = table or self._tables[0]
        if table not in self._tables:
            raise Error(f"{type(self).__name__} has no table '{table}'. It has: {', '.join(self._tables)}.")
        rows = self._rows(table)
        if metric is not None:
            wanted = {metric} if isinstance(metric, str) else set(metric)
            rows = [row for row in rows if row.get("metric") in wanted]
            if absent := wanted - {row["metric"] for row in rows}:
                raise Error(f"the table '{table}' has no row for the metric '{min(absent)}'")
        return frame_of_rows(rows, _FIRST_COLUMNS.get(table, ()))

    def _rows(self, table: str) -> Iterable[Row]:
        if table.startswith("meter") and table not in self:
            raise Error("the result has no meter. Ask for one with by='skill'.")
        return map(flattened, self._fields.get(table, ()))

    def _preview_rows(self) -> Sequence[Row]:
        return list(self._rows(self._tables[0]))

    def _heading(self) -> str:
        return self.answer

    def _preview(self) -> Preview:
        return Preview("\n".join([self._heading(), *(f"note: {note}" for note in self.notes)]), self._preview_rows())


class RunResult(Result):
    """One run. A metric without a value, such as the time to kill where nothing died, is None."""

    ticks: int
    hash: str
    outcome: Literal["win", "lose", "timeout"]
    metrics: dict[str, Any]
    expectations: Sequence[dict[str, Any]] = ()
    meter: Sequence[dict[str, Any]] = ()
    meter_totals: Sequence[dict[str, Any]] = ()

    _tables = ("metrics", "expectations", "meter", "meter_totals")
    _details: _core.FinishedRun | None

    def __init__(self, finished: Finished, options: Options) -> None:
        super().__init__(finished)
        outputs = ("--record", "--detail", "--events", "--csv")
        self._options = {name: value for name, value in options.items() if name not in outputs}

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_details": None}

    def events(
        self,
        *kind: Names,
        id: Ids | None = None,
        start: TicksOrTime | None = None,
        end: TicksOrTime | None = None,
        threads: SupportsIndex | None = None,
        progress: Progress = None,
    ) -> DataFrame:
        """The run's events of these kinds, or all, with a column for each member that `--events` writes.

        `id` keeps the events of those actors. `start` and `end` are ticks or times, and are both included.
        """
        require_pandas()
        options = options_of("events", {"kind": kind, "id": id, "start": start, "end": end})
        options |= options_of("events", {"--threads": threads})
        run = self._finished_run()
        return frame_of_columns(finish(lambda: run.start_events(options), progress, "ticks").value)

    def history(
        self,
        *fields: Names,
        id: Ids | None = None,
        type: Names | None = None,
        every: TicksOrTime = 1,
        start: TicksOrTime | None = None,
        end: TicksOrTime | None = None,
        threads: SupportsIndex | None = None,
        progress: Progress = None,
    ) -> DataFrame:
        """Fields such as "hp" or "resource[mana].amount" over time, with a row for each actor at each sampled tick.

        `id` and `type`, such as "npc.9000", choose the actors. The first and the last tick are always sampled, and
        between them each multiple of `every`. Without `fields`, they are state, x, y, hp and target.
        """
        require_pandas()
        fields = tuple(dict.fromkeys(flat(fields) or ("state", "x", "y", "hp", "target")))
        options = options_of("history", {"fields": fields, "id": id, "type": type, "every": every})
        options |= options_of("history", {"start": start, "end": end, "--threads": threads})
        run = self._finished_run()
        return frame_of_columns(finish(lambda: run.start_history(options), progress, "ticks").value)

    def _finished_run(self) -> _core.FinishedRun:
        """A result that was pickled has lost its loaded scenario, and reads the files again."""
        if self._details is None:
            again = finish(lambda: _core.start_command("run", self._options), None, "ticks").value
            if again["fields"] != self._fields:
                raise Error("this result was pickled, and its files no longer give the same run. Run it again.")
            self._details = again["details"]
        assert self._details is not None
        return self._details

    def _rows(self, table: str) -> Iterable[Row]:
        if table != "metrics":
            return super()._rows(table)
        return ({"metric": name, "value": value} for name, value in self.metrics.items())

    def _heading(self) -> str:
        return f"Run {self.hash}: {self.answer}"

    def _preview_rows(self) -> Sequence[Row]:
        rows = (row for row in self._rows("metrics") if row["value"] and "." not in row["metric"])
        return [row for row in rows if not row["metric"].startswith("time_in_")]


class StudyResult(Result):
    """What `batch`, `compare`, `sweep` and `weights` share."""

    runs: int
    kind: str
    name: str
    seeds: str
    metric: str
    boss: str | None = None
    stop: dict[str, Any] | None = None
    shard: str | None = None

    _details: list[list[str]]  # the metrics that the command line prints, for the batch or for each tuning

    def _heading(self) -> str:
        runs = f"{self.runs:,} run{'' if self.runs == 1 else 's'}{'' if self.kind == 'batch' else ' each'}"
        return f"{self.name or self.kind}: {runs}, seeds {self.seeds}.\n{self.answer}"


class BatchResult(StudyResult):
    """Each metric's mean, 95% interval and percentiles over many seeds."""

    metrics: dict[str, dict[str, Any]]
    examples: list[dict[str, Any]]
    expectations: Sequence[dict[str, Any]] = ()
    meter: Sequence[dict[str, Any]] = ()
    meter_totals: Sequence[dict[str, Any]] = ()
    losses: dict[str, Any] | None = None

    _tables = ("metrics", "examples", "expectations", "meter", "meter_totals", "losses")

    def _rows(self, table: str) -> Iterable[Row]:
        if table == "metrics":
            return ({"metric": name, **_picked(one, _ESTIMATE + _PERCENTILES)} for name, one in self.metrics.items())
        if table != "losses":
            return super()._rows(table)
        if self.losses is None:
            raise Error("the result has no losses. Ask for them with why='lose'.")
        return map(flattened, filter(None, [*self.losses["groups"], self.losses.get("timeouts")]))

    def _preview_rows(self) -> Sequence[Row]:
        columns = ("mean", "low", "high", "p5", "p50", "p95", "missing")
        return [{"metric": name, **_picked(self.metrics[name], columns)} for name in self._details[0]]


class CompareResult(StudyResult):
    """How each tuning differs from the baseline, on the same seeds."""

    baseline: str
    tunings: list[dict[str, Any]]
    meter: Sequence[dict[str, Any]] = ()
    meter_totals: Sequence[dict[str, Any]] = ()

    _tables: ClassVar[tuple[str, ...]] = ("metrics", "settings", "meter", "meter_totals")

    def _rows(self, table: str) -> Iterable[Row]:
        if table == "settings":
            return ({"tuning": tuning["name"], **one} for tuning in self.tunings for one in tuning["settings"])
        if table != "metrics":
            return super()._rows(table)
        return (
            {"tuning": tuning["name"], "metric": name, **_picked(one, _DIFFERENCE + _PAIRING)}
            for tuning in self.tunings
            for name, one in tuning["metrics"].items()
        )

    def _preview_rows(self) -> Sequence[Row]:
        return [
            {"tuning": tuning["name"], "metric": name, **_picked(tuning["metrics"][name], _DIFFERENCE[:-1])}
            for tuning, names in zip(self.tunings, self._details, strict=True)
            for name in names[:_METRICS_SHOWN_FOR_A_TUNING]
        ]


class WeightsResult(CompareResult):
    """What each change is worth, in units of the first."""

    weights: list[dict[str, Any]]

    _tables = ("weights", "metrics", "settings")

    def _preview_rows(self) -> Sequence[Row]:
        return [
            _picked(one, ("key", "delta", "low", "high", "worth", "worth_low", "worth_high")) for one in self.weights
        ]


def _swept_value(value: object) -> object:
    """The JSON has a listed value such as 0.5 as the text that was given, but a plot needs the number."""
    if not isinstance(value, str):
        return value
    try:
        parsed = json.loads(value, parse_constant=str)
    except ValueError:
        return value
    return parsed if isinstance(parsed, int | float | str) else value


class SweepResult(StudyResult):
    """Each metric's mean and 95% interval at each point of a grid."""

    points: list[dict[str, Any]]
    sensitivity: dict[str, list[dict[str, Any]]]
    pivot: dict[str, Any] | None = None

    _tables = ("points", "sensitivity")

    def _labelled_points(self) -> Iterator[tuple[dict[str, object], dict[str, Row]]]:
        keys = dict.fromkeys(key for point in self.points for key in point["values"])
        for point in self.points:
            yield {key: _swept_value(point["values"].get(key)) for key in keys}, point["metrics"]

    def _rows(self, table: str) -> Iterable[Row]:
        if table == "sensitivity":
            return ({"metric": name, **flattened(one)} for name, keys in self.sensitivity.items() for one in keys)
        return (
            {**labels, "metric": name, **one}
            for labels, metrics in self._labelled_points()
            for name, one in metrics.items()
        )

    def _preview_rows(self) -> Sequence[Row]:
        return [
            {**labels, "metric": name, **_picked(metrics.get(name, {}), _ESTIMATE)}
            for name in self.sensitivity
            for labels, metrics in self._labelled_points()
        ]


class TuneResult(Result):
    """The search for one value. `value` is None unless `outcome` is "confirmed"."""

    key: str
    value: Any
    outcome: str
    metric: str
    target: float
    tolerance: float
    best: dict[str, Any] | None
    file: str | None
    probes: list[dict[str, Any]]

    _tables = ("probes",)

    def _preview_rows(self) -> Sequence[Row]:
        return [{self.key: probe["value"], **_picked(probe, _ESTIMATE)} for probe in self.probes]


class FitResult(Result):
    """The search for a value in each row of a table, from `tune` with `each=True`."""

    key: str
    metric: str
    target: str
    fitted: int
    unfitted: list[str]
    runs: int
    file: str | None
    rows: list[dict[str, Any]]

    _tables = ("rows",)

    def _preview_rows(self) -> Sequence[Row]:
        columns = ("row", "name", "before", "value", "target", "mean", "low", "high", "outcome")
        return [_picked(row, columns) for row in self.rows]


class ReplayResult(Result):
    """Whether each recording gives its hashes again."""

    same: bool
    recordings: list[dict[str, Any]]

    _tables = ("recordings", "differences")

    def _rows(self, table: str) -> Iterable[Row]:
        if table == "differences":
            return ({"file": one["file"], **row} for one in self.recordings for row in one.get("differences", ()))
        columns = ("file", "same", "ticks", "hash", "tick", "rules_revision", "cut", "updated", "error")
        return (_picked(one, columns) for one in self.recordings)

    def _preview_rows(self) -> Sequence[Row]:
        return [_picked(one, ("file", "same", "ticks", "hash")) for one in self.recordings]


class DiffResult(Result):
    """Where two recordings first differ. `tick` is None if they are the same."""

    same: bool
    tick: int | None
    ticks: dict[str, int]
    differences: list[dict[str, Any]]
    settings: list[dict[str, Any]]
    spread: Sequence[dict[str, Any]] = ()
    metrics: Sequence[dict[str, Any]] = ()
    cause: dict[str, Any] | None = None
    limitation: str | None = None

    _tables = ("differences", "settings", "spread", "metrics")

    def __repr__(self) -> str:
        return self.answer

    def _heading(self) -> str:
        return self.answer.partition("\n")[0]
