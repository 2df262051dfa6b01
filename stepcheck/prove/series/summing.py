"""Infinite series and products. A series has a normal form only if it converges, and so must each part of it."""

from fractions import Fraction
from functools import partial
from math import factorial

from ...laws.table import MATCHED
from ...terms import INFINITY, INTEGERS, ONE, ZERO, Term, call, node, substitute
from ..core import RETRY, Algebra, applied, infinite_sign, instance
from ..effort import HIGHEST_POLE
from ..elementary.arithmetic import invert, over
from ..forms import Atom, Form, Stuck, cancel
from ..integrals.convergence import PRESUMED, has_unknown, is_large
from ..integrals.kernels import Kernel, natural
from ..integrals.matching import matched
from ..integrals.partial_fractions import PartialFraction, partial_fractions
from ..limits.finding import limit_at, tail
from ..signs import NEGATIVE, NONNEGATIVE, NONZERO, POSITIVE
from .power_series import standard_series

#: Marks that a series is being worked out from its partial sums, which must not lean on the series.
TELESCOPING = "telescoping"


class Series:
    """The terms of a series or product from `low` on, in an index that runs over them."""

    def __init__(self, algebra: Algebra, term: Term) -> None:
        self.algebra, self.op = algebra, term.op
        self.name, body, low, _ = term.args
        self.low = algebra.canonical(low)
        if not algebra.signs.is_integer(self.low):
            algebra.need(node("member", low, INTEGERS))
        self.index = algebra.bind(self.name, node("range", self.low.term, INFINITY), term)
        self.written = substitute(body, {self.name: self.index})
        self.body = algebra.normal(self.written)

    def over(self, body: Term, low: Form | None = None, high: Term = INFINITY) -> Term:
        return node(self.op, self.index, body, (self.low if low is None else low).term, high)

    def partial_limit(self, body: Term) -> Term:
        """The limit of the partial sums or products, where they have a closed form."""
        n = self.algebra.bind(self.name, node("range", (self.low + 10).term, INFINITY), self.over(body), self.index)
        return limit_at(self.algebra, n, self.over(body, high=n), INFINITY, -1)


def series(algebra: Algebra, term: Term) -> Form | None:
    name, body, low, high = term.args
    match infinite_sign(low), infinite_sign(high):
        case 0, 1:
            span = Series(algebra, term)
        case -1, 0:
            return algebra.normal(node("sum", name, substitute(body, {name: -name}), -high, INFINITY))
        case -1, 1 if centred := _centred(algebra, term):
            return algebra.normal(centred)
        case -1, 1:
            return algebra.normal(term.with_args((name, body, low, -ONE)) + term.with_args((name, body, ZERO, high)))
        case _:
            return None
    if (moved := _unshifted(span)) is not None:
        return algebra.normal(moved)
    if (value := algebra.conditions.search(lambda: _sum(span))) is None:
        raise Stuck("the series was not summed, and is not shown to converge")
    return value


def _centred(algebra: Algebra, term: Term) -> Term | None:
    """A sum over all integers, shifted or reflected so that its first unknown is taken at the index itself."""
    index = algebra.bind(term.args[0], INTEGERS, term)
    body = substitute(term.args[1], {term.args[0]: index})
    places = (arg for use in sorted(body.find(("idx", "apply")), key=lambda use: use.name) for arg in use.args)
    place = next((one for one in places if index in one.free and one.free <= body.free), index)
    match algebra.normal(place).line(index):
        case (shift, slope) if slope.value == -1 or (slope.value == 1 and shift):
            distance = shift if max(shift.terms.values(), default=0) > 0 else -shift
        case _:
            return None
    if not algebra.need(node("member", distance.term, INTEGERS), otherwise=RETRY):
        return None
    algebra.use("shifting the index of a sum")
    return term.with_args((index, substitute(body, {index: slope.term * (index - shift.term)}), *term.args[2:]))


def _sum(span: Series) -> Form | None:
    algebra, index = span.algebra, span.index
    value, rest = algebra.zero, algebra.zero
    for group, weight in span.body.split(lambda atom: not _is_rational(atom, index)).items():
        found = algebra.attempt(partial(_by_fractions, span, group, weight))
        if found is not None:
            value += found
            continue
        for part, coefficient in (group * weight).split_on(index).items():
            if (found := _monomial(span, part, coefficient)) is None:
                rest += part * coefficient
            else:
                value += found
    if not cancel(rest):
        return value
    if not has_unknown(rest.term, index) and (found := _telescoped(span, rest)) is not None:
        return value + found
    parts = rest.split_on(index)
    atoms = [_unevaluated(span, part) for part in parts]
    if None not in atoms:
        return value + algebra.total(atom * weight for atom, weight in zip(atoms, parts.values(), strict=True) if atom)
    return _atom(span, span.body) if len(parts) > 1 and _converges(span, span.body) else None


def _is_rational(atom: Atom, index: Term) -> bool:
    return atom.value.polynomial_in(index) is not None


