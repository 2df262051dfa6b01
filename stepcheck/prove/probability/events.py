"""Events, as their indicators: P(A) = E[1(A)], so that complements and inclusion–exclusion are algebra.

Each indicator is a polynomial in atoms 1(U > a) and 1(U = a), where U is random and a is not.
"""

from fractions import Fraction
from functools import partial
from itertools import permutations

from ...terms import FLIPPED, TRUE, Relation, Term, call, node, rel, value_of
from ...terms.events import intersection
from ...terms.statements import is_statement
from ..core import DEFINITION, Algebra, infinite_sign, membership
from ..elementary.arithmetic import invert
from ..forms import Exponent, Form, Stuck
from ..signs import (
    ANY,
    NEGATIVE,
    NONNEGATIVE,
    NONPOSITIVE,
    NONZERO,
    NULL,
    POSITIVE,
    RELATIONS,
    SIGNS_OF,
    negated,
    number_sign,
)
from . import named_events
from .randomness import Randomness

#: How far the level of an event about a whole number is moved.
MOST_STEPS = 12


def probabilities(algebra: Algebra) -> dict[Term, Form]:
    """The value of each probability, as it was written."""
    return {}


def probability(algebra: Algebra, term: Term) -> Form:
    if not is_statement(term.args[0]):
        raise Stuck("the prover has no rule for this event")
    algebra.use("a probability is the expectation of an indicator")
    result = algebra.normal(node("expect", call("indicator", term.args[0]), *term.args[1:]))
    algebra.state(probabilities)[term] = result
    if term.args[0].op == "occurs":
        event = intersection(*(part.args[0] for part in term.args if part.op == "occurs"))
        named_events.bound_regions(algebra, event)
    for bound in () if result.is_constant else (result, 1 - result):
        algebra.signs.defer(result.atoms("expect"), bound, NONNEGATIVE, "the axioms of probability")
    return result


def indicator(algebra: Algebra, term: Term) -> Form | None:
    return _of_event(algebra, term.args[0]) if algebra.state(Randomness).varies(term) else None


def _of_event(algebra: Algebra, event: Term) -> Form:
    if not algebra.state(Randomness).varies(event):
        return algebra.normal(call("indicator", event))
    match event.op:
        case "occurs":
            return named_events.indicator(algebra, event.args[0])
        case "and":
            return algebra.product([_of_event(algebra, part) for part in event.args])
        case "or":
            return 1 - algebra.product([1 - _of_event(algebra, part) for part in event.args])
        case "member" if event.args[1].op == "finite":
            return _of_event(algebra, node("or", *(rel("=", event.args[0], one) for one in event.args[1].args)))
        case "member" if event.args[1].op == "interval":
            return _of_event(algebra, node("and", TRUE, *membership(*event.args) or ()))
        case "rel" if any(map(infinite_sign, event.args)):
            return algebra.constant(int(algebra.prove(event)))
        case "rel" if event.relation[0] in "<>" and any(map(_is_extreme, event.args)):
            (extreme, level), symbol = event.args, event.relation
            if not _is_extreme(extreme):
                extreme, level, symbol = level, extreme, FLIPPED[symbol]
            some = (extreme.function == "max") == (symbol[0] == ">")
            return _of_event(algebra, node("or" if some else "and", *(rel(symbol, arg, level) for arg in extreme.args)))
        case "rel":
            return _of_relation(algebra, algebra.canonical(event.args[0] - event.args[1]), SIGNS_OF[event.relation])
    raise Stuck("the prover has no rule for this event")


def _is_extreme(term: Term) -> bool:
    return term.op == "call" and term.function in ("max", "min")


