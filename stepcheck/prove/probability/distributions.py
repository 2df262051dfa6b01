"""The named distributions: what having one implies, and their moments, densities and tails."""

from collections.abc import Sequence
from typing import NamedTuple

from ...laws import Instance
from ...laws.distributions import name_of
from ...terms import INFINITY, NATURALS, NATURALS0, PI, REALS, ZERO, Term, add, call, node, rel, replace
from ...terms.distributions import DISTRIBUTIONS, Distribution
from ...terms.statements import is_statement
from ..core import ASSUME, DEFINITION, Algebra, applied, for_all_indices, instance, membership, negation
from ..elementary.derivatives import Derivative, differentiated
from ..forms import Form, Stuck
from ..matrices.calculator import Calculator
from ..signs import NONNEGATIVE
from .randomness import Randomness

#: The highest moment that is found by differentiating a generating function.
HIGHEST_MOMENT = 12


class Distributed(NamedTuple):
    """The law of a variable, given some others on which its parameters may depend."""

    law: Term
    givens: frozenset[Term]

    @property
    def named(self) -> Distribution:
        return DISTRIBUTIONS[self.law.name]

    @property
    def support(self) -> Term:
        return self.named.support(*self.law.args)

    @property
    def is_discrete(self) -> bool:
        return self.support.op == "range" or self.support in (NATURALS, NATURALS0)

    @property
    def ends(self) -> Sequence[Term]:
        lowest = -INFINITY if self.support is REALS else ZERO + int(self.support is NATURALS)
        return self.support.args or (lowest, INFINITY)

    def formula(self, which: str, **values: Form | Term) -> Instance:
        """Its law for the `generating` function, a `power` or the `tail`."""
        letters = (letter.lstrip("\\") for letter in self.named.parameters)
        return instance(name_of(self.law.name, which), **dict(zip(letters, self.law.args, strict=True)), **values)


def distributions(algebra: Algebra) -> dict[Term, Distributed]:
    """The distribution of each random scalar that has one."""
    return {}


def is_named(law: Term) -> bool:
    return law.op == "law" and law.name in DISTRIBUTIONS and len(law.args) == DISTRIBUTIONS[law.name].arity


def _is_multivariate(algebra: Algebra, *terms: Term) -> bool:
    return not all(map(algebra.state(Calculator).is_plain, terms)) and any(map(algebra.shapes.of, terms))


def learn_distribution(algebra: Algebra, fact: Term) -> None:
    """The parameters are in range, and the variable lies in the support."""
    subject, law, *givens = fact.args
    if not is_named(law) or any(map(is_statement, givens)):
        return
    randomness = algebra.state(Randomness)
    distribution = Distributed(law, frozenset(givens) | randomness.sources(law))
    if _is_multivariate(algebra, subject, *law.args):
        if law.name == "normal":
            _learn_normal_vector(algebra, subject, distribution)
        return
    for condition in distribution.named.requires(*law.args):
        may_be_zero = condition.args[1] is NATURALS and randomness.varies(condition)  # a random number of trials
        algebra.learn(node("member", condition.args[0], NATURALS0) if may_be_zero else condition, because=DEFINITION)
    atom = algebra.by_term.get(subject) or algebra.normal(subject).atom
    if atom and atom.kind in ("sym", "idx") and atom.term.head in randomness.heads:
        algebra.state(distributions).setdefault(atom.term, distribution)
        support = distribution.support
        algebra.learn(
            node("member", subject, node("finite", 0, 1) if law.name == "bernoulli" else support), because=DEFINITION
        )
    elif not distribution.givens:
        for order in (1, 2):
            if (value := _moment(algebra, distribution, algebra.constant(order), algebra.zero)) is not None:
                algebra.learn(rel("=", node("expect", subject**order), value.term), because=DEFINITION)


def _learn_normal_vector(algebra: Algebra, subject: Term, distribution: Distributed) -> None:
    """A covariance that has a name of its own is definite, as a density needs. A formula may give a singular one."""
    mean, covariance = distribution.law.args
    factors = covariance.args if covariance.op == "mul" else (covariance,)
    matrices = [factor for factor in factors if algebra.shapes.of(factor)]
    named = len(matrices) == 1 and (matrices[0].args[0] if matrices[0].op == "pow" else matrices[0]).is_a("sym", "idx")
    algebra.learn(node("definite", covariance, data=named and subject.is_a("sym", "idx")), because=DEFINITION)
    givens = sorted(distribution.givens, key=repr)
    algebra.learn(rel("=", node("expect", subject, *givens), mean), because=DEFINITION)
    algebra.learn(rel("=", node("variance", subject, *givens), covariance), because=DEFINITION)


