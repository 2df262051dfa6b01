"""Powers, roots, exponentials, logarithms and absolute values.

A positive base to any exponent is `exp(exponent · log base)`. The exponential of a sum is a product of atoms, one for
each monomial, and the logarithm of a product is a sum of atoms, one for each irreducible factor.
"""

from fractions import Fraction

from flint import fmpz

from ...terms import IMAGINARY, INTEGERS, PI, E, Term, call, node, rel
from ..core import ASSUME, DEFINITION, RETRY, UNDEFINED, Algebra, Area, nested
from ..effort import HIGHEST_ROOT, MOST_EXPONENTIALS, MOST_PEELED, TINY
from ..forms import Atom, Exponent, Form, Stuck, cancel, fraction, has_hidden_denominator, together, vanishes
from ..signs import NEGATIVE, NONNEGATIVE, NONPOSITIVE, NONZERO, POSITIVE, power_sign, product_sign
from .arithmetic import base_atom, complex_parts, factored, invert, reciprocal

HALF = Fraction(1, 2)
#: Numbers of more bits than this are not split into primes.
LARGEST_FACTORED = 100


def _prime_powers(algebra: Algebra, number: Form) -> list[tuple[Atom, Exponent]]:
    """The size of a rational number that is not zero, as powers of primes."""
    value, found = number.offset, []
    for whole, sign in ((abs(value.numerator), 1), (value.denominator, -1)):
        pairs = fmpz(whole).factor() if whole.bit_length() <= LARGEST_FACTORED else [(whole, 1)]
        found += [(base_atom(algebra, algebra.constant(prime)), sign * int(power)) for prime, power in pairs]
    return list(found)


def _size(algebra: Algebra, atom: Atom) -> Atom:
    """The atom whose value is this one's absolute value."""
    value = atom.value
    sign = algebra.signs.of(value, NONNEGATIVE)
    if not sign & NEGATIVE:
        return atom
    if not sign & POSITIVE:
        return base_atom(algebra, -value)
    if atom.kind in ("sym", "idx", "apply"):
        algebra.need((value, sign & NONNEGATIVE), otherwise=RETRY)
    term = call("abs", value.term)
    if (size := algebra.by_term.get(term)) is None:
        size = algebra.new_atom(term, "abs", (value,))
        algebra.relate(size, 2, value * value)
        algebra.signs.restrict(size, power_sign(sign, 2), DEFINITION)
    if algebra.signs.is_integer(value):
        algebra.signs.integers.add(size.position)
    return size


def _sizes(algebra: Algebra, form: Form) -> list[tuple[Atom, Exponent]]:
    """|form| as a product of powers of atoms that are not negative."""
    content, powers = factored(algebra, form)
    sizes = [(atom if exponent.denominator > 1 else _size(algebra, atom), exponent) for atom, exponent in powers]
    return _prime_powers(algebra, content) + sizes


def _power_of_size(algebra: Algebra, atom: Atom, exponent: Exponent) -> Form:
    if atom.term in algebra.facts.rewrites:
        algebra.citations.recall(atom)
        return algebra.trusted(algebra.facts.rewrites[atom.term] ** exponent)
    return atom ** (exponent.numerator if exponent.denominator == 1 else exponent)


def absolute(algebra: Algebra, form: Form) -> Form:
    """|ab| = |a||b|, and |a| = ±a where the sign is known."""
    if algebra.is_complex(form):
        real, imaginary = complex_parts(algebra, form)
        return root(algebra, real * real + imaginary * imaginary, HALF)
    sign = algebra.signs.of(form, NONNEGATIVE)
    if not sign & NEGATIVE or not sign & POSITIVE:
        return -form if sign & NEGATIVE else form
    return algebra.product(_power_of_size(algebra, atom, exponent) for atom, exponent in _sizes(algebra, form))


def root(algebra: Algebra, form: Form, exponent: Exponent) -> Form:
    """A rational power of a form that is not negative, nor zero if the exponent is negative.

    (ab)^r = |a|^r |b|^r. Odd powers of unknown sign stay together, so that squaring a root gives the form back.
    """
    if vanishes(form):
        return algebra.zero
    content, powers = factored(algebra, form)
    sizes, odd, sign = _prime_powers(algebra, content), algebra.one, 1 if content.offset > 0 else -1
    for atom, power in powers:
        known = algebra.signs.of(atom.value, NONNEGATIVE)
        if power % 2 == 1 and known & NEGATIVE and known & POSITIVE:
            odd, power = odd * atom.value, power - 1
        elif power % 2 == 1 and known & NEGATIVE:
            sign = -sign
        if power:
            sizes.append((atom if power.denominator > 1 else _size(algebra, atom), power))
    result = algebra.product(_power_of_size(algebra, atom, power * exponent) for atom, power in sizes)
    if odd is algebra.one:
        return result
    odd *= sign
    if exponent > 0 and not all(power < 0 or algebra.signs.shows(atom.value, NONZERO) for atom, power in sizes):
        # Where another factor is zero, the odd ones may be negative.
        algebra.need(rel(">=", odd.term, 0), otherwise=RETRY)
        return result * _size(algebra, odd.atom or base_atom(algebra, odd)) ** exponent
    algebra.signs.learn(odd, NONNEGATIVE if exponent > 0 else POSITIVE, DEFINITION)
    return result * (odd.atom or base_atom(algebra, odd)) ** exponent


