"""Global maxima and minima, and the relations that notes write as `=` when they mean less."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import islice, permutations
from typing import NamedTuple

from ...terms import Term, call, conjuncts, node, rel, substitute
from ...terms.statements import AVERAGES, varied_by
from ..core import GIVEN, RETRY, Algebra, Area, Mode
from ..elementary.arithmetic import invert
from ..elementary.derivatives import derivative
from ..elementary.powers import exponential, logarithm
from ..forms import Form, Stuck, cancel
from ..signs import NEGATIVE, NONZERO, POSITIVE
from .monotony import Line, Minimum, prove_briefly

#: How many orders of the variables are tried: every order of three.
MOST_ORDERS = 6
_LEAST = "a function is least where it stops falling and starts rising"
_GREATEST = "a function is greatest where it stops rising and starts falling"


class Optimum(NamedTuple):
    value: Term
    points: dict[Term, Term]
    unique: bool


def _renamed(algebra: Algebra, term: Term) -> tuple[list[Term], Term, list[Term]]:
    """The variables, the function to minimise and the constraints, with variables that nothing else mentions."""
    names = {symbol: algebra.variables.new_symbol() for symbol in term.bound}
    body, constraint = (substitute(arg, names) for arg in term.args[1:])
    return list(names.values()), -body if term.optimum in ("max", "argmax", "sup") else body, conjuncts(constraint)


def _is_harmless(limits: list[Term], variables: list[Term]) -> bool:
    """Whether each limit is the only one on its variable and bounds it by a number, so that they can all be met."""
    bounded = [limit.args[0] for limit in limits if limit.relation in (">", ">=", "<", "<=") and not limit.args[1].free]
    return len(set(bounded) & set(variables)) == len(limits)


def _minimise(
    algebra: Algebra, order: tuple[Term, ...], function: Term, limits: list[Term], sup: bool
) -> Optimum | None:
    """Minimise in the first variable for all values of the others, put the result in, and go on."""
    if not order:
        return Optimum(function, {}, True) if all(map(algebra.holds, limits)) else None
    x, rest = order[0], order[1:]
    if known := _is_harmless(limits, list(order)):
        algebra.learn(*limits, because=GIVEN)
    line = Line(algebra, x, (*algebra.facts.assumed, *limits), known=known)
    for found in _minima(line, function):
        if not isinstance(found, Minimum):
            algebra.need(*(_positive_radicand(fact) for fact in found if fact.free.isdisjoint(rest)), otherwise=RETRY)
        elif found.attained or (sup and not rest and line.exact and len(line.limits) == 1):
            # The least point of a wider range is the least point, if it meets the limits that the line left out.
            left = [substitute(limit, {x: found.point}) for limit in limits if x not in limit.free or not line.exact]
            value = substitute(function if found.attained else line.algebra.normal(function).term, {x: found.point})
            if inner := _minimise(algebra, rest, value, left, sup):
                points = {x: substitute(found.point, inner.points), **inner.points}
                return Optimum(inner.value, points, found.unique and inner.unique)
    return None


def _minima(line: Line, function: Term) -> Iterator[Minimum | list[Term]]:
    """Where the function turns more than once, compare it with its value at each point that might be least."""
    with line.algebra.conditions.in_mode(Mode.CHECK):
        corners = line.corners(function)
    with suppress(Stuck):
        yield from line.minima(function, unique=True)
    for point in (*line.tried, *corners):
        least = substitute(function, {line.x: point})
        if prove_briefly(line.algebra, rel(">=", function, least)):
            elsewhere = line.algebra.assuming(*line.limits, rel("!=", line.x, point))
            yield Minimum(point, prove_briefly(elsewhere, rel(">", function, least)), True)


def _positive_radicand(fact: Term) -> Term:
    """`√a > 0`, as `a > 0`."""
    roots = [part for part in fact.walk() if part.op == "pow" and part.args[1].op == "div" and part.free]
    return rel(">", max(roots, key=lambda part: part.size).args[0], 0) if roots and fact.relation == ">" else fact


def _solved(algebra: Algebra, term: Term) -> tuple[Term, list[Term]]:
    """The value of an optimum, and the value of each of its variables there."""
    variables, function, limits = _renamed(algebra, term)
    free_first = sorted(variables, key=lambda x: sum(x in limit.free for limit in limits))
    for order in islice(permutations(free_first), MOST_ORDERS):
        try:
            found = _minimise(algebra, order, function, limits, term.optimum in ("sup", "inf"))
        except Stuck:
            continue
        if found and (found.unique or not term.optimum.startswith("arg")):
            algebra.use(_GREATEST if term.optimum in ("max", "argmax", "sup") else _LEAST)
            points = [found.points[x] for x in variables]
            written = zip(term.args[0].args, points, strict=True)
            points = [point**2 if variable.op == "pow" else point for variable, point in written]
            return -found.value if term.optimum in ("max", "argmax", "sup") else found.value, points
    raise Stuck("the prover could not find the global optimum")


def never_reached(algebra: Algebra, term: Term) -> str | None:
    """At an optimum inside an open interval, the derivative is zero."""
    variables, function, limits = _renamed(algebra, term)
    if len(variables) != 1 or term.optimum in ("sup", "inf"):
        return None
    line = Line(algebra, variables[0], (*algebra.facts.assumed, *limits))
    if not line.exact or any(limit.relation not in ("<", ">") for limit in line.limits):
        return None
    line.algebra.normal(function)
    if line.algebra.holds(rel("!=", derivative(line.algebra, function, line.x), 0)):
        return "the derivative is nowhere zero, and the range has no end points"
    return None


def _optimum(algebra: Algebra, term: Term) -> Form | None:
    if term.optimum in ("min", "max") and (unknown := algebra.attempt(partial(_of_an_unknown, algebra, term))):
        return unknown
    if not term.optimum.startswith("arg"):
        return algebra.normal(_solved(algebra, term)[0])
    return algebra.normal(_solved(algebra, term)[1][0]) if len(term.bound) == 1 else None


def _of_an_unknown(algebra: Algebra, term: Term) -> Form | None:
    """min (c·g + d) = c·min g + d for c > 0, and max g = −min (−g). The optimum of an unknown g is taken to exist."""
    name, *others = term.args[0].args
    if others or name.op != "sym" or not any(name in use.free for use in term.args[1].find(("apply",))):
        return None
    x, sign = algebra.bind(name, node("tuple"), term), -1 if term.optimum == "max" else 1
    body, constraint = (substitute(arg, {name: x}) for arg in term.args[1:])
    function = algebra.real(algebra.normal(body)) * sign
    parts = {part: weight for part, weight in function.split_on(x).items() if not part.is_constant}
    if not any(part.atoms("apply") for part in parts):
        return None
    varying, scale = algebra.total(part * weight for part, weight in parts.items()), algebra.one
    constant = function - varying
    for part, weight in parts.items() if len(parts) == 1 else ():
        for direction in (1, -1):
            if algebra.signs.shows(weight * direction, POSITIVE):
                varying, scale = part * direction, weight * direction
    algebra.use("a constant comes out of an optimum, which is taken to exist")
    least = algebra.opaque(node("optimum", node("tuple", x), varying.term, constraint, data="min"), varying)
    return (scale * least + constant) * sign


def _items(algebra: Algebra, term: Term) -> list[Term] | None:
    if term.op == "tuple" or (term.op == "matrix" and 1 in term.dimensions):
        return list(term.args)
    return _solved(algebra, term)[1] if _is_position(term) else None


def _is_position(term: Term) -> bool:
    return term.op == "optimum" and term.optimum.startswith("arg")


def _relation(algebra: Algebra, statement: Term) -> bool:
    """Tuples are equal member by member; and two unknown functions with the same maximisers have the same argmax."""
    left, right = statement.args
    if statement.relation != "=":
        return False
    if _is_position(left) and _is_position(right) and left.args[::2] == right.args[::2]:
        a, b = (side.args[1] if side.optimum == "argmax" else -side.args[1] for side in statement.args)
        explicit = not left.has(("idx", "apply", *AVERAGES)) and left.free.isdisjoint(algebra.shapes.declared)
        exists = not explicit and not algebra.attempt(lambda: never_reached(algebra, left))
        if exists and _similar(algebra, node("similar", a, b, *left.args[0].args, data="same_maximiser"), left.args[2]):
            return True
    if not any(side.op == "tuple" or (_is_position(side) and len(side.bound) > 1) for side in statement.args):
        return False
    ours, theirs = _items(algebra, left), _items(algebra, right)
    if ours is None or theirs is None or len(ours) != len(theirs):
        raise Stuck("the two sides do not have the same number of members")
    return all(algebra.prove(rel("=", a, b)) for a, b in zip(ours, theirs, strict=True))


def _learn_tuples(algebra: Algebra, fact: Term) -> None:
    left, right = fact.args
    if fact.relation == "=" and left.op == right.op == "tuple" and len(left.args) == len(right.args):
        algebra.learn(*(rel("=", a, b) for a, b in zip(left.args, right.args, strict=True)), because=GIVEN)


def _similar(outer: Algebra, statement: Term, constraint: Term | None = None) -> bool:
    """As functions of the variables, a − b is constant, a/b is constant, or a is an increasing function of b."""
    variables = varied_by(statement)
    facts = [fact for fact in outer.facts.assumed if variables.isdisjoint(fact.free) or not _pins(fact, constraint)]
    algebra = outer.apart(*facts, *[constraint] if constraint else ())
    algebra.conditions.mode = outer.conditions.mode
    if statement.args[0].has(("prod",)):  # the other side may take logarithms, and so show its factors to be positive
        algebra.normal(statement.args[1])
    a, b = map(algebra.normal, statement.args[:2])
    if statement.similarity == "up_to_constant":
        return not _varying(a - b, variables)
    if statement.similarity == "proportional":
        return _ratio(algebra, a, b, variables, NONZERO)
    for first in _increasing_images(algebra, a):
        for second in _increasing_images(algebra, b):
            if _ratio(algebra, _varying(first, variables), _varying(second, variables), variables, POSITIVE):
                algebra.use("a strictly increasing function keeps the maximiser")
                return True
    algebra.need(
        *(rel(">", side, 0) for side in statement.args[:2] if side.is_a("sym", "idx", "apply")), otherwise=RETRY
    )
    return False


def _pins(fact: Term, constraint: Term | None) -> bool:
    """Whether a fact about the variables may hold at one point only, or outside the constraint's range."""
    if fact.op == "member" and fact.args[1].op == "space":
        return False
    return constraint is not None or (fact.op == "rel" and fact.relation == "=") or fact.op == "iff"


