"""The baseline file: JSON with one entry on each line."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any, Self, get_args, get_origin, get_type_hints
from unicodedata import normalize

from ..report.records import VERDICTS, FileRecord
from ..run.options import UsageError
from ..run.storage import write_atomically
from .entries import FileEntry, file_entry

_VERSION = 1
_MARK = "stepcheck_baseline"
_VERDICTS = {*VERDICTS, "definition", "premise", "cited"} - {"assumed"}
_fields_of = cache(get_type_hints)


class Baseline:
    """Files are named from the baseline's own folder, so it means the same wherever the command is run."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.files: dict[str, FileEntry] = {}

    @classmethod
    def read(cls, path: str) -> Self:
        baseline = cls(path)
        try:
            stored = json.loads(Path(path).read_bytes())
            if stored[_MARK] != _VERSION:
                raise UsageError(f"{path} is a baseline of version {stored[_MARK]}; this stepcheck reads {_VERSION}")
            baseline.files = {name: _loaded(FileEntry, entry) for name, entry in stored["files"].items()}
            if unknown := {step.verdict for file in baseline.files.values() for step in file.steps} - _VERDICTS:
                raise ValueError(f"{min(unknown)!r} is no verdict")
        except FileNotFoundError:
            raise UsageError(f"{path} does not exist; `stepcheck baseline PATH --out {path}` writes it") from None
        except (ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
            cause = f"it has no key {error}" if isinstance(error, KeyError) else error
            raise UsageError(f"{path} is not a stepcheck baseline, or is damaged: {cause}") from error
        return baseline

    def name_of(self, path: str) -> str:
        folder = os.path.realpath(os.path.dirname(self.path))
        return normalize("NFC", Path(os.path.relpath(os.path.realpath(path), folder)).as_posix())

    def path_of(self, name: str) -> str:
        return os.path.normpath(os.path.join(os.path.dirname(self.path), name))

    def names_under(self, paths: Iterable[str]) -> list[str]:
        """The recorded files that a run on these paths answers for."""
        roots = [Path(path).resolve() for path in paths]
        return [name for name in self.files if any(map(Path(self.path_of(name)).resolve().is_relative_to, roots))]

    def record(self, files: Sequence[FileRecord], paths: Iterable[str]) -> None:
        """Replace what is recorded under the paths, and keep the rest."""
        for name in self.names_under(paths):
            del self.files[name]
        self.files |= {self.name_of(file["path"]): file_entry(file) for file in files}

    def write(self) -> None:
        files = [f"{_json(name)}: {_file(entry)}" for name, entry in sorted(self.files.items()) if any(entry)]
        text = _block("{}", [f'"{_MARK}": {_VERSION}', f'"files": {_block("{}", files, 1)}'], 0)
        Path(self.path).parent.mkdir(parents=True, exist_ok=True)
        write_atomically(self.path, f"{text}\n".encode(errors="backslashreplace"))


def _file(entry: FileEntry) -> str:
    parts = [f'"{key}": {_block("[]", map(_json, items), 3)}' for key, items in entry._asdict().items() if items]
    return _block("{}", parts, 2)


def _block(brackets: str, lines: Iterable[str], depth: int) -> str:
    indent = "\n" + " " * depth
    return brackets[0] + ",".join(f"{indent} {line}" for line in lines) + indent + brackets[1]


def _json(item: Any) -> str:
    if not isinstance(item, str):
        item = {key: value for key, value in item._asdict().items() if value or key not in item._field_defaults}
    return json.dumps(item, ensure_ascii=False)


def _loaded(kind: Any, value: Any) -> Any:
    """The JSON value as the kind of entry, tuple, string or flag that it must be."""
    if get_origin(kind) is tuple and isinstance(value, list):
        return tuple(_loaded(get_args(kind)[0], item) for item in value)
    if hasattr(kind, "_fields") and isinstance(value, dict):
        kinds = _fields_of(kind)
        if unknown := value.keys() - kinds.keys():
            raise ValueError(f"{min(unknown)!r} is no key of a baseline")
        return kind(**{key: _loaded(kinds[key], item) for key, item in value.items()})
    if type(value) is not kind:
        raise ValueError(f"{json.dumps(value)[:60]} is out of place")
    return value
