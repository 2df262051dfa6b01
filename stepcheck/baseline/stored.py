"""The baseline file: JSON with one entry on each line."""

from __future__ import annotations

import json
import os
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any, Self, get_args, get_origin, get_type_hints
from unicodedata import normalize

from ..report.records import VERDICTS, FileRecord
from ..run.options import UsageError
from ..run.storage import write_atomically
from .entries import VERSION, FileEntry, file_entry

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
            _check_version(path, stored[_MARK])
            for name, written in stored["files"].items():
                _check_version(path, written.setdefault("version", stored[_MARK]))
                entry = _loaded(FileEntry, written)
                baseline.files[name] = _renaming(entry, _abbreviations(entry))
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

    @classmethod
    def read_or_start(cls, path: str) -> Self:
        if os.path.exists(path) and not os.path.isfile(path):
            raise UsageError(f"{path} is not a file")
        return cls.read(path) if os.path.exists(path) and os.path.getsize(path) else cls(path)

    @classmethod
    def record(cls, path: str, files: Sequence[FileRecord], paths: Iterable[str]) -> None:
        """Replace what is recorded under the paths, and keep the rest, also if another run has just written it."""
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        with _locked(path):
            baseline = cls.read_or_start(path)
            for name in baseline.names_under(paths):
                del baseline.files[name]
            baseline.files |= {baseline.name_of(file["path"]): file_entry(file) for file in files}
            entries = sorted(baseline.files.items())
            lines = [f"{_json(name)}: {_file(entry)}" for name, entry in entries if entry != FileEntry(entry.version)]
            text = _block("{}", [f'"{_MARK}": {VERSION}', f'"files": {_block("{}", lines, 1)}'], 0)
            write_atomically(path, f"{text}\n".encode(errors="backslashreplace"))


@contextmanager
def _locked(path: str) -> Iterator[None]:
    """Hold a lock beside the file. It is deleted while still held, which makes those who wait for it start anew."""
    from filelock import FileLock

    folder, name = os.path.split(os.path.realpath(path))
    with FileLock(lock := os.path.join(folder, f".{name}.lock")):
        try:
            yield
        finally:
            with suppress(OSError):  # on Windows the library deletes it, once it is closed
                os.unlink(lock)


def _check_version(path: str, version: object) -> None:
    if version not in range(1, VERSION + 1):
        raise UsageError(f"{path} is a baseline of version {version}; this stepcheck reads 1 to {VERSION}")


def _abbreviations(entry: FileEntry) -> dict[str, str]:
    """Since version 2, a name stands for its definition wherever the file gives it only one."""
    values = Counter(known.name for known in entry.definitions if entry.version > 1)
    return {known.name: known.equation for known in entry.definitions if values[known.name] == 1}


def _renaming(entry: FileEntry, names: Mapping[str, str]) -> FileEntry:
    def renamed(texts: Iterable[str]) -> tuple[str, ...]:
        return tuple(names.get(text, text) for text in texts)

    return entry._replace(
        results=tuple(result._replace(definitions=renamed(result.definitions)) for result in entry.results),
        steps=tuple(step._replace(definitions=renamed(step.definitions)) for step in entry.steps),
    )


def _file(entry: FileEntry) -> str:
    fields = _renaming(entry, {equation: name for name, equation in _abbreviations(entry).items()})._asdict()
    version = fields.pop("version")
    parts = [f'"{key}": {_block("[]", map(_json, items), 3)}' for key, items in fields.items() if items]
    return _block("{}", [f'"version": {version}'] * (version != VERSION) + parts, 2)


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
