"""Derivations written as SymPy programs.

Every command imports this package to find scripts, so it loads nothing until a script is run.
"""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ..model import Sheet


def load_script(path: str | os.PathLike[str]) -> list[Sheet]:
    """Run a script as `python` would, and return the derivations that it makes. What it prints goes to stderr.

    Raises `InputError`, with the file, line and cause, if the script fails.
    """
    from .loading import sheets_of

    return sheets_of(os.fspath(path))
