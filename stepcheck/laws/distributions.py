"""The laws that each entry of the table of distributions gives."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from ..terms import node, sym
from ..terms.distributions import DISTRIBUTIONS
from .entry import Law

#: For each field of a distribution that holds a formula: what it is called, and its left side.
_FORMULAS = {
    "generating": ("the generating function", r"\mathbb{E}[e^{t X}]"),
    "power": ("the moments", r"\mathbb{E}[X^r]"),
    "tail": ("the tail", r"\Pr(X > x)"),
}


def name_of(distribution: str, formula: str = "") -> str:
    """The name of one of its formulas; or else its own, with the meaning of its parameters if books differ."""
    name, convention = f"the {distribution.replace('_', '-')} distribution", DISTRIBUTIONS[distribution].convention
    return f"{_FORMULAS[formula][0]} of {name}" if formula else f"{name}, {convention}" if convention else name


def _notation(distribution: str) -> str:
    known = DISTRIBUTIONS[distribution]
    spelling = r"\chi^2" if known.spellings[0] == "chi^2" else rf"\mathrm{{{known.spellings[0]}}}"
    return rf"X \sim {spelling}({', '.join(known.parameters)})"


def _moments() -> Iterator[Law]:
    for distribution, known in DISTRIBUTIONS.items():
        for formula, (_, left) in _FORMULAS.items():
            if written := getattr(known, formula):
                statement = f"{left} = {written[0]}"
                yield Law(name_of(distribution, formula), statement, *written[1:], where=(_notation(distribution),))


class _Density(Law):
    """Its statement is printed, on demand, from the formula that the prover and the evaluator share."""

    def __init__(self, distribution: str) -> None:
        self.name, self.conditions, self.where = name_of(distribution), (), (_notation(distribution),)
        self._known = DISTRIBUTIONS[distribution]

    @cached_property
    def statement(self) -> str:  # type: ignore[override]
        from ..printing import latex

        x, parameters = sym("x"), [sym(name) for name in self._known.parameters]
        inside = node("member", x, self._known.support(*parameters))
        return rf"f_X(x) = {latex(self._known.density(x, *parameters))}, \quad {latex(inside)}"


MOMENTS = tuple(_moments())
DENSITIES: tuple[Law, ...] = tuple(map(_Density, DISTRIBUTIONS))