def logarithm(algebra: Algebra, form: Form) -> Form:
    """log(ab) = log|a| + log|b| and log(exp a) = a, for a form that is positive."""
    logs = []
    for atom, exponent in _sizes(algebra, form):
        if atom.kind == "exp":
            logs.append(atom.args[0] * exponent)
        elif atom.kind == "pow" and algebra.signs.shows(atom.args[0], NONZERO):
            logs.append(logarithm(algebra, absolute(algebra, atom.args[0])) * atom.args[1] * exponent)
        else:
            algebra.signs.learn(atom.value, POSITIVE, DEFINITION)
            logs.append(algebra.opaque(call("log", atom.term), atom.value) * exponent)
    return algebra.total(logs)


def exponential(algebra: Algebra, form: Form) -> Form:
    """exp(a + b) = exp(a) exp(b), exp(r log a) = a^r for rational r, and exp(iθ) = cos θ + i sin θ."""
    if algebra.is_complex(form):
        real, angle = complex_parts(algebra, form)
        turn = algebra.call("cos", angle) + algebra.normal(IMAGINARY) * algebra.call("sin", angle)
        return exponential(algebra, real) * turn
    if has_hidden_denominator(form):
        groups = form.split(lambda atom: atom.kind in ("log", "sum"))
        form = algebra.total(logs * cancel(coefficient) for logs, coefficient in groups.items())
    factors = []
    for monomial, coefficient in form.terms.items():
        unit, power = algebra.monomial(monomial), fraction(coefficient)
        if (inner := unit.atom) and inner.kind == "log":
            factors.append(root(algebra, inner.args[0], power))
        else:
            term = call("exp", unit.term)
            algebra.opaque(term, unit, sign=POSITIVE)
            factors.append(_power_of_size(algebra, algebra.by_term[term], power))
    return algebra.product(factors)


def _whole_power(algebra: Algebra, base: Form, exponent: Form) -> Form:
    """(ab)^n = a^n b^n and a^(m + n) = a^m a^n, for a base that is not zero and an exponent that is whole."""
    content, powers = factored(algebra, base)
    flips, factors = int(content.offset < 0), [exponential(algebra, exponent * logarithm(algebra, content))]
    for atom, power in powers:
        value = atom.value
        sign = algebra.signs.of(value)
        if atom.kind == "pow" and isinstance(power, int):
            factors.append(algebra.normal(atom.args[0].term ** (atom.args[1] * exponent * power).term))
        elif power.denominator > 1 or not sign & NEGATIVE or not sign & POSITIVE:
            flips += int(power) if power.denominator == 1 and sign & NEGATIVE else 0
            factors.append(exponential(algebra, exponent * logarithm(algebra, value) * power))
        else:
            algebra.signs.learn(value, NONZERO, DEFINITION)
            factors.append(_split_power(algebra, value, exponent * power))
    return algebra.product(factors) * _split_power(algebra, -algebra.one, exponent * (flips % 2))


def _split_power(algebra: Algebra, base: Form, exponent: Form) -> Form:
    if not algebra.signs.is_integer(exponent):
        return _power_atom(algebra, base, exponent)
    result = algebra.one
    for monomial, coefficient in exponent.terms.items():
        if base.is_constant:  # m and m² are both even or both odd
            monomial = tuple((position, 1) for position, _ in monomial)
        unit = _power_atom(algebra, base, algebra.monomial(monomial)) if monomial else base
        result *= (unit if coefficient > 0 else invert(algebra, unit)) ** abs(int(coefficient))
    return result


def _power_atom(algebra: Algebra, base: Form, exponent: Form) -> Form:
    term = base.term**exponent.term
    form = algebra.opaque(term, base, exponent, sign=algebra.signs.of(base) | POSITIVE, whole=base.value == -1)
    atom = algebra.by_term[term]
    if base.value == -1:
        algebra.relate(atom, 2, algebra.one)

        algebra.signs.learn(1 - atom.form, NONNEGATIVE, DEFINITION)
        algebra.signs.learn(1 + atom.form, NONNEGATIVE, DEFINITION)
    return form


