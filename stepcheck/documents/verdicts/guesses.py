"""What an author may well take for granted. A counterexample obeys it, and a proof that needs it is conditional."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping

from ...elaborate.spelling import is_noise, may_be_random
from ...terms import (
    INTEGERS,
    NATURALS0,
    OMITTED,
    ONE,
    PI,
    REALS,
    ZERO,
    Op,
    Term,
    call,
    generalised,
    node,
    ordered,
    rel,
    sym,
    value_of,
)
from ...terms.distributions import DISTRIBUTIONS, WHITE_NOISE
from ...terms.statements import shift_of, unquantified
from ..quantities import MOMENTS, counts, letter, occurrences, parts, symbols
from ..symbols.matrices import Size

_SIGN_SENSITIVE = ("log", "sqrt", "abs", "gamma", "beta", "factorial", "binomial", "root", "log_base", "digamma")
_RANGING: tuple[Op, ...] = ("sum", "prod", "integral_over", "sum_over", "prod_over", "density")
_BELOW_ONE = ("p", "q", r"\pi", r"\rho")
_WHOLE = ("j", "k", "l", "m", "n", "N")
_COVARIANCES = (r"\Sigma", r"\Lambda", "V", r"\Omega")
_ORTHOGONAL = ("Q", "U", "V")
_DEVIATION = sym(r"\sigma")
_DENSITIES = ("p", "q", "P")


def guesses(claim: Term, settled: Collection[Term], sizes: Mapping[Term, Size]) -> Iterator[Term]:
    """Guesses about the symbols that are not `settled`: sums are not empty, and values are where they usually lie."""
    unsettled = set(claim.free).difference(settled, counts(claim))
    for part in parts(claim) if sizes else claim.find(_RANGING):
        if part.is_a("sum", "prod") and _may_be_empty(part) and part.args[3].free <= claim.free:
            yield rel(">=", part.args[3], part.args[2])
        elif part.is_a("integral_over", "sum_over", "prod_over"):
            unsettled.discard(part.args[2])
        elif part.op == "density" and part.args[1].head in unsettled and (inside := within_support(*part.args[::-1])):
            if inside.free <= claim.free and part.args[1].head not in sizes:
                unsettled.discard(part.args[1].head)
                yield inside
        elif part in unsettled and part in sizes and letter(part) in _COVARIANCES and len(set(sizes[part])) == 1:
            yield node("definite", part, data=True)
    yield from _independent_terms(claim)
    turns = (part.args[-1] for part in claim.find(("call", "pow")) if _is_periodic(part)) if PI in parts(claim) else ()
    yield from (node("member", one, INTEGERS) for one in ordered(symbols(turns) & unsettled) if one.name in _WHOLE)
    points = (use.free - {use.head} for use in claim.find(("apply",)) if letter(use) in _DENSITIES)
    unsettled.difference_update(*points)  # the logarithm of p(x) says nothing of the sign of x
    for symbol in ordered(unsettled.intersection(symbols(_sign_sensitive(claim)))):
        name = next(occurrences(claim, symbol))
        if name.op == "apply":
            yield from [_for_every_argument(rel(">", name, 0), name)] if name in _logarithms_of(claim) else []
        elif symbol not in sizes and all(arg.op == "sym" for arg in name.args):
            yield generalised(rel(">", name, 0))
            if letter(name) in _BELOW_ONE or (1 - name) in parts(claim):
                yield generalised(rel("<", name, 1))


def guesses_of_chance(claim: Term, settled: Collection[Term]) -> Iterator[Term]:
    """The ends of an event are in order, lagged noise is white, and what is compared with whole numbers is a count."""
    events = [event for chance in claim.find(MOMENTS) for arg in chance.args for event in arg.find(("rel", "and"))]
    for first, second in (event.args for event in events if event.op == "and" and len(event.args) == 2):
        if {first.relation, second.relation} <= {"<", "<="} and first.args[1] is second.args[0]:
            ends = rel("<", first.args[0], second.args[1])
            if ends.free and ends.free <= claim.free and ends.free.isdisjoint(first.args[1].free):
                yield ends
    noises = (one for moment in claim.find(MOMENTS) for one in moment.find(("idx",)) if is_noise(one))
    for noise in noises:
        (time, *others), index = ordered(noise.free - {noise.head}) or [ZERO], noise.args[0]
        if noise.head not in settled and not others and len(noise.args) == 1 and shift_of(index, time):
            law = node("law", 0, *[_DEVIATION**2] * (_DEVIATION in claim.free), data=WHITE_NOISE)
            yield generalised(node("distributed", noise.with_args((time,)), law))
            break
    compared = [event for event in events if event.op == "rel" and event.args[0].op == "sym"]
    for variable in ordered({event.args[0] for event in compared}.difference(settled)):
        own = [event for event in compared if event.args[0] is variable]
        levels = {event.args[1] for event in own}
        if levels == {ZERO, ONE} and all(event.relation == "=" for event in own):
            yield node("member", variable, node("finite", ZERO, ONE))
        elif len(levels) > 1 and all(level.op == "num" and isinstance(level.number, int) for level in levels):
            yield node("member", variable, NATURALS0)


def orthogonality(claim: Term, settled: Collection[Term], sizes: Mapping[Term, Size]) -> Iterator[Term]:
    """A Q, U or V that shares a product with its transpose has orthonormal columns, unless the step says just that."""
    for matrix in ordered(name for name in claim.free.difference(settled) if name.op == "sym" and name in sizes):
        turned = call("transpose", matrix)
        products = (one for one in claim.find(("mul",)) if matrix in one.args and turned in one.args)
        if letter(matrix) in _ORTHOGONAL and any(len(one.args) > 2 for one in products):
            yield rel("=", turned * matrix, node("identity", OMITTED))


def _independent_terms(claim: Term) -> Iterator[Term]:
    """The factors under a mean are independent. So are the terms under a variance, if no covariance is in sight."""
    for product in (product for mean in claim.find(("expect",)) for product in mean.args[0].find(("prod",))):
        averaged = symbols(one for other in claim.find(("prod",)) for one in other.args[1].find(("expect",)))
        members = [one for one in product.args[1].find(("idx",)) if one.args == product.args[:1]]
        yield from (node("independent", one) for one in members if one.head in averaged and may_be_random(one))
    variances = () if claim.has(("covariance",)) else claim.find(("variance",))
    for total in (total for variance in variances for total in variance.args[0].find(("sum",))):
        members = [one for one in total.args[1].find(("idx",)) if one.args == total.args[:1]]
        alone = {one.head for variance in variances for one in variance.args[:1] if one.op == "idx"}
        yield from (node("independent", one) for one in members if one.head in alone)


def within_support(point: Term, law: Term) -> Term | None:
    """That a symbol lies where a distribution lives, if that says anything."""
    known = DISTRIBUTIONS.get(law.name)
    if not known or known.arity != len(law.args) or not point.is_a("sym", "idx"):
        return None
    support = known.support(*law.args)
    return None if support is REALS else generalised(node("member", point, support))


def bounded_by(facts: Iterable[Term]) -> set[Term]:
    """The symbols to which the facts give a range."""
    ranges = (
        fact
        for fact in map(unquantified, facts)
        if fact.is_a("rel", "definite", "member") and fact.relation != "!=" and REALS not in fact.args
    )
    return {side.head for fact in ranges for side in fact.args if side.is_a("sym", "idx")}


def _for_every_argument(statement: Term, use: Term) -> Term:
    for argument in ordered(symbol for symbol in use.free if symbol.op == "sym"):
        statement = node("forall", argument, statement)
    return statement


def _logarithms_of(claim: Term) -> list[Term]:
    return [part.args[0] for part in claim.find(("call",)) if part.function in ("log", "log_base")]


def _is_periodic(term: Term) -> bool:
    """Whether it is a sine, a cosine or an exponential of something that has π in it."""
    return (term.op == "pow" or term.function in ("sin", "cos", "tan", "exp")) and PI in parts(term.args[-1])


def _may_be_empty(series: Term) -> bool:
    low, high = series.args[2:]
    return high.op == "add" and len(high.free) > 1 and not low.free


def _sign_sensitive(claim: Term) -> Iterator[Term]:
    """The subterms whose sign could decide whether the claim holds."""
    for part in claim.find(("rel", "integral", "limit", "density", "optimum", "call", "pow")):
        if (part.op == "rel" and part.relation != "=") or part.is_a("integral", "limit", "density", "optimum"):
            yield part
        elif part.op == "call" and part.function in _SIGN_SENSITIVE:
            yield from part.args
        elif part.op == "pow" and ((exponent := value_of(part.args[1])) is None or exponent.denominator != 1):
            yield part.args[0]
