"""Σₖ AᵢₖBₖⱼ = (AB)ᵢⱼ: sums of entries read as products, so that equations between matrices apply to them."""

from __future__ import annotations

from typing import NamedTuple

from ...terms import ONE, Term, call, mul, node
from ..core import Algebra, Mode
from ..forms import Atom, Form
from .calculator import Calculator


class Factor(NamedTuple):
    """One entry of a matrix. A vector's column is 1."""

    matrix: Term
    row: Term
    column: Term

    @property
    def transposed(self) -> Factor:
        return Factor(call("transpose", self.matrix), self.column, self.row)


def _summed_over(factors: list[Factor], index: Term, size: Term) -> list[Factor]:
    """The factors once an index is summed over, if it stands in two places or in one; otherwise none."""
    places = [view for factor in factors for view in (factor, factor.transposed) if view.column is index]
    rest = [factor for factor in factors if index not in (factor.row, factor.column)]
    if any(index in part.free for factor in rest for part in factor) or not 0 < len(places) <= 2:
        return []
    left, right = places[0], places[1].transposed if places[1:] else Factor(node("ones", size, 1), index, ONE)
    product = Factor(left.matrix * right.matrix, left.row, right.column)
    if left.row is index:
        product = Factor(call("trace", left.matrix), ONE, ONE)
    return [] if any(index in part.free for part in product) else [*rest, product]


def _contracted(calculator: Calculator, atom: Atom) -> Term | None:
    """A sum of a product of entries over whole rows or columns, as a product of entries."""
    ranges, body = [], atom.term
    while body.op == "sum":
        ranges.append(body.args)
        body = body.args[1]
    factors: list[Factor] = []
    sizes: dict[Term, Term | None] = {}
    for part, exponent in atom.args[0].powers():
        if part.kind != "entry" or exponent not in (1, 2):
            return None
        letter, (row, column) = calculator.letters[part.term.args[0]], (*part.term.args[1:], ONE)[:2]
        factors += [Factor(letter.term, row, column)] * int(exponent)
        for index, size in ((row, letter.rows), (column, letter.columns)):
            sizes[index] = size if sizes.get(index, size) is size else None
    for index, _, low, high in ranges:
        factors = _summed_over(factors, index, high) if low is ONE and sizes.get(index) is high else []
    return mul(*(node("entry", *factor) for factor in factors)) if factors else None


def by_contraction(algebra: Algebra, form: Form) -> bool:
    calculator = algebra.state(Calculator)
    sums = [atom for atom in form.atoms("sum") if len(atom.args[0].terms) == 1] if calculator.relations.rules else []
    products = {atom: term for atom in sums if (term := _contracted(calculator, atom))}
    if not products:
        return False
    algebra.use("the entries of a product")
    with algebra.conditions.in_mode(Mode.TRUST):
        return algebra.is_zero(algebra.replaced(form, products))
