"""Waits for a job that runs on a thread of its own. All that touches Python happens here, on the caller's thread."""

from __future__ import annotations

import atexit
import contextlib
import os
import sys
import warnings
from collections.abc import Callable
from types import FrameType
from typing import Any, NamedTuple

from . import _core
from ._errors import Cancelled, Error, InputWarning
from ._progress import Progress, ProgressReport

_POLL_SECONDS = 0.05
_EXIT_SECONDS = 5.0

_running: set[_core.Job] = set()


class Finished(NamedTuple):
    value: Any
    warnings: list[str]
    notes: list[str]


def finish(start: Callable[[], _core.Job], progress: Progress, unit: str) -> Finished:
    """Starts a job, and waits for its result. Any exception on the way stops the job first."""
    report = ProgressReport(progress, unit)
    messages: dict[str, list[str]] = {"warning": [], "note": []}
    job = start()
    try:
        _running.add(job)
        is_over = False
        while not is_over:
            is_over = job.wait(_POLL_SECONDS)
            for kind, text in job.take_messages():
                if kind == "status":
                    report.status = text
                else:
                    messages[kind].append(text)
                if kind == "warning":
                    warnings.warn(text, InputWarning, stacklevel=_callers_level())
            report.update(*job.progress())
    except BaseException as interruption:
        _stop(job, interruption)
        raise
    finally:
        _running.discard(job)
        report.close()
    try:
        value = job.result()
    except Cancelled:
        raise SystemExit from None  # only `_stop_all` can have cancelled it
    report.complete()
    return Finished(value, messages["warning"], messages["note"])


def _stop(job: _core.Job, interruption: BaseException) -> None:
    """Waits until the job has left its files in order, and adds its last word, such as where its runs are kept."""
    job.cancel()
    while not job.wait(_POLL_SECONDS):
        pass
    with contextlib.suppress(Error):
        try:
            job.result()
        except Cancelled as stop:
            interruption.add_note(str(stop))


def _callers_level() -> int:
    """The `stacklevel` at which this function's caller makes a warning point to the user's own line."""
    frame: FrameType | None = sys._getframe(1)
    level = 1
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    return level


@atexit.register
def _stop_all() -> None:
    """A daemon thread's job would otherwise run on while the process ends, and leave its working files behind."""
    jobs = list(_running)
    for job in jobs:
        job.cancel()
    for job in jobs:
        job.wait(_EXIT_SECONDS)


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_running.clear)
