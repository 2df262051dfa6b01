"""Averages in which a parameter varies. If X ∼ N(θ, 1), then E[X] depends on θ, although no θ is written in it."""

from __future__ import annotations

from ...terms import Op, Term, node, transform
from ..algebra import Algebra
from ..derivatives import Derivative
from ..forms import Form, Stuck
from ..statements import AVERAGES
from .randomness import Randomness, is_statement, operands_and_givens

#: The operators that vary a symbol.
VARYING: tuple[Op, ...] = (
    *("diff", "antiderivative", "at", "bracket", "limit", "optimum"),
    *("integral", "integral_over", "sum", "sum_over", "prod", "prod_over"),
)
_HIDDEN = "the distribution may depend on a symbol that is varied"


def _links(algebra: Algebra) -> list[frozenset[Term]]:
    """The symbols that each law, equation or bound on a random variable ties together, but for the x of X = x."""
    heads, links = algebra.state(Randomness).heads, []
    for fact in algebra.facts:
        if not fact.is_a("iid", "independent") and (fact.relation == "=" or not heads.isdisjoint(fact.free)):
            holders = (part for part in fact.walk() if part.op in (*AVERAGES, "distributed"))
            levels = frozenset().union(*(arg.free for part in holders for arg in part.args if is_statement(arg)))
            links.append(fact.free - (levels - heads))
    return links


def _parameters(algebra: Algebra, term: Term) -> frozenset[Term]:
    """The symbols on which the averages in a term may depend through the facts."""
    averaged = frozenset().union(*(part.free for part in term.walk() if part.op in AVERAGES))
    reached = averaged & algebra.state(Randomness).heads
    while reached and (new := [link for link in algebra.state(_links) if link & reached and link - reached]):
        reached = reached.union(*new)
    return reached


def _varied(term: Term) -> frozenset[Term]:
    if term.is_a("diff", "antiderivative"):
        return term.args[1].free
    if term.op == "similar":
        return node("tuple", *term.args[2:]).free or term.free
    return frozenset(term.bound)


def _hides_a_parameter(algebra: Algebra, term: Term) -> bool:
    varied = _varied(term)
    return bool(varied) and not varied.isdisjoint(_parameters(algebra, term))


def _is_open(fact: Term) -> bool:
    return fact.relation in ("<", ">", "!=") or (fact.op == "member" and fact.args[1].data in ("()", "R"))


def _as_formula(algebra: Algebra, body: Term, varied: frozenset[Term]) -> Term:
    """The body with a formula for each average, from no fact that may hold at one value of the variable only."""
    heads = algebra.state(Randomness).heads
    pointwise = [fact for fact in algebra.facts if fact.free & varied and not fact.free & heads and not _is_open(fact)]
    if any(fact.relation == "=" for fact in pointwise):
        raise Stuck(_HIDDEN)
    lawful = algebra.state(Randomness).lawful
    pointwise += [fact for fact in algebra.facts if fact.is_a("rel", "member") and set() < fact.free & heads <= lawful]
    general = algebra.apart(*(fact for fact in algebra.facts if fact not in pointwise))

    def formula(term: Term) -> Term:
        if term.op not in AVERAGES:
            return term.with_args(map(formula, term.args))
        if not term.free <= body.free or not heads.isdisjoint((value := general.normal(term)).free):
            raise Stuck(_HIDDEN)
        return value.term

    return formula(body)


def shown(algebra: Algebra, term: Term) -> Form | None:
    """Work out the averages under a derivative in a parameter. Stop at any other operator that varies one."""
    if not algebra.state(Randomness).heads:
        return None

    def show(part: Term) -> Term:
        if part.op == "diff" and (_hides_a_parameter(algebra, part) or _is_of_a_probability(part)):
            return part.with_args((_as_formula(algebra, part.args[0], _varied(part)), part.args[1]))
        if _hides_a_parameter(algebra, part):
            raise Stuck(_HIDDEN)
        return part

    plain = transform(term, show)
    return None if plain is term else algebra.normal(plain)


def _is_of_a_probability(derivative: Term) -> bool:
    varied = _varied(derivative)
    return any(part.op == "probability" and part.free & varied for part in derivative.walk())


def refuse_hidden(algebra: Algebra, term: Term) -> None:
    """Stop if any part of a term varies a parameter of an average."""
    if algebra.state(Randomness).heads and any(_hides_a_parameter(algebra, part) for part in term.walk()):
        raise Stuck(_HIDDEN)


def refuse_in_statement(algebra: Algebra, statement: Term) -> bool:
    """Prove nothing, but stop before a rule that compares two sides without finding their values."""
    for part in (statement,) if statement.op == "similar" else statement.args:
        if part.is_a("similar", "optimum", "limit", "integral", "antiderivative", "sum"):
            refuse_hidden(algebra, part)
    return False


def under_expectation(derivative: Derivative, term: Term) -> Term:
    """Differentiate under the expectation, in a variable on which no distribution or stated moment depends."""
    algebra, variable = derivative.algebra, derivative.variable.head
    operands, givens = operands_and_givens(term)
    if variable in _parameters(algebra, term) or any(variable in given.free for given in givens):
        raise Stuck(_HIDDEN)
    algebra.use("differentiation under the expectation, where that is allowed")
    if term.op == "expect":
        return term.with_args((derivative.of(operands[0]), *givens))
    x, y = operands[0], operands[-1]
    return node("covariance", derivative.of(x), y, *givens) + node("covariance", x, derivative.of(y), *givens)
