"""Expectation, variance and covariance of scalars, plain or conditional.

Expectation is linear: its body is expanded, what is not random is pulled out, and each monomial that is left has a
closed form or becomes an atom. Elaboration says of which variables such an atom may be made.
"""

from functools import partial

from ...terms import Term, call, conjunction, mul, node, ordered, rel, replace, substitute
from ...terms.statements import is_statement, operands_and_givens
from ..core import DEFINITION, RETRY, Algebra, for_all_indices, is_finite
from ..elementary.arithmetic import reciprocal
from ..forms import Atom, Exponent, Form, Stuck
from ..matrices.calculator import Calculator
from ..signs import NONNEGATIVE
from .distributions import distributions, is_function_of, mean_of
from .events import simplest_event, two_values
from .independence import Independence
from .normal_vectors import mean_under_normal
from .randomness import Randomness, is_integrable, presume_mean
from .vectors import mean_of_traces

Givens = tuple[Term, ...]


def _fixed_variable(randomness: Randomness, given: Term) -> Term | None:
    """The X of a condition X = x."""
    if given.op == "rel" and given.relation == "=" and given.args[0].is_a("sym", "idx"):
        return given.args[0] if randomness.varies(given.args[0]) and not randomness.varies(given.args[1]) else None
    return None


def _canonical_givens(algebra: Algebra, written: Givens) -> Givens:
    """In a fixed order, with canonical indices and values. No equation rewrites a variable here."""
    calculator = algebra.state(Calculator)

    def canonical(term: Term) -> Term:
        if term.is_a("sym", "idx") and algebra.state(Randomness).varies(term):
            return term.with_args(algebra.canonical(index).term for index in term.args)
        if is_statement(term):
            return term.with_args(map(canonical, term.args)) if term.op == "rel" else term
        return calculator.value(term).term

    return tuple(ordered(set(map(canonical, written))))


def expectation(algebra: Algebra, term: Term) -> Form:
    randomness = algebra.state(Randomness)
    body, givens = algebra.normal(term.args[0]), _canonical_givens(algebra, term.args[1:])
    algebra.use("linearity of expectation, where the moments named exist")
    events = [given for given in givens if is_statement(given)]
    only_values = all(_fixed_variable(randomness, event) for event in events)
    if events and (not only_values or _is_possible(algebra, events, body)):
        for event in (event for event in events if only_values and two_values(algebra, event.args[0])):
            body = _with_value(algebra, body, event.args[0], event)
        variables = tuple(given for given in givens if given not in events)
        return _given_event(algebra, body, conjunction(*events), variables)
    for variable, value in (event.args for event in events):
        law = algebra.state(distributions).get(variable)
        if algebra.signs.rules_out(rel("=", variable, value)):
            raise Stuck("the condition cannot happen")
        if law and not value.free:
            algebra.need(node("member", value, law.support))
    result = mean(algebra, body, givens)
    if len(body.terms) > 1 and not result.is_constant:
        sign = partial(algebra.signs.of_term, term.args[0])
        algebra.signs.defer(result.atoms("expect"), result, sign, "expectation is monotone")
    return result


def _is_possible(algebra: Algebra, events: list[Term], body: Form) -> bool:
    """Whether the given values have a positive probability, so that a conditional probability is a ratio."""
    variables = (*(event.args[0] for event in events), *(atom.term for atom in body.atoms("sym", "idx")))
    if not (body.atoms("indicator") or any(two_values(algebra, variable) for variable in variables)):
        return False
    chance = node("probability", conjunction(*events))
    return algebra.holds(rel("!=", chance, 0)) or algebra.need(rel(">", chance, 0), otherwise=RETRY)


def _given_event(algebra: Algebra, body: Form, event: Term, givens: Givens) -> Form:
    """E[Y | A] = E[Y 1(A)]/P(A), if P(A) ≠ 0."""
    algebra.use("conditioning on an event")
    joint = mean(algebra, body * algebra.normal(call("indicator", event)), givens)
    return joint * reciprocal(algebra, node("probability", event, *givens))


def mean(algebra: Algebra, body: Form, givens: Givens = ()) -> Form:
    """The expectation of a form. Each given is a variable, or an equation X = x."""
    randomness = algebra.state(Randomness)
    for given in givens:
        if variable := _fixed_variable(randomness, given):
            body = _with_value(algebra, body, variable, given)
    parts = body.split(lambda atom: not randomness.is_known(atom.term, givens))
    if givens and any(randomness.varies(known.term) for known in parts.values()):
        algebra.use("taking out what is known")
    return algebra.total(
        [known * (part if part.is_constant else _monomial(algebra, part, givens)) for part, known in parts.items()]
    )


