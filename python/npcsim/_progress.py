"""Shows how far a long call has got: as a line on a terminal, or as a bar in a notebook."""

from __future__ import annotations

import html
import shutil
import sys
import time
from collections.abc import Callable
from datetime import timedelta
from typing import Any, TypeAlias

Progress: TypeAlias = bool | Callable[[int, int], object] | None

_QUIET_SECONDS = 0.5  # a call that is over sooner shows nothing, unless it was asked to
_BAR_WIDTH = 20


class _Line:
    """A line of standard error. On a terminal it is redrawn, and elsewhere repeated every few seconds."""

    def __init__(self) -> None:
        self._is_terminal = sys.stderr.isatty()
        self.interval = 0.1 if self._is_terminal else 5.0

    def show(self, share: float, text: str) -> None:
        bar = f"[{'#' * int(_BAR_WIDTH * share):{_BAR_WIDTH}}] {text}"[: shutil.get_terminal_size().columns - 1]
        print(f"\r{bar}\x1b[K" if self._is_terminal else f"progress: {text}\n", end="", file=sys.stderr, flush=True)

    def clear(self) -> None:
        if self._is_terminal:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)


class _NotebookBar:
    """An output of the running cell that is updated in place. It needs no widget extension."""

    interval = 0.25

    def __init__(self) -> None:
        from IPython.display import display

        self._output = display({"text/plain": ""}, raw=True, display_id=True)

    def show(self, share: float, text: str) -> None:
        bar = f'<progress value="{share:.3f}"></progress> {html.escape(text)}'
        self._output.update({"text/plain": text, "text/html": bar}, raw=True)

    def clear(self) -> None:
        self._output.update({"text/plain": "", "text/html": ""}, raw=True)


def _is_in_notebook() -> bool:
    ipython: Any = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")


class ProgressReport:
    """Passes a call's progress to wherever its `progress` argument says. `close` removes what was shown."""

    def __init__(self, progress: Progress, unit: str) -> None:
        if not callable(progress) and progress not in (None, True, False):
            raise TypeError(f"progress: expected True, False, None or a function, not {progress!r}")
        self.status = ""
        self._progress = progress
        self._unit = unit
        self._view: _Line | _NotebookBar | None = None
        self._last = (0, 0)
        self._done_at_start = 0
        self._started = time.monotonic()
        self._next_show = self._started + (0 if progress else _QUIET_SECONDS)

    def update(self, done: int, total: int) -> None:
        if total == 0:
            return
        before, self._last = self._last, (done, total)
        if callable(self._progress):
            if before != self._last:
                self._progress(done, total)
            return
        now = time.monotonic()
        # A search counts each value's runs afresh, and a resumed study starts with some runs done.
        if done < before[0] or total != before[1]:
            self._started, self._done_at_start = now, done
        if now < self._next_show or not self._is_wanted():
            return
        if self._view is None:
            self._view = _NotebookBar() if _is_in_notebook() else _Line()
        self._next_show = now + self._view.interval
        text = f"{done:,} of {total:,} {self._unit}"
        if done > self._done_at_start:
            seconds = (now - self._started) * (total - done) / (done - self._done_at_start)
            text += f", {timedelta(seconds=round(seconds))} left"
        self._view.show(done / total, f"{text}. {self.status}" if self.status else text)

    def complete(self) -> None:
        """A job reports the work that it begins, so the caller's function would otherwise never see the total."""
        if callable(self._progress):
            self.update(self._last[1], self._last[1])

    def close(self) -> None:
        if self._view is not None:
            self._view.clear()

    def _is_wanted(self) -> bool:
        if self._progress is not None:
            return bool(self._progress)
        return _is_in_notebook() or (sys.stderr is not None and sys.stderr.isatty())
