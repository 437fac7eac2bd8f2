"""Turns Python's arguments into the text that the command line would get. python/native/options.cpp reads it."""

from __future__ import annotations

import dataclasses
import itertools
import json
import numbers
import operator
import os
from collections.abc import Callable, Iterable, Mapping
from datetime import timedelta
from decimal import Decimal
from typing import Any, SupportsIndex, TypeAlias

from ._errors import Error

Path: TypeAlias = str | os.PathLike[str]
Paths: TypeAlias = Path | Iterable[Path]
Names: TypeAlias = str | Iterable[str]
Ids: TypeAlias = SupportsIndex | Iterable[SupportsIndex]
Time: TypeAlias = str | timedelta
TicksOrTime: TypeAlias = SupportsIndex | Time
Changes: TypeAlias = Mapping[str, Any] | str | Iterable[Mapping[str, Any] | str]
Options: TypeAlias = dict[str, bool | bytes | list[bytes]]


@dataclasses.dataclass(frozen=True)
class ServerFiles:
    """A server's binary files, to run in place of a scenario. Each member is the flag of the same name."""

    dict: Path
    pos: Path
    _: dataclasses.KW_ONLY
    map: Path | None = None
    players: SupportsIndex | None = None
    record_size: SupportsIndex | None = None
    name_bytes: SupportsIndex | None = None
    encoding: str | None = None
    pos_interval: str | None = None


def _scalar_text(value: object) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, timedelta):
        return f"{round(value / timedelta(milliseconds=1))}ms"
    if isinstance(value, numbers.Integral):
        return str(operator.index(value))
    if isinstance(value, numbers.Real | Decimal):
        # A numpy.float32 prints as the number that was meant. Fifteen digits drop the noise of 0.1 + 0.2.
        number = float(value if isinstance(value, numbers.Rational) else str(value))
        return str(int(number)) if number.is_integer() else format(number, ".15g")
    if getattr(value, "ndim", None) == 0 and hasattr(value, "item"):
        return _scalar_text(value.item())
    raise TypeError(f"expected a number, a bool, a text, a path or a time, not {type(value).__name__}")


def _is_many(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes) and getattr(value, "ndim", 1) > 0


def _each(value: Any) -> list[Any]:
    """The elements of a list of any kind, or else the one value."""
    return list(value) if _is_many(value) else [value]


def flat(given: object) -> list[Any]:
    """As `_each`, for `*arguments` of which any may itself be a list."""
    return [one for part in _each(given) for one in _each(part)]


def _in_unit_of(key: object, value: Any) -> Any:
    """A key that ends in `_ms` takes a time as a plain number."""
    if not str(key).rstrip("+-= ").endswith("_ms") or isinstance(value, range | Mapping):
        return value
    if _is_many(value):
        return (_in_unit_of(key, one) for one in value)
    return value / timedelta(milliseconds=1) if isinstance(value, timedelta) else value


def _quoted(text: str) -> str:
    # The values of --vary are split at commas by counting quotes, so no quote may stand inside another.
    parts = (json.dumps(part, ensure_ascii=False)[1:-1] for part in text.split('"'))
    return '"' + "\\u0022".join(parts).replace("'", "\\u0027") + '"'


def _toml(value: Any) -> str:
    if isinstance(value, Mapping):
        members = (f"{_quoted(_scalar_text(key))} = {_toml(_in_unit_of(key, one))}" for key, one in value.items())
        return "{" + ", ".join(members) + "}"
    if _is_many(value):
        return "[" + ", ".join(map(_toml, value)) + "]"
    text = _scalar_text(value)
    return _quoted(text) if isinstance(value, str | os.PathLike | timedelta) else text


def _value_text(value: object, special: str = "") -> str:
    """A setting's value as it follows the `=`. Text gets quotes only where it would be misread without them."""
    if _is_many(value):
        return _toml(value)
    text = _scalar_text(value)
    is_plain = text and text == text.strip() and text[0] not in "[{\"'" and not any(mark in text for mark in special)
    return text if is_plain else _quoted(text)


def _assignments(given: Any, text_of: Callable[[Any], str]) -> list[str]:
    """`KEY=VALUE` for each item of a mapping. A text is taken as it is, and a list may hold both."""
    if isinstance(given, str):
        return [given]
    if not hasattr(given, "items"):
        if not _is_many(given):
            raise TypeError(f"expected a dict such as {{'npc.1.hp': 900}} or 'KEY=VALUE', not {type(given).__name__}")
        return [text for one in given for text in _assignments(one, text_of)]
    texts = []
    for key, value in given.items():
        try:
            texts.append(f"{_scalar_text(key).removesuffix('=')}={text_of(_in_unit_of(key, value))}")
        except TypeError as problem:
            raise TypeError(f"{key}: {problem}") from None
    return texts


