"""Normal forms: sums of rational multiples of products of atoms, whose exponents are rational.

An atom is a real quantity that the algebra does not look into: a symbol, `log x`, `Σ xᵢ²`, or an irreducible
polynomial under a root or a fraction bar. The one atom that is not real is the imaginary unit. An atom has a negative
exponent only if it is not zero, and a fractional one only if it is not negative. Atoms are never taken to be
independent, so a form that is zero proves an identity, and a form that is not proves nothing.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from itertools import chain
from typing import Any, Literal, TypeVar

from flint import fmpq

from ...terms import FunctionName, Op, Term, add, mul, node, number

T = TypeVar("T")
Exponent = int | Fraction
#: Pairs of an atom's position in `Ring.atoms` and its exponent, in order of position.
Monomial = tuple[tuple[int, Exponent], ...]
Rational = Any  # flint.fmpq

#: FLINT compares its own numbers much faster than it does Python's.
NOTHING, UNIT = fmpq(0), fmpq(1)
#: The most bits that a number may have.
LARGEST_NUMBER = 100_000
#: Past this degree a form is not treated as a polynomial.
HIGHEST_DEGREE = 200

#: What an atom is: its operator, its function, or one of the prover's own kinds.
Kind = Op | FunctionName | Literal["base", "potential", "series", "turn"]


class Stuck(Exception):
    """The prover can go no further this way."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


class Exhausted(Exception):
    """The step has used all the work that it is allowed. Only the budget itself catches this."""


class Budget:
    """Counts work, not time, so that verdicts repeat. A unit is about one product of two monomials."""

    def __init__(self, units: int) -> None:
        self.left = units

    def spend(self, units: int) -> None:
        self.left -= units
        if self.left < 0:
            raise Exhausted

    def within(self, units: int, work: Callable[[], T]) -> T | None:
        """The result of the work, or None if it needs more than these units."""
        reserve = max(self.left - units, 0)
        self.left -= reserve
        try:
            return work()
        except Exhausted:
            if self.left + reserve < 0:
                raise
            return None
        finally:
            self.left += reserve


def fraction(value: Rational) -> Exponent:
    top, bottom = int(value.p), int(value.q)
    return top if bottom == 1 else Fraction(top, bottom)


def rational(value: Exponent) -> Rational:
    return fmpq(value.numerator, value.denominator)


class Atom:
    """`kind` is the operator or function at the top of `term`, or `base` for a polynomial or a prime.

    `args` are the forms inside it. With `order` k and `reduct` r, the atom to the power k is r.
    """

    __slots__ = ("args", "form", "kind", "order", "position", "reduct", "term")

    def __init__(self, ring: Ring, term: Term, kind: Kind, args: tuple[Form, ...]) -> None:
        self.position, self.term, self.kind, self.args = len(ring.atoms), term, kind, args
        self.form = Form(ring, {((self.position, 1),): UNIT})
        self.order = 0
        self.reduct = self.form

    @property
    def value(self) -> Form:
        """The atom to the first power, with a polynomial written out."""
        return self.reduct if self.kind == "base" else self.form

    def __pow__(self, exponent: Exponent) -> Form:
        ring = self.form.ring
        return ring.reduced({((self.position, exponent),): UNIT}) if exponent else ring.one


