"""Greatest common divisors and congruences."""

from __future__ import annotations

from functools import reduce
from itertools import product
from math import prod

from flint import fmpz_mat

from ...terms import INTEGERS, Term, call, node, number, value_of
from ..core import Algebra, Area
from ..forms import Form
from ..signs import NONNEGATIVE

#: At most so many combinations of residues are tried.
_MOST_RESIDUES = 5_000


def _whole(algebra: Algebra, term: Term) -> Form:
    algebra.need(node("member", term, INTEGERS))
    return algebra.canonical(term)


def _gcd(algebra: Algebra, term: Term) -> Form:
    """Adding a whole multiple of one argument to another changes nothing, and gcd(ka, kb) = |k| gcd(a, b)."""
    nested = (arg.args if arg.function == "gcd" else (arg,) for arg in term.args)
    forms = [form for args in nested for arg in args if (form := _whole(algebra, arg))]
    algebra.use("Euclid's algorithm")
    forms = _reduced(algebra, _without_multiples(algebra, forms))
    if len(forms) < 2:
        return algebra.call("abs", forms[0]) if forms else algebra.zero
    if any(form.value in (1, -1) for form in forms):
        return algebra.one
    for factor in (*(algebra.constant(prime) for prime in _content(forms)), *(atom.form for atom in forms[0].atoms())):
        quotients = [form * factor**-1 for form in forms] if len(factor.terms) == 1 else []
        if quotients and all(map(algebra.signs.is_integer, quotients)):
            return algebra.normal(call("abs", factor.term) * call("gcd", *(one.term for one in quotients)))
    return algebra.opaque(call("gcd", *(form.term for form in forms)), *forms, sign=NONNEGATIVE, whole=True)


def _content(forms: list[Form]) -> list[int]:
    """The common factor of all the coefficients, if they are whole and it is not 1."""
    values = [value for form in forms for value in form.terms.values()]
    common = (
        int(reduce(lambda a, b: a.gcd(b), (value.p for value in values))) if all(one.q == 1 for one in values) else 1
    )
    return [abs(common)] * (abs(common) > 1)


def _without_multiples(algebra: Algebra, forms: list[Form]) -> list[Form]:
    """Drop from each argument the terms that are whole multiples of another, which is a single term."""
    for at in range(len(forms)):
        if len(forms[at].terms) == 1:
            inverse = forms[at] ** -1
            forms = [
                form
                if place == at
                else algebra.total(part for part in form.parts() if not algebra.signs.is_integer(part * inverse))
                for place, form in enumerate(forms)
            ]
    return [form for form in forms if form]


def _reduced(algebra: Algebra, forms: list[Form]) -> list[Form]:
    """The Hermite normal form of the coefficients: the same for all lists with the same whole combinations."""
    monomials = sorted({key for form in forms for key in form.terms}, reverse=True)
    if not forms or any(value.q != 1 for form in forms for value in form.terms.values()):
        return forms
    rows = fmpz_mat([[form.terms[key].p if key in form.terms else 0 for key in monomials] for form in forms]).hnf()
    units = [algebra.monomial(key) for key in monomials]
    combined = (
        algebra.total(unit * int(entry) for unit, entry in zip(units, row, strict=True)) for row in rows.tolist()
    )
    return [form for form in combined if form]


def _lcm(algebra: Algebra, term: Term) -> Form:
    """lcm(a, b) gcd(a, b) = |ab|, for a and b that are not both 0."""
    return algebra.normal(reduce(lambda a, b: call("abs", a * b) / call("gcd", a, b), term.args))


def _congruent(algebra: Algebra, statement: Term) -> bool:
    """A polynomial with whole coefficients is a multiple of m for all whole values if it is for all residues."""
    left, right = statement.args
    if statement.relation != "=" or left.function != "mod":
        return False
    modulus = value_of(left.args[1])
    if not modulus or modulus.denominator != 1 or modulus < 1:
        return False
    if right.function == "mod" and right.args[1] is left.args[1]:
        right = right.args[0]
    elif value_of(right) not in range(int(modulus)):
        return False
    m = int(modulus)
    gap = algebra.normal(_with_small_bases(algebra, left.args[0] - right, m))
    atoms = gap.atoms()
    if m ** len(atoms) > _MOST_RESIDUES or not all(algebra.signs.is_integer(atom.form) for atom in atoms):
        return False
    terms = [(next(iter(part.terms.values())), part.powers()) for part in gap.parts()]
    if any(weight.q != 1 or any(not isinstance(k, int) or k < 0 for _, k in powers) for weight, powers in terms):
        return False
    algebra.budget.spend(m ** len(atoms) * len(terms) // 20)
    for residues in product(range(m), repeat=len(atoms)):
        values = dict(zip(atoms, residues, strict=True))
        if (
            sum(int(weight.p) * prod(pow(values[atom], int(k), m) for atom, k in powers) for weight, powers in terms)
            % m
        ):
            return False
    algebra.use("the arithmetic of residues")
    return True


def _with_small_bases(algebra: Algebra, term: Term, m: int) -> Term:
    """In a sum of products of whole numbers, aⁿ for n ≥ 0 may give way to rⁿ, where r is the least residue of a."""
    if term.is_a("add", "neg") or (
        term.op == "mul" and all(algebra.holds(node("member", arg, INTEGERS)) for arg in term.args)
    ):
        return term.with_args(_with_small_bases(algebra, arg, m) for arg in term.args)
    if term.op != "pow" or term.args[0].op != "num" or not isinstance(base := term.args[0].number, int):
        return term
    exponent = algebra.normal(term.args[1])
    if not algebra.signs.is_integer(exponent) or not algebra.signs.shows(exponent, NONNEGATIVE):
        return term
    if isinstance(power := exponent.value, int):
        return number(pow(base, power, m))
    return number((base + 1) % m - 1) ** term.args[1]


AREA = Area(values={"gcd": _gcd, "lcm": _lcm}, statements={"rel": _congruent})
