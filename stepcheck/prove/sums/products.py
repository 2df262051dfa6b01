"""Finite products, for every n."""

from __future__ import annotations

from ...terms import Term, node, rel, substitute
from ..core.algebra import Algebra
from ..core.area import Area
from ..core.forms import Atom, Form
from ..elementary.arithmetic import factored, invert, value_of_atom
from ..elementary.powers import exponential, logarithm, root
from ..logic.facts import infinite_sign
from ..signs.sign_sets import NEGATIVE, NONNEGATIVE, NONZERO, POSITIVE, ZERO
from .finite import total
from .ranges import Range, over_standard_range


def _product(algebra: Algebra, term: Term) -> Form | None:
    """Π aᵢbᵢ = Π aᵢ Π bᵢ, Π c = cⁿ, and Π aᵢ = exp Σ log aᵢ for positive aᵢ."""
    if any(map(infinite_sign, term.args[2:])):
        return None
    span = Range.of(algebra, term)
    if (terms := span.terms(term)) is not None:
        return algebra.product(terms)
    body = algebra.real(span.body(term))
    algebra.use("splitting a product")
    constant, powers = factored(algebra, body)
    logs, result = algebra.zero, algebra.one
    for atom, exponent in powers:
        value = value_of_atom(atom)
        if span.index not in atom.term.free:
            constant *= atom**exponent
        elif algebra.signs.shows(value, POSITIVE):
            logs += logarithm(algebra, value) * exponent
        elif isinstance(exponent, int):
            whole = _factor(span, atom)
            result *= (whole if exponent > 0 else invert(algebra, whole)) ** abs(exponent)
        else:
            result *= root(algebra, _factor(span, atom), exponent)
    return result * algebra.normal(constant.term ** span.size().term) * exponential(algebra, total(span, logs))


def _factor(span: Range, atom: Atom) -> Form:
    algebra, value = span.algebra, value_of_atom(atom)
    signs = algebra.signs
    fixed_base = atom.kind == "pow" and span.index not in atom.args[0].free
    if fixed_base and (signs.shows(atom.args[0], NONZERO) or signs.shows(atom.args[1], NONNEGATIVE)):
        return algebra.normal(atom.args[0].term ** total(span, atom.args[1]).term)
    if (result := over_standard_range(span, "prod", value)) is not None:
        return result
    if atom.kind in ("idx", "apply"):
        algebra.wish(rel(">", atom.term, 0))
    renamed = Range(algebra, span.name, span.low, span.high, span.binder("prod", value))
    body = algebra.trusted(substitute(value.term, {span.index: renamed.index}))
    term = renamed.binder("prod", body)
    form, sign = algebra.opaque(term, body), signs.of(value)
    signs.restrict(algebra.by_term[term], POSITIVE | sign & (NEGATIVE | ZERO))
    return form


def _product_over(algebra: Algebra, term: Term) -> Form | None:
    name, body, group = term.args
    return algebra.normal(node("prod", name, body, *group.args)) if group.op == "range" else None


AREA = Area(values={"prod": _product, "prod_over": _product_over})