def _most_peeled(algebra: Algebra, exponent: Form) -> int:
    """A sum from a symbolic start on is the difference of two sums from 1 on, so its powers must be defined there."""
    index = (exponent - exponent.offset).atom
    bound = algebra.variables.bound.get(index.term) if index else None
    if bound and bound.domain.op == "range" and bound.domain.args[0].free and exponent.offset >= -1:
        return min(int(exponent.offset + 1), MOST_PEELED)
    return MOST_PEELED


def _power_of_possible_zero(algebra: Algebra, base: Form, exponent: Form) -> Form:
    """a^(m + n) = a^m a^n for m, n ≥ 0, with 0^0 = 1. The exponent is whole, or the base is not negative."""
    signs = algebra.signs
    if not base and signs.shows(exponent, POSITIVE):
        return algebra.zero
    whole, result = signs.is_integer(exponent), algebra.one
    if whole and len(factors := signs.factors(base)) > 1 and all(isinstance(k, int) for _, k in factors):
        powers = ((part.term**k, 1) if k < 0 else (part.term, int(k)) for part, k in factors)
        return algebra.product(algebra.normal(part**exponent.term) ** k for part, k in powers)
    for _ in range(_most_peeled(algebra, exponent)):
        if not signs.shows(exponent - 1, NONNEGATIVE):
            break
        exponent, result = exponent - 1, result * base
    if all(
        value.q == 1 and signs.shows(algebra.monomial(key) * fraction(value), NONNEGATIVE) and value > 0
        for key, value in exponent.terms.items()
    ):
        for monomial, coefficient in exponent.terms.items():
            unit = _power_atom(algebra, base, algebra.monomial(monomial)) if monomial else base
            result *= unit ** int(coefficient)
        return result
    return result * _power_atom(algebra, base, exponent)


def _de_moivre(algebra: Algebra, base: Form, exponent: Form) -> Form:
    """(r exp iθ)ⁿ = rⁿ exp inθ, for whole n. The angle is one that occurs in the base, or a multiple of π/4."""
    unit, quarter = algebra.normal(IMAGINARY), algebra.normal(PI / 4)
    angles = [atom.args[0] * sign for atom in base.atoms("cos") for sign in (1, -1)] + [quarter * k for k in (2, 1, -1)]
    for angle in angles:
        if not algebra.is_complex(size := base * exponential(algebra, -unit * angle)):
            return algebra.normal(size.term**exponent.term) * exponential(algebra, unit * angle * exponent)
    raise Stuck("the prover has no rule for this power of a complex number")


def _power(algebra: Algebra, term: Term) -> Form:
    written, upper = term.args
    if written is E:
        return exponential(algebra, algebra.normal(upper))
    exponent, signs = algebra.canonical(upper), algebra.signs
    value = exponent.value
    if isinstance(value, int):
        return reciprocal(algebra, written) ** -value if value < 0 else algebra.normal(written) ** value
    whole = value is None and algebra.holds(node("member", exponent.term, INTEGERS))
    if whole and (
        (written.op == "call" and written.function == "exp") or (written.op == "pow" and written.args[0] is E)
    ):
        return exponential(algebra, algebra.normal(written.args[-1]) * exponent)
    base = algebra.normal(written)
    if whole and algebra.is_complex(base):
        return _de_moivre(algebra, base, exponent)
    algebra.real(base)
    if value is not None:
        algebra.need(
            rel(">=" if value > 0 else ">", written, 0), otherwise=ASSUME if value.denominator % 2 else UNDEFINED
        )
        return root(algebra, base, value)
    if not signs.shows(base, POSITIVE):
        if whole and signs.shows(base, NONZERO):
            return _whole_power(algebra, base, exponent)
        if (whole or signs.shows(base, NONNEGATIVE)) and signs.shows(exponent, NONNEGATIVE):
            algebra.need(rel(">" if signs.shows(base, NONNEGATIVE) else "!=", written, 0), otherwise=RETRY)
            return _power_of_possible_zero(algebra, base, exponent)
        if whole:
            algebra.need(rel("!=", written, 0))
            return _whole_power(algebra, base, exponent)
        if base.is_constant:
            algebra.need(node("member", upper, INTEGERS) if base else rel(">", upper, 0))
            return _whole_power(algebra, base, exponent) if base else base
        algebra.need(rel(">", written, 0))
    return exponential(algebra, exponent * logarithm(algebra, base))


