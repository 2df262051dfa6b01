"""Variances, covariances, independence and densities."""

from __future__ import annotations

from itertools import combinations

from ...terms import ONE, TWO, ZERO, Term, call, conjunction, node, rel
from ...terms.distributions import DISTRIBUTIONS
from ..monomials import Monomial, addends, is_call, negated, raised, total
from ..setting import Setting
from ..steps import Use
from .move import Change, move
from .operators import constant_and_varying


def _mean(term: Term, givens: tuple[Term, ...]) -> Term:
    return node("expect", term, *givens)


def _constant_out(term: Term, givens: tuple[Term, ...], setting: Setting) -> tuple[Term, Term]:
    before, under, after = constant_and_varying(_mean(term, givens), term, setting)
    return (before, under) if after is ONE else (ONE, term)


def _independence(term: Term, setting: Setting) -> tuple[Term, ...]:
    """The facts of independence about the variables of a term."""
    symbols = setting.unfolded(term).free
    return tuple(fact for fact in setting.context.facts if fact.has(("independent", "iid")) and fact.free & symbols)


@move("variance")
def variance_rules(term: Term, setting: Setting) -> Change:
    body, givens = term.args[0], term.args[1:]
    parts = addends(body)
    random = [part for part in parts if setting.is_random(part)]
    if len(random) < len(parts):
        return node("variance", total(random), *givens) if random else ZERO, Use("variance of a shift")
    if len(parts) > 1 or body.op == "sum":
        if body.op == "sum":
            result = body.with_args((body.args[0], node("variance", body.args[1], *givens), *body.args[2:]))
        else:
            result = total(node("variance", part, *givens) for part in parts)
        if setting.holds(rel("=", term, result)):
            return result, Use("variances add", _independence(body, setting))
        if body.op == "sum" or setting.is_matrix(body):
            return None
        mixed = (TWO * node("covariance", a, b, *givens) for a, b in combinations(parts, 2))
        return total((*addends(result), *mixed)), Use("variance of a sum")
    constant, under = _constant_out(body, givens, setting)
    if constant is ONE:
        return None
    if setting.is_matrix(constant):
        result = setting.product(constant, node("variance", under, *givens), call("transpose", constant))
        return result, Use("variance of a linear map")
    return setting.product(constant**2, node("variance", under, *givens)), Use("variance of a multiple")


@move("covariance")
def covariance_rules(term: Term, setting: Setting) -> Change:
    left, right, givens = *term.args[:2], term.args[2:]
    if setting.key(left) == setting.key(right):
        return node("variance", left, *givens), Use("covariance with itself")
    if setting.is_matrix(left) or setting.is_matrix(right):
        return None
    pairs = [[_constant_out(part, givens, setting) for part in addends(side)] for side in (left, right)]
    result = total(
        setting.product(a, b, node("covariance", x, y, *givens))
        for a, x in pairs[0]
        for b, y in pairs[1]
        if ONE not in (x, y)
    )
    if result is not term:
        return result, Use("bilinear covariance")
    if setting.key(left) > setting.key(right):
        return node("covariance", right, left, *givens), Use("symmetric covariance")
    facts = _independence(term, setting)
    return (ZERO, Use("independent covariance", facts)) if facts and setting.holds(rel("=", term, 0)) else None


def _pair(term: Term) -> tuple[Term, Term, tuple[Term, ...]]:
    if term.op == "variance":
        return term.args[0], term.args[0], term.args[1:]
    return term.args[0], term.args[1], term.args[2:]


def _times(left: Term, right: Term, setting: Setting) -> Term:
    if setting.is_matrix(right):
        return left * call("transpose", right)
    return left**2 if left is right else left * right


@move("variance", "covariance")
def as_mean_deviation(term: Term, setting: Setting) -> Change:
    left, right, givens = _pair(term)
    return _mean(_times(left - _mean(left, givens), right - _mean(right, givens), setting), givens), Use(term.op)