def _with_value(algebra: Algebra, body: Form, variable: Term, equation: Term) -> Form:
    """Given X = x, a function of X has its value at x."""
    randomness = algebra.state(Randomness)

    def image(atom: Atom, exponent: Exponent) -> Form | None:
        term = atom.term
        if variable not in randomness.sources(term):
            return None
        if term.op == "expect" and variable in term.args[1:]:
            term = node("expect", term.args[0], *(equation if given is variable else given for given in term.args[1:]))
        elif is_function_of(term, variable):
            term = replace(term, {variable: equation.args[1]})
        algebra.use("given X = x, a function of X has its value at x")
        return algebra.normal(term**exponent)

    return body.mapped(image)


def _monomial(algebra: Algebra, part: Form, givens: Givens) -> Form:
    independent = _given_variables if givens else _by_independence
    rules = (_through_sum, _of_events, _by_given_sum, _by_tower, independent, _by_law, mean_of_traces)
    if (result := algebra.citations.first(rules, algebra, part, givens)) is not None:
        return result
    # These average in stages, which needs a mean that exists, or else terms of one sign.
    factors, in_stages = [atom.term for atom in part.atoms()], (mean_under_normal, _by_conditioning, _one_at_a_time)
    allowed = not givens and (is_integrable(algebra, factors) or algebra.signs.shows(part, NONNEGATIVE))
    if allowed and (result := algebra.citations.first(in_stages, algebra, part)) is not None:
        return result
    presume_mean(algebra, factors)
    return algebra.opaque(node("expect", part.term, *givens), part)


def _through_sum(algebra: Algebra, part: Form, givens: Givens) -> Form | None:
    """E[Y Σ Xᵢ] = Σ E[YXᵢ], for a finite sum whose ends are not random."""
    for atom, exponent in part.powers():
        if atom.kind == "sum" and isinstance(exponent, int) and exponent > 0:
            old, body, *ends = atom.term.args
            if not any(map(algebra.state(Randomness).varies, ends)):
                index = algebra.variables.new_symbol()
                inner = node("expect", substitute(body, {old: index}) * (part * atom**-1).term, *givens)
                return algebra.normal(node("sum", index, inner, *ends))
    return None


def _of_events(algebra: Algebra, part: Form, givens: Givens) -> Form | None:
    simpler = simplest_event(algebra, part)
    return None if simpler is None else mean(algebra, simpler, givens)


def _by_given_sum(algebra: Algebra, part: Form, givens: Givens) -> Form | None:
    """E[Y | X + Y] = X + Y − E[X | X + Y], for the last term of a sum that is given."""
    for given in givens:
        if given.op == "add" and not algebra.shapes.of(given):
            total = algebra.normal(given)
            last = total.atoms()[-1]
            match total.coefficients(last) if part.atom is last else None:
                case [rest, slope] if slope.is_constant:
                    return (total - mean(algebra, rest, givens)) * slope**-1
    return None


def _variables(randomness: Randomness, givens: Givens) -> frozenset[Term]:
    return frozenset(_fixed_variable(randomness, given) or given for given in givens)


def _by_tower(algebra: Algebra, part: Form, givens: Givens) -> Form | None:
    """E[g(Y) E[X | Y]] = E[g(Y) X]. Where the other factor is no function of Y, it is conditioned on Y too."""
    randomness = algebra.state(Randomness)
    for atom, exponent in part.powers():
        inner = atom.term.args[1:]
        if atom.kind != "expect" or any(map(is_statement, inner)) or not _variables(randomness, givens) <= set(inner):
            continue
        ((unknown, known),) = part.split(lambda other: not randomness.is_known(other.term, inner)).items()  # noqa: B023
        if not unknown.is_constant:
            conditioned = mean(algebra, unknown, inner)
            if all(other.kind == "expect" for other in conditioned.atoms()) and part.atoms("expect") == [atom]:
                algebra.use("the tower property")
                return mean(algebra, known * conditioned, givens)
        elif exponent == 1 and part.atoms("expect") == [atom]:
            algebra.use("the tower property")
            return mean(algebra, part * atom**-1 * atom.args[0], givens)
    return None


def _factors(part: Form) -> list[Term]:
    return [(atom**exponent).term for atom, exponent in part.powers()]


def _given_variables(algebra: Algebra, part: Form, givens: Givens) -> Form | None:
    """A factor that is independent of the givens and of the other factors comes out as its mean."""
    randomness, independence = algebra.state(Randomness), algebra.state(Independence)
    known = randomness.of_all(list(_variables(randomness, givens)))
    for sources in dict.fromkeys((randomness.sources(part.term), *(randomness.sources(one) for one in _factors(part)))):
        ((free, rest),) = part.split(lambda atom: randomness.sources(atom.term) <= sources).items()  # noqa: B023
        if independence.holds(sources, known | randomness.sources(rest.term)):
            algebra.use("conditioning on an independent variable changes nothing")
            return mean(algebra, free) * mean(algebra, rest, givens)
    return None


