"""Proved values, for the refuter to compare with its own, and proofs that a value does not exist."""

from collections.abc import Callable
from typing import TypeVar

from ..terms import Term
from ..terms.shapes import ShapeError
from .core import Algebra
from .forms import Budget, Exhausted
from .order.optima import never_reached
from .proof import FULL_BUDGET, start

T = TypeVar("T")


def _without_conditions(work: Callable[[Algebra, Term], T], term: Term, facts: tuple[Term, ...]) -> T | None:
    try:
        algebra = start(facts, Budget(FULL_BUDGET), term)
        return algebra.attempt(lambda: work(algebra, term))
    except (Exhausted, RecursionError, ShapeError):
        return None


def closed_form(term: Term, facts: tuple[Term, ...]) -> Term | None:
    """A term that is proved equal to this one, and has no integral, series, limit or optimum. It may be ±∞."""
    from .calculus.infinities import infinity_of
    from .integrals.leibniz import is_closed
    from .limits.finding import signed_infinity
    from .limits.orders import excess

    if term.op == "bounded":
        return _without_conditions(excess, term, facts)
    if (form := _without_conditions(Algebra.normal, term, facts)) is not None:
        return form.term if is_closed(form.term) else None
    sign = _without_conditions(infinity_of, term, facts)
    return signed_infinity(sign) if sign else None


def leading_term(limit: Term, facts: tuple[Term, ...]) -> Term | None:
    """The multiple of a power of the variable to which the body of a limit is proved to be asymptotic."""
    from .limits.orders import leading_power

    return _without_conditions(leading_power, limit, facts)


def limit_fails(term: Term, facts: tuple[Term, ...]) -> str | None:
    """Why a limit, an integral or an optimum provably has no value, finite or infinite."""
    from .calculus.infinities import failure

    return _without_conditions(never_reached if term.op == "optimum" else failure, term, facts)