class Ring:
    """The atoms met so far."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.atoms: list[Atom] = []
        self.by_term: dict[Term, Atom] = {}
        self.normal_forms: dict[Term, Form] = {}
        self.orders: dict[int, int] = {}
        self.zero, self.one = Form(self, {}), Form(self, {(): UNIT})

    def constant(self, value: Exponent | Rational) -> Form:
        if value == 1 or not value:
            return self.one if value else self.zero
        return Form(self, {(): rational(value) if type(value) is Fraction else fmpq(value)})

    def monomial(self, monomial: Monomial, coefficient: Rational = UNIT) -> Form:
        return Form(self, {monomial: coefficient})

    def new_atom(self, term: Term, kind: Kind, args: tuple[Form, ...]) -> Atom:
        atom = self.by_term[term] = Atom(self, term, kind, args)
        self.atoms.append(atom)
        return atom

    def relate(self, atom: Atom, order: int, reduct: Form) -> None:
        """Record that the atom to the power `order` is `reduct`."""
        atom.order, atom.reduct = order, reduct
        self.orders[atom.position] = order

    def total(self, forms: Iterable[Form]) -> Form:
        terms: dict[Monomial, Rational] = {}
        for form in forms:
            if not terms:
                terms = form.terms.copy()
                continue
            for monomial, coefficient in form.terms.items():
                if monomial not in terms:
                    terms[monomial] = coefficient
                elif value := terms[monomial] + coefficient:
                    terms[monomial] = value
                else:
                    del terms[monomial]
        return Form(self, terms)

    def product(self, forms: Iterable[Form]) -> Form:
        result = self.one
        for form in forms:
            result *= form
        return result

    def reduced(self, terms: dict[Monomial, Rational]) -> Form:
        """The form with these terms, once each atom's exponent is below its order."""
        orders, atoms, expanded = self.orders, self.atoms, []
        for monomial in list(terms) if orders else ():
            for place, (position, exponent) in enumerate(monomial):
                order = orders.get(position)
                if order and (exponent >= order or (exponent < 0 and atoms[position].reduct.is_constant)):
                    times, left = divmod(exponent, order)
                    rest = (*monomial[:place], *([(position, left)] if left else ()), *monomial[place + 1 :])
                    expanded.append(self.reduced({rest: terms.pop(monomial)}) * atoms[position].reduct ** int(times))
                    break
        return self.total([Form(self, terms), *expanded]) if expanded else Form(self, terms)


def times(left: Monomial, right: Monomial) -> Monomial:
    if not left or not right:
        return left or right
    if left[-1][0] < right[0][0]:
        return left + right
    if right[-1][0] < left[0][0]:
        return right + left
    powers = dict(left)
    for position, exponent in right:
        if position not in powers:
            powers[position] = exponent
        elif total := powers[position] + exponent:
            powers[position] = total.numerator if total.denominator == 1 else total
        else:
            del powers[position]
    return tuple(sorted(powers.items()))


def raised(monomial: Monomial, power: Exponent) -> Monomial:
    products = [(position, exponent * power) for position, exponent in monomial]
    return tuple([(position, value.numerator if value.denominator == 1 else value) for position, value in products])


