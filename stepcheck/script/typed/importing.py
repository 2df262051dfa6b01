"""Rewriting the author's modules as they are imported. Installed libraries are left alone."""

from __future__ import annotations

import ast
import inspect
import os
import sys
import warnings
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType

from ...run.discovery import imported_modules
from .rewriting import OPERATIONS, compiled, prepare

_LIBRARIES = (Path(os.__file__).parent, Path(__file__).parents[2])

#: Does to the tree of a source what the loader that found it would have done.
Preparation = Callable[[ast.Module, bytes, str], None]


def is_authors(file: str) -> bool:
    path = Path(file)
    installed = {"site-packages", "dist-packages"}.intersection(path.parts) or any(map(path.is_relative_to, _LIBRARIES))
    return path.suffix == ".py" and not installed


class Loader(SourceFileLoader):
    """Keeps no bytecode: Python would take it for that of the source as it stands."""

    preparation: Preparation | None = None

    def get_code(self, fullname: str | None) -> CodeType:
        source = self.get_data(self.path)
        tree = ast.parse(source, self.path)
        if self.preparation:
            self.preparation(tree, source, self.path)
        return compiled(tree, self.path)

    def exec_module(self, module: ModuleType) -> None:
        prepare(vars(module))
        exec(self.get_code(None), vars(module))


class Finder:
    """Takes over the author's modules that import the API of scripts, and those that a rewritten module imports.

    `preparations` has the loaders, besides Python's own, whose modules it may take over.
    """

    def __init__(self, preparations: dict[type, Preparation] | None = None) -> None:
        self._preparations = preparations or {}

    def install(self) -> None:
        sys.meta_path.insert(0, self)

    def remove(self) -> None:
        if self in sys.meta_path:
            sys.meta_path.remove(self)

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        later = (finder for finder in sys.meta_path[sys.meta_path.index(self) + 1 :] if hasattr(finder, "find_spec"))
        spec = next(filter(None, (finder.find_spec(name, path, target) for finder in later)), None)
        if spec is None or spec.origin is None or type(spec.loader) not in (SourceFileLoader, *self._preparations):
            return spec
        if is_authors(spec.origin) and (_importer_is_rewritten() or _imports_the_api(spec.origin)):
            loader = Loader(name, spec.origin)
            loader.preparation, spec.loader = self._preparations.get(type(spec.loader)), loader
        return spec


def _importer_is_rewritten() -> bool:
    frame = inspect.currentframe()
    while frame and str(frame.f_globals.get("__name__")).startswith((__name__, "importlib", "_frozen_importlib")):
        frame = frame.f_back
    return frame is not None and OPERATIONS in frame.f_globals


def _imports_the_api(path: str) -> bool:
    try:
        source = Path(path).read_bytes()
        with warnings.catch_warnings(action="ignore"):
            return b"stepcheck" in source and "stepcheck" in imported_modules(ast.parse(source))
    except (OSError, SyntaxError, ValueError, RecursionError):
        return False  # its own loader will say why
