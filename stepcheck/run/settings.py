"""Settings, from `[tool.stepcheck]` in the nearest `pyproject.toml`."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping
from typing import Any

from .options import FAIL_ON, Options, UsageError

_LONGEST_TIMEOUT = 1_000_000


def _is_strings(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(item, str) for item in value)


def _is_encoding(value: Any) -> bool:
    try:
        "".encode(value)
    except (LookupError, TypeError, ValueError):
        return False
    return True


_VALID: dict[str, tuple[str, Callable[[Any], bool]]] = {
    "assume": ("a list of statements in LaTeX", _is_strings),
    "cache": ("true or false", lambda value: isinstance(value, bool)),
    "encoding": ("the name of a text encoding, such as latin-1", _is_encoding),
    "exclude": ("a list of path patterns", _is_strings),
    "fail-on": (" or ".join(map(repr, FAIL_ON)), lambda value: value in FAIL_ON),
    "jobs": ("a whole number, at least 1", lambda value: type(value) is int and value >= 1),
    "preamble": ("a path or a list of paths", lambda value: isinstance(value, str) or _is_strings(value)),
    "timeout": (
        f"a number of seconds, above 0 and at most {_LONGEST_TIMEOUT:,}",
        lambda value: type(value) in (int, float) and 0 < value <= _LONGEST_TIMEOUT,
    ),
}


def settings_files(folder: str = os.curdir) -> list[str]:
    """Where settings are sought, the nearest place first."""
    folder = os.path.abspath(folder)
    parent = os.path.dirname(folder)
    return [os.path.join(folder, "pyproject.toml"), *(settings_files(parent) if parent != folder else ())]


def read_settings(folder: str = os.curdir) -> Options:
    """The settings of the nearest `pyproject.toml` in or above the folder that has any."""
    for path in settings_files(folder):
        if (table := _table(path)) is not None:
            return _settings(path, table)
    return Options()


def _settings(path: str, table: Mapping[str, Any]) -> Options:
    options = checked_options(Options(), table, path.replace("{", "{{").replace("}", "}}") + ": tool.stepcheck.{}")
    folder = os.path.dirname(path)
    names = [table["preamble"]] if isinstance(table.get("preamble"), str) else options.preamble
    if missing := [name for name in names if not os.path.isfile(os.path.join(folder, name))]:
        raise UsageError(f"{path}: tool.stepcheck.preamble: {missing[0]} is not a file")
    root = folder.replace("[", "[[]")
    return options._replace(
        exclude=tuple(os.path.normpath(os.path.join(root, pattern)) for pattern in options.exclude),
        preamble=tuple(os.path.normpath(os.path.join(folder, name)) for name in names),
    )


def checked_options(options: Options, changes: Mapping[str, Any], naming: str) -> Options:
    """The options with the changes made. `naming` formats a key as the user wrote it."""
    for key, value in changes.items():
        if key not in _VALID:
            from difflib import get_close_matches

            close = get_close_matches(key, _VALID, 1)
            advice = f"did you mean {close[0]}?" if close else f"the settings are {', '.join(_VALID)}"
            raise UsageError(f"{naming.format(key)} is not a setting; {advice}")
        wanted, is_valid = _VALID[key]
        if not is_valid(value):
            raise UsageError(f"{naming.format(key)} must be {wanted}, not {value!r}")
    values: dict[str, Any] = {
        key.replace("-", "_"): tuple(value) if isinstance(value, list) else value for key, value in changes.items()
    }
    return options._replace(**values)


def _table(path: str) -> Mapping[str, Any] | None:
    if not os.path.isfile(path):
        return None
    with open(path, "rb") as file:
        content = file.read()
    if b"stepcheck" not in content:
        return None
    import tomllib

    try:
        tool = tomllib.loads(content.decode("utf-8-sig")).get("tool")
    except ValueError as error:
        raise UsageError(f"{path}: {error}") from error
    table = tool.get("stepcheck") if isinstance(tool, dict) else None
    if table is not None and not isinstance(table, dict):
        raise UsageError(f"{path}: tool.stepcheck must be a table")
    return table