class Form:
    """An immutable normal form. It is false exactly when it has no terms."""

    __slots__ = ("_atoms", "_free", "_hash", "_term", "primitive_part", "ring", "terms")

    def __init__(self, ring: Ring, terms: dict[Monomial, Rational]) -> None:
        self.ring, self.terms = ring, terms
        self._term: Term | None = None
        self._hash: int | None = None
        self._free: frozenset[Term] | None = None
        self._atoms: list[Atom] | None = None
        self.primitive_part: tuple[Rational, Form] | None = None

    def __bool__(self) -> bool:
        return bool(self.terms)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Form) and self.terms == other.terms

    def __hash__(self) -> int:
        if self._hash is None:
            self._hash = hash(frozenset(self.terms))
        return self._hash

    def __repr__(self) -> str:
        return f"Form({self.term!r})"

    def __add__(self, other: Form | Exponent) -> Form:
        return self.ring.total((self, other if isinstance(other, Form) else self.ring.constant(other)))

    __radd__ = __add__

    def __neg__(self) -> Form:
        return Form(self.ring, {monomial: -coefficient for monomial, coefficient in self.terms.items()})

    def __sub__(self, other: Form | Exponent) -> Form:
        return self + -other if other else self

    def __rsub__(self, other: Exponent) -> Form:
        return -self + other

    def __mul__(self, other: Form | Exponent) -> Form:
        ring = self.ring
        if not isinstance(other, Form):
            return self if other == 1 else self.scaled(other if type(other) is int else rational(other))
        if self is ring.one or other is ring.one:
            return other if self is ring.one else self
        ring.budget.spend(len(self.terms) * len(other.terms))
        if len(other.terms) == 1 and () in other.terms:
            return self.scaled(other.terms[()])
        terms: dict[Monomial, Rational] = {}
        for left, a in self.terms.items():
            for right, b in other.terms.items():
                monomial = times(left, right) if left and right else left or right
                terms[monomial] = terms[monomial] + a * b if monomial in terms else a * b
        if len(self.terms) > 1 < len(other.terms):
            terms = {monomial: value for monomial, value in terms.items() if value}
        return ring.reduced(terms) if ring.orders else Form(ring, terms)

    __rmul__ = __mul__

    def scaled(self, factor: Rational) -> Form:
        return Form(self.ring, {key: value * factor for key, value in self.terms.items()} if factor else {})

    def __pow__(self, power: int) -> Form:
        """A whole power. It may be negative only for a single term that is known not to be zero."""
        if power in (0, 1):
            return self if power else self.ring.one
        if len(self.terms) == 1:
            ((monomial, coefficient),) = self.terms.items()
            if (bits := coefficient.height_bits() - 1) * abs(power) > LARGEST_NUMBER:
                raise Stuck(f"a number has more than {LARGEST_NUMBER:,} bits")
            sized = coefficient ** (power if bits else power % 2)
            return self.ring.reduced({raised(monomial, power): sized})
        if power < 0:
            raise Stuck("division by zero")
        if not self.terms:
            return self
        self.ring.budget.spend(power * power)
        return self.ring.product(self for _ in range(power))

    @property
    def is_constant(self) -> bool:
        return not self.terms or (len(self.terms) == 1 and () in self.terms)

    @property
    def value(self) -> Exponent | None:
        """The rational number that it is, if it is one."""
        return self.offset if self.is_constant else None

    @property
    def offset(self) -> Exponent:
        """The term that is a plain number."""
        return fraction(self.terms[()]) if () in self.terms else 0

    @property
    def atom(self) -> Atom | None:
        """The atom that it is, if it is one."""
        if len(self.terms) == 1:
            ((monomial, coefficient),) = self.terms.items()
            if len(monomial) == 1 and monomial[0][1] == 1 and coefficient == UNIT:
                return self.ring.atoms[monomial[0][0]]
        return None

    def atoms(self, *kinds: Kind) -> list[Atom]:
        """Its atoms, oldest first; only those of the given kinds, if any are given."""
        if self._atoms is None:
            atoms = self.ring.atoms
            self._atoms = [atoms[at] for at in sorted(dict(chain.from_iterable(self.terms)))]
        return [atom for atom in self._atoms if atom.kind in kinds] if kinds else self._atoms.copy()

    def all_atoms(self) -> list[Atom]:
        """Its atoms, and those inside them."""
        found, waiting = {}, self.atoms()
        while waiting:
            if (atom := waiting.pop()).position not in found:
                found[atom.position] = atom
                waiting.extend(inner for arg in atom.args for inner in arg.atoms())
        return [found[position] for position in sorted(found)]

    def parts(self) -> Iterator[Form]:
        """Its terms, one form each."""
        return (Form(self.ring, {monomial: value}) for monomial, value in self.terms.items())

    def powers(self) -> list[tuple[Atom, Exponent]]:
        """The atoms and exponents of a form of one term."""
        (monomial,) = self.terms
        return [(self.ring.atoms[position], exponent) for position, exponent in monomial]

    @property
    def free(self) -> frozenset[Term]:
        if self._free is None:
            self._free = frozenset().union(*[atom.term.free for atom in self.atoms()])
        return self._free

    def split(self, chosen: Callable[[Atom], bool]) -> dict[Form, Form]:
        """Write it as a sum of monomials in the chosen atoms, each with a coefficient in the others."""
        inside = {atom.position for atom in self.atoms() if chosen(atom)}
        self.ring.budget.spend(len(self.terms))
        groups: dict[Monomial, dict[Monomial, Rational]] = {}
        for monomial, coefficient in self.terms.items():
            key = tuple([power for power in monomial if power[0] in inside])
            rest = tuple([power for power in monomial if power[0] not in inside]) if key else monomial
            groups.setdefault(key, {})[rest] = coefficient
        return {self.ring.monomial(key): Form(self.ring, terms) for key, terms in groups.items()}

    def split_on(self, symbol: Term) -> dict[Form, Form]:
        """Split into monomials that depend on the symbol, and coefficients that do not."""
        return self.split(lambda atom: symbol in atom.term.free)

    def coefficients(self, atom: Atom) -> list[Form] | None:
        """Its coefficients as a polynomial in the atom, lowest first. The other atoms may still depend on it."""
        by_degree: list[dict[Monomial, Rational]] = [{}]
        for monomial, coefficient in self.terms.items():
            degree, rest = 0, monomial
            for place, (position, exponent) in enumerate(monomial):
                if position == atom.position:
                    if not isinstance(exponent, int) or not 0 < exponent <= HIGHEST_DEGREE:
                        return None
                    degree, rest = exponent, monomial[:place] + monomial[place + 1 :]
                    by_degree += [{} for _ in range(degree + 1 - len(by_degree))]
            by_degree[degree][rest] = coefficient
        return [Form(self.ring, terms) for terms in by_degree]

    def polynomial_in(self, symbol: Term) -> list[Form] | None:
        """Its coefficients, lowest first, if it is a polynomial in the symbol and depends on it in no other way."""
        inside = [atom for atom in self.atoms() if symbol in atom.term.free]
        if not inside:
            return [self]
        return self.coefficients(inside[0]) if len(inside) == 1 and inside[0].term is symbol else None

    def line(self, symbol: Term) -> tuple[Form, Form] | None:
        """Its value at 0 and its slope, if it has degree 1 in the symbol."""
        coefficients = self.polynomial_in(symbol) or ()
        return (coefficients[0], coefficients[1]) if len(coefficients) == 2 else None

    def mapped(self, image: Callable[[Atom, Exponent], Form | None]) -> Form:
        """Put `image(atom, exponent)` for each power of an atom, where that is not None."""

        def power(atom: Atom, exponent: Exponent) -> Form:
            new = image(atom, exponent)
            return atom**exponent if new is None else new

        ring = self.ring
        return ring.total(
            ring.product(power(ring.atoms[position], exponent) for position, exponent in monomial).scaled(coefficient)
            for monomial, coefficient in self.terms.items()
        )

    @property
    def term(self) -> Term:
        """A term with this value. Equal forms give the same term."""
        if self._term is None:
            self._term = add(*(self._term_of(*item) for item in sorted(self.terms.items(), key=_constant_last)))
            self.ring.normal_forms.setdefault(self._term, self)
        return self._term

    def _term_of(self, monomial: Monomial, coefficient: Rational) -> Term:
        p, q = int(coefficient.p), int(coefficient.q)
        top, bottom = [number(abs(p))] if abs(p) != 1 else [], [number(q)] if q != 1 else []
        for position, exponent in monomial:
            base = self.ring.atoms[position].term
            side, power = (top, exponent) if exponent > 0 else (bottom, -exponent)
            side.append(base if power == 1 else base**power)
        size = node("div", mul(*top), mul(*bottom)) if bottom else mul(*top)
        return -size if p < 0 else size


def _constant_last(item: tuple[Monomial, Rational]) -> tuple[bool, bool, Monomial]:
    return item[1] < 0, not item[0], item[0]
