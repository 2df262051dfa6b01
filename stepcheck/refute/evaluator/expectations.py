"""Random variables and their expectations.

An expectation is a finite sum over the states of independent sources. A law with infinitely many values is stood in
for by finitely many, with the same moments up to the degree of the polynomial that is averaged, which is exact.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from flint import arb, fmpq

from ...terms import INFINITY, NATURALS, NATURALS0, TRUE, Op, Term, node, number, sym
from ...terms.distributions import DISTRIBUTIONS, is_heavy_tailed
from ...terms.statements import varies
from ..values.functions import exp, sqrt
from ..values.matrices import Matrix, cholesky, determinant, inverse, size_of, tabulated, transpose
from ..values.numbers import (
    HALF,
    ONE,
    ZERO,
    Unknown,
    Unsupported,
    Value,
    integer_power,
    is_nonzero,
    is_zero,
    reciprocal,
)
from ..variables import Rule, Variable
from . import statements
from .algebra import members
from .estimates import quadrature, summation
from .moments import RECURRENCES, moments
from .polynomials import degree, weights

if TYPE_CHECKING:
    from .scope import Scope

#: The states of a source, each with its weight.
States = list[tuple[Value, Value]]

COMMON = "common"
#: Each source of an estimated mean is a level of recursion, and a series may have infinitely many.
_MOST_SOURCES = 30
_VALUE = sym("")
_STATEMENTS: tuple[Op, ...] = ("rel", "member", "and", "or")


class Outcome(NamedTuple):
    """The states of the sources that have been looked at so far."""

    states: dict[Hashable, Value]
    degree: int | None
    """Up to which degree the stand-in for a law has to be right; None if no polynomial is averaged."""


class _Branch(Exception):
    """A source is looked at for the first time."""

    def __init__(self, source: Hashable, states: States) -> None:
        self.source, self.states = source, states


class _NoPolynomial(Unknown):
    """A variable with infinitely many values is looked at, and no finite stand-in will do."""

    def __init__(self, variable: Variable, indices: tuple[int, ...]) -> None:
        super().__init__("an expectation is no finite sum")
        self.variable, self.indices = variable, indices


def _state(scope: Scope, source: Hashable, states: Callable[[], States]) -> Value:
    """Outside every expectation, a source is in its first state."""
    outcome = scope.outcome
    if outcome is not None and source in outcome.states:
        return outcome.states[source]
    key = source, outcome and outcome.degree
    if key not in scope.point.sources:
        scope.point.sources[key] = [(state, weight) for state, weight in states() if not is_zero(weight)]
    if outcome is None:
        return scope.point.sources[key][0][0]
    raise _Branch(source, scope.point.sources[key])


def each_outcome(
    scope: Scope, look: Callable[[Scope], Value], start: Outcome, cost: int
) -> Iterator[tuple[Value, Value]]:
    """The weight of each outcome, and what is seen there."""
    waiting = [(ONE, start.states)]
    while waiting:
        weight, states = waiting.pop()
        scope.point.spend(cost)
        inner = scope.inside(scope.point.space.random.heads)
        inner.outcome = Outcome(states, start.degree)
        try:
            seen = look(inner)
        except _Branch as branch:
            waiting += [(weight * w, {**states, branch.source: state}) for state, w in reversed(branch.states)]
        else:
            yield weight, seen


def surely(scope: Scope, statement: Term) -> bool:
    outcomes = each_outcome(scope, lambda inner: inner.holds(statement), Outcome({}, None), statement.size)
    return all(seen for _, seen in outcomes)


def value(scope: Scope, variable: Variable, indices: tuple[int, ...]) -> Value:
    if variable.law:
        return _from_law(scope, variable, indices, variable.law)
    if variable.variance:
        return _with_moments(scope, variable, indices, variable.variance)
    point = scope.point
    own = () if variable.identical else indices
    owner = (variable, own) if variable.separate else None

    def states() -> States:
        odds = point.odds(owner)
        return [(state, weight / sum(odds)) for state, weight in enumerate(odds)]

    state = _state(scope, (variable, indices) if variable.separate else COMMON, states)
    member = variable, (1,) * len(indices) if variable.identical else indices
    point.outcomes.setdefault(owner, {})[member] = None
    return point.sample(*member, (state,))


def _with_moments(scope: Scope, variable: Variable, indices: tuple[int, ...], variance: Rule) -> Value:
    """mean + L·z, where L·Lᵀ is the variance and each entry of z has two values, mean 0 and variance 1."""
    point = scope.point
    mean = point.follow(variable.mean, indices) if variable.mean else ZERO
    root = cholesky(point.follow(variance, indices))
    skew = fmpq(1 + point.attempt // 2 % 3)
    states = [(skew, 1 / (1 + skew * skew)), (-1 / skew, 1 / (1 + 1 / (skew * skew)))]
    shared = not variable.separate and point.attempt % 2 == 1
    height, width = point.shape(variable, indices)
    if width > 1:
        raise Unsupported("the variance of a random matrix")
    owner = None if shared else (variable, indices)
    z = tabulated(height, 1, lambda i, j: _state(scope, (owner, "standard", i), lambda: states))
    point.standardised[variable, indices] = (mean, root, states, shared)
    return mean + root * z


def _in_force(scope: Scope, law: Term) -> tuple[Term, int]:
    """A law under the point's convention, and what to take from its values."""
    if not DISTRIBUTIONS[law.name].disputed:
        return law, 0
    scope.point.disputed = True
    if not scope.point.other_convention:
        return law, 0
    if law.name == "geometric":
        return law, 1
    if law.name in ("exponential", "gamma"):
        return law.with_args((*law.args[:-1], 1 / law.args[-1])), 0
    raise Unsupported("books differ on the parameters of a distribution")


