"""One handout, from checked derivations to files."""

from __future__ import annotations

import os
import shlex
import sys
from collections.abc import Iterable, Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from ..model import CheckedSheet
from ..run.workings import Workings
from .contents import Edition, HandoutError
from .files import figure_path, origin_of, write_all
from .outline import outline, verifies
from .rendering import FORMATS, render

DEFAULT_FORMATS = ("md", "tex", "html")


class Written(NamedTuple):
    paths: list[Path]
    warnings: list[str]


def missing_extra(extra: str, package: str) -> str | None:
    """How to install an extra, if it is missing. The command names its package, as stepcheck is not on PyPI."""
    if find_spec(package):
        return None
    return f"needs the [{extra}] extra: {shlex.quote(sys.executable)} -m pip install {package}"


def check_formats(formats: Iterable[str]) -> None:
    for to in formats:
        if to not in FORMATS:
            raise HandoutError(f"unknown format {to!r}: choose from {', '.join(FORMATS)}")
        if to == "pdf" and (missing := missing_extra("pdf", "typst")):
            raise HandoutError(f"PDF output {missing}")


def write_handout(
    sheets: Sequence[CheckedSheet],
    name: str,
    out: str | os.PathLike[str] = "build",
    *,
    to: Sequence[str] = DEFAULT_FORMATS,
    edition: Edition | str = Edition.FULL,
    title: str | None = None,
    draft: bool = False,
    detail: bool = False,
    templates: Path | None = None,
    inputs: Iterable[str] = (),
    source: str | None = None,
    workings: Workings | None = None,
) -> Written:
    """Write `out/name.md` and so on, or raise `HandoutError` and write nothing.

    Several sheets, or a title, make a course pack. The sheets' own files and the `inputs` are never overwritten.
    Nor is a handout that was made from another `source`, which is the path of the input.
    `workings` has the limits and the cache with which they are sought.
    """
    check_formats(to)
    if not draft and not all(map(verifies, sheets)):
        raise HandoutError("it does not verify; --draft writes it with the doubtful steps marked")
    if detail and edition == Edition.WORKSHEET:
        raise HandoutError("a worksheet cannot show the workings, which hold its answers")
    workings = workings or Workings()
    try:
        handout = outline(sheets, workings, Edition(edition), title, explained=detail or "html" in to, detail=detail)
    except RecursionError:
        raise HandoutError("a formula is nested too deeply to print") from None
    name = name if edition == Edition.FULL else f"{name}-{edition}"
    missing = missing_extra("plot", "matplotlib") if handout.figures else None

    @cache
    def images(suffix: str) -> dict[int, tuple[str, bytes]]:
        if missing or not handout.figures:
            return {}
        from .plots import drawn

        return {each.number: (figure_path(name, each.number, suffix), drawn(each, suffix)) for each in handout.figures}

    documents: dict[Path, bytes] = {}
    figures: dict[Path, bytes] = {}
    for each in to:
        drawings = images(FORMATS[each][2])
        documents[Path(out, f"{name}.{each}")] = render(handout, each, templates, drawings)
        if each in ("md", "tex"):
            figures.update((Path(out, path), content) for path, content in drawings.values())
    sources = {
        path for checked in sheets for path in (*checked.sheet.inputs, *(s.place.path for s in checked.sheet.steps))
    }
    write_all(figures | documents, (*inputs, *sources), origin_of(source, out))
    warnings = [warning for checked in sheets for warning in workings.warnings(checked)]
    return Written(list(documents), warnings + [f"the plots are left out, as drawing {missing}"] * bool(missing))
