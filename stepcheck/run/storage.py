"""Writing a file whole or not at all."""

from __future__ import annotations

import os
from contextlib import suppress


def write_atomically(path: str | os.PathLike[str], data: bytes, mode: int = 0o666) -> None:
    """Replace the file in one move, so that neither a reader nor an interruption finds it half written."""
    target = os.path.realpath(path)
    draft = os.path.join(os.path.dirname(target), f".stepcheck-{os.urandom(8).hex()}")
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data)
        os.replace(draft, target)
    finally:
        with suppress(FileNotFoundError):
            os.unlink(draft)