def _odd_root(algebra: Algebra, term: Term) -> Form | None:
    """A root of odd degree is defined for every real number, and has its sign."""
    x, degree = term.args
    if degree.op != "num" or degree.number % 2 != 1 or algebra.signs.shows(algebra.normal(x), NONNEGATIVE):
        return None
    return algebra.normal(call("sign", x) * call("abs", x) ** (1 / degree))


def _log(algebra: Algebra, term: Term) -> Form:
    form = algebra.real(algebra.normal(term.args[0]))
    if algebra.signs.of(form, POSITIVE, plainly=True) != POSITIVE:
        algebra.need(rel(">", term.args[0], 0), otherwise=UNDEFINED)
    return logarithm(algebra, form)


def _bound_exp(algebra: Algebra, atom: Atom) -> None:
    """exp a − 1 has the sign of a."""
    algebra.signs.learn(atom.form - 1, algebra.signs.of(atom.args[0]), "exp and log are increasing")


def _bound_log(algebra: Algebra, atom: Atom) -> None:
    """log a has the sign of a − 1."""
    plainly = bool(atom.args[0].atoms("sum")) or len(atom.args[0].terms) > TINY
    algebra.signs.learn(atom.form, algebra.signs.of(atom.args[0] - 1, plainly=plainly), "exp and log are increasing")


def _bound_abs(algebra: Algebra, atom: Atom) -> None:
    algebra.signs.learn(atom.form - atom.args[0], NONNEGATIVE, "a number lies within its absolute value")
    algebra.signs.learn(-atom.form - atom.args[0], NONPOSITIVE, "a number lies within its absolute value")


def _same_exponents(algebra: Algebra, form: Form) -> bool:
    """Two products of exponentials are equal if their whole exponents are, whatever the fractions in them."""
    groups = form.split(lambda atom: atom.kind == "exp")
    if len(groups) > MOST_EXPONENTIALS or not any(
        has_hidden_denominator(atom.args[0]) or atom.args[0].atoms("sum") for atom in form.atoms("exp")
    ):
        return False
    merged = {algebra.one: algebra.zero}
    for monomial, coefficient in groups.items():
        for other in merged:
            gap = logarithm(algebra, monomial) - logarithm(algebra, other)
            if not (ratio := algebra.one if algebra.is_zero(gap) else exponential(algebra, gap)).atoms("exp"):
                merged[other] += coefficient * ratio
                break
        else:
            merged[monomial] = coefficient
    return all(map(algebra.is_zero, merged.values()))


def _same_products(algebra: Algebra, form: Form) -> bool:
    """Σ rⱼ log aⱼ = 0 if Π aⱼ^rⱼ = 1."""
    if len(form.atoms("log")) < 2:
        return False
    for coefficient in together(form)[1].split(lambda atom: atom.kind != "log").values():
        if not all(len(part.powers()) == 1 and part.powers()[0][1] == 1 for part in coefficient.parts()):
            return False
        if not vanishes(exponential(algebra, coefficient * int(max(v.q for v in coefficient.terms.values()))) - 1):
            return False
    return True


@nested(3)
def _same_squares(algebra: Algebra, form: Form) -> bool:
    """a = b if aᵏ = bᵏ and ab ≥ 0."""
    form = together(form)[1]
    for atom in reversed(form.atoms("base", "abs")):
        parts = form.split(lambda other: other is atom)  # noqa: B023
        if len(parts) == 2 and algebra.one in parts:
            rest = parts[algebra.one]
            first, second = sorted((rest, rest - form), key=lambda side: len(side.terms))
            agree = product_sign(algebra.signs.of(first), algebra.signs.of(second))
            degree = max(2, *(power.denominator for part in parts for _, power in part.powers()))
            return (
                not agree & NEGATIVE
                and degree <= HIGHEST_ROOT
                and algebra.is_zero((rest - form) ** degree - rest**degree)
            )
    return False


AREA = Area(
    values={
        "pow": _power,
        "exp": lambda algebra, term: exponential(algebra, algebra.normal(term.args[0])),
        "log": _log,
        "root": _odd_root,
        "abs": lambda algebra, term: absolute(algebra, algebra.normal(term.args[0])),
        "re": lambda algebra, term: complex_parts(algebra, algebra.normal(term.args[0]))[0],
        "im": lambda algebra, term: complex_parts(algebra, algebra.normal(term.args[0]))[1],
        "conjugate": lambda algebra, term: algebra.normal(2 * call("re", *term.args) - term.args[0]),
    },
    lemmas={"exp": _bound_exp, "log": _bound_log, "abs": _bound_abs},
    zeros=(_same_exponents, _same_products, _same_squares),
)
