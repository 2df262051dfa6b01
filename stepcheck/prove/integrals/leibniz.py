"""Derivatives of integrals and series, and statements about antiderivatives."""

from ...terms import INFINITY, REALS, ZERO, Op, Term, add, node, replace, substitute, value_of
from ...terms.statements import shift_of
from ..core import Algebra, is_finite
from ..elementary.derivatives import Derivative, derivative, opened
from ..forms import Form
from ..limits.finding import is_continuous, value_at
from ..sums.ranges import linear
from .convergence import has_unknown
from .intervals import Interval
from .named_sets import variable_over
from .pieces import pieces

#: Operators that a closed form does not hold.
UNBOUNDED: tuple[Op, ...] = ("integral", "integral_over", "antiderivative", "limit", "optimum")


def is_closed(term: Term) -> bool:
    return not any(part.op in UNBOUNDED or (part.is_a("sum", "prod") and not is_finite(part)) for part in term.walk())


def _nearby(algebra: Algebra, variable: Term) -> Algebra:
    """An algebra with only the facts that still hold when the variable moves a little."""

    def is_open(fact: Term) -> bool:
        if fact.op == "forall":
            return is_open(fact.args[1])
        if fact.op == "member" and fact.args[1].op == "interval":
            return fact.args[1].ends == "()" and fact.args[0] is variable
        return fact.op == "rel" and fact.relation in ("<", ">", "!=") and is_continuous(add(*fact.args), variable)

    return algebra.apart(*(fact for fact in algebra.facts.assumed if variable.head not in fact.free or is_open(fact)))


def of_closed_form(rule: Derivative, term: Term) -> Term | None:
    """Differentiate a closed form that holds near the point."""
    variables = rule.algebra.variables
    if any(rule.variable.head in variables.bound[symbol].domain.free for symbol in variables.scope(term.free)):
        return None
    nearby = _nearby(rule.algebra, rule.variable)
    form = nearby.attempt(lambda: nearby.normal(term))
    return rule.of(form.term) if form is not None and is_closed(form.term) else None


def of_series(rule: Derivative, term: Term) -> Term | None:
    """A power series with unknown coefficients is differentiated term by term, wherever it converges nearby."""
    algebra, x = rule.algebra, rule.variable
    (k, body), (low, high) = opened(term, x), term.args[2:]
    moving = [factor for factor in (body.args if body.op == "mul" else (body,)) if x.head in factor.free]
    if high is not INFINITY or value_of(low) is None or len(moving) != 1 or not has_unknown(body, k):
        return of_closed_form(rule, term)
    if moving[0].op != "pow" or shift_of(moving[0].args[1], k) is None or not _is_shifted(moving[0].args[0], x, k):
        return of_closed_form(rule, term)
    base, exponent = moving[0].args
    first = low + 1 if algebra.normal(substitute(exponent, {k: low})).value == 0 else low
    algebra.use("a power series is differentiated term by term")
    return node("sum", k, replace(body, {moving[0]: exponent * base ** (exponent - 1)}), first, high)


def _is_shifted(base: Term, x: Term, index: Term) -> bool:
    return base is x or (base.op == "add" and base.args[0] is x and add(*base.args[1:]).free.isdisjoint((x, index)))


def of_integral(rule: Derivative, term: Term) -> Term | None:
    """Leibniz's rule, for an integrand that is continuous up to each end that moves.

    If the integrand itself varies, it and its derivative must be continuous on a closed, finite range. For unknown
    functions over other ranges, the exchange is a condition.
    """
    algebra, variable = rule.algebra, rule.variable
    (x, body), ends = opened(term, variable), term.args[2:]
    moving = [(end, sign) for end, sign in zip(ends, (-1, 1), strict=False) if variable.head in end.free]
    if moving and (term.op != "integral" or not is_continuous(body, x)):
        return of_closed_form(rule, term)
    boundary = [sign * substitute(body, {x: end}) * rule.of(end) for end, sign in moving]
    if variable.head not in body.free:
        algebra.use("the fundamental theorem of calculus")
        return add(*boundary)
    if not has_unknown(body, x) and (closed := of_closed_form(rule, term)) is not None:
        return closed
    inside = node(term.op, x, rule.of(body), *ends)
    if term.op == "integral" and algebra.attempt(
        lambda: _is_regular(algebra, inside.with_args((x, body + inside.args[1], *ends)))
    ):
        algebra.use("Leibniz's integral rule")
    elif has_unknown(body, x) and is_continuous(body, variable) and _is_defined_inside(algebra, term):
        algebra.need(node("regular", variable))
        algebra.use("differentiation under the integral")
    else:
        return None
    return add(*boundary, inside)


def _is_defined_inside(algebra: Algebra, integral: Term) -> bool:
    """Whether the integrand is defined all over the range, so that no jump can move with a parameter."""
    x, body, *_ = integral.args
    if integral.op == "integral":
        written = Interval(algebra, integral).written
    else:
        written = substitute(body, {x: variable_over(algebra, integral)})
    return algebra.attempt(lambda: algebra.normal(written)) is not None


def _is_regular(algebra: Algebra, integral: Term) -> bool:
    """Whether the integrand is defined and continuous on the closed range, which is finite."""
    spans = [span for span, _ in pieces(algebra, integral)]
    return len(spans) == 1 and all(
        value_at(algebra, spans[0].variable, spans[0].written, end) for end, _ in spans[0].ends
    )


def indefinite(algebra: Algebra, term: Term) -> Form | None:
    """∫ (a f + b g) dx = a ∫ f dx + b ∫ g dx, up to a constant."""
    body, x = term.args
    if x.op != "sym" or not _varies_freely(algebra, x):
        return None
    algebra.use("linearity of integrals")

    def atom(part: Form) -> Form:
        return algebra.opaque(node("antiderivative", part.term, x), part)

    return linear(algebra, algebra.normal(body), x, atom)


def _varies_freely(algebra: Algebra, x: Term) -> bool:
    """Whether no fact ties the variable to single values."""
    ties = (
        part
        for fact in algebra.facts.given
        for part in fact.walk()
        if (part.op == "rel" and part.relation == "=")
        or (part.op == "member" and part.args[1].op != "interval" and part.args[1] is not REALS)
    )
    return x not in algebra.shapes.declared and not any(x in part.free for part in ties)


def same_derivatives(algebra: Algebra, statement: Term) -> bool:
    """An equation that holds an antiderivative is true, up to a constant, if the derivatives of its sides are equal.

    Where the variable occurs only under integral signs, the integrals may be definite ones with their limits left
    out. Then the sides may not differ by a constant.
    """
    integrals = [part for part in statement.walk() if part.op == "antiderivative"]
    variables = {part.args[1] for part in integrals}
    if len(variables) != 1 or (x := variables.pop()).op != "sym":
        return False
    left, right = statement.args
    gap = algebra.normal(left) - algebra.normal(right)
    outside = replace(statement, dict.fromkeys(integrals, ZERO))
    if x not in outside.free:
        rest = gap.split(lambda atom: atom.kind == "antiderivative").get(algebra.one, algebra.zero)
        if not algebra.is_zero(rest):
            return False
    algebra.use("functions with equal derivatives differ by a constant")
    return algebra.is_zero(algebra.normal(derivative(algebra, left - right, x)))
