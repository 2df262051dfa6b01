"""Earlier results, one entry for each file and for each chapter of a book, in the user's cache folder.

An entry is JSON under a signature. The signature covers the checker's code, its libraries and a secret that is kept
outside the cache, so an entry that is stale, damaged or someone else's is the same as none.
"""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from hashlib import blake2b
from importlib.util import find_spec
from time import time
from typing import NamedTuple

from platformdirs import user_cache_dir, user_state_dir

from ..report.records import FileRecord, steps_and_findings
from .files import STANDARD_INPUT, is_python, listing
from .jobs import Done, Listed
from .options import Options
from .storage import write_atomically

_FORMAT = 1
_LIBRARIES = ("sympy", "mpmath", "flint")
_SECRET_BYTES = 32
_KEEP_SECONDS = 30 * 24 * 3600


class Entry(NamedTuple):
    """What is known of a file before it is checked."""

    path: str
    content: str | None
    opened: float
    record: FileRecord | None = None
    """Its record, if nothing that it depends on has changed."""
    remembered: str = "{}"
    chapter: str = ""
    """The name of one chapter of it. `content` is then that chapter's digest, which covers its inputs."""


class Cache:
    def __init__(self, options: Options) -> None:
        """Raises OSError if there is nowhere to keep it."""
        self._folder = os.path.join(user_cache_dir("stepcheck", appauthor=False), f"verdicts-{_FORMAT}")
        os.makedirs(self._folder, 0o700, exist_ok=True)
        self._call = [options.assume, options.encoding, options.preamble]
        self._key = blake2b(repr((_fingerprint(), sys.version, options.timeout)).encode(), key=_secret()).digest()
        self._drop_old_entries()

    def look_up(self, path: str, chapter: Listed | None = None) -> Entry:
        if chapter:
            entry = Entry(path, chapter.digest, time(), chapter=f"\1{chapter.name!a}")
        else:
            entry = Entry(path, None if is_python(path) else _content(path), time())  # a script may depend on anything
        if (body := self._read(self._place(path, entry.chapter))) is None:
            return entry
        heading, record, remembered = body.split("\n")
        source, inputs = json.loads(heading)
        unchanged = source == self._source(entry) and all(_content(other) == known for other, known in inputs.items())
        return entry._replace(record=_at_no_cost(json.loads(record)) if unchanged else None, remembered=remembered)

    def store(self, entry: Entry, done: Done) -> None:
        if done.remembered == "{}" and not done.repeatable:  # a half-written file must not cost what is remembered
            return
        inputs = {other: _content(other) for other in done.record["inputs"]}
        whole = (
            done.repeatable
            and entry.content is not None
            and (entry.chapter or entry.content == _content(entry.path))
            and not any(_changed_since(other, entry.opened) for other in inputs)
        )
        heading = [self._source(entry) if whole else None, inputs]
        body = "\n".join((json.dumps(heading), json.dumps(done.record if whole else None), done.remembered))
        self._write(self._place(entry.path, entry.chapter), body)

    def workings(self, path: str, title: str) -> str:
        """Those of one sheet, as `Memory` writes them. They have their own entry, which `verify` need not read."""
        return self._read(self._place(path, f"\0{title!a}")) or "{}"

    def store_workings(self, path: str, title: str, remembered: str) -> None:
        self._write(self._place(path, f"\0{title!a}"), remembered)

    def _read(self, place: str) -> str | None:
        with suppress(OSError), open(place, "rb") as file:
            signature, _, body = file.read().partition(b"\n")
            if signature == self._signature(body):
                return body.decode()
        return None

    def _write(self, place: str, body: str) -> None:
        with suppress(OSError):
            write_atomically(place, self._signature(body.encode()) + b"\n" + body.encode(), 0o600)

    def _source(self, entry: Entry) -> str:
        return repr((entry.path, os.path.realpath(entry.path), os.getcwd(), entry.content, self._call))

    def _place(self, path: str, part: str = "") -> str:
        name = os.fsencode(os.path.abspath(path) + part)
        return os.path.join(self._folder, blake2b(name, digest_size=16).hexdigest())

    def _signature(self, body: bytes) -> bytes:
        return blake2b(body, key=self._key, digest_size=32).hexdigest().encode()

    def _drop_old_entries(self) -> None:
        """At most once a month, drop the entries that were not written in that month."""
        stamp, cutoff = os.path.join(self._folder, "swept"), time() - _KEEP_SECONDS
        if not _changed_since(stamp, cutoff):
            with suppress(OSError), os.scandir(self._folder) as entries:
                write_atomically(stamp, b"")
                for entry in entries:
                    if not _changed_since(entry.path, cutoff):
                        os.unlink(entry.path)


def _secret() -> bytes:
    folder = user_state_dir("stepcheck", appauthor=False)
    path = os.path.join(folder, "cache-secret")
    with suppress(FileNotFoundError), open(path, "rb") as file:
        if len(secret := file.read()) == _SECRET_BYTES:
            return secret
    os.makedirs(folder, 0o700, exist_ok=True)
    write_atomically(path, secret := os.urandom(_SECRET_BYTES), 0o600)
    return secret


@cache
def _fingerprint() -> bytes:
    return blake2b(b"".join(blake2b(part).digest() for part in _checker())).digest()


def _checker() -> Iterator[bytes]:
    """The package's source, and what tells one installation of each library from another."""
    for folder, folders, names in os.walk(os.path.dirname(os.path.dirname(__file__))):
        folders[:] = sorted(name for name in folders if name != "__pycache__")
        for name in sorted(filter(is_python, names)):
            with open(os.path.join(folder, name), "rb") as file:
                yield file.read()
    for library in _LIBRARIES:
        if (
            spec := find_spec(library)
        ) and spec.origin:  # importlib.metadata takes longer to import than a page to check
            installed = os.listdir(os.path.dirname(os.path.dirname(spec.origin)))
            versions = sorted(name for name in installed if library in name)
            yield repr((spec.origin, os.stat(spec.origin).st_mtime_ns, versions)).encode()


def _content(path: str) -> str | None:
    """A digest of a file, or of the names in a folder. A stream has none."""
    if os.path.isdir(path):
        return blake2b(ascii(listing(path)).encode(), digest_size=20).hexdigest()
    if path == STANDARD_INPUT or not os.path.isfile(path):
        return None
    digest = blake2b(digest_size=20)
    try:
        with open(path, "rb") as file:
            while block := file.read(1 << 20):
                digest.update(block)
    except OSError:
        return None
    return digest.hexdigest()


def _changed_since(path: str, moment: float) -> bool:
    try:
        return os.stat(path).st_mtime >= moment
    except OSError:
        return False


def _at_no_cost(record: FileRecord) -> FileRecord:
    for step in steps_and_findings(record):
        step["seconds"] = 0.0
    return record
