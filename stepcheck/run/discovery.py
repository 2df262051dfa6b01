"""Telling a script from any other Python file, without running it."""

from __future__ import annotations

import ast
import os
import re
import warnings
from pathlib import Path

_IMPORT_LINE = re.compile(rb"^\s*(?:from|import)\s+stepcheck\b", re.MULTILINE)


def is_script(path: str | os.PathLike[str]) -> bool:
    """Whether the file is Python source that imports stepcheck.

    A file that does not parse counts if one of its lines is such an import, so that its syntax error is reported.
    """
    if Path(path).suffix != ".py":
        return False
    source = Path(path).read_bytes()
    if b"stepcheck" not in source:
        return False
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return _IMPORT_LINE.search(source.removeprefix(b"\xef\xbb\xbf")) is not None
    return any(name.partition(".")[0] == "stepcheck" for name in imported_modules(tree))


def imported_modules(tree: ast.AST) -> list[str]:
    return [name for statement in ast.walk(tree) for name in _imported(statement)]


def _imported(statement: ast.AST) -> list[str]:
    if isinstance(statement, ast.Import):
        return [alias.name for alias in statement.names]
    if isinstance(statement, ast.ImportFrom) and statement.module and not statement.level:
        return [statement.module]
    return []
