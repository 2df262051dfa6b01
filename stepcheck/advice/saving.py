"""Replacing an author's file, with all that the system knows of it kept."""

from __future__ import annotations

import os
import shutil
import stat
import tempfile
from contextlib import suppress
from pathlib import Path

from .comments import Unwritable


def save(path: str, old: bytes, new: bytes) -> None:
    """In one move, through any symbolic link. Raises `Unwritable` or `OSError`, and then leaves the file as it was."""
    target = os.path.realpath(path)
    status = os.stat(target)
    if not (os.access(target, os.W_OK) and status.st_mode & (stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH)):
        raise Unwritable("it is read-only")
    if status.st_nlink > 1:
        raise Unwritable("it has another hard link, which would keep the old text")
    descriptor, draft = tempfile.mkstemp(prefix=".stepcheck-", dir=os.path.dirname(target))
    try:
        with open(descriptor, "wb") as file:
            file.write(new)
            file.flush()
            os.fsync(descriptor)
            made = os.fstat(descriptor)
        if (made.st_uid, made.st_gid) != (status.st_uid, status.st_gid):
            shutil.chown(draft, status.st_uid, status.st_gid)
        shutil.copystat(target, draft)
        os.utime(draft)
        if Path(target).read_bytes() != old:
            raise Unwritable("it has changed since it was checked")
        os.replace(draft, target)
    finally:
        with suppress(FileNotFoundError):
            os.unlink(draft)
