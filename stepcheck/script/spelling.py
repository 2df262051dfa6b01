"""From the name of a SymPy symbol to the LaTeX that names it in terms."""

from __future__ import annotations

import re
from functools import cache

import sympy as sp


@cache
def spelled(name: str) -> tuple[str, bool]:
    r"""The canonical name, and whether it was written as a square: `sigma_X^2` is `\sigma_X`, squared."""
    text = sp.latex(sp.Symbol(name))
    text, squares = re.subn(r"\^(?:2|\{2\})(?=_|$)", "", text)
    return re.sub(r"_\{(\w)\}", r"_\1", text), bool(squares)