def _from_law(scope: Scope, variable: Variable, indices: tuple[int, ...], rule: Rule) -> Value:
    point = scope.point
    law, shift = _in_force(scope, rule.term)
    if scope.outcome is not None and (variable, indices) in scope.outcome.states:
        return scope.outcome.states[variable, indices]
    if scope.outcome is None:
        point.shown[variable, indices] = found = point.sample(variable, indices) - shift
        if (support := _support(law)).is_a("range", "finite") or support in (NATURALS, NATURALS0):
            mass = DISTRIBUTIONS[law.name].density(_VALUE, *law.args)
            if not variable.depends and is_zero(point.indexed(rule, indices).at(_VALUE, found + shift, mass)):
                raise Unknown("a value has probability zero")
        return found
    where = point.indexed(rule, indices)
    if variable.depends:
        where = scope.where(dict(zip(rule.parameters, map(fmpq, indices), strict=True)))
    parameters = [where.value(parameter) for parameter in law.args]
    order = scope.outcome.degree

    def stand_in(parameters: list[Value]) -> States:
        if order is not None and law.name in RECURRENCES:
            return weights(moments(law.name, parameters, order))
        if order is None or variable.depends or is_heavy_tailed(law) or len(point.space.random.heads) == 1:
            raise _NoPolynomial(variable, indices)
        return weights([ONE, *(where.value(_total(scope, rule.term, _VALUE, _VALUE**k)) for k in range(1, order + 1))])

    height, width = point.shape(variable, indices)
    if (height, width) != (1, 1) or any(type(parameter) is Matrix for parameter in parameters):
        if law.name != "normal" or width > 1 or variable.shape is None:
            raise Unsupported("a distribution of vectors cannot be sampled")
        standard = stand_in([ZERO, ONE])
        z = tabulated(height, 1, lambda i, j: _state(scope, (variable, indices, i), lambda: standard))
        return parameters[0] + cholesky(parameters[1]) * z

    def states() -> States:
        support = members(where, DISTRIBUTIONS[law.name].support(*law.args))
        if support is None:
            return [(x - shift, weight) for x, weight in stand_in(parameters)]
        return [(k, where.at(_VALUE, k, DISTRIBUTIONS[law.name].density(_VALUE, *law.args))) for k in support]

    if variable.depends:
        raise _Branch((variable, indices), [(x, weight) for x, weight in states() if not is_zero(weight)])
    return _state(scope, (variable, indices), states)


def _density(scope: Scope, term: Term) -> Value:
    law, x = term.args
    if law.op != "law" or law.name not in DISTRIBUTIONS or len(law.args) != DISTRIBUTIONS[law.name].arity:
        raise Unsupported("a density is not known")
    law, shift = _in_force(scope, law)
    known, x = DISTRIBUTIONS[law.name], x + shift if shift else x
    if law.name == "normal" and type(offset := scope.value(x - law.args[0])) is Matrix:
        size = size_of(offset)[0]
        spread = tabulated(size, size, lambda i, j: ZERO) + scope.value(law.args[1])
        volume = integer_power(2 * arb.pi(), size) * determinant(spread)
        return exp(-HALF * (transpose(offset) * inverse(spread) * offset)) * reciprocal(sqrt(volume))
    if not all(map(scope.holds, known.requires(*law.args))):
        raise Unknown("the parameters of a distribution are out of range")
    inside = scope.holds(node("member", x, known.support(*law.args)))
    return scope.value(known.density(x, *law.args)) if inside else ZERO


def _conditions(scope: Scope, givens: Sequence[Term]) -> tuple[dict[Hashable, Value], list[Callable[[Scope], bool]]]:
    """The sources that are held fixed, and the tests that an outcome has to pass."""
    fixed: dict[Hashable, Value] = {}
    tests: list[Callable[[Scope], bool]] = []
    for given in givens:
        subject, observed = given.args if given.op == "rel" and given.relation == "=" else (given, given)
        is_value = observed is subject or not varies(observed, scope.point.space.random.heads)
        if is_value and subject.is_a("sym", "idx") and (variable := scope.point.space.variable(subject)).law:
            if variable.depends:
                raise Unsupported("a condition on a variable whose parameters are random")
            if observed is not subject and not scope.holds(node("member", observed, _support(variable.law.term))):
                raise Unknown("a condition cannot happen")
            fixed[variable, tuple(int(scope.value(index).p) for index in subject.args)] = scope.value(observed)
        elif given.op in _STATEMENTS:
            tests.append(lambda inner, given=given: inner.holds(given))  # type: ignore[misc]
        else:
            seen = scope.value(given)
            tests.append(lambda inner, given=given, seen=seen: statements.equal(inner.value(given), seen))  # type: ignore[misc]
    return fixed, tests


