"""Limits, read off expansions; and what expansions say about convergence."""

from collections.abc import Iterator
from functools import partial

from ...terms import INFINITY, ONE, ZERO, E, Term, node, number, replace, substitute
from ...terms.functions import FUNCTIONS
from ..core import Algebra, infinite_sign, is_finite
from ..effort import MOST_LOGARITHMS
from ..elementary.arithmetic import may_be_complex
from ..forms import Stuck
from ..signs import NEGATIVE, POSITIVE
from .expansions import Expander, near
from .scales import Expansion, Imprecise, Scale, Scales

#: A sequence is looked at from this index on.
FAR = number(10)


def signed_infinity(sign: int) -> Term:
    return INFINITY if sign > 0 else -INFINITY


def limit_at(algebra: Algebra, variable: Term, body: Term, point: Term, side: int) -> Term:
    """The one-sided limit, which may be ±∞."""

    def read(expander: Expander) -> Term:
        expansion = expander.of(body)
        if direction := expansion.escape():
            if may_be_complex(algebra, body):
                raise Stuck("a complex number cannot tend to ±∞")
            return signed_infinity(direction)
        return expansion.settled()[0].term

    return near(algebra, variable, point, side, read)


def is_continuous(term: Term, variable: Term) -> bool:
    """Whether the term is built from operations that are continuous wherever they are defined."""
    for part in term.walk():
        if variable not in part.free:
            continue
        if part.op == "call":
            continuous = FUNCTIONS[part.function].continuous
        elif part.is_a("sum", "prod"):
            continuous = is_finite(part, variable)
        else:
            continuous = part.is_a("sym", "add", "neg", "mul", "div", "pow", "apply")
        if not continuous:
            return False
    return True


def value_at(algebra: Algebra, variable: Term, body: Term, point: Term) -> Term | None:
    """The value at a finite point, if the term is continuous there. A varying exponent might make 0⁰."""
    varying = (part for part in body.walk() if part.op == "pow" and variable in part.args[1].free)
    if not is_continuous(body, variable) or any(part.args[0] is not E for part in varying):
        return None
    return algebra.attempt(lambda: algebra.normal(substitute(body, {variable: point})).term)


def _radicands(term: Term, variable: Term) -> Iterator[Term]:
    """Subterms that must not be negative if the term is to be defined."""
    if variable in term.free and not term.bound and term.op != "cases":
        if (term.op == "call" and term.function in ("log", "sqrt")) or (term.op == "pow" and term.args[1] is variable):
            yield term.args[0]
        for arg in term.args:
            yield from _radicands(arg, variable)


def _sign_near(algebra: Algebra, variable: Term, body: Term, point: Term, side: int) -> int:
    return near(algebra, variable, point, side, lambda expander: expander.of(body).sign())


def sides_of(algebra: Algebra, limit: Term) -> list[int]:
    """The sides to approach from. A limit is taken within the domain, so x log x at 0 has only one."""
    point = limit.args[2]
    if infinite_sign(point) or limit.side:
        return [-infinite_sign(point) or (1 if limit.side == "+" else -1)]

    def is_outside(side: int) -> bool:
        variable, written = approach(algebra, limit, side)
        signs = (partial(_sign_near, algebra, variable, part, point, side) for part in _radicands(written, variable))
        return NEGATIVE in map(algebra.attempt, signs)

    return [side for side in (1, -1) if not is_outside(side)] or [1]


def approach(algebra: Algebra, limit: Term, side: int) -> tuple[Term, Term]:
    """A variable that stays on one side of the point, and the body in it."""
    name, body, point = limit.args
    if limit.side == "whole":
        domain = node("range", FAR, INFINITY)
    elif sign := infinite_sign(point):
        domain = node("interval", *(FAR, point) if sign > 0 else (point, -FAR), data="()")
    else:
        domain = node("interval", *(point, point + ONE) if side > 0 else (point - ONE, point), data="()")
    variable = algebra.bind(name, domain, limit)
    return variable, substitute(body, {name: variable})


