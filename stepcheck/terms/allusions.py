"""The symbols to which the spelling of a name alludes. What is assumed of them may bear on it."""

from __future__ import annotations

import re
from functools import lru_cache

from .tree import IMAGINARY, PI, E, Term, apply, sym

#: The constants whose letters a fact may take for variables.
LETTERS = {IMAGINARY: sym("i"), PI: sym(r"\pi"), E: sym("e")}


def _base(pattern: str, name: Term) -> Term | None:
    match = re.fullmatch(pattern, name.name) if name.op == "sym" else None
    return sym(match[1] or match[2]) if match else None


def conjugated(name: Term) -> Term | None:
    """The z of z̄ or z*."""
    return _base(r"\\bar\{(.+)\}|(.+)\^\{?\*\}?", name)


def differentiated(name: Term) -> Term | None:
    """The y of y′, ẏ or ÿ."""
    if name.op == "sym" and (below := re.fullmatch(r"\\d+ot\{([^_]+)\}(_.+)", name.name)):
        return sym(below[1] + below[2])
    return _base(r"(.+?)'+|\\d+ot\{(.+)\}", name)


def subscripts(name: Term) -> list[Term]:
    """The capitals and Greek letters below a name, as in f_X and q_θ."""
    below = name.name.partition("_")[2]
    return [] if r"\math" in below else list(map(sym, re.findall(r"\\[a-z]+|[A-Z]", below)))


def index_below(name: Term) -> Term | None:
    """The n of aₙ, where that is a name of its own."""
    return _base(r"[^_]+_(?:([a-z])|\{([a-z])\})", name)


def general_term(name: Term) -> Term | None:
    """The aₙ of a₃, where each is a name of its own."""
    match = re.fullmatch(r"(.+)_\{?\d+\}?", name.name) if name.op == "sym" else None
    return sym(f"{match[1]}_n") if match else None


def variables_of(density: Term) -> list[Term]:
    """The X and Y of p(x, y) or p(x | y)."""
    several = len(density.args) > 1
    return [sym(arg.name.upper()) for arg in density.args if several and arg.op == "sym" and len(arg.name) == 1]


def _marked_function(name: Term) -> Term | None:
    """The u of uₓ and uₜ, which may be partial derivatives, and the ψ of ψ*(x)."""
    if name.op == "head" and re.fullmatch(r"[uvwf]|\\(psi|phi)", name.name):
        return sym(name.name)
    below = re.fullmatch(r"([uvwf]|\\psi|\\phi)_\{?[xyz#]+\}?", name.name)
    return sym(below[1]) if below else conjugated(sym(name.name))


def _components(name: Term) -> list[Term]:
    """The Lₓ of an L with an arrow, and the p̂ₓ of p̂."""
    match = re.fullmatch(r"\\vec\{([A-Za-z])\}|(\\hat\{[A-Za-z]\})", name.name)
    return [sym(f"{match[1] or match[2]}_{axis}") for axis in "xyz"] if match else []


@lru_cache(maxsize=4096)
def allusions(name: Term) -> tuple[Term, ...]:
    """A subscript counts on a function only, since σ_X is far more often just a name."""
    is_function = "(" in name.signature.marks if name.op == "head" else name.name[:2] in ("p_", "q_", "P_")
    below = [*subscripts(name), sym(name.name)] if is_function else ()
    general = general_term(name)
    whole: tuple[Term, ...] = (sym(general.name[:-2]), sym(general.name[:-2].upper())) if general else ()
    if name.op == "head" and not is_function:  # the matrix of which it may give the entries, or its mean
        whole = (sym(name.name.upper() if name.signature.marks.startswith("__") else rf"\bar{{{name.name}}}"),)
    if name.op == "sym":  # the function of which it may be the bare name
        whole += tuple(apply(name.name, *[name] * count).head for count in (1, 2, 3, 4))
    return (*filter(None, (_marked_function(name), differentiated(name), general)), *whole, *below, *_components(name))
