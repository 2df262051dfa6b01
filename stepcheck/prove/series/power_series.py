"""The standard series, with polynomial weights and from any early term on."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache, partial
from typing import NamedTuple

from ...laws import Instance, Law
from ...laws.table import POWER_SERIES
from ...terms import IMAGINARY, ZERO, Term, call, rel, substitute, sym
from ..core import GIVEN, STOP, Algebra, Rulebook, applied, instance, reading
from ..elementary.arithmetic import factored
from ..elementary.derivatives import derivative
from ..forms import Exponent, Form
from ..signs import NONNEGATIVE, POSITIVE
from .hypergeometric import Hypergeometric, missing_terms


class PowerSeries(NamedTuple):
    """A law whose terms are first · wˡᵉᵃᵈ · Π (upper)ⱼ / Π (lower)ⱼ · zʲ for j = 0, 1, …, where z = scale · wˢᵗᵉᵖ."""

    law: Instance
    upper: tuple[Exponent, ...] = ()
    lower: tuple[Exponent, ...] = ()
    first: Exponent = 1
    lead: int = 0
    scale: Exponent = 1
    step: int = 1


@cache
def _read(rules: Rulebook, law: Law) -> PowerSeries:
    algebra, k, body = reading(rules, law, rel(">", w := sym("w"), 0))
    ((part, coefficient),) = body.split_on(k).items()
    term, low = Hypergeometric(algebra, part, k), algebra.normal(law.term.args[0].args[2])
    *_, first = leading = algebra.at(coefficient * part, k, low).polynomial_in(w) or []
    *_, scale = ratio = term.z.polynomial_in(w) or []
    upper, lower = (tuple(sorted((a + low).offset for a in side)) for side in (term.upper, term.lower))
    return PowerSeries(Instance(law.name), upper, lower, first.offset, len(leading) - 1, scale.offset, len(ratio) - 1)


def _matches(term: Hypergeometric, low: Form) -> Iterator[tuple[PowerSeries, Form]]:
    """Each series of the table with the term's parameters, and the index at which it starts."""
    upper, lower = (sorted(side, key=lambda form: form.offset) for side in (term.upper, term.lower))
    for law in POWER_SERIES:
        series = _read(term.algebra.rules, law)
        if (len(upper), len(lower)) == (len(series.upper), len(series.lower)):
            start = series.lower[0] - lower[0] if lower else low
            if tuple((a + start).value for a in (*upper, *lower)) == (*series.upper, *series.lower):
                yield series, start
    if len(upper) == len(lower) == 1:
        yield PowerSeries(instance("the binomial series", a=upper[0] - lower[0] + 1)), 1 - lower[0]


def _square_root(algebra: Algebra, form: Form) -> Form:
    """One of the two square roots, without an absolute value where the form is a square."""
    content, powers = factored(algebra, form)
    halves = algebra.product(atom ** (power // 2) for atom, power in powers if power % 2 == 0)
    rest = content * algebra.product(atom**power for atom, power in powers if power % 2)
    algebra.need((rest, NONNEGATIVE), otherwise=STOP)
    return halves * algebra.call("sqrt", rest)


def _sum_by(term: Hypergeometric, series: PowerSeries, start: Form, missing: int, value: Form) -> Form:
    """Each weight k is a derivative, since w d/dw multiplies a term by its exponent."""
    algebra = term.algebra
    w = term.z * Fraction(1, series.scale)
    w = w if series.step == 1 else _square_root(algebra, w)
    if not algebra.is_complex(term.z) and len(series.upper) == len(series.lower):
        inside = [(1 - term.z, POSITIVE), (1 + term.z, POSITIVE)]
        if algebra.signs.shows(1 - term.z * term.z, POSITIVE):
            for side in inside:
                algebra.signs.learn(*side, GIVEN)
        algebra.need(*inside if term.degree else (), otherwise=STOP)  # a derivative may diverge on the boundary
    general = algebra.variables.new_symbol()
    applied(algebra, instance(series.law.name, w=w, **dict(series.law.values)))
    total = instance(series.law.name, w=general, **dict(series.law.values)).right / series.first
    first, function = term.first(value, start, missing), ZERO
    for coefficient in reversed(term.weight.polynomial_in(term.index) or []):
        slope = general * derivative(algebra, function, general) / series.step
        function = (start - Fraction(series.lead, series.step)).term * function + slope + coefficient.term * total
    whole = term.divided(first, w**series.lead) * algebra.normal(substitute(function, {general: w.term}))

    return whole - first * algebra.total(term.head(start, missing))


def standard_series(
    algebra: Algebra, part: Form, coefficient: Form, angle: Form, index: Term, low: Form
) -> Form | None:
    """The sum of coefficient · part · exp(i angle) from `low` on, if it is a standard series."""
    term = Hypergeometric(algebra, part, index)
    if term.mirror or term.falling != algebra.one:
        return None
    term.absorb()
    value = coefficient * algebra.at(term.t, index, low)
    if angle:
        first, second = (algebra.at(angle, index, point).term for point in (low, low + 1))
        value *= algebra.normal(call("exp", IMAGINARY * first))
        term.z *= algebra.normal(call("exp", IMAGINARY * (second - first)))
    if term.z.value == 1 and len(term.upper) == len(term.lower) == 1 and not term.degree:
        (a,), (c,) = term.upper, term.lower
        return value * algebra.canonical(applied(algebra, instance("Gauss's hypergeometric sum", a=a + low, c=c + low)))
    found = ((series, start, missing_terms(low - start)) for series, start in _matches(term, low))
    ways = (partial(_sum_by, term, series, start, gap, value) for series, start, gap in found if gap is not None)
    return algebra.conditions.first(ways)
