"""Ordering and grouping sums and products as a person would write them, where there is no typed form to follow.

Everything here rearranges without changing the value or where it is defined.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from ..terms import ONE, PI, Op, Term, add, call, mul, number, sym, value_of

#: Operators that reach to the right, and so stand last in a product and beside a fraction rather than in it.
_OPERATORS: frozenset[Op] = frozenset(
    {"sum", "prod", "integral", "antiderivative", "limit", "diff", "at", "optimum", "cases"}
)
_MOMENTS: frozenset[Op] = frozenset({"expect", "variance", "covariance", "probability"})
_NAMED: frozenset[Op] = frozenset({"sym", "idx", "apply"})
_PLAIN: frozenset[Op] = frozenset({"sym", "num", "add", "neg", "mul"})
_LAST = "\uffff"
_COUNTS = frozenset({sym("n"), sym("N")})


@dataclass(frozen=True)
class Product:
    """`coefficient · above / below · matrices`. Only the matrices have an order of their own."""

    coefficient: Fraction = Fraction(1)
    above: tuple[Term, ...] = ()
    below: tuple[Term, ...] = ()
    matrices: tuple[Term, ...] = ()

    def __mul__(self, other: Product) -> Product:
        return Product(
            self.coefficient * other.coefficient,
            self.above + other.above,
            self.below + other.below,
            self.matrices + other.matrices,
        )

    def written(self) -> Term:
        size, above, below = _roots_joined(abs(self.coefficient), list(self.above), list(self.below))
        above.sort(key=_factor_order)
        below.sort(key=_factor_order)
        beside = []
        if below or size.denominator > 1:
            if not any(map(_is_tall, below)):
                beside = [factor for factor in above if _stands_beside(factor, alone=len(above) == 1)]
            top = _with_number(size.numerator, [factor for factor in above if factor not in beside])
            factors = [mul(*top) / mul(*_with_number(size.denominator, below))]
        else:
            factors = _with_number(size.numerator, above)
        product = mul(*factors, *beside, *self.matrices)
        return -product if self.coefficient < 0 else product


def summed(products: Sequence[Product]) -> tuple[Fraction, Term]:
    """A number that SymPy multiplied into every term, and the sum with that number taken out again."""
    sizes = {abs(product.coefficient) for product in products}
    common = sizes.pop() if len(sizes) == 1 else Fraction(1)
    if common.denominator > 1 and not all(map(_is_monomial, products)):
        common = Fraction(1)
    if common != 1 and all(product.coefficient < 0 for product in products):
        common = -common
    ordered = sorted(products, key=_term_order)
    first = next((product for product in ordered if product.coefficient / common > 0), ordered[0])
    if len(ordered) == 2 and ordered[1] == Product() and any(_is_call(factor, "exp") for factor in first.above):
        first = ordered[1]
    ordered.remove(first)
    return common, add(*((product * Product(1 / common)).written() for product in (first, *ordered)))


def _with_number(value: int, factors: list[Term]) -> list[Term]:
    return factors if value == 1 else [number(value), *factors]


def _is_call(term: Term, name: str) -> bool:
    return term.op == "call" and term.function == name


def _base(factor: Term) -> Term:
    return factor.args[0] if factor.op == "pow" else factor


def _is_monomial(product: Product) -> bool:
    plain = all(_base(factor).is_a("sym", "idx", "const") or _is_call(factor, "sqrt") for factor in product.above)
    return plain and not product.below and not product.matrices


def _is_tall(term: Term) -> bool:
    return term.has(_OPERATORS)


def _is_function(factor: Term) -> bool:
    return factor.op == "call" and factor.function not in ("sqrt", "abs", "factorial")


def _stands_beside(factor: Term, *, alone: bool) -> bool:
    """Whether a factor is better written after a fraction than in its numerator."""
    if factor.op == "add" and not alone and any(map(_is_function, factor.walk())):
        return True
    has_fraction = factor.has(("div",))
    return has_fraction or _is_tall(factor) or _is_call(factor, "log") or factor.op in _MOMENTS


def _roots_joined(size: Fraction, above: list[Term], below: list[Term]) -> tuple[Fraction, list[Term], list[Term]]:
    """SymPy splits √(2πv) into √2·√π·√v, and moves a √2 from the denominator to the numerator. Undo both."""
    if any(_is_call(factor, "sqrt") for factor in below):
        for factor in above:
            radicand = value_of(factor.args[0]) if _is_call(factor, "sqrt") else None
            if radicand and size.denominator % radicand == 0:
                size, above, below = size * radicand, _without(above, [factor]), [*below, factor]
                break
    return size, _one_root(above), _one_root(below)


def _one_root(factors: list[Term]) -> list[Term]:
    """√c·√x = √(cx) for a positive constant c."""
    roots = [factor for factor in factors if _is_call(factor, "sqrt")]
    constants = [root for root in roots if root.args[0].op == "num" or root.args[0] is PI]
    joined = constants + [root for root in roots if root not in constants][:1]
    if len(joined) < 2:
        return factors
    radicands = [part for root in joined for part in _factors(root.args[0])]
    root = call("sqrt", mul(*sorted(radicands, key=_factor_order)))
    return [*_without(factors, joined), root]


def _without(factors: list[Term], taken: list[Term]) -> list[Term]:
    """A factor may stand more than once."""
    return list((Counter(factors) - Counter(taken)).elements())


def _factors(term: Term) -> Iterable[Term]:
    return term.args if term.op == "mul" else (term,)


def _kind(factor: Term) -> int:
    """Numbers, constants, parameters, statistics, data, roots, brackets, functions, operators."""
    base = _base(factor)
    if _is_tall(base):
        return 10 if base.op in _OPERATORS and base is factor else 9
    if base.op == "sym":
        return 3 if re.match(r"[A-Zx-z]|\\(bar|overline|math)", base.name) else 2
    if base.op == "call":
        return 5 if base.function == "sqrt" else 8
    return {"num": 0 if base is factor else 2, "const": 1, "idx": 4, "add": 6}.get(base.op, 7)


def _spelling(term: Term) -> str:
    """What a term is alphabetised by: its names, without accents. As subscripts, x, y and z come first."""
    names = (part.name for part in term.walk() if part.op in _NAMED)
    letters = (re.sub(r"\\(hat|bar|tilde|math\w+)|\W", "", name).lower() for name in names)
    return " ".join(re.sub(r"_(?=[xyz])", "_ ", name) for name in letters)


def _factor_order(factor: Term) -> tuple[float, str, int]:
    is_count = bool(factor.free) and factor.free <= _COUNTS and _base(factor).is_a("sym", "add")
    is_coefficient = _base(factor).op == "add" and all(part.op in _PLAIN for part in factor.walk())
    return 1.5 if is_count else 3.5 if is_coefficient else _kind(factor), _spelling(_base(factor)), factor.size


def _term_order(product: Product) -> tuple[bool, bool, list[tuple[str, Fraction]]]:
    """Alphabetical with falling powers, as in a² + 2ab + b²; then long terms, such as sums; then the number."""
    factors = product.above + product.matrices
    powers = [
        (_spelling(_base(factor)) or _LAST, -(value_of(factor.args[1] if factor.op == "pow" else ONE) or Fraction(1)))
        for factor in factors
    ]
    is_long = any(_is_tall(factor) or _base(factor).op == "add" for factor in factors)
    return not factors and not product.below, is_long, [*sorted(powers), (_LAST, Fraction(0))]