def _varying(form: Form, variables: frozenset[Term]) -> Form:
    """The form without its terms that are constant in the variables."""
    parts = form.split(lambda atom: not variables.isdisjoint(atom.term.free))
    varying = form.ring.total(part * coefficient for part, coefficient in parts.items() if not part.is_constant)
    return form.ring.zero if variables.isdisjoint(cancel(varying).free) else varying


def _ratio(algebra: Algebra, a: Form, b: Form, variables: frozenset[Term], allowed: int) -> bool:
    """Whether a = cb for a constant c of an allowed sign."""
    if not a or not b:
        return not a and not b
    proposal = cancel(a * invert(algebra, b))
    if len(groups := proposal.split(lambda atom: atom.kind == "exp")) == 1:
        ((growth, rest),) = groups.items()
        proposal = rest * exponential(algebra, logarithm(algebra, growth))
    if not variables.isdisjoint(proposal.free):
        return False
    # The proposal divides by b, which may be zero, so its sign is checked in an algebra that has not seen it.
    check = algebra.assuming()
    constant = check.normal(proposal.term)
    for part, _ in check.signs.factors(constant) if not check.signs.shows(constant, allowed) else ():
        if part.atom and not check.signs.shows(part, allowed):
            check.need(rel("!=" if allowed == NONZERO else ">", part.term, 0), otherwise=RETRY)
    return check.signs.shows(constant, allowed)


def _increasing_images(algebra: Algebra, form: Form) -> list[Form]:
    sign = algebra.signs.of(form)
    images = [form]
    if sign == POSITIVE:
        images.append(algebra.call("log", form))
    elif sign == NEGATIVE:
        images.append(-algebra.call("log", -form))
    if sign & POSITIVE == 0 or sign & NEGATIVE == 0:
        images.append(form * algebra.normal(call("abs", form.term)) if len(form.terms) == 1 else form)
    return images


AREA = Area(
    values={"optimum": _optimum}, statements={"rel": _relation, "similar": _similar}, facts={"rel": _learn_tuples}
)