def _of_relation(algebra: Algebra, gap: Form, allowed: int) -> Form:
    """The indicator that the sign of the gap is among those allowed."""
    randomness = algebra.state(Randomness)
    parts = gap.split(lambda atom: randomness.varies(atom.term))
    varying = [part for part in parts if not part.is_constant]
    if not varying:
        return algebra.normal(call("indicator", rel(RELATIONS[allowed], gap.term, 0)))
    slope = parts[min(varying, key=lambda part: list(part.terms))]
    if (direction := algebra.signs.of(slope)) in (POSITIVE, NEGATIVE):
        gap, allowed = gap * invert(algebra, slope), allowed if direction == POSITIVE else negated(allowed)
    level = -gap.split(lambda atom: randomness.varies(atom.term)).get(algebra.one, algebra.zero)
    possible = algebra.signs.of(gap)
    if not possible & allowed or not possible & ~allowed:
        return algebra.constant(int(bool(possible & allowed)))
    if level.is_constant and (values := two_values(algebra, (gap + level).term)):
        (a, b), offset = values, level.offset
        chosen = [(one, other) for one, other in ((a, b), (b, a)) if number_sign(one - offset) & allowed]
        return algebra.total((gap + level - other) * (1 / (one - other)) for one, other in chosen)
    if (inside := (gap + level).atom) and inside.kind == "abs" and algebra.signs.shows(level, POSITIVE):
        upper, lower = (partial(_of_relation, algebra, inside.args[0] + end) for end in (-level, level))
        above, equal = upper(POSITIVE) + lower(NEGATIVE), upper(NULL) + lower(NULL)
    else:
        equal = _atom(algebra, "=", gap + level, level) if possible & NULL else algebra.zero
        if allowed == NULL:
            return equal
        one_sided = 1 - equal if possible & POSITIVE else algebra.zero
        above = _above(algebra, gap + level, level) if possible in (ANY, NONZERO) else one_sided
    cases = {POSITIVE: above, NULL: equal, NEGATIVE: 1 - above - equal}
    return algebra.total(value for sign, value in cases.items() if sign & allowed)


def two_values(algebra: Algebra, variable: Term) -> list[Fraction]:
    """The numbers of a stated set of two in which the variable lies. Each of its events is then linear in it."""
    for fact in algebra.facts.known:
        if fact.op == "member" and fact.args[0] is variable and fact.args[1].op == "finite":
            values = sorted({value for value in map(value_of, fact.args[1].args) if value is not None})
            if len(values) == len(fact.args[1].args) == 2:
                return values
    return []


def _above(algebra: Algebra, variable: Form, level: Form) -> Form:
    """For whole numbers, U > a + 1 is U > a less U = a + 1. So levels that are a few apart share one atom."""
    steps = int(level.offset)
    if not (0 < abs(steps) <= MOST_STEPS and algebra.signs.is_integer(variable) and algebra.signs.is_integer(level)):
        return _atom(algebra, ">", variable, level)
    if steps > 0:
        return _of_relation(algebra, variable - level + 1, POSITIVE) - _of_relation(algebra, variable - level, NULL)
    return _of_relation(algebra, variable - level - 1, NONNEGATIVE)


def _atom(algebra: Algebra, symbol: Relation, variable: Form, level: Form) -> Form:
    term = call("indicator", rel(symbol, variable.term, level.term))
    form, atom = algebra.opaque(term, variable, level, sign=NONNEGATIVE), algebra.by_term[term]
    algebra.relate(atom, 2, atom.form)

    algebra.signs.learn(atom.form - 1, NONPOSITIVE, DEFINITION)
    return form


def _of_cases(algebra: Algebra, cases: Term, exponent: Exponent) -> Form:
    """A power of a function that is defined by cases, if each of its formulas is defined everywhere."""
    result, left = algebra.zero, algebra.one
    for value, condition in zip(cases.args[::2], cases.args[1::2], strict=True):
        here = left * (algebra.one if condition is TRUE else _of_event(algebra, condition))
        result, left = result + here * algebra.normal(value**exponent), left - here
    if result.atoms("cases"):
        raise Stuck("the cases do not depend on a random variable")
    return result


def simplest_event(algebra: Algebra, monomial: Form) -> Form | None:
    """Cases are a sum of indicators. Of two events about one quantity, one may imply or exclude the other."""
    for atom, exponent in monomial.powers():
        written = algebra.attempt(partial(_of_cases, algebra, atom.term, exponent)) if atom.kind == "cases" else None
        if written is not None:
            return written * (monomial * atom**-exponent)
    for a, b in permutations((atom for atom in monomial.atoms("indicator") if atom.args), 2):
        if a.args[0] == b.args[0]:
            gap, symbols = algebra.signs.of(a.args[1] - b.args[1]), a.term.args[0].relation + b.term.args[0].relation
            if (symbols == ">>" and not gap & NEGATIVE) or (symbols == "=>" and gap == POSITIVE):
                return monomial * b**-1
            if (symbols == "==" and not gap & NULL) or (symbols == "=>" and not gap & POSITIVE):
                return algebra.zero
    return None
