"""Proving that a quantity has a named distribution, and that two quantities are independent."""

from __future__ import annotations

from ...terms import ONE, Term, call, node, ordered, rel
from ...terms.laws import LAWS
from ..algebra import Algebra, Mode
from ..forms import Form
from ..matrices.calculator import Calculator
from ..statements import AVERAGES
from .distributions import as_integral, distributions, is_function_of, is_named
from .independence import Independence
from .randomness import Randomness, operands_and_givens


def distributed(algebra: Algebra, statement: Term) -> bool:
    """Two laws are the same if their generating functions agree on an interval; here, for all t < 0."""
    subject, law, *givens = statement.args
    if not is_named(law):
        return False
    if algebra.shapes.of(subject) or not algebra.state(Randomness).heads.isdisjoint(algebra.shapes.declared):
        return law.data == "normal" and not givens and _normal_vector(algebra, subject, *law.args)
    named = LAWS[law.data]
    algebra.normal(subject)
    for condition in named.requires(*law.args):
        algebra.require(condition)
    if law.data == "lognormal":
        return distributed(
            algebra, node("distributed", call("log", subject), node("law", *law.args, data="normal"), *givens)
        )
    if not named.generating or not algebra.state(Randomness).is_known(law, givens):
        return False
    t = algebra.ledger.new_symbol()
    algebra.learn(rel("<", t, 0))
    algebra.use("a generating function determines the distribution")
    return algebra.holds(rel("=", node("expect", call("exp", t * subject), *givens), named.generating(t, *law.args)))


def _normal_vector(algebra: Algebra, subject: Term, mean: Term, covariance: Term) -> bool:
    """An affine function of independent normal vectors is normal, with the mean and covariance that it has."""
    randomness, calculator = algebra.state(Randomness), algebra.state(Calculator)
    value = calculator.whole(subject)
    words = [word for word in value.terms if word]
    for factor in value.terms.values():
        for part in factor.split(lambda atom: randomness.varies(atom.term)):
            if not part.is_constant:
                if not value.is_scalar or part.term not in calculator.traces:
                    return False
                words.append(calculator.traces[part.term])
    varying = [[letter.upright.term for letter in word if randomness.varies(letter.term)] for word in words]
    sources = ordered({term for terms in varying for term in terms})
    if value.columns is not ONE or any(len(terms) > 1 for terms in varying) or not sources:
        return False
    laws = {fact.args[0]: fact for fact in algebra.known if fact.op == "distributed" and len(fact.args) == 2}
    for place, source in enumerate(sources):
        if source not in laws or laws[source].args[1].data != "normal" or randomness.varies(laws[source].args[1]):
            return False
        if not algebra.state(Independence).holds(frozenset([source]), frozenset(sources[:place])):
            return False
    algebra.use("an affine function of a normal vector is normal")
    return algebra.equal(node("expect", subject), mean) and algebra.equal(node("variance", subject), covariance)


def independent(algebra: Algebra, statement: Term) -> bool:
    """Functions of independent variables are independent."""
    if len(statement.args) != 2:
        return False
    algebra.use("functions of independent variables are independent")
    return algebra.state(Independence).holds(*map(algebra.state(Randomness).sources, statement.args))


def _outermost_averages(term: Term) -> list[Term]:
    return [term] if term.op in AVERAGES else [found for arg in term.args for found in _outermost_averages(arg)]


def examine(algebra: Algebra, statement: Term) -> bool:
    """Look over a claimed equation; prove nothing.

    If just one of its moments is about several variables, their independence may be what the author has in mind.
    """
    randomness = algebra.state(Randomness)
    if not randomness.heads or statement.data != "=" or algebra.mode is not Mode.ASK or len(set(statement.args)) < 2:
        return False
    found = dict.fromkeys(_outermost_averages(statement))
    variables = [ordered(average.free & randomness.heads) for average in found]
    joint = [names for names in variables if len(names) > 1]
    conditional = any(operands_and_givens(average)[1] for average in found)
    if len(joint) == 1 and all(name.op == "sym" for name in joint[0]) and (len(joint[0]) == 2 or not conditional):
        for place, name in enumerate(joint[0][:-1], 1):
            rest = joint[0][place:]
            if not algebra.state(Independence).holds(frozenset([name]), frozenset(rest)):
                algebra.wish(node("independent", name, node("tuple", *rest) if rest[1:] else rest[0]))
    return False


def by_integrals(algebra: Algebra, form: Form) -> bool:
    """E[g(X)] is the integral or sum of g times the density."""
    laws, randomness, integrals = algebra.state(distributions), algebra.state(Randomness), {}
    for atom in form.atoms("expect") if any(atom.term.bound for atom in form.atoms()) else ():
        match list(randomness.sources(body := atom.term.args[0])):
            case [x] if x in laws and not laws[x].givens and len(atom.term.args) == 1 and is_function_of(body, x):
                integrals[atom] = as_integral(algebra, laws[x], body, x)
    if not integrals:
        return False
    algebra.use("the law of the unconscious statistician")
    return algebra.is_zero(
        form.mapped(lambda atom, power: algebra.normal(integrals[atom] ** power) if atom in integrals else None)
    )
