"""Conditions that a search runs into. They are wished for only if the whole search fails."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from ...terms import Term, rel
from ..core.algebra import Algebra
from ..core.factoring import cancel, primitive
from ..core.forms import Form, Stuck
from ..elementary.arithmetic import invert
from ..signs.sign_sets import NEGATIVE, NONZERO, POSITIVE, RELATIONS, negated, power_sign, product_sign

T = TypeVar("T")


def _wanted(algebra: Algebra) -> list[list[Term]]:
    return []


def lacking(algebra: Algebra) -> list[list[Term]]:
    """For each search that has failed, the first conditions that it wanted."""
    return []


@contextmanager
def marked(algebra: Algebra, mark: str) -> Iterator[None]:
    """Note that something is under way, so that it does not start again inside itself."""
    active = algebra.ledger.active
    outermost = mark not in active
    active.add(mark)
    try:
        yield
    finally:
        if outermost:
            active.remove(mark)


def want(algebra: Algebra, *conditions: Term) -> None:
    """Note conditions under which a rule would apply, if an author could have assumed them."""
    if all(condition.free and algebra.ledger.closed(condition) for condition in conditions):
        algebra.state(_wanted).append(list(conditions))


def is_wanting(algebra: Algebra) -> bool:
    return bool(algebra.state(_wanted))


def without_logs(algebra: Algebra, form: Form) -> Form:
    """A form of the same sign: log a − log b has the sign of a/b − 1."""
    logs = [part for part in form.parts() if len(part.powers()) == 1 and part.atoms("log") and part.powers()[0][1] == 1]
    if not logs or len(logs) < len(form.terms):
        return form
    return algebra.call("exp", form.scaled(1 / abs(primitive(form)[0]))) - 1


def sign_of(algebra: Algebra, form: Form) -> int:
    sign = algebra.signs.of(form)
    return sign if sign in (POSITIVE, NEGATIVE) else sign & algebra.signs.of(without_logs(algebra, form))


def _condition(algebra: Algebra, form: Form, mask: int) -> Term:
    """The relation as an author would write it: without factors of known sign, and without minus signs."""
    rest = algebra.one
    for part, power in algebra.signs.factors(form := without_logs(algebra, form)):
        if (sign := power_sign(algebra.signs.of(part), power)) in (POSITIVE, NEGATIVE):
            mask = product_sign(mask, sign)
        else:
            rest *= part
            if power % 2 != 1:
                return rel(RELATIONS[mask], form.term, 0) if mask != NONZERO else _plain(part, mask)
    return _plain(rest, mask)


def _plain(form: Form, mask: int) -> Term:
    content, form = primitive(form)
    left = form.ring.total(part for part in (form - form.offset).parts() if max(part.terms.values()) > 0)
    return rel(RELATIONS[mask if content > 0 else negated(mask)], left.term, (left - form).term)


def granted(algebra: Algebra, *signs: tuple[Form, int]) -> bool:
    """Whether each form is shown to have its sign. If they might have, that is wanted."""
    missing = [
        (form, mask) for form, mask in signs if not algebra.signs.shows(form, mask) and sign_of(algebra, form) & ~mask
    ]
    if missing and all(algebra.signs.of(form) & mask and not algebra.is_complex(form) for form, mask in missing):
        want(algebra, *(_condition(algebra, form, mask) for form, mask in missing))
    return not missing


def demand(algebra: Algebra, *signs: tuple[Form, int]) -> None:
    if not granted(algebra, *signs):
        raise Stuck("a sign that the rule needs could not be shown")


def searched(algebra: Algebra, work: Callable[[], T | None]) -> T | None:
    """Do optional work. Unless a closed form comes of it, wish for the first conditions that it wanted."""
    wanted = algebra.state(_wanted)
    before = len(wanted)
    result = algebra.attempt(work)
    if len(wanted) > before and (result is None or (isinstance(result, Form) and result.atoms("integral", "series"))):
        algebra.wish(*wanted[before])
        algebra.state(lacking).append(wanted[before])
    del wanted[before:]
    return result


def over(top: Form, bottom: Form) -> Form:
    """The quotient in lowest terms, by a divisor that must be shown not to be zero."""
    algebra = top.ring
    assert isinstance(algebra, Algebra)
    demand(algebra, (bottom, NONZERO))
    return cancel(top * invert(algebra, bottom))


def exact_quotient(algebra: Algebra, top: Form, bottom: Form) -> Form | None:
    """A defined form q with top = q · bottom wherever bottom ≠ 0. Factors that may be zero must cancel."""
    if not cancel(bottom):
        return None
    result = cancel(top * invert(algebra, bottom))
    divisors = {atom for part in result.parts() for atom, exponent in part.powers() if exponent < 0}
    values = (atom.reduct if atom.kind == "base" else atom.form for atom in result.atoms() if atom in divisors)
    return result if all(algebra.signs.shows(value, NONZERO) for value in values) else None
