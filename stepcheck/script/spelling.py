"""From the name of a SymPy symbol to the LaTeX that names it in terms."""

from __future__ import annotations

import re
from functools import cache

import sympy as sp

from ..latex import canonical_name
from .places import ScriptError

_SQUARED = re.compile(r"\^(?:2|\{2\})(?=_|$)")
_WORD = re.compile(r"^(\\(?:hat|bar|tilde)\{)?([A-Za-z]{2,})")
_GROUP = re.compile(r"\{[^{}]*\}")
#: A letter or a command, with primes and scripts. `§` stands for a group in braces.
_NAME = re.compile(r"(\\[A-Za-z]+|[^\W\d_])§?('|[_^](\\[A-Za-z]+§?|\S))*")
_POWER = re.compile(r"\^\{?-?\d")


@cache
def spelled(name: str) -> tuple[str, bool]:
    r"""The canonical name, and whether it was written as a square: `sigma_X^2` is `\sigma_X`, squared."""
    text, squares = _SQUARED.subn("", sp.latex(sp.Symbol(name)))
    canonical = canonical_name(_WORD.sub(r"\1\\mathrm{\2}", text))
    outline = canonical
    while _GROUP.search(outline):
        outline = _GROUP.sub("§", outline)
    if _NAME.fullmatch(outline) and not _POWER.search(canonical):
        return canonical, bool(squares)
    if name.isascii() and name.isalpha():  # SymPy prints `gradnorm` with the bars of a norm
        return canonical_name(name), False
    raise ScriptError(f"{name!r} is not a name: it would print like a formula")