def _monomial(span: Series, part: Form, coefficient: Form) -> Form | None:
    rules = (_standard, _zeta, _from_table)
    return span.algebra.conditions.first(partial(rule, span, part, coefficient) for rule in rules)


def _standard(span: Series, part: Form, coefficient: Form) -> Form | None:
    """A standard series; a sine or cosine of the index makes its ratio complex."""
    algebra, index = span.algebra, span.index
    ((wave, rest),) = part.split(lambda atom: atom.kind in ("sin", "cos")).items()
    waves, total = Kernel(algebra, wave, index).waves(), algebra.zero
    for angle, weight in (waves or {}).items():
        if (found := standard_series(algebra, rest, coefficient * weight, angle, index, span.low)) is None:
            return None
        total += found
    return total if waves else None


def _from_table(span: Series, part: Form, coefficient: Form) -> Form | None:
    """A series that a law has as it stands, give or take a few terms at its start."""
    algebra, low = span.algebra, span.low.term
    for law in (law for law in MATCHED if span.low.is_constant and law.term.args[0].op == "sum"):
        if (value := algebra.attempt(partial(matched, algebra, law, part, span.index))) is not None:
            first = algebra.normal(law.term.args[0].args[2])
            edge = span.over(part.term, high=first.term - 1) - span.over(part.term, first, low - 1)
            return coefficient * (value + algebra.normal(edge))
    return None


def _sign_of(span: Series, part: Form) -> tuple[bool, Form]:
    """Whether the monomial has the factor (−1)ᵏ, and the rest of it."""
    sign = span.algebra.normal((-ONE) ** span.index)
    return (True, part * sign) if sign.atom in part.atoms() else (False, part)


def _zeta(span: Series, part: Form, coefficient: Form) -> Form | None:
    """A series of the zeta function, in which k may be shifted."""
    algebra = span.algebra
    alternating, size = _sign_of(span, part)
    kernel = Kernel(algebra, size, span.index)
    if not kernel.is_algebraic or len(kernel.powers) != 1:
        return None
    ((base, power),) = kernel.powers.items()
    match [form.value for form in base.polynomial_in(span.index) or ()]:
        case [int(shift), 1]:
            name = f"the {'alternating ' * alternating}series of the zeta function"
            first, share = 1 - shift, -((-ONE) ** shift) if alternating else ONE
        case [int(shift), 2] if not alternating and shift % 2:
            name = "the odd terms of the series of the zeta function"
            first, share = (1 - shift) // 2, ONE
        case _:
            return None
    if natural(span.low - first) is None:
        return None

    skipped = span.over(part.term, algebra.constant(first), (span.low - 1).term)
    return coefficient * algebra.normal(
        kernel.constant.term * share * applied(algebra, instance(name, s=-power)) - skipped
    )


def _by_fractions(span: Series, group: Form, weight: Form) -> Form | None:
    """A rational function times 1, (−1)ᵏ or zᵏ, by partial fractions."""
    algebra, index = span.algebra, span.index
    if group.atoms("gamma", "binomial", "idx", "apply"):
        return None
    kernel = Kernel(algebra, weight, index)
    counts = {base: power.value for base, power in kernel.powers.items()}
    poles = {base: -count for base, count in counts.items() if isinstance(count, int) and count < 0}
    if not poles or not all(isinstance(count, int) and abs(count) <= HIGHEST_POLE for count in counts.values()):
        return None
    top = kernel.constant * algebra.product(
        base ** int(count or 0) for base, count in counts.items() if base not in poles
    )
    polynomial, fractions = partial_fractions(algebra, top, poles, index)
    alternating, rest = _sign_of(span, group)
    if rest == algebra.one:
        return None if cancel(polynomial) else _polygammas(span, fractions, alternating)
    pieces = [polynomial, *(top * invert(algebra, base) ** power for top, base, power in fractions)]
    values = [_monomial(span, *item) for piece in pieces for item in (piece * group).split_on(index).items()]
    return None if None in values else algebra.total(value for value in values if value)


def _hurwitz(power: int, a: Term) -> Term:
    return call("polygamma", power - 1, a) * Fraction(-1 if power % 2 else 1, factorial(power - 1))


def _polygammas(span: Series, fractions: list[PartialFraction], alternating: bool) -> Form | None:
    """Σ 1/(k + a)ᵐ over k ≥ 0 is (−1)ᵐ ψ⁽ᵐ⁻¹⁾(a)/(m − 1)!, for a > 0; for m = 1 the residues must add up to 0.

    An alternating series is summed in pairs of terms.
    """
    algebra, total, residue = span.algebra, span.algebra.zero, span.algebra.zero
    for top, base, power in fractions:
        if (line := base.line(span.index)) is None:
            return None
        a, share = over(*line) + span.low, over(top, line[1] ** power)
        if not alternating:
            total += share * algebra.normal(_hurwitz(power, a.term))
            residue += share * int(power == 1)
        elif power == 1 and (
            found := _monomial(span, algebra.normal((-ONE) ** span.index) * invert(algebra, base), top)
        ):
            total += found
        else:
            pairs = (_hurwitz(power, a.term / 2) - _hurwitz(power, (a.term + 1) / 2)) / 2**power
            total += share * algebra.normal((-ONE) ** span.low.term * pairs)
    if not algebra.is_zero(residue):
        return None
    algebra.use("partial fractions and the polygamma series")
    return total


