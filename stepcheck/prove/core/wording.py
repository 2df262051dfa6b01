"""A side condition as an author would write it."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from typing import TYPE_CHECKING

from ...terms import ZERO, Term, rel, value_of
from ..forms import Form, primitive
from ..signs import NEGATIVE, NONZERO, POSITIVE, RELATIONS, negated, power_sign, product_sign

if TYPE_CHECKING:
    from .algebra import Algebra


def without_logs(algebra: Algebra, form: Form) -> Form:
    """A form of the same sign: log a − log b has the sign of a/b − 1."""
    logs = [part for part in form.parts() if len(part.powers()) == 1 and part.atoms("log") and part.powers()[0][1] == 1]
    if not logs or len(logs) < len(form.terms):
        return form
    return algebra.call("exp", form.scaled(1 / abs(primitive(form)[0]))) - 1


def sign_through_logs(algebra: Algebra, form: Form) -> int:
    sign = algebra.signs.of(form)
    return sign if sign in (POSITIVE, NEGATIVE) else sign & algebra.signs.of(without_logs(algebra, form))


def as_relation(algebra: Algebra, form: Form, allowed: int) -> Term:
    """The relation as an author would write it: without factors of known sign, and without minus signs."""
    rest = algebra.one
    for part, power in algebra.signs.factors(form := without_logs(algebra, form)):
        if (sign := power_sign(algebra.signs.of(part), power)) in (POSITIVE, NEGATIVE):
            allowed = product_sign(allowed, sign)
        else:
            rest *= part
            if power % 2 != 1:
                return rel(RELATIONS[allowed], form.term, 0) if allowed != NONZERO else _plain(part, allowed)
    return _plain(rest, allowed)


def _plain(form: Form, allowed: int) -> Term:
    content, form = primitive(form)
    left = form.ring.total(part for part in (form - form.offset).parts() if max(part.terms.values()) > 0)
    return rel(RELATIONS[allowed if content > 0 else negated(allowed)], left.term, (left - form).term)


def simplest(condition: Term, holds: Callable[[Term], bool]) -> Term:
    """The same condition on what is inside a power, a root or a fraction, where that is defined: x³ > 0 as x > 0."""
    if condition.op != "rel" or condition.args[1] is not ZERO or condition.relation not in ("!=", ">", ">="):
        return condition
    term, symbol = condition.args[0], condition.relation
    power = value_of(term.args[1]) if term.op == "pow" else Fraction(1, 2) if term.function == "sqrt" else None
    if term.op == "div" and (symbol == "!=" or holds(rel(">", term.args[1], 0))):
        inner = symbol
    elif not power or power < 0:
        return condition
    elif power.denominator == 1 and power % 2 == 1:
        inner = symbol
    elif symbol != ">=":
        inner = "!=" if power.denominator == 1 else ">"
    else:
        return condition
    return simplest(rel(inner, term.args[0], 0), holds)