def one_sided(algebra: Algebra, limit: Term, side: int) -> Term:
    variable, body = approach(algebra, limit, side)
    if limit.args[2] is INFINITY:
        sums = (part for part in body.walk() if part.op == "sum" and variable in part.args[1].free)
        for riemann in sums:
            if (area := algebra.attempt(partial(_riemann, algebra, variable, body, riemann))) is not None:
                return area
    return limit_at(algebra, variable, body, limit.args[2], side)


def _riemann(algebra: Algebra, n: Term, body: Term, total: Term) -> Term | None:
    """Σ f(k/n)/n over 1, …, n or 0, …, n − 1 tends to ∫ f over (0, 1), if f is continuous on [0, 1]."""
    k, term, low, high = total.args
    s = algebra.variables.new_symbol()
    scale = algebra.normal(replace(body, {total: s})).polynomial_in(s)
    if not scale or len(scale) != 2 or scale[0] or algebra.normal(low).value not in (0, 1):
        return None
    x = algebra.bind(k, node("interval", ZERO, ONE, data="[]"), body, n)
    function = algebra.canonical(scale[1].term * n * substitute(term, {k: n * x}))
    if algebra.normal(high - n).value not in (0, -1) or n in function.free or not is_continuous(function.term, x):
        return None
    algebra.use("Riemann sums tend to the integral")
    return algebra.normal(node("integral", x, function.term, 0, 1)).term


def same_value(algebra: Algebra, a: Term, b: Term) -> bool:
    if infinite_sign(a) or infinite_sign(b):
        return infinite_sign(a) == infinite_sign(b)
    return a is b or algebra.is_zero(algebra.normal(a) - algebra.normal(b))


def limit(algebra: Algebra, term: Term) -> Term:
    """The value of a limit, which may be ±∞. Without a side, both sides must agree."""
    if not infinite_sign(term.args[2]):
        algebra.normal(term.args[2])
    values = algebra.conditions.search(lambda: [one_sided(algebra, term, side) for side in sides_of(algebra, term)])
    if values is None:
        raise Stuck("the limit was not found, and may not exist")
    if not same_value(algebra, values[0], values[-1]):
        raise Stuck("the limits from the two sides are not shown to agree")
    algebra.use("asymptotic expansion")
    return values[0]


def _integrable(scales: Scales, scale: Scale) -> bool | None:
    """Bertrand's test of ∫ scale dt at ∞: compare with 1/t, 1/(t log t), and so on. None if it is not known."""
    for depth in range(MOST_LOGARITHMS):
        scale *= scales.logarithm(depth)
        growth = scales.fastest(scale)
        if not scale.powers:
            return False
        if isinstance(growth, int) and growth > depth + 1:
            continue
        if growth is None or not (growth == depth + 1 or scales.faster(growth, depth + 1)):
            return None
        if scales.algebra.signs.shows(scale.powers[growth], NEGATIVE):
            return True
        return False if not scales.vanishes(scale) and not scales.trend(scale) & NEGATIVE else None
    return None


def tail(algebra: Algebra, variable: Term, body: Term, point: Term, side: int) -> int:
    """0 if the integral or sum of the body converges absolutely at the point, and ±1 if it diverges to ±∞ there."""

    def read(expander: Expander) -> int:
        expansion, scales = expander.of(body), algebra.state(Scales)
        if not infinite_sign(point):
            expansion *= Expansion(algebra, {scales.logarithm(0) ** -2: algebra.one})
        if all(_integrable(scales, size) for size in expansion.sizes):
            return 0
        if not expansion.terms:
            raise Imprecise
        if _integrable(scales, expansion.leading()[0]) is False and not may_be_complex(algebra, body):
            return 1 if expansion.sign() == POSITIVE else -1
        raise Stuck("convergence could not be decided")

    return near(algebra, variable, point, side, read)