def learn_shared_parameters(algebra: Algebra, fact: Term) -> None:
    """The parameters that the members of a family share are in range, whether or not a member is met."""
    body, indices = for_all_indices(fact)
    if body.op != "distributed" or len(body.args) > 2 or not is_named(law := body.args[1]):
        return
    if not _is_multivariate(algebra, body.args[0], *law.args):
        own = algebra.state(Randomness).heads.union(indices)
        algebra.learn(
            *(one for one in DISTRIBUTIONS[law.name].requires(*law.args) if one.free.isdisjoint(own)),
            because=DEFINITION,
        )


def _moment(algebra: Algebra, distribution: Distributed, order: Form, rate: Form) -> Form | None:
    """E[Xʳ exp(tX)], from the law's formula for powers or from a derivative of its generating function."""
    law, whole = distribution.named, order.value
    natural = algebra.signs.is_integer(order) and algebra.signs.shows(order, NONNEGATIVE)
    if law.power and not rate and (natural or algebra.holds(rel(">=", distribution.ends[0], 0))):
        if whole == -1 and distribution.law.name == "uniform":
            return None
        return algebra.normal(applied(algebra, distribution.formula("power", r=order), ASSUME))
    if not law.generating or not isinstance(whole, int) or not 0 <= whole <= HIGHEST_MOMENT:
        return None
    applied(algebra, used := distribution.formula("generating", t=rate), ASSUME)
    return differentiated(algebra, used, t=whole)


def _order_and_rate(algebra: Algebra, monomial: Form, x: Term) -> tuple[Form, Form] | None:
    """The r and t for which a monomial is Xʳ exp(tX)."""
    order = rate = algebra.zero
    for atom, exponent in monomial.powers():
        if atom.term is x:
            order += exponent
            continue
        if atom.kind == "pow" and atom.args[0].term is x and not algebra.state(Randomness).varies(atom.args[1].term):
            order += atom.args[1] * exponent
            continue
        if atom.kind != "exp":
            return None
        ((inner, slope),) = atom.args[0].split(lambda part: algebra.state(Randomness).varies(part.term)).items()
        if inner.term is x:
            rate += slope * exponent
        elif inner.term is call("log", x):
            order += slope * exponent
        else:
            return None
    return order, rate


def as_integral(algebra: Algebra, distribution: Distributed, body: Term, x: Term, above: Term | None = None) -> Term:
    """E[g(X)] is the integral, or the sum, of g times the density over the support, or over its part above a point."""
    point, (low, high) = algebra.variables.new_symbol(), distribution.ends
    weighted = replace(body, {x: point}) * distribution.named.density(point, *distribution.law.args)
    if not distribution.is_discrete:
        return node("integral", point, weighted, low if above is None else above, high)
    return node("sum", point, weighted, low if above is None else above + 1, high)


def is_function_of(term: Term, x: Term) -> bool:
    """Whether putting a value for the variable is all that it takes to evaluate the term."""
    return not any(part.op == "expect" or (part.bound and x.head in part.free) for part in term.walk())


def mean_of(algebra: Algebra, distribution: Distributed, monomial: Form, x: Term) -> Form | None:
    """The expectation of a monomial in functions of one variable, if it has a closed form."""
    algebra.use(name_of(distribution.law.name))
    if (pair := _order_and_rate(algebra, monomial, x)) and (value := _moment(algebra, distribution, *pair)) is not None:
        return value
    if not is_function_of(monomial.term, x):
        return None
    if monomial.atoms("indicator"):
        return algebra.attempt(lambda: _restricted_mean(algebra, distribution, monomial, x))
    if distribution.law.name == "bernoulli":
        (p,) = distribution.law.args
        return algebra.normal(p * replace(monomial.term, {x: ZERO + 1}) + (1 - p) * replace(monomial.term, {x: ZERO}))
    return _closed(algebra, as_integral(algebra, distribution, monomial.term, x))


