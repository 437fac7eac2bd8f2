"""A world that the caller steps, commands, reads and saves."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, SupportsIndex

from . import _core
from ._errors import Error
from ._options import Changes, Path, Paths, ServerFiles, TicksOrTime, Time, command_options, options_of
from ._progress import Progress, ProgressReport
from ._tables import Preview, frame_of_columns, frame_of_rows, require_pandas
from ._waiting import finish

if TYPE_CHECKING:
    from pandas import DataFrame


class Actor(NamedTuple):
    """A copy of what an actor was after the last tick. It is dead if `hp` is 0."""

    id: int
    scene: str
    type: str
    """The key of its definition, such as "npc.1001" or "players.raid", or "area" for an area that a skill left."""
    is_player: bool
    is_online: bool
    state: str
    x: int
    y: int
    hp: int
    max_hp: int
    target: int | None


class Simulation:
    """One run of one world. The world is empty at tick 0, and every actor spawns in tick 1.

        world = Simulation("boss.toml", seed=7)
        while world.step("1s"):
            print(world.time_ms, world.actor(100).hp)

    Different simulations run in parallel on different threads. Threads that share one take turns.
    """

    warnings: list[str]
    """The warnings that loading gave."""

    def __init__(
        self,
        scenario: Path | ServerFiles,
        *,
        tuning: Paths = (),
        set: Changes | None = None,
        seed: SupportsIndex | None = None,
        duration: Time | None = None,
        ticks: SupportsIndex | None = None,
    ) -> None:
        options = command_options("Simulation", {name: given for name, given in locals().items() if name != "self"})
        self._start(lambda: _core.start_load(options))

    @classmethod
    def restore(cls, saved: bytes) -> Simulation:
        """Goes on from what `save` gave, here or in the C++ API. It needs no file."""
        simulation = cls.__new__(cls)
        simulation._start(lambda: _core.start_restore({"saved": bytes(memoryview(saved))}))
        return simulation

    def _start(self, start: Callable[[], _core.Job]) -> None:
        finished = finish(start, False, "")
        self._world: _core.Simulation = finished.value
        self._lock = threading.RLock()
        self.warnings = finished.warnings

    def save(self) -> bytes:
        """The settings, maps, scripts and state, and the commands that wait for the next tick."""
        with self._lock:
            return self._world.save()

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).restore, (self.save(),)

    def step(self, ticks: TicksOrTime = 1, *, progress: Progress = None) -> bool:
        """Runs this many ticks, or this long, but not past the run's end. Returns whether it ran any.

        An interrupted step ends between two ticks, and the world can go on. After a script has failed, it cannot.
        """
        report = ProgressReport(progress, "ticks")
        with self._lock:
            first = self._world.tick()
            last = self._world.begin_step(options_of("step", {"ticks": ticks}))
            try:
                has_more = True
                while has_more:
                    has_more = self._world.advance_towards(last)
                    report.update(self._world.tick() - first, last - first)
            finally:
                report.close()
            return self._world.tick() > first

    def inject(
        self,
        id: SupportsIndex,
        action: str,
        *,
        to: Iterable[SupportsIndex] | None = None,
        scene: str | None = None,
        target: SupportsIndex | None = None,
        skill: str | None = None,
        script: str | None = None,
    ) -> None:
        """Runs a command at the start of the next tick. The arguments are the keys of a scenario's `[[command]]`."""
        options = options_of("inject", {name: given for name, given in locals().items() if name != "self"})
        with self._lock:
            self._world.inject(options)

    @property
    def tick(self) -> int:
        """The last tick that ran."""
        with self._lock:
            return self._world.tick()

    @property
    def tick_ms(self) -> int:
        """The length of a tick."""
        return self._world.tick_ms()

    @property
    def time_ms(self) -> int:
        """The simulated time so far."""
        return self.tick * self.tick_ms

    @property
    def outcome(self) -> Literal["running", "win", "lose", "timeout"]:
        with self._lock:
            return self._world.outcome()

    @property
    def hash(self) -> str:
        """The hash of the whole state, as `run` and recordings give it. Working it out visits every actor."""
        with self._lock:
            return self._world.hash()

    def events(self) -> list[dict[str, Any]]:
        """The events of the last step, each with the members that `--events` writes."""
        with self._lock:
            return self._world.events()

    def actors(self) -> list[Actor]:
        """All actors by id, the dead included."""
        with self._lock:
            return [Actor(*members) for members in self._world.actors()]

    def actor(self, id: SupportsIndex) -> Actor | None:
        """The actor with this id, or None if the world has none now."""
        with self._lock:
            members = self._world.actor(options_of("actor", {"id": id}))
        return Actor(*members) if members is not None else None

    def inspect(self, id: SupportsIndex) -> dict[str, Any] | None:
        """Every field of an actor, as `npcsim inspect --json` gives it. This visits every actor."""
        with self._lock:
            return self._world.inspect(options_of("inspect", {"id": id}))

    def to_pandas(self, table: Literal["actors", "events"] = "actors") -> DataFrame:
        """The actors, or the events of the last step, as a frame."""
        require_pandas()
        if table == "actors":
            frame = frame_of_rows((actor._asdict() for actor in self.actors()), Actor._fields)
            return frame.astype({"target": "Int64"})
        if table != "events":
            raise Error(f"Simulation has no table '{table}'. It has: actors, events.")
        with self._lock:
            return frame_of_columns(self._world.event_columns())

    def _preview(self) -> Preview:
        try:
            with self._lock:
                heading = f"Simulation at tick {self.tick:,} ({self.time_ms / 1000:,g}s): {self.outcome}"
                return Preview(heading, [actor._asdict() for actor in self.actors()])
        except Error as problem:
            return Preview(f"Simulation: {problem}", [])

    def __repr__(self) -> str:
        return self._preview().text()

    def _repr_html_(self) -> str:
        return self._preview().html()
