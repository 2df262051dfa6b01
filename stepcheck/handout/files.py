"""Naming the files of handouts, and replacing only those that are ours."""

from __future__ import annotations

import hashlib
import os
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from .contents import HandoutError

_SEAL = re.compile(rb"^(?:<!--|%) Made by stepcheck, seal 1: (\w+)(?:, from (\w+))?(?: -->)?\n", re.MULTILINE)


def names_of(paths: Sequence[str]) -> list[str]:
    """A name for each input's handout: its stem, with as much of its folders or suffix as tells it from the others."""

    def choices(path: str) -> list[str]:
        file = Path(os.path.abspath("stdin" if path == "-" else path))
        folders = file.parts[1:-1]
        stems = ["-".join((*folders[start:], file.stem)) for start in reversed(range(len(folders) + 1))]
        return [name for stem in stems for name in (stem, f"{stem}-{file.suffix[1:]}")]

    def key(name: str) -> str:  # as a file system that ignores case sees it
        return unicodedata.normalize("NFC", name).casefold()

    options = [choices(path) for path in paths]
    claims = Counter(name for names in options for name in set(map(key, names)))
    return [
        next((name for name in names if claims[key(name)] == 1), f"{names[0]}-{_digest(os.fsencode(path))[:6]}")
        for path, names in zip(paths, options, strict=True)
    ]


def figure_path(name: str, number: int, suffix: str) -> str:
    """A path that needs no escaping in any format."""
    slug = re.sub(r"[^A-Za-z0-9_-]", "", name)
    return f"figures/{slug if slug == name else slug + _digest(os.fsencode(name))[:6]}-{number}.{suffix}"


def _digest(content: bytes) -> str:
    """Line ends do not count, as git may change them."""
    return hashlib.sha256(content.replace(b"\r", b"")).hexdigest()[:16]


def origin_of(source: str | None, out: str | os.PathLike[str]) -> str:
    """What tells one input from another of its name. It stays the same when a whole project is moved or cloned."""
    if source is None:
        return ""
    path = os.path.realpath(source)
    with suppress(ValueError):  # on Windows, there is no way from one drive to another
        path = os.path.relpath(path, os.path.realpath(out))
    return _digest(os.fsencode(Path(path).as_posix()))[:8]


def sealed(content: bytes, suffix: str, origin: str = "") -> bytes:
    """The content with a comment that holds its digest. A PDF's last lines must stay last."""
    content = content.removesuffix(b"\n") + b"\n"
    line = f"Made by stepcheck, seal 1: {_digest(content)}" + f", from {origin}" * bool(origin)
    comment = (f"% {line}\n" if suffix in (".tex", ".pdf") else f"<!-- {line} -->\n").encode()
    at = content.rindex(b"startxref") if suffix == ".pdf" else len(content)
    return content[:at] + comment + content[at:]


def is_handout(path: Path) -> bool:
    return path.is_file() and bool(_SEAL.search(path.read_bytes().replace(b"\r", b"")))


def _objection(path: Path, inputs: set[str], origin: str) -> str | None:
    if os.path.realpath(path) in inputs:
        return "it is an input"
    if not os.path.lexists(path):
        return None
    content = path.read_bytes().replace(b"\r", b"") if path.is_file() else b""
    seals = list(_SEAL.finditer(content))
    if not seals:
        return "stepcheck did not make it"
    unsealed = content[: seals[-1].start()] + content[seals[-1].end() :]
    if seals[-1][1].decode() != _digest(unsealed):
        return "it was edited after stepcheck made it"
    return None if (seals[-1][2] or b"").decode() in ("", origin) else "it was made from another input"


def write_all(files: Mapping[Path, bytes], inputs: Iterable[str], origin: str = "") -> None:
    """Write all the files or none. None is written if one would replace anything but an untouched file of ours."""
    protected = set(map(os.path.realpath, inputs))
    with ExitStack() as undo:
        drafts: dict[Path, Path] = {}
        for path, content in files.items():
            with _naming(path):
                if objection := _objection(path, protected, origin):
                    raise HandoutError(
                        f"will not overwrite {path}: {objection}; move it, or choose another folder with --out"
                    )
                for folder in reversed([folder for folder in path.parents if not folder.exists()]):
                    folder.mkdir()
                    undo.callback(_remove, folder.rmdir)
                drafts[path] = Path(os.path.realpath(path)).with_name(f".stepcheck-{os.urandom(8).hex()}")
                undo.callback(_remove, drafts[path].unlink)
                drafts[path].write_bytes(sealed(content, path.suffix, origin))
        for path, draft in drafts.items():
            with _naming(path):
                is_new = not path.exists()
                draft.replace(os.path.realpath(path))
                if is_new:
                    undo.callback(_remove, path.unlink)
        undo.pop_all()


def _remove(remove: Callable[[], None]) -> None:
    with suppress(OSError):
        remove()


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    """The system's error would name the draft, of which the user knows nothing."""
    try:
        yield
    except OSError as error:
        raise HandoutError(f"cannot write {path}: {error.strerror or error}") from error
