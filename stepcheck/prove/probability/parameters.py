"""Averages in which a parameter varies. If X ∼ N(θ, 1), then E[X] depends on θ, although no θ is written in it."""

from ...terms import REALS, Op, Term, node, transform
from ...terms.statements import AVERAGES, operands_and_givens, varied_by
from ..core import Algebra, is_finite
from ..elementary.derivatives import Derivative
from ..forms import Form, Stuck
from .randomness import Randomness

#: The operators that vary a symbol.
VARYING: tuple[Op, ...] = (
    *("diff", "antiderivative", "at", "bracket", "limit", "optimum"),
    *("integral", "integral_over", "sum", "sum_over", "prod", "prod_over"),
)
_HIDDEN = "the distribution may depend on a symbol that is varied"


def _parameters(algebra: Algebra, term: Term) -> frozenset[Term]:
    """The symbols on which the averages in a term may depend through the facts."""
    averaged = frozenset().union(*(part.free for part in term.find(AVERAGES))) & algebra.random
    return averaged.union(
        *(note.args for note in algebra.progress.notes if note.op == "depends" and note.args[0] in averaged)
    )


def _hides_a_parameter(algebra: Algebra, term: Term) -> bool:
    varied = varied_by(term)
    return bool(varied) and not varied.isdisjoint(_parameters(algebra, term))


def _is_open(fact: Term) -> bool:
    return fact.relation in ("<", ">", "!=") or (
        fact.op == "member" and (fact.args[1].ends == "()" or fact.args[1] is REALS)
    )


def _as_formula(algebra: Algebra, body: Term, varied: frozenset[Term]) -> Term:
    """The body with a formula for each average, from no fact that may hold at one value of the variable only."""
    heads = algebra.state(Randomness).heads
    given = algebra.facts.given
    pointwise = [fact for fact in given if fact.free & varied and not fact.free & heads and not _is_open(fact)]
    if any(fact.relation == "=" for fact in pointwise):
        raise Stuck(_HIDDEN)
    lawful = algebra.state(Randomness).lawful
    pointwise += [fact for fact in given if fact.is_a("rel", "member") and set() < fact.free & heads <= lawful]
    general = algebra.apart(*(fact for fact in given if fact not in pointwise))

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
            return part.with_args((_as_formula(algebra, part.args[0], varied_by(part)), part.args[1]))
        if _hides_a_parameter(algebra, part):
            raise Stuck(_HIDDEN)
        return part

    plain = transform(term, show)
    return None if plain is term else algebra.normal(plain)


def _is_of_a_probability(derivative: Term) -> bool:
    varied = varied_by(derivative)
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


def _is_polynomial(term: Term, variable: Term, random: frozenset[Term]) -> bool:
    """Whether it is a polynomial in things that have the variable, and things that are random, but not both."""
    if variable not in term.free or random.isdisjoint(term.free):
        return True
    whole = term.op == "pow" and term.args[1].op == "num" and isinstance(term.args[1].number, int)
    finite = term.op == "sum" and is_finite(term, variable)
    divides = term.op == "div" and (variable not in term.args[1].free or random.isdisjoint(term.args[1].free))
    allowed = whole or finite or divides or term.is_a("add", "neg", "mul") or term.function == "transpose"
    return allowed and all(_is_polynomial(arg, variable, random) for arg in term.args)


def under_expectation(derivative: Derivative, term: Term) -> Term:
    """Differentiate under the expectation, in a variable on which no distribution or stated moment depends."""
    algebra, variable = derivative.algebra, derivative.variable.head
    operands, givens = operands_and_givens(term)
    if variable in _parameters(algebra, term) or any(variable in given.free for given in givens):
        raise Stuck(_HIDDEN)
    if not all(_is_polynomial(operand, variable, algebra.random) for operand in operands):
        algebra.need(node("regular", variable))
    algebra.use("differentiation under the expectation")
    if term.op == "expect":
        return term.with_args((derivative.of(operands[0]), *givens))
    x, y = operands[0], operands[-1]
    return node("covariance", derivative.of(x), y, *givens) + node("covariance", x, derivative.of(y), *givens)
