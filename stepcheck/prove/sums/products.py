"""Finite products, for every n."""

from ...terms import Term, node, rel, substitute
from ..core import RETRY, Algebra, Area
from ..elementary.arithmetic import factored, invert
from ..elementary.powers import exponential, logarithm, root
from ..forms import Atom, Form
from ..signs import POSITIVE
from .finite import total
from .ranges import Range, over_standard_range


def _product(algebra: Algebra, term: Term) -> Form:
    """Π aᵢbᵢ = Π aᵢ Π bᵢ, Π c = cⁿ, and Π aᵢ = exp Σ log aᵢ for positive aᵢ."""
    span = Range.of(algebra, term)
    if (terms := span.terms(term)) is not None:
        return algebra.product(terms)
    body = algebra.real(span.body(term))
    algebra.use("splitting a product")
    constant, powers = factored(algebra, body)
    logs, result = algebra.zero, algebra.one
    for atom, exponent in powers:
        value = atom.value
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
    algebra, value = span.algebra, atom.value
    if atom.kind == "pow" and span.index not in atom.args[0].free:
        return algebra.normal(atom.args[0].term ** total(span, atom.args[1]).term)
    if (result := over_standard_range(span, "prod", value)) is not None:
        return result
    if atom.kind in ("idx", "apply"):
        algebra.need(rel(">", atom.term, 0), otherwise=RETRY)
    renamed = Range(algebra, span.name, span.low, span.high, span.binder("prod", value))
    body = algebra.trusted(substitute(value.term, {span.index: renamed.index}))
    return algebra.opaque(renamed.binder("prod", body), body, sign=POSITIVE | algebra.signs.of(value))


def _product_over(algebra: Algebra, term: Term) -> Form | None:
    name, body, group = term.args
    return algebra.normal(node("prod", name, body, *group.args)) if group.op == "range" else None


AREA = Area(values={"prod": _product, "prod_over": _product_over})
