"""Proving that a quantity has a named distribution, and that two quantities are independent."""

from itertools import combinations

from ...terms import Term, call, node, ordered, rel
from ...terms.distributions import DISTRIBUTIONS
from ...terms.statements import AVERAGES, operands_and_givens
from ..core import DEFINITION, GIVEN, RETRY, Algebra, Mode
from ..elementary.arithmetic import invert
from ..forms import Form
from ..signs import NONZERO
from .distributions import Distributed, as_integral, distributions, is_function_of, is_named
from .independence import Independence
from .normal_vectors import is_normal
from .parameters import refuse_in_statement
from .randomness import Randomness


def distributed(algebra: Algebra, statement: Term) -> bool:
    """Two laws are the same if their generating functions agree on an interval; here, for all t < 0."""
    subject, law, *givens = statement.args
    if not is_named(law):
        return False
    if algebra.shapes.of(subject) or not algebra.state(Randomness).heads.isdisjoint(algebra.shapes.declared):
        return (
            law.name == "normal"
            and not givens
            and is_normal(algebra, subject)
            and algebra.prove(rel("=", node("expect", subject), law.args[0]))
            and algebra.prove(rel("=", node("variance", subject), law.args[1]))
        )
    named = DISTRIBUTIONS[law.name]
    algebra.normal(subject)
    algebra.need(*named.requires(*law.args))
    if law.name == "lognormal":
        return distributed(
            algebra, node("distributed", call("log", subject), node("law", *law.args, data="normal"), *givens)
        )
    if not named.generating:
        return False
    t = algebra.variables.new_symbol()
    algebra.learn(rel("<", t, 0), because=DEFINITION)
    algebra.use("a generating function determines the distribution")
    generating = Distributed(law, frozenset()).formula("generating", t=t).right
    return algebra.holds(rel("=", node("expect", call("exp", t * subject), *givens), generating))


def independent(algebra: Algebra, statement: Term) -> bool:
    """Functions of independent variables are independent."""
    if len(statement.args) != 2:
        return False
    algebra.use("functions of independent variables are independent")
    these, those = map(algebra.state(Randomness).sources, statement.args)
    return bool(these and those) and algebra.state(Independence).holds(these, those)


def learn_equation(algebra: Algebra, fact: Term) -> None:
    """Solve an equation for a random quantity, so that no constant becomes random; if possible, for one with no law."""
    randomness = algebra.state(Randomness)
    if fact.relation != "=" or not randomness.varies(fact):
        return
    left, right = map(algebra.normal, fact.args)
    gap = left - right
    atoms = [atom for atom in reversed(gap.atoms()) if randomness.varies(atom.term)]
    for atom in sorted(atoms, key=lambda atom: (atom.term.head in randomness.lawful, atom is not left.atom)):
        match gap.coefficients(atom):
            case [rest, slope] if not randomness.varies(slope.term) and algebra.signs.shows(slope, NONZERO):
                if atom is not left.atom:
                    algebra.learn(rel("=", atom.term, (-rest * invert(algebra, slope)).term), because=GIVEN)
                return


def _outermost_averages(term: Term) -> list[Term]:
    return [term] if term.op in AVERAGES else [found for arg in term.args for found in _outermost_averages(arg)]


def relation(algebra: Algebra, statement: Term) -> bool:
    refuse_in_statement(algebra, statement)
    _suggest_independence(algebra, statement)
    return False


def _has_something_weaker(algebra: Algebra, names: list[Term]) -> bool:
    """An author who assumes that each two are uncorrelated or independent claims that this is enough."""
    sides = (side for fact in algebra.facts.given for side in (fact.args if fact.relation == "=" else (fact,)))
    pairs = {side.free for side in sides if side.is_a("covariance", "independent")}
    return all(frozenset(pair) in pairs for pair in combinations(names, 2))


def _suggest_independence(algebra: Algebra, statement: Term) -> None:
    """If just one moment of a claimed equation is about several variables, they may be meant to be independent."""
    randomness = algebra.state(Randomness)
    asking = algebra.conditions.mode is Mode.ASK
    if not (asking and randomness.heads) or statement.relation != "=" or len(set(statement.args)) < 2:
        return
    found = dict.fromkeys(_outermost_averages(statement))
    variables = [ordered(average.free & randomness.heads) for average in found]
    joint = [names for names in variables if len(names) > 1]
    conditional = any(operands_and_givens(average)[1] for average in found)
    if len(joint) != 1 or _has_something_weaker(algebra, joint[0]):
        return
    if all(name.op == "sym" for name in joint[0]) and (len(joint[0]) == 2 or not conditional):
        for place, name in enumerate(joint[0][:-1], 1):
            rest = joint[0][place:]
            if not algebra.state(Independence).holds(frozenset([name]), frozenset(rest)):
                algebra.need(node("independent", name, node("tuple", *rest) if rest[1:] else rest[0]), otherwise=RETRY)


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
    return algebra.is_zero(algebra.replaced(form, integrals))
