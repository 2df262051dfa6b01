"""Proved values, for the refuter to compare with its own."""

from __future__ import annotations

from ..terms import Term
from .forms import Budget, Exhausted
from .proof import FULL_BUDGET, start

UNBOUNDED = ("integral", "integral_over", "limit", "optimum")


def closed_form(term: Term, facts: tuple[Term, ...]) -> Term | None:
    """A term that is proved equal to this one, and has no integral, series, limit or optimum."""
    try:
        algebra = start(facts, Budget(FULL_BUDGET))
        form = algebra.attempt(lambda: algebra.normal(term))
    except (Exhausted, RecursionError):
        return None
    return None if form is None or any(part.op in UNBOUNDED for part in form.term.walk()) else form.term


def limit_fails(term: Term, facts: tuple[Term, ...]) -> str | None:
    """Why a limit or an optimum provably does not exist."""
    return None