def _changes(given: Any) -> list[str]:
    return _assignments(given, _value_text)


def _tries(given: Any) -> list[str]:
    """As `_changes`, where each change is a variant of its own."""
    groups = [_changes(one) for one in ([given] if hasattr(given, "items") else _each(given))]
    if not hasattr(given, "items") and any(len(group) > 1 for group in groups):
        raise Error("each dict in the list is one variant, and may change one key. For several, write a tuning file.")
    return [text for group in groups for text in group]


def _sweep_values(values: Any) -> str:
    if isinstance(values, str):
        return values
    # A sweep refuses far fewer values than this, and a mistyped range must not fill the memory first.
    first = itertools.islice(values, 100_000) if _is_many(values) else [values]
    return ",".join(_value_text(one, special=",\"'") for one in first)


def _search_range(bounds: object) -> str:
    if isinstance(bounds, range) and bounds:
        bounds = (bounds[0], bounds[-1], bounds.step)
    texts = [_scalar_text(one) for one in _each(bounds)]
    if len(texts) not in (2, 3):
        return ",".join(texts)
    return f"{texts[0]}..{':'.join(texts[1:])}"


def _only(flag: str, texts: list[str]) -> str:
    if len(texts) != 1:
        raise Error(f"tune takes one {flag}, not {len(texts)}")
    return texts[0]


def _path(given: Any) -> bytes:
    return os.fsencode(os.path.expanduser(given))


def _paths(given: Any) -> list[bytes]:
    return [_path(one) for one in flat(given)]


def _texts(given: object) -> list[str]:
    return [_scalar_text(one) for one in flat(given)]


def _flag(given: object) -> bool:
    if given not in (True, False):
        raise TypeError(f"expected True or False, not {given!r}")
    return bool(given)


_Converter: TypeAlias = Callable[[Any], bool | str | bytes | list[str] | list[bytes]]

# How to convert each argument. One that is not listed is a single number or text.
_CONVERTERS: dict[str, _Converter] = {
    **dict.fromkeys(("scenario", "dict", "pos", "map", "from_", "baseline", "a", "b"), _path),
    **dict.fromkeys(("record", "events", "csv", "results", "junit", "output"), _path),
    **dict.fromkeys(("tuning", "tunings", "recordings"), _paths),
    **dict.fromkeys(("paranoid", "until_clear", "one_at_a_time", "pivot", "each", "current", "update"), _flag),
    **dict.fromkeys(("metric", "kind", "fields", "type", "to"), _texts),
    "set": _changes,
    "with_": _changes,
    "try_": _tries,
    "resume": lambda given: _path(given) if isinstance(given, str | os.PathLike) else _flag(given),
}

# The arguments whose meaning depends on the function.
_OWN_CONVERTERS: dict[str, dict[str, _Converter]] = {
    "sweep": {"vary": lambda given: _assignments(given, _sweep_values)},
    "weights": {"vary": _tries},
    "tune": {
        "vary": lambda given: _only("--vary", _assignments(given, _search_range)),
        "target": lambda given: _only("--target", _assignments(given, _scalar_text)),
    },
    "events": {"id": _texts},
    "history": {"id": _texts},
}

_POSITIONAL = ("scenario", "tunings", "recordings", "a", "b")


def _encoded(name: str, text: str | bytes) -> bytes:
    encoded = text if isinstance(text, bytes) else text.encode("utf-8", "surrogateescape")
    if b"\0" in encoded:
        raise Error(f"{name}: it has a null character in it")
    return encoded


def options_of(function: str, arguments: Mapping[str, object]) -> Options:
    """Converts a function's arguments, and leaves out those that are None."""
    converters = _CONVERTERS | _OWN_CONVERTERS.get(function, {})
    options: Options = {}
    for name, given in arguments.items():
        if given is None:
            continue
        try:
            value = converters.get(name, _scalar_text)(given)
        except TypeError as problem:
            raise TypeError(f"{name}: {problem}") from None
        if isinstance(value, list):
            options[name] = [_encoded(name, one) for one in value]
        else:
            options[name] = value if isinstance(value, bool) else _encoded(name, value)
    return options


def command_options(command: str, arguments: Mapping[str, object]) -> Options:
    """As `options_of`, under the names of the command line's flags."""
    given = dict(arguments)
    if isinstance(files := given.get("scenario"), ServerFiles):
        del given["scenario"]
        given.update(vars(files))
    elif command not in ("replay", "diff") and files is None and given.get("from_") is None:
        raise Error("give a scenario, or ServerFiles" + (", or a recording as from_" if command == "run" else ""))
    return {
        name if name in _POSITIONAL else "--" + name.rstrip("_").replace("_", "-"): value
        for name, value in options_of(command, given).items()
    }
