"""What the spelling of a name suggests in physics and engineering."""

from __future__ import annotations

import re
from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from ...terms import Term, sym

TIME = sym("t")
COORDINATES = tuple(map(sym, "xyz"))
_FONTS = r"(?:\\(?:math[a-z]+|boldsymbol|vec)\{)*"


class Marked(NamedTuple):
    """A name without its dots or primes, how many it had, and which."""

    base: str
    order: int
    dotted: bool


@lru_cache(maxsize=4096)
def marked(name: str) -> Marked | None:
    if dots := re.fullmatch(r"\\(d+)ot\{([^_^']+)\}([_^'].*)?", name):
        return Marked(dots[2] + (dots[3] or ""), len(dots[1]), True)
    base = name.rstrip("'")
    return Marked(base, len(name) - len(base), False) if base != name else None


def is_function_letter(name: str) -> bool:
    """Whether a prime on it is a derivative, where on x or t it is mostly another point."""
    return re.fullmatch(r"([fghuvwyFG]|\\(psi|phi))(_(\w|\{\w+\}))?", name) is not None


def has_arrow(name: Term) -> bool:
    return r"\vec{" in name.name.partition("_")[0] and not name.name.startswith(r"\hat")


def is_bold(name: Term) -> bool:
    return re.match(r"(\\(d+ot|bar|tilde)\{)?\\(mathbf|boldsymbol)\{", name.name) is not None


def unit_letter(name: Term) -> str | None:
    """The n of n̂, and the x of eₓ with a hat, an arrow or in bold."""
    below = re.fullmatch(r"(?:\\(?:hat|vec|mathbf)\{)+[eau]\}+_\{?([xyz])\}?", name.name)
    if below and (name.name.startswith(r"\hat") or "{e}" in name.name):
        return below[1]
    hatted = re.fullmatch(rf"\\hat\{{{_FONTS}(\\?[a-zA-Z]+)\}}+", name.name)
    return hatted[1] if hatted and name.op == "sym" else None


def without_font(name: str) -> str:
    """A vector's name without its arrow or bold type: that of its length."""
    return re.sub(r"\\(?:mathbf|boldsymbol|vec)\{((?:\\[a-z]+\{)?\\?[A-Za-z]+\}?)\}(?=\}*(?:[_^']|$))", r"\1", name)


def component(name: str, axis: str) -> str:
    r"""`F_{1x}` for `\vec{F}_1` and x."""
    parts = re.fullmatch(r"([^_^']+)(?:_(?:\{(.*?)\}(?=[\^']|$)|(\\[A-Za-z]+|.)))?(.*)", without_font(name))
    assert parts
    below = parts[2] or parts[3] or ""
    gap = " " if re.search(r"\\[A-Za-z]+$", below) else ""
    return parts[1] + (f"_{{{below}{gap}{axis}}}" if below else f"_{axis}") + parts[4]


def may_turn(name: Term) -> bool:
    """Whether it has an arrow or a hat, and is no axis."""
    letter = unit_letter(name)
    return letter not in tuple("xyzijk") if letter else has_arrow(name)


def is_displacement(vector: Term) -> bool:
    """Whether its differential is (dx, dy, dz)."""
    return without_font(vector.name) in ("r", "l", r"\ell")


def is_adjoint(name: Term) -> bool:
    return r"^{\dagger}" in name.name or r"^\dagger" in name.name


def without_dagger(name: str) -> str:
    return re.sub(r"\^(\{\\dagger\}|\\dagger)", "", name)


def are_observables(hatted: Collection[Term]) -> bool:
    """Whether names with hats are seldom estimates: Ĥ beside any other, x̂ beside p̂, or two such as Â and B̂."""
    letters = [match[1] for name in hatted if (match := re.match(r"\\hat\{([A-Za-z])\}", name.name))]
    lower = {letter.lower() for letter in letters}
    usual = sum(letter in "ABCS" for letter in letters)
    return len(letters) > 1 and (lower >= {"x", "p"} or usual > 1 or not set("HLJUO").isdisjoint(letters))


def is_scalar_beside_operators(name: Term) -> bool:
    """The constants and parameters of quantum mechanics. Any other letter may be an operator."""
    greek = r"\\(hbar|omega|alpha|beta|lambda|mu|theta|tau|kappa|epsilon|varepsilon)"
    return re.fullmatch(rf"({greek}|[mkgt])(_(\w|\{{\w+\}}))?(\^\{{?\*\}}?)?", name.name) is not None


def transform_names(name: str) -> tuple[str, ...]:
    """The customary names for the transform of a function."""
    letter, mark, rest = name.partition("_")
    capital = re.sub(r"[a-z]", lambda first: first[0].upper(), letter, count=1)
    forms = (capital, *(rf"\{accent}{{{letter}}}" for accent in ("hat", "tilde", "bar")))
    return tuple(form + mark + rest for form in forms if form != letter)
