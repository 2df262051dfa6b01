"""Common denominators, cancelling and factors."""

from fractions import Fraction
from functools import reduce
from math import lcm
from typing import NamedTuple

from flint import fmpq, fmpq_mpoly_ctx

from ...terms import Term
from .ring import HIGHEST_DEGREE, NOTHING, UNIT, Exponent, Form, Monomial, Rational, Ring, raised, times

#: A polynomial of more terms is not factored.
MOST_TERMS = 3000


def together(form: Form) -> tuple[Monomial, Form]:
    """Write the form as a monomial times a form with no denominator and no common atom."""
    common: Monomial = ()
    while lowest := _lowest_powers(form):
        common = times(common, lowest)
        inverse = raised(lowest, -1)
        form = form.ring.reduced({times(monomial, inverse): value for monomial, value in form.terms.items()})
    return common, form


def _lowest_powers(form: Form) -> Monomial:
    lowest: dict[int, Exponent] = {}
    count: dict[int, int] = {}
    for monomial in form.terms:
        for position, exponent in monomial:
            count[position] = count.get(position, 0) + 1
            if position not in lowest or exponent < lowest[position]:
                lowest[position] = exponent
    everywhere = len(form.terms)
    return tuple(sorted(item for item in lowest.items() if item[1] < 0 or count[item[0]] == everywhere))


def has_hidden_denominator(form: Form) -> bool:
    """Whether it divides by an atom that stands for a sum of terms, so that it may cancel."""
    orders = form.ring.orders
    return any(exponent < 0 and position in orders for monomial in form.terms for position, exponent in monomial)


def vanishes(form: Form) -> bool:
    """Whether it is zero over a common denominator."""
    return not form or (len(form.terms) > 1 and has_hidden_denominator(form) and not together(form)[1])


class Polynomials:
    """Carries forms without denominators to FLINT and back. A variable there is a root of an atom."""

    def __init__(self, ring: Ring, forms: list[Form]) -> None:
        self.ring = ring
        roots: dict[int, int] = {}
        for form in forms:
            for monomial in form.terms:
                for position, exponent in monomial:
                    roots[position] = lcm(roots.get(position, 1), exponent.denominator)
        self.roots = sorted(roots.items())
        self._places = {position: (place, root) for place, (position, root) in enumerate(self.roots)}
        self.context = fmpq_mpoly_ctx.get(("t", max(len(roots), 1)), "degrevlex")

    def exponents(self, monomial: Monomial) -> tuple[int, ...]:
        vector = [0] * max(len(self.roots), 1)
        for position, exponent in monomial:
            place, root = self._places[position]
            vector[place] = int(exponent * root)
        return tuple(vector)

    def export(self, form: Form) -> Rational:
        return self.context.from_dict({self.exponents(monomial): value for monomial, value in form.terms.items()})

    def form(self, polynomial: Rational) -> Form:
        terms = {}
        for vector, coefficient in polynomial.terms():
            monomial = [
                (at, power // root if power % root == 0 else Fraction(power, root))
                for (at, root), power in zip(self.roots, map(int, vector), strict=False)
                if power
            ]
            terms[tuple(monomial)] = UNIT * coefficient
        return Form(self.ring, terms)


class Factors(NamedTuple):
    """A number, times a monomial, times powers of primitive irreducible polynomials."""

    content: Rational
    monomial: Monomial
    polynomials: tuple[tuple[Form, int], ...]


def primitive(form: Form) -> tuple[Rational, Form]:
    """Take out the number that leaves coprime whole coefficients, the first of them positive."""
    if form.primitive_part is None:
        content = form.terms[max(form.terms)] if form.terms else UNIT
        if len(form.terms) > 1:
            size = reduce(fmpq.gcd, form.terms.values())
            content = size if content > NOTHING else -size
        form.primitive_part = content, form if content == UNIT else form.scaled(UNIT / content)
    return form.primitive_part


def factor(form: Form) -> Factors:
    monomial, rest = together(form)
    if rest.is_constant:
        return Factors(rest.terms.get((), NOTHING), monomial if rest else (), ())
    content, found = UNIT, [(rest, 1)]
    if len(rest.terms) <= MOST_TERMS and not _plainly_irreducible(rest):
        bridge = Polynomials(form.ring, [rest])
        polynomial = bridge.export(rest)
        if polynomial.total_degree() <= HIGHEST_DEGREE:
            form.ring.budget.spend(5 * len(rest.terms))
            content, pairs = polynomial.factor()
            found = [(bridge.form(part), int(power)) for part, power in pairs]
    polynomials = []
    for part, power in found:
        scale, part = primitive(part)
        content *= scale**power
        polynomials.append((part, power))
    return Factors(UNIT * content, monomial, tuple(polynomials))


def _plainly_irreducible(form: Form) -> bool:
    """Whether some atom occurs just once, to the first power."""
    occurrences: dict[int, Exponent] = {}
    for monomial in form.terms:
        for position, exponent in monomial:
            occurrences[position] = 0 if position in occurrences else exponent
    return 1 in occurrences.values()


def cancel(form: Form) -> Form:
    """The same value in lowest terms, over one denominator."""
    if len(form.terms) < 2 or not has_hidden_denominator(form):
        return form
    ring = form.ring
    common, top = together(form)
    for position, exponent in common:
        if exponent < 0 and ring.atoms[position].kind == "base":
            while exponent < 0 and top and (smaller := quotient(top, ring.atoms[position].reduct)) is not None:
                top, exponent, common = smaller, exponent + 1, times(common, ((position, 1),))
    return ring.reduced({common: UNIT}) * top


def proper_fractions(form: Form, variable: Term) -> Form:
    """Divide each numerator by the polynomials in the variable that are under it: x/(1 + x) = 1 − 1/(1 + x)."""
    ring = form.ring
    for atom in form.atoms("base") if has_hidden_denominator(form) else ():
        polynomial = atom.reduct
        lead = max(polynomial.terms, key=lambda monomial: monomial[::-1])
        if not lead or any(variable not in ring.atoms[at].term.free or at in ring.orders for at, _ in lead):
            continue
        tail = ring.monomial(lead, polynomial.terms[lead]) - polynomial
        replacement = (atom**-1 * tail + 1).scaled(1 / polynomial.terms[lead])
        divisor, done = (*lead, (atom.position, -1)), []
        while form:
            done += [part for part in form.parts() if not _divides(divisor, *part.terms)]
            inverse = raised(tuple(sorted(divisor)), -1)
            terms = {times(key, inverse): value for key, value in form.terms.items() if _divides(divisor, key)}
            form = Form(ring, terms) * replacement
        form = ring.total(done)
    return form


def _divides(divisor: Monomial, monomial: Monomial) -> bool:
    powers = dict(monomial)
    return all(powers.get(at, 0) >= power if power > 0 else powers.get(at, 0) <= power for at, power in divisor)


def shifted(old: list[Form], centre: Form) -> list[Form]:
    """The coefficients of a polynomial in powers of x − centre, from those in powers of x."""
    new = list(old)
    for start in range(len(old) - 1) if centre else ():  # Horner's scheme, once for each coefficient
        for k in reversed(range(start, len(old) - 1)):
            new[k] += new[k + 1] * centre
    return new


def quotient(top: Form, bottom: Form) -> Form | None:
    """The exact quotient of two forms without denominators, if there is one."""
    bridge = Polynomials(top.ring, [top, bottom])
    dividend, divisor = bridge.export(top), bridge.export(bottom)
    if dividend.total_degree() > HIGHEST_DEGREE:
        return None
    result, remainder = divmod(dividend, divisor)
    return bridge.form(result) if remainder == 0 else None
