r"""Laplace and Fourier transforms: `\mathcal{L}\{f(t)\}`, `\mathcal{F}[f](\omega)` and their inverses."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...terms import Term, sym
from ..customs import FOURIER, FREQUENCIES, LAPLACE
from ..lexer.symbols import BRACKETS, SEPARATORS, SIGNS
from . import calls

if TYPE_CHECKING:
    from .reader import Reader

_KINDS = {LAPLACE: "laplace", FOURIER: "fourier"}


def transform(reader: Reader, letter: str, exponent: list[str]) -> Term | None:
    """The transform of the bracket ahead. The variables that are not written are the customary ones."""
    inverse = exponent == ["-", "1"]
    if letter not in reader.notation.transforms or reader.peek not in BRACKETS or (exponent and not inverse):
        return None
    if not SEPARATORS.isdisjoint(reader.top((reader.at + 1, reader.closers[reader.at]))):
        return None
    body = reader.value(reader.group())
    if inverse:
        variable = (
            sym("s")
            if letter == LAPLACE
            else _first(FREQUENCIES, {name.name for name in body.free if name.op == "sym"})
        )
        place = sym("x" if variable.name in ("k", r"\xi") or _only_x(reader) else "t")
    else:
        variable = sym("x" if _is_in_x(body, letter) else "t")
        place = _first(("s", "p"), reader.notation.bare) if letter == LAPLACE else _frequency(reader, variable, body)
    if reader.peek == "(" and _is_argument(reader, place):
        place = reader.value(reader.group())
    return Term("transform", (variable, body, place), "inverse " * inverse + _KINDS[letter])


def _first(names: tuple[str, ...], among: set[str] | frozenset[str]) -> Term:
    return sym(next((name for name in names if name in among), names[0]))


def _only_x(reader: Reader) -> bool:
    return "x" in reader.notation.bare and "t" not in reader.notation.bare


def _is_in_x(body: Term, letter: str) -> bool:
    """In ℒ{x} and ℒ{x''}, x is a function of t."""
    x = sym("x")
    inside = any(x in part.free for part in body.find(("apply", "call", "pow")))
    return sym("t") not in body.free and (inside or (letter == FOURIER and x in body.free and body is not x))


def _frequency(reader: Reader, variable: Term, body: Term) -> Term:
    names = FREQUENCIES if variable.name == "x" else (r"\omega", r"\nu", "f", r"\xi")
    return _first(names, reader.notation.bare - reader.notation.functions - {name.name for name in body.free})


def _is_argument(reader: Reader, usual: Term) -> bool:
    """Whether the bracket ahead is the point at which it is taken. A sum such as `(s + 1)` may be a factor."""
    inside = reader.top((reader.at + 1, reader.closers[reader.at]))
    if usual.name in inside and not SIGNS.isdisjoint(inside):
        words = "the bracket after a transform is its argument", "the bracket after a transform is a factor"
        return reader.prefers("transform:argument", True, *words, reader.at)
    return calls.has_arguments(reader) and not calls.has_several(reader)