def _support(law: Term) -> Term:
    return DISTRIBUTIONS[law.name].support(*law.args)


def _distribution(scope: Scope, operands: Sequence[Term], givens: Sequence[Term]) -> list[tuple[Value, list[Value]]]:
    """The joint values of the operands, with their conditional probabilities."""
    space = scope.point.space
    fixed, tests = _conditions(scope, givens)
    distributed = frozenset(head for head in space.random.heads if space.variable(head).law)
    order = degree(scope, Term("mul", tuple(operands)), distributed) if distributed else None
    if order and space.random.parameters:
        further = degree(scope, Term("tuple", space.random.parameters), distributed)
        order = None if further is None else order * max(further, 1)
    if tests and any(not distributed.isdisjoint(given.free) for given in givens):
        order = None

    def look(inner: Scope) -> list[Value] | None:
        return [inner.value(operand) for operand in operands] if all(test(inner) for test in tests) else None

    cost = sum(part.size for part in (*operands[:1], *givens))
    rows = [row for row in each_outcome(scope, look, Outcome(fixed, order), cost) if row[1] is not None]
    if not tests:
        return rows
    total = sum((weight for weight, _ in rows), ZERO)
    if not is_nonzero(total):
        raise Unknown("a condition cannot happen")
    return [(weight * reciprocal(total), values) for weight, values in rows]


def _moment(scope: Scope, term: Term) -> Value:
    arity = 2 if term.op == "covariance" else 1
    operands, givens = term.args[:arity], term.args[arity:]
    if not givens and scope.parent is not None and scope.names <= scope.point.space.random.heads:
        return scope.parent.value(term)
    if term.op == "probability":
        if operands[0].op not in _STATEMENTS:
            raise Unsupported("an event is not a statement about random variables")
        operands = (node("cases", 1, operands[0], 0, TRUE),)
    elif term.op == "variance":
        operands *= 2
    try:
        rows = _distribution(scope, operands, givens)
    except _NoPolynomial as stop:
        if givens or scope.point.space.random.parameters or stop.variable.shape:
            raise Unsupported(str(stop)) from None
        return _by_integration(scope, term, operands)
    means = [sum((weight * values[i] for weight, values in rows), ZERO) for i in range(len(operands))]
    if len(operands) == 1:
        return means[0]
    return sum((weight * ((x - means[0]) * transpose(y - means[1])) for weight, (x, y) in rows), ZERO)


def _by_integration(scope: Scope, term: Term, operands: Sequence[Term]) -> Value:
    """In one variable this is an integral or a series like any other. In several it can only be estimated."""
    if len(operands) == 2:
        x, y = operands
        return scope.value(node("expect", x * y) - node("expect", x) * node("expect", y))
    x, *others = operands[0].free & scope.point.space.random.heads
    rule = scope.point.space.variable(x).law
    if others or x.op != "sym" or rule is None:
        return _estimated_mean(scope, operands[0], {}, scope.point.estimating(term))
    return scope.value(_total(scope, rule.term, x, operands[0]))


def _total(scope: Scope, law: Term, x: Term, body: Term) -> Term:
    """The integral or series of the body against a density."""
    law, shift = _in_force(scope, law)
    support, weighted = _support(law), body * DISTRIBUTIONS[law.name].density(x + shift if shift else x, *law.args)
    if support in (NATURALS, NATURALS0):
        return node("sum", x, weighted, (support is NATURALS) - shift, INFINITY)
    return node("integral", x, weighted, *(support.args or (-INFINITY, INFINITY)))


def _estimated_mean(scope: Scope, operand: Term, states: dict[Hashable, Value], tolerance: float) -> Value:
    def given(source: Hashable, state: Value) -> Value:
        return _estimated_mean(scope, operand, {**states, source: state}, tolerance)

    scope.point.spend(operand.size)
    inner = scope.inside(scope.point.space.random.heads)
    inner.outcome = Outcome(states, None)
    try:
        return inner.value(operand)
    except _Branch as branch:
        return sum((weight * given(branch.source, state) for state, weight in branch.states), ZERO)
    except _NoPolynomial as stop:
        source, rule = (stop.variable, stop.indices), stop.variable.law
    assert rule
    if len(states) > _MOST_SOURCES:
        raise Unsupported("an expectation is over too many variables")
    total, where = _total(scope, rule.term, _VALUE, number(1)), scope.point.indexed(rule, source[1])

    def weighted(x: Value) -> Value:
        return where.at(_VALUE, x, total.args[1]) * given(source, x)

    low, high = map(where.value, total.args[2:])
    if total.op == "sum":
        return summation(lambda k: weighted(low + k), tolerance)
    return quadrature(scope.point, weighted, low, high, tolerance)


RULES: dict[Op, Callable[[Scope, Term], Value]] = {
    **dict.fromkeys(("expect", "variance", "covariance", "probability"), _moment),
    "density": _density,
}
