"""Changes of variable: ∫ f(x) dx = ∫ f(φ(u)) φ′(u) du, where φ is the inverse of a strictly monotone u = g(x)."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from math import lcm
from typing import NamedTuple

from ...terms import ONE, PI, ZERO, Term, call, substitute
from ..core import STOP, infinite_sign
from ..elementary.arithmetic import exact_quotient
from ..elementary.derivatives import derivative
from ..forms import Atom, Form, Stuck
from ..limits.finding import limit_at, value_at
from ..signs import NEGATIVE, NONZERO, POSITIVE, negated, product_sign
from .intervals import Interval, order_of
from .kernels import Kernel, padded


class Change(NamedTuple):
    """u = forward(x) and x = inverse(u), both written in the old variable."""

    forward: Term
    inverse: Term


def changed(span: Interval, body: Form, change: Change) -> tuple[Interval, Form]:
    """The same integral in the new variable, over a range that is in order if the old one was."""
    algebra, x = span.algebra, span.variable
    values = [value_at(algebra, x, change.forward, end) for end, _ in span.ends]
    low, high = (at or limit_at(algebra, x, change.forward, *end) for at, end in zip(values, span.ends, strict=True))
    low, high = (end if infinite_sign(end) else algebra.canonical(end).term for end in (low, high))
    integrand = substitute(body.term, {x: change.inverse}) * derivative(algebra, change.inverse, x)
    slope = algebra.signs.of(algebra.normal(derivative(algebra, change.forward, x)))
    order = product_sign(span.order, slope) & order_of(algebra, low, high)
    if slope == NEGATIVE or not order & POSITIVE:
        low, high, integrand, order = high, low, -integrand, negated(order)
    new = Interval(algebra, span.integral(integrand, low, high), order)
    return new, algebra.normal(new.written)


def solving(span: Interval, form: Form) -> Change:
    """The change u = form, for a chain of lines, powers of positive bases, exponentials and logarithms."""
    return Change(form.term, _inverse(span, form, span.variable))


def _inverse(span: Interval, form: Form, value: Term) -> Term:
    algebra = span.algebra
    if form == span.x:
        return value
    parts = form.split_on(span.variable)
    start = parts.pop(algebra.one, algebra.zero)
    if len(parts) == 1:
        ((monomial, weight),) = parts.items()
        algebra.need((weight, NONZERO), otherwise=STOP)
        value = (value - start.term) / weight.term
        kernel = Kernel(algebra, monomial, span.variable)
        match list(kernel.powers.items()), kernel.exponent, list(kernel.logs.items()), kernel.others:
            case [(base, power)], exponent, [], [] if not exponent and (base != form or base == span.x):
                if power.value != 1:
                    algebra.need((base, POSITIVE), otherwise=STOP)
                    value = value ** (1 / power.term)
                if not base.atoms("sin", "cos"):
                    return _inverse(span, base, value)
            case [], exponent, [], []:
                return _inverse(span, exponent, call("log", value))
            case [], exponent, [(base, 1)], [] if not exponent:
                return _inverse(span, base, call("exp", value))
    raise Stuck("the substitution cannot be inverted")


def _circular(span: Interval, angle: Form) -> Iterator[Change]:
    """u = cos θ, sin θ, tan θ or tan(θ/2), for a line θ that stays on one branch of the inverse."""
    algebra, u, pi = span.algebra, span.variable, span.algebra.normal(PI)

    def branch(start: Fraction, length: int) -> int | None:
        shows = algebra.signs.shows
        starts = ((turn, angle - pi * (start + turn * length)) for turn in (0, 1, -1, 2, -2, 3, 4, 5))
        return next(
            (turn for turn, gone in starts if shows(gone, POSITIVE) and shows(pi * length - gone, POSITIVE)), None
        )

    def change(forward: Term, inverse: Term) -> Change:
        return Change(forward, _inverse(span, angle, inverse))

    if (turn := branch(Fraction(0), 1)) is not None:
        yield change(call("cos", angle.term - turn * PI), call("arccos", u) + turn * PI)
    if (turn := branch(Fraction(-1, 2), 1)) is not None:
        yield change(call("sin", angle.term - turn * PI), call("arcsin", u) + turn * PI)
        yield change(call("tan", angle.term - turn * PI), call("arctan", u) + turn * PI)
    if (turn := branch(Fraction(-1), 2)) is not None:
        yield change(call("tan", angle.term / 2), 2 * call("arctan", u) + 2 * turn * PI)


def _inner_forms(span: Interval, atoms: list[Atom], body: Form) -> Iterator[Form]:
    """What a person would try to call u."""
    algebra, x = span.algebra, span.variable
    powers = [(atom, power) for part in body.parts() for atom, power in part.powers()]
    powers += [pair for atom in atoms for arg in atom.args for part in arg.parts() for pair in part.powers()]
    roots: dict[Atom, int] = {}
    for atom, power in powers:
        if x in atom.term.free:
            roots[atom] = lcm(roots.get(atom, 1), power.denominator)
    inside = {inner for atom in atoms for arg in atom.args for inner in arg.atoms()}
    for atom, root in roots.items():
        if atom.kind == "log" or (atom.kind in ("sym", "base") and root > 1):
            yield atom ** Fraction(1, root) if root > 1 else atom.form
        elif atom.term is x and (atom, -1) in powers and any(root > 1 for root in roots.values()):
            yield atom**-1
        elif atom.kind == "exp" and atom in inside:
            unit = min(max(power, -power) for other, power in powers if other is atom)
            yield from (atom ** (unit * sign) for sign in (-1, 1))
    for atom in atoms:
        if atom.kind in ("exp", "base", "sin", "cos", "arctan", "arcsin", "erf"):
            moving = algebra.total(part for part in atom.args[0].parts() if x in part.free)
            if moving.line(span.variable) is None:
                yield from list(moving.split_on(x))[:1]


def _shifts(span: Interval, atoms: list[Atom]) -> Iterator[Form]:
    """Lines that bring an end of the range, or the centre of a quadratic or a logistic curve, to 0."""
    algebra, x = span.algebra, span.x
    for atom in atoms:
        match padded(atom.args[0], span.variable, 2) if atom.kind in ("base", "log") else None:
            case [_, b, a] if shift := exact_quotient(algebra, b, 2 * a):
                yield x + shift
    if span.low is not ZERO and not infinite_sign(span.low):
        yield x - algebra.normal(span.low)
    elif not infinite_sign(span.high):
        yield algebra.normal(span.high) - x


def basic_angle(span: Interval, body: Form) -> Form | None:
    """The one line whose sine and cosine the body holds, if there is just one."""
    waves = (atom for atom in body.all_atoms() if atom.kind in ("sin", "cos") and span.variable in atom.term.free)
    match list(dict.fromkeys(atom.args[0] for atom in waves)):
        case [angle] if angle.line(span.variable):
            return angle
    return None


def changes(span: Interval, body: Form) -> Iterator[Change]:
    """Changes of variable that may make the integral simpler."""
    algebra, angle = span.algebra, basic_angle(span, body)
    atoms = [atom for atom in body.all_atoms() if span.variable in atom.term.free]
    if angle and span.x.atom not in body.atoms():
        yield from algebra.attempt(lambda: list(_circular(span, angle))) or ()
    inverse = (atom for atom in atoms if atom.kind in ("arcsin", "arctan") and atom.args[0] == span.x)
    yield from (Change(atom.term, call("sin" if atom.kind == "arcsin" else "tan", span.variable)) for atom in inverse)
    forms = [*_inner_forms(span, atoms, body), *_shifts(span, atoms), *filter(None, [angle])]
    if span.low is ZERO and span.high is ONE and body.atoms("log"):
        forms.insert(0, algebra.call("log", span.x))
    for form in dict.fromkeys(-form if algebra.signs.shows(form, NEGATIVE) else form for form in forms):
        if form != span.x and (change := algebra.attempt(partial(solving, span, form))):
            yield change
