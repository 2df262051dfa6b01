"""The laws that a proof may cite. The prover, the soundness run, the reports and docs/laws.md all read them here."""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

from ..terms import Term
from .distributions import DENSITIES, MOMENTS
from .entry import Law, filled
from .procedures import PROCEDURES
from .table import TABLE

__all__ = ["Instance", "Law", "law_named", "procedures", "table"]


def table() -> dict[str, tuple[Law, ...]]:
    """By topic, the laws that the prover applies by putting values for the letters of their statements."""
    return {**TABLE, "Moments and tails": MOMENTS}


def procedures() -> dict[str, tuple[Law, ...]]:
    """By topic, the laws that are code. Each statement says what the code does, and is not read by the prover."""
    listed = {topic: tuple(map(Law, laws, laws.values())) for topic, laws in PROCEDURES.items()}
    return {**listed, "Densities": DENSITIES}


@cache
def _by_name() -> dict[str, Law]:
    return {law.name: law for laws in (*table().values(), *procedures().values()) for law in laws}


def law_named(name: str) -> Law:
    """The law or procedure with a name that a proof has cited."""
    return _by_name()[name]


class Instance(NamedTuple):
    """One use of a law, with the value of each letter. A procedure has no values."""

    name: str
    values: tuple[tuple[str, Term], ...] = ()

    @property
    def law(self) -> Law:
        return law_named(self.name)

    @property
    def statement(self) -> Term:
        return filled(self.law.term, dict(self.values))

    @property
    def right(self) -> Term:
        return filled(self.law.term.args[1], dict(self.values))

    @property
    def conditions(self) -> tuple[Term, ...]:
        """What the law's conditions say here, in their order."""
        return tuple(filled(condition, dict(self.values)) for condition in self.law.condition_terms)
