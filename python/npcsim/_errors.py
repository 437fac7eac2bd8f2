"""The exceptions and the warning that the package raises."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ._results import ReplayResult


class Error(Exception):
    """Something that the caller can put right. The message is the command line's, with a line for each fault."""

    result: ReplayResult | None = None
    """From `replay`, the result for all recordings, so that a broken one hides no other."""


class InputWarning(UserWarning):
    """What the command line prints as a warning, such as a change that no rule reads."""


class Cancelled(Exception):
    """How a job ends once it has been cancelled. It never reaches the caller."""