def _closed(algebra: Algebra, integral: Term) -> Form | None:
    value = algebra.attempt(lambda: algebra.normal(integral))
    return None if value is None or any(atom.term.bound for atom in value.atoms()) else value


def _restricted_mean(algebra: Algebra, distribution: Distributed, monomial: Form, x: Term) -> Form | None:
    """E[g(X) 1(X = a)] and E[g(X) 1(X > a)], for a point a whose place in the support is known."""
    ((event, rest),) = monomial.split(lambda atom: atom.kind == "indicator").items()
    if event.atom is None or (relation := event.atom.term.args[0]).args[0] is not x:
        return None
    point, (low, high), law = relation.args[1], distribution.ends, distribution.named
    if relation.relation == "=":
        if not distribution.is_discrete or not (mass := density(algebra, node("density", distribution.law, point))):
            return algebra.zero
        return mass * algebra.normal(replace(rest.term, {x: point}))
    if algebra.holds(rel(">=", point, high)):
        return algebra.zero
    if algebra.holds(rel("<" if distribution.is_discrete else "<=", point, low)):
        return algebra.normal(node("expect", rest.term, *sorted(distribution.givens, key=repr)))
    if distribution.is_discrete:
        point = call("floor", point)
    if rest.is_constant and law.tail:
        return algebra.normal(applied(algebra, distribution.formula("tail", x=point), ASSUME))
    algebra.need(rel(">=", point, low - 1 if distribution.is_discrete else low), rel("<=", point, high))
    if rest.is_constant and distribution.is_discrete:
        index = algebra.variables.new_symbol()
        return 1 - algebra.normal(node("sum", index, law.density(index, *distribution.law.args), low, point))
    return _closed(algebra, as_integral(algebra, distribution, rest.term, x, point))


def density(algebra: Algebra, term: Term) -> Form:
    """A named density, on the condition that the point is in the support or known to be outside it."""
    law, x = term.args
    if not is_named(law):
        raise Stuck("the prover does not know this distribution")
    distribution = Distributed(law, frozenset())
    algebra.use(name_of(distribution.law.name))
    if _is_multivariate(algebra, x, *law.args):
        return _normal_vector_density(algebra, law, x)
    algebra.need(*distribution.named.requires(*law.args))
    inside = membership(x, distribution.support) or []
    if any(part.op == "rel" and algebra.holds(negation(part)) for part in inside):
        return algebra.zero
    algebra.need(*inside)
    return algebra.normal(distribution.named.density(x, *law.args))


def derivative_of_density(derivative: Derivative, term: Term) -> Term | None:
    """f′ = f · (log f)′, for the formula of f, unless the point is at an end of the support that it can cross."""
    algebra, (law, x) = derivative.algebra, term.args
    if not is_named(law):
        return None
    if _is_multivariate(algebra, x, *law.args):
        exponent, volume = _normal_vector_parts(algebra, law, x)
        return term * derivative.of(exponent - call("log", volume) / 2)
    distribution, variable = Distributed(law, frozenset()), derivative.variable.head
    if distribution.is_discrete and variable in (x.free | distribution.support.free):
        return None
    gaps = (x - distribution.ends[0], distribution.ends[1] - x)
    inside = (0 * call("log", gap) for gap in gaps if variable in gap.free and INFINITY not in gap.walk())
    formula = distribution.named.density(x, *law.args)
    return term * derivative.of(formula) / add(formula, *inside)


def _normal_vector_density(algebra: Algebra, law: Term, x: Term) -> Form:
    exponent, volume = _normal_vector_parts(algebra, law, x)
    algebra.need(node("definite", law.args[1], data=True))
    return algebra.normal(call("exp", exponent) / call("sqrt", volume))


def _normal_vector_parts(algebra: Algebra, law: Term, x: Term) -> tuple[Term, Term]:
    """The exponent of the density, and the square of what it is divided by."""
    if law.name != "normal":
        raise Stuck("the prover does not know this distribution of vectors")
    offset, size = x - law.args[0], algebra.state(Calculator).value(x).rows
    covariance = law.args[1] * node("identity", size)
    return -(call("transpose", offset) * (covariance**-1 * offset)) / 2, (2 * PI) ** size * call("det", covariance)