def _as_product(atom: Atom, exponent: Exponent, randomness: Randomness) -> Term:
    """A power of an atom, as a product over a range if it is one: exp(c Σ aᵢ) = Π exp(caᵢ)."""
    term = atom.term
    if atom.kind == "exp":
        ((inner, slope),) = atom.args[0].split(lambda other: randomness.varies(other.term)).items()
        if inner.atom and inner.term.op == "sum" and inner.term.args[0] not in slope.free:
            index, body, *ends = inner.term.args
            term = node("prod", index, call("exp", slope.term * body), *ends)
    if term.op == "prod" and is_finite(term) and (atom.kind == "exp" or isinstance(exponent, int)):
        return term.with_args((term.args[0], term.args[1] ** exponent, *term.args[2:]))
    return term**exponent


def _by_independence(algebra: Algebra, part: Form, givens: Givens) -> Form | None:
    randomness, independence = algebra.state(Randomness), algebra.state(Independence)
    factors = _factors(part)
    term = independence.separated(factors) if len(factors) > 1 else None
    if term is None and part.atoms("exp", "prod"):
        term = independence.of_product([_as_product(*power, randomness) for power in part.powers()])
    if term is None and (first := independence.representative(part.term)) is not part.term:
        term = node("expect", first)
    return None if term is None else algebra.normal(term)


def _by_law(algebra: Algebra, part: Form, givens: Givens) -> Form | None:
    """A function of one variable whose law, given exactly these others, has a name."""
    randomness = algebra.state(Randomness)
    variables = _variables(randomness, givens)
    match list(randomness.sources(part.term)):
        case [x] if (distribution := algebra.state(distributions).get(x)) and distribution.givens == variables:
            value = mean_of(algebra, distribution, part, x)
            return value if value is None or not givens else mean(algebra, value, givens)
    return _at_value(algebra, part, givens)


def _at_value(algebra: Algebra, part: Form, givens: Givens) -> Form | None:
    """E[Y | X = x] = g(x), if a fact says that E[Y | X] = g(X)."""
    variables = tuple(ordered(_variables(algebra.state(Randomness), givens)))
    if variables != givens and (general := node("expect", part.term, *variables)) in algebra.facts.rewrites:
        return mean(algebra, algebra.normal(general), givens)
    return None


def _conditionings(algebra: Algebra) -> list[Givens]:
    """The sets of variables given which a fact states a moment or a law."""
    bodies = (for_all_indices(fact)[0] for fact in algebra.facts.given)
    sides = (side for body in bodies if body.op == "rel" for side in body.args)
    found = (operands_and_givens(side)[1] for side in sides if side.is_a("expect", "variance", "covariance"))
    return [givens for givens in found if givens and not any(map(is_statement, givens))]


def _by_conditioning(algebra: Algebra, part: Form) -> Form | None:
    """E[Y] = E[E[Y | X]], where the facts give the inner expectation."""
    randomness, laws = algebra.state(Randomness), algebra.state(distributions)
    sources = randomness.sources(part.term)
    stated = [tuple(ordered(laws[x].givens)) for x in ordered(sources) if x in laws and laws[x].givens]
    if any(atom.kind == "expect" and randomness.varies(atom.term) for atom in part.all_atoms()):
        return None
    for givens in dict.fromkeys((*stated, *algebra.state(_conditionings))):
        if not sources <= frozenset(givens):
            inner = mean(algebra, part, _canonical_givens(algebra, givens))
            if not any(randomness.varies(atom.term) for atom in inner.atoms("expect")):
                algebra.use("the tower property")
                return mean(algebra, inner)
    return None


def _one_at_a_time(algebra: Algebra, part: Form) -> Form | None:
    """E[g(X, Y)] = E[h(X)] with h(x) = E[g(x, Y)], for independent X and Y with named laws."""
    randomness, laws = algebra.state(Randomness), algebra.state(distributions)
    sources = ordered(randomness.sources(part.term))
    named = all(x in laws and not laws[x].givens and is_function_of(part.term, x) for x in sources)
    independent = algebra.state(Independence).holds
    if len(sources) != 2 or not named or not independent(frozenset(sources[:1]), frozenset(sources[1:])):
        return None
    for x in sources:
        point = algebra.variables.new_symbol()
        algebra.learn(node("member", point, laws[x].support), because=DEFINITION)
        inner = algebra.attempt(partial(algebra.normal, node("expect", replace(part.term, {x: point}))))
        if inner is not None and randomness.heads.isdisjoint(inner.free):
            outer = algebra.attempt(partial(algebra.normal, node("expect", substitute(inner.term, {point: x}))))
            if outer is not None:
                algebra.use("averaging over one independent variable at a time")
                return outer
    return None


def covariance(algebra: Algebra, term: Term) -> Form:
    """Cov(X, Y) = E[XY] − E[X]E[Y], and Var X = Cov(X, X)."""
    operands, givens = operands_and_givens(term)
    x, y = operands[0], operands[-1]
    for operand in operands:
        algebra.real(algebra.normal(operand))
    both, first, second = (algebra.normal(node("expect", body, *givens)) for body in (mul(x, y), x, y))
    result = both - first * second
    if x is y and not result.is_constant:
        algebra.signs.defer(result.atoms("expect"), result, NONNEGATIVE, "a variance is not negative")
    return result
