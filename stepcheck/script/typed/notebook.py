"""Rewriting the cells of IPython and Jupyter, from the import of stepcheck on."""

from __future__ import annotations

import ast
import inspect
from typing import Any

from .importing import Finder
from .rewriting import prepare, rewritten


class _Cells:
    """One of IPython's `ast_transformers`."""

    def __init__(self, shell: Any) -> None:
        self._shell = shell

    def visit(self, cell: ast.AST) -> ast.AST:
        prepare(self._shell.user_global_ns)
        return rewritten(cell)


def attach(shell: Any) -> None:
    """Rewrite every later cell, and what is left of the one that is running."""
    if any(isinstance(transformer, _Cells) for transformer in shell.ast_transformers):
        return
    cells = _Cells(shell)
    shell.ast_transformers.append(cells)
    Finder().install()
    for statement in _running_cell():
        new: Any = cells.visit(statement)
        statement.__class__, statement.__dict__ = type(new), vars(new)


def _running_cell() -> list[ast.stmt]:
    """IPython has transformed this cell already, but compiles each of its statements only when it comes to run it."""
    frame = inspect.currentframe()
    while frame is not None and frame.f_code.co_name != "run_ast_nodes":
        frame = frame.f_back
    return frame.f_locals.get("nodelist", []) if frame else []