@move("variance", "covariance")
def as_moments(term: Term, setting: Setting) -> Change:
    left, right, givens = _pair(term)
    result = _mean(_times(left, right, setting), givens) - _times(_mean(left, givens), _mean(right, givens), setting)
    return result, Use(f"{term.op} by moments")


@move("expect")
def second_moment(term: Term, setting: Setting) -> Change:
    body, givens = term.args[0], term.args[1:]
    if body.op != "pow" or body.args[1] is not TWO or not body.args[0].is_a("sym", "idx"):
        return None
    result = node("variance", body.args[0], *givens) + _mean(body.args[0], givens) ** 2
    return result, Use("variance by moments", backward=True)


@move("expect")
def as_a_variance(term: Term, setting: Setting) -> Change:
    """E[(X − c)²], where c is the mean of X."""
    body, givens = term.args[0], term.args[1:]
    if body.op != "pow" or body.args[1] is not TWO or len(parts := addends(body.args[0])) != 2:
        return None
    variable, centre = parts[0], negated(parts[1])
    is_mean = rel("=", _mean(variable, givens), centre)
    if setting.is_random(centre) or not setting.holds(is_mean):
        return None
    return node("variance", variable, *givens), Use(
        "variance", (is_mean,) * (centre is not is_mean.args[0]), backward=True
    )


@move("expect", "variance")
def by_independence(term: Term, setting: Setting) -> Change:
    body, givens = term.args[0], term.args[1:]
    if not (facts := _independence(term, setting)):
        return None
    if givens and setting.holds(rel("=", term, result := term.with_args([body]))):
        return result, Use("independent of the given", facts)
    coefficient, factors = setting.monomials.of(body)
    if term.op != "expect" or len(factors) < 2:
        return None
    rest = setting.monomials.written(Monomial(coefficient, factors[1:]))
    result = _mean(raised(*factors[0]), givens) * _mean(rest, givens)
    return (result, Use("independent product", facts)) if setting.holds(rel("=", term, result)) else None


@move("expect", "variance")
def normal_parameters(term: Term, setting: Setting) -> Change:
    """The mean and the covariance of a normal vector."""
    for fact in setting.context.facts if setting.is_matrix(term) and len(term.args) == 1 else ():
        if fact.op == "distributed" and fact.args[0] is term.args[0] and len((law := fact.args[1]).args) == 2:
            value = law.args[term.op == "variance"]
            if setting.holds(equation := rel("=", term, value)):
                return value, Use("value of moment", (fact,), instance=equation)
    return None


@move("expect")
def tower(term: Term, setting: Setting) -> Change:
    inner = term.args[0]
    if inner.op != "expect" or not inner.args[1:]:
        return None
    result = term.with_args((inner.args[0], *term.args[1:]))
    return (result, Use("tower")) if setting.holds(rel("=", term, result)) else None


@move("expect")
def transpose_outside(term: Term, setting: Setting) -> Change:
    if not is_call(body := term.args[0], "transpose"):
        return None
    return call("transpose", _mean(body.args[0], term.args[1:])), Use("expectation of a transpose")


@move("probability")
def conditional_probability(term: Term, setting: Setting) -> Change:
    event, *givens = term.args
    if not givens:
        return None
    result = term.with_args([conjunction(event, *givens)]) / term.with_args([conjunction(*givens)])
    return result, Use("conditional probability")


@move("density", tidy=False)
def density(term: Term, setting: Setting) -> Change:
    law, point = term.args
    if (
        law.op != "law"
        or law.name not in DISTRIBUTIONS
        or len(law.args) != DISTRIBUTIONS[law.name].arity
        or setting.is_matrix(point)
    ):
        return None
    result = DISTRIBUTIONS[law.name].density(point, *law.args)
    return result, Use("definition", subject=term, instance=rel("=", term, result))
