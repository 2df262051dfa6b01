"""Events that have only a name, as in P(A ∪ B). The indicator of each is a polynomial in those of the names."""

from itertools import product

from ...terms import ONE, Term, call, mul, node
from ...terms.events import indicator_of, names_in
from ..core import DEFINITION, Algebra
from ..effort import MOST_VENN_EVENTS
from ..forms import Form
from ..signs import NONNEGATIVE, NONPOSITIVE


def _of_name(name: Term) -> Term:
    return call("indicator", node("occurs", name))


def indicator(algebra: Algebra, event: Term) -> Form:
    if event.op == "opaque":
        algebra.use("the axioms of probability")
        return algebra.normal(indicator_of(event, _of_name))
    term = _of_name(event.with_args(algebra.canonical(index).term for index in event.args))
    form, atom = algebra.opaque(term, sign=NONNEGATIVE), algebra.by_term[term]
    algebra.relate(atom, 2, atom.form)
    algebra.signs.learn(atom.form - 1, NONPOSITIVE, DEFINITION)
    return form


def bound_regions(algebra: Algebra, event: Term) -> None:
    """No region of the Venn diagram of a few events has a negative probability."""
    ones = list(map(_of_name, names_in(event)))
    for choice in product(*((ONE, one, 1 - one) for one in ones)) if len(ones) <= MOST_VENN_EVENTS else ():
        algebra.signs.learn(algebra.normal(node("expect", mul(*choice))), NONNEGATIVE, "the axioms of probability")
