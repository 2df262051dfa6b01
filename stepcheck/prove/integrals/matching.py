"""Matching an integrand or the term of a series against the left side of a law.

The numbers in the two products are paired off by where they stand, which only proposes values for the law's letters.
The law applies if its left side, with those values, is a constant multiple of the product.
"""

from collections import Counter
from fractions import Fraction
from functools import cache

from ...laws import Law
from ...terms import Term, substitute, sym
from ..core import Algebra, Rulebook, applied, instance, reading
from ..elementary.arithmetic import exact_quotient
from ..forms import Exponent, Form
from .kernels import Kernel

#: Where a number stands: in which factor, and there before which monomial, or else in the exponent.
Place = tuple[object, ...]


def _numbers(algebra: Algebra, product: Form, x: Term) -> dict[Place, Form]:
    """The exponents and coefficients of a product. A sum of terms is scaled so that its leading coefficient is 1."""
    kernel, seen = Kernel(algebra, product, x), Counter[str]()
    factors = [
        (base.atom.kind, base.atom.args[0], k) if base.atom and base.atom.args else ("add", base, k)
        for base, k in kernel.bases.items()
    ]
    factors += [("log", base, algebra.constant(k)) for base, k in kernel.logs.items()]
    factors += [(atom.kind, atom.args[-1], algebra.constant(k)) for atom, k in kernel.others if atom.args]
    found: dict[Place, Form] = {("power of x",): kernel.degree}
    for kind, inner, power in (*factors, ("exp", kernel.exponent, algebra.one)):
        seen[kind] += 1
        parts = {_shape(part): value for part, value in inner.split_on(x).items()}
        scale = parts[max(parts)] if kind == "add" else algebra.one
        found |= {
            (kind, seen[kind], shape): exact_quotient(algebra, value, scale) or value for shape, value in parts.items()
        }
        found[kind, seen[kind]] = power
    return found


def _shape(monomial: Form) -> tuple[tuple[str, Exponent], ...]:
    return tuple(sorted((atom.kind, power if atom.kind == "sym" else 0) for atom, power in monomial.powers()))


@cache
def _pattern(rules: Rulebook, law: Law) -> tuple[set[Place], dict[str, tuple[Place, Term]]]:
    """The places of a law's numbers; and for each letter, one place and the letter in terms of the number there."""
    algebra, x, body = reading(rules, law)
    numbers, solved = _numbers(algebra, body, x), dict[str, tuple[Place, Term]]()
    for place, number in numbers.items():
        for letter in number.free if len(number.free) == 1 else ():
            match number.polynomial_in(letter):
                case [rest, *between, lead] if not any(between):
                    value = ((letter - rest.term) / lead.term) ** Fraction(1, len(between) + 1)
                    solved.setdefault(letter.name, (place, value))
    return set(numbers), solved


def matched(algebra: Algebra, law: Law, product: Form, x: Term) -> Form | None:
    """The integral or the sum of a product, over the law's own range."""
    (places, solved), numbers = _pattern(algebra.rules, law), _numbers(algebra, product, x)
    if numbers.keys() != places:
        return None
    roots = {name: substitute(value, {sym(name): numbers[place].term}) for name, (place, value) in solved.items()}
    used = instance(law.name, **{name.lstrip("\\"): algebra.canonical(root) for name, root in roots.items()})
    variable, body, *_ = used.statement.args[0].args
    scale = exact_quotient(algebra, product, algebra.normal(substitute(body, {variable: x})))
    return None if scale is None or x in scale.free else scale * algebra.normal(applied(algebra, used))