def _telescoped(span: Series, body: Form) -> Form | None:
    if TELESCOPING in span.algebra.progress.active:
        return None
    with span.algebra.goals.under_way(TELESCOPING):
        value = span.algebra.attempt(lambda: span.algebra.normal(span.partial_limit(body.term)))
    if value is not None:
        span.algebra.use("the limit of the partial sums")
    return value


def _alternating_limit(span: Series, body: Form) -> Term | None:
    """The limit of g, if the body is (−1)ᵏ g(k). What is built from powers, exp, log and Γ is monotone in the end."""
    alternating, size = _sign_of(span, body)
    kinds = {atom.kind for atom in size.all_atoms() if span.index in atom.term.free}
    if not alternating or not kinds <= {"sym", "base", "exp", "log", "gamma"}:
        return None
    return span.algebra.attempt(lambda: limit_at(span.algebra, span.index, size.term, INFINITY, -1))


def _converges(span: Series, body: Form) -> bool:
    """By comparison, or by Leibniz's test."""
    algebra = span.algebra
    return (
        algebra.attempt(lambda: tail(algebra, span.index, body.term, INFINITY, -1)) == 0
        or _alternating_limit(span, body) is ZERO
    )


def swings(algebra: Algebra, term: Term) -> bool:
    """Whether the terms of a series alternate and do not tend to 0, so that its partial sums have no limit."""
    span = Series(algebra, term)
    size = _alternating_limit(span, span.body)
    return size is not None and bool(infinite_sign(size) or algebra.signs.shows(algebra.normal(size), NONZERO))


def _unshifted(span: Series) -> Term | None:
    """The series with the least shift taken out of the index of its first unknown, if that is not 0.

    All terms move together: Σ (aₖ₊₁ − aₖ) may converge though Σ aₖ does not.
    """
    algebra, index = span.algebra, span.index
    unknowns = [atom for atom in span.body.all_atoms() if atom.kind in ("idx", "apply") and index in atom.term.free]
    first = min((atom.term.name for atom in unknowns), default=None)
    arguments = (arg for atom in unknowns if atom.term.name == first for arg in atom.args)
    shifts = [arg - algebra.normal(index) for arg in arguments if index in arg.free]
    if not shifts or any(index in shift.free or not (shift - shifts[0]).is_constant for shift in shifts):
        return None
    shift = min(shifts, key=lambda form: form.offset)
    if not shift or not algebra.signs.is_integer(shift):
        return None
    algebra.use("shifting the index of a sum")
    return span.over(substitute(span.written, {index: index - shift.term}), span.low + shift)


def _unevaluated(span: Series, part: Form) -> Form | None:
    """The series of a monomial, from 1 on where it is defined there."""
    algebra, moved = span.algebra, None
    if has_unknown(part.term, span.index) and not is_large(algebra, part):
        algebra.use(PRESUMED)
    elif not _converges(span, part):
        return None
    standard = span.over(part.term, algebra.one)
    if span.low != algebra.one and algebra.signs.shows(span.low - 1, NONNEGATIVE):
        skipped = span.over(part.term, algebra.one, (span.low - 1).term)
        moved = algebra.attempt(lambda: algebra.normal(standard - skipped))
    elif algebra.signs.shows(span.low - 1, NEGATIVE):
        moved = algebra.attempt(lambda: algebra.normal(standard + span.over(part.term, high=ZERO)))
    return _atom(span, part) if moved is None else moved


def _atom(span: Series, body: Form) -> Form:
    algebra = span.algebra
    renamed = Series(algebra, span.over(algebra.real(body).term))
    form = algebra.opaque(renamed.over(renamed.body.term), renamed.body, kind="series")
    if form.atom and (not (sign := algebra.signs.of(renamed.body)) & NEGATIVE or not sign & POSITIVE):
        algebra.signs.restrict(form.atom, sign, "comparing sums term by term")
    return form


def series_divergence(algebra: Algebra, term: Term) -> int:
    """The sign of the infinity to which a series diverges, by the integral test; 0 if it converges."""
    span = Series(algebra, term)
    return tail(algebra, span.index, span.body.term, INFINITY, -1)


def infinite_product(algebra: Algebra, term: Term) -> Form | None:
    """The limit of the partial products; for positive factors, the exponential of the series of their logarithms."""
    if infinite_sign(term.args[3]) != 1:
        return None
    span = Series(algebra, term)
    if (value := _telescoped(span, span.body)) is not None:
        return value
    return algebra.normal(call("exp", node("sum", span.index, call("log", span.written), span.low.term, INFINITY)))
