"""Tables, as pandas frames and as the previews that a prompt or a notebook shows. Only the frames need pandas."""

from __future__ import annotations

import html
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

if TYPE_CHECKING:
    from pandas import DataFrame

    from ._core import _Column

Row: TypeAlias = Mapping[str, Any]

_MAX_PREVIEW_ROWS = 40


def require_pandas() -> Any:
    try:
        import pandas
    except ImportError as problem:
        raise ImportError("npcsim's frames need pandas. Install it, or Debian's python3-pandas.") from problem
    return pandas


def flattened(row: Row, prefix: str = "") -> dict[str, Any]:
    """A member that is itself a dict becomes a column for each of its members, such as "outcomes.crit"."""
    cells: dict[str, Any] = {}
    for name, value in row.items():
        cells.update(flattened(value, f"{prefix}{name}.") if isinstance(value, dict) else {prefix + name: value})
    return cells


def frame_of_rows(rows: Iterable[Row], columns: Sequence[str] = ()) -> DataFrame:
    """`columns` come first, and are there even if there are no rows."""
    frame = require_pandas().DataFrame(list(rows))
    names = list(dict.fromkeys([*columns, *frame.columns]))
    if names != list(frame.columns):
        frame = frame.reindex(columns=names)
    # A column of nothing but None should compute and plot as missing numbers do.
    for name in names:
        if len(frame) > 0 and frame[name].dtype == object and frame[name].isna().all():
            frame[name] = float("nan")
    return frame


def frame_of_columns(columns: Mapping[str, _Column]) -> DataFrame:
    """Wraps the columns of python/native/columns.hpp."""
    return require_pandas().DataFrame({name: _array(column) for name, column in columns.items()}, copy=False)


def _array(column: _Column) -> Any:
    import numpy

    pandas = require_pandas()
    kind, value_bytes, missing_bytes, categories = column
    values = numpy.frombuffer(value_bytes, numpy.int64)
    missing = numpy.frombuffer(missing_bytes, numpy.bool_)
    if kind == "number":
        return pandas.arrays.IntegerArray(values, missing) if missing.any() else values
    if kind == "flag":
        return pandas.arrays.BooleanArray(values != 0, missing) if missing.any() else values != 0
    values[missing] = -1
    if any(isinstance(one, list) for one in categories):
        return pandas.Series([*categories, None], dtype=object).to_numpy()[values]
    return pandas.Categorical.from_codes(values, categories)


def _cell_text(column: str, value: object) -> str:
    if value is None:
        return "-"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int) and column in ("id", "target"):
        return str(value)
    if isinstance(value, int | float):
        return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.4g}"
    return _printable(str(value))


def _printable(text: str) -> str:
    """Escapes the characters that a terminal would obey, and the bytes of a file's name that are not UTF-8."""
    return "".join(repr(c)[1:-1] if unicodedata.category(c) in ("Cc", "Cs") else c for c in text)


def _width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text)


class Preview:
    """A few lines of text above the first rows of a table."""

    def __init__(self, heading: str, rows: Sequence[Row]) -> None:
        shown = rows[:_MAX_PREVIEW_ROWS]
        self._heading = "\n".join(map(_printable, heading.split("\n")))
        self._columns = list(dict.fromkeys(name for row in shown for name in row))
        self._is_text = [any(isinstance(row.get(name), str) for row in shown) for name in self._columns]
        self._cells = [[_cell_text(name, row.get(name)) for name in self._columns] for row in shown]
        self._rest = f"and {len(rows) - len(shown):,} more; to_pandas() has them all" if len(rows) > len(shown) else ""

    def text(self) -> str:
        table = [self._columns, *self._cells] if self._cells else []
        widths = [max(map(_width, column)) for column in zip(*table, strict=True)]
        lines = [self._heading]
        for cells in table:
            padded = []
            for cell, width, is_text in zip(cells, widths, self._is_text, strict=True):
                padding = " " * (width - _width(cell))
                padded.append(cell + padding if is_text else padding + cell)
            lines.append("  ".join(padded).rstrip())
        return "\n".join(filter(None, [*lines, self._rest]))

    def html(self) -> str:
        def row(tag: str, cells: list[str]) -> str:
            sides = ("left" if is_text else "right" for is_text in self._is_text)
            return "".join(
                f'<{tag} style="text-align: {side}">{html.escape(cell)}</{tag}>'
                for cell, side in zip(cells, sides, strict=True)
            )

        body = "".join(f"<tr>{row('td', cells)}</tr>" for cells in self._cells)
        table = f"<table><thead><tr>{row('th', self._columns)}</tr></thead><tbody>{body}</tbody></table>"
        heading = f'<p style="white-space: pre-wrap">{html.escape(self._heading)}</p>'
        return f"<div>{heading}{table if body else ''}{self._rest}</div>"
