"""Applying a law of the table: a rule finds values for its letters, and the entry gives the rest."""

from collections.abc import Iterator, Sequence

from ...laws import Instance, Law
from ...terms import Operand, Term, call, node, substitute, term_of
from ..forms import Budget, Form, Stuck
from ..signs import SIGNS_OF
from .algebra import Algebra
from .area import Rulebook
from .conditions import STOP, Condition, Otherwise
from .progress import Progress

#: The work that reading the left side of one law may take. It is done once, and charged to no proof.
READING_BUDGET = 20_000


def instance(name: str, /, **values: Form | Operand) -> Instance:
    terms = ((letter, value.term if isinstance(value, Form) else term_of(value)) for letter, value in values.items())
    return Instance(name, tuple(terms))


def meets(algebra: Algebra, used: Instance, otherwise: Otherwise = STOP) -> bool:
    """Ask for the conditions of an instance."""
    conditions: Sequence[Condition] = used.conditions
    if otherwise is STOP:
        conditions = [part for condition in used.conditions for part in _as_signs(algebra, condition)]
    return algebra.need(*conditions, otherwise=otherwise)


def applied(algebra: Algebra, used: Instance, otherwise: Otherwise = STOP) -> Term:
    """The right side of an instance, once its conditions are met. The law is cited."""
    if not meets(algebra, used, otherwise):
        raise Stuck("a condition of a law could not be proved")
    return cited(algebra, used)


def cited(algebra: Algebra, used: Instance) -> Term:
    """The same, for an instance whose conditions hold by the way in which the rule has made it."""
    algebra.progress.cited.append(used)
    return used.right


def _as_signs(algebra: Algebra, condition: Term) -> Iterator[Condition]:
    """A comparison as the sign of a difference. |a| < b is −b < a < b, or |a|² < b² for a complex a."""
    if condition.op != "rel" or condition.relation == "=":
        yield condition
        return
    (left, right), allowed = condition.args, SIGNS_OF[condition.relation]
    if left.function != "abs":
        yield algebra.normal(left) - algebra.normal(right), allowed
    elif algebra.is_complex(inside := algebra.normal(left.args[0])):
        yield algebra.normal(call("re", *left.args) ** 2 + call("im", *left.args) ** 2 - right**2), allowed
    else:
        yield from ((side - algebra.normal(right), allowed) for side in (inside, -inside))


def reading(rules: Rulebook, law: Law, *facts: Term) -> tuple[Algebra, Term, Form]:
    """An algebra that knows the conditions of a law; and there, the variable and the body of its integral or sum."""
    algebra = Algebra(Progress(rules, Budget(READING_BUDGET), quick=True), (*Instance(law.name).conditions, *facts))
    name, body, *ends = (left := law.term.args[0]).args
    x = algebra.bind(name, node("range", *ends) if left.op == "sum" else node("interval", *ends, data="()"))
    return algebra, x, algebra.trusted(substitute(body, {name: x}))
