"""Proving that a quantity has a named distribution, and that two quantities are independent."""

from __future__ import annotations

from ...terms import Term, call, node, ordered, rel
from ...terms.laws import LAWS
from ..algebra import Algebra, Mode
from ..forms import Form
from ..statements import AVERAGES
from .distributions import as_integral, distributions, is_function_of, is_named
from .independence import Independence
from .normal_vectors import is_normal
from .randomness import Randomness, operands_and_givens


def distributed(algebra: Algebra, statement: Term) -> bool:
    """Two laws are the same if their generating functions agree on an interval; here, for all t < 0."""
    subject, law, *givens = statement.args
    if not is_named(law):
        return False
    if algebra.shapes.of(subject) or not algebra.state(Randomness).heads.isdisjoint(algebra.shapes.declared):
        return (
            law.data == "normal"
            and not givens
            and is_normal(algebra, subject)
            and all(
                algebra.equal(node(moment, subject), value)
                for moment, value in zip(("expect", "variance"), law.args, strict=True)
            )
        )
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


def independent(algebra: Algebra, statement: Term) -> bool:
    """Functions of independent variables are independent."""
    if len(statement.args) != 2:
        return False
    algebra.use("functions of independent variables are independent")
    these, those = map(algebra.state(Randomness).sources, statement.args)
    return algebra.state(Independence).holds(these, those)


def learn_equation(algebra: Algebra, fact: Term) -> None:
    """Solve an equation for a random quantity, so that no constant is rewritten into something random."""
    varies = algebra.state(Randomness).varies
    if fact.data == "=" and varies(fact):
        left, right = map(algebra.normal, fact.args)
        gap = left - right
        for atom in () if left.atom and varies(left.term) else reversed(gap.atoms()):
            match gap.coefficients(atom):
                case [rest, slope] if varies(atom.term) and slope.is_constant:
                    return algebra.learn(rel("=", atom.term, (-rest * slope**-1).term))
    return None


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
