"""That some values solve a problem, or give all its solutions, as statements without the unknowns."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

from ..terms import (
    INFINITY,
    ZERO,
    Context,
    DefinitionError,
    E,
    Term,
    call,
    conjunction,
    conjuncts,
    fresh,
    node,
    number,
    ordered,
    rel,
    replace,
    substitute,
    sym,
    transform,
    value_of,
)
from ..terms.statements import shift_of
from .problem import Refusal
from .sizes import bounds_on

_ENTIRE = ("exp", "sin", "cos", "sinh", "cosh")
_NOT_EXPLICIT = "only an equation that gives its highest derivative, or its last term, is known to have one solution"


class _Equation(NamedTuple):
    """A differential equation or recurrence `gap = 0`, with a symbol for each derivative or shift, lowest first."""

    gap: Term
    levels: list[Term]
    variable: Term
    least: int


def solved(claim: Term, context: Context) -> Term:
    """What `solves` claims. Raises `Refusal`."""
    candidate, problem = claim.args
    cases = [_values(case) for case in (candidate.args if candidate.op == "or" else (candidate,))]
    fits = conjunction(*(_put_in(values, problem) for values in cases))
    allowed = [fact for values in cases for fact in _required_of(values, context)]
    if not claim.strict:
        return conjunction(fits, *allowed)
    if all(name.op == "sym" for values in cases for name in values):
        return conjunction(node("iff", problem, candidate), *allowed)
    if len(cases) > 1 or len(cases[0]) > 1:
        raise Refusal("only for one unknown function or sequence is it decided whether there are other solutions")
    [(name, value)] = cases[0].items()
    return conjunction(fits, *_no_other(name, value, problem, context))


def _required_of(values: dict[Term, Term], context: Context) -> list[Term]:
    """A number that is given to an unknown has the sign and the set that are assumed of the unknown."""
    numbers = {name: value for name, value in values.items() if name.op == "sym" and not value.free}
    bounds = (fact for fact in context.facts if fact.is_a("rel", "member") and fact.relation != "=")
    return [substitute(fact, numbers) for fact in bounds if fact.free and fact.free <= numbers.keys()]


def _values(case: Term) -> dict[Term, Term]:
    if any(part.relation != "=" for part in conjuncts(case)):
        raise Refusal("a solution gives each unknown a value")
    return {part.args[0]: part.args[1] for part in conjuncts(case)}


def _put_in(values: dict[Term, Term], problem: Term) -> Term:
    """A derivative in an unknown is taken before its value is put in."""
    functions = [(name, value) for name, value in values.items() if name.op != "sym"]
    try:
        defined = reduce(lambda context, pair: context.define(*pair), functions, Context())
    except DefinitionError as error:
        raise Refusal(f"this is no value of an unknown: {error}") from None
    if any(name.head not in problem.free for name in values):
        raise Refusal("the problem does not have one of the unknowns")
    return substitute(defined.unfold(problem), {name: value for name, value in values.items() if name.op == "sym"})


def _no_other(name: Term, value: Term, problem: Term, context: Context) -> list[Term]:
    """By the theorem of Picard and Lindelöf, or by induction, the first values fix the solution.

    So it is the only one if they are all given. It is the general one if its constants can match any first values.
    """
    if len(name.args) != 1:
        raise Refusal("only in one variable is it decided whether there are other solutions")
    (variable,) = name.args
    parts = conjuncts(problem)
    laws = [part for part in parts if variable in _at_points(part, name).free]
    if len(laws) != 1 or any(part.relation != "=" for part in parts):
        raise Refusal("only for one equation is it decided whether there are other solutions")
    equation = _with_levels(laws[0], name)
    order, top = len(equation.levels) - 1, equation.levels[-1]
    if not order or _degree(equation.gap, {top}) != 1:
        raise Refusal(_NOT_EXPLICIT)
    leading = substitute(equation.gap, {top: number(1)}) - substitute(equation.gap, {top: ZERO})
    if _degree(equation.gap, set(equation.levels)) != 1 and not _is_free_of_lower(equation.gap, equation.levels):
        raise Refusal(_NOT_EXPLICIT)
    leading = substitute(leading, dict.fromkeys(equation.levels, ZERO))
    constants = [symbol for symbol in ordered(value.free - problem.free - {variable}) if symbol.op == "sym"]
    conditions = [_at_points(part, name) for part in parts if part is not laws[0]]
    if conditions:
        start = _start(conditions, name, order)
        return _regular(equation, leading, name, context, start)
    if (
        len(constants) != order
        or _degree(value, set(constants)) != 1
        or _degree(equation.gap, set(equation.levels)) != 1
    ):
        raise Refusal(f"all solutions are known only of a linear equation, as a combination with {order} constants")
    return [*_regular(equation, leading, name, context, None), _independent(name, value, constants)]


def _at_points(statement: Term, name: Term) -> Term:
    """The statement with y′(a) for a derivative of y that is taken at a point."""

    def marked(part: Term) -> Term:
        inner = part.args[0] if part.op == "diff" else part.args[1] if part.op == "at" else part
        if inner is part or inner.op != "apply" or inner.head is not name.head:
            return part
        if part.op == "at":
            return substitute(inner, {part.args[0]: part.args[2]})
        raised = inner.signature._replace(orders=(sum(inner.signature.orders) + 1,))
        return Term("apply", inner.args, raised) if inner.args == part.args[1:] else part

    return transform(statement, marked)


def _with_levels(law: Term, name: Term) -> _Equation:
    gap = _at_points(law.args[0] - law.args[1], name)
    variable, levels = name.args[0], {}
    for use in (part for part in gap.find((name.op,)) if part.head is name.head):
        shift = shift_of(use.args[0], variable)
        if shift is None or (name.op == "apply" and shift):
            raise Refusal(_NOT_EXPLICIT)
        levels[use] = shift + sum(use.signature.orders)
    least = min(levels.values()) if name.op == "idx" else 0
    symbols = [sym(f"#y{level}") for level in range(max(levels.values()) - least + 1)]
    return _Equation(
        replace(gap, {use: symbols[level - least] for use, level in levels.items()}), symbols, variable, least
    )


def _degree(term: Term, symbols: set[Term]) -> int | None:
    """0 if it is free of the symbols, 1 if it is linear in them, and otherwise None."""
    if symbols.isdisjoint(term.free) or term in symbols:
        return int(term in symbols)
    found = [_degree(arg, symbols) for arg in term.args]
    if None in found or not term.is_a("add", "neg", "mul", "div") or (term.op == "div" and found[1]):
        return None
    return 1 if term.op != "mul" or found.count(1) == 1 else None


def _is_free_of_lower(gap: Term, levels: Sequence[Term]) -> bool:
    """Whether the highest level has a coefficient without the others."""
    holders = (part for part in gap.find(("mul", "div")) if levels[-1] in part.free)
    return all(part.free.isdisjoint(levels[:-1]) for part in holders)


def _start(conditions: Sequence[Term], name: Term, order: int) -> Term:
    """The point at which the conditions give every lower derivative, or the first of so many terms that they give."""
    uses = [one.args[0] for one in conditions if one.args[0].head is name.head and name.head not in one.args[1].free]
    if name.op == "apply":
        for point in ordered({use.args[0] for use in uses}):
            if {sum(use.signature.orders) for use in uses if use.args[0] is point} >= set(range(order)):
                return point
    places = sorted(place for use in uses if (place := value_of(use.args[0])) is not None)
    if name.op == "idx" and places and places[:order] == [places[0] + step for step in range(order)]:
        return number(places[0])
    raise Refusal(f"it is the only solution for certain only if {order} initial values are given")


def _regular(equation: _Equation, leading: Term, name: Term, context: Context, start: Term | None) -> list[Term]:
    """That the equation can be solved for its highest level everywhere, and is smooth in the others."""
    t, gap = equation.variable, equation.gap
    point = fresh(sym("s"), gap.free | leading.free)
    if name.op == "idx":
        first = ZERO if start is None else start
        lows = [value for relation, bound in bounds_on(t, context.facts) if (value := value_of(bound)) is not None]
        if start is not None and (max(lows, default=0) > (value_of(first) or 0) - equation.least):
            raise Refusal("the recurrence may not reach back to its initial values")
        if len(lows) < len(bounds_on(t, context.facts)) or any(one[0][0] != ">" for one in bounds_on(t, context.facts)):
            raise Refusal("the recurrence may not hold for every later index")
        within = node("range", first - equation.least if start is not None else number(max(lows, default=0)), INFINITY)
        return [node("forall", point, rel("!=", substitute(leading, {t: point}), 0), within)]
    divisors = [leading, *_divisors(gap, t, equation.levels)]
    ends = {"<": INFINITY, ">": -INFINITY}
    bounds = bounds_on(t, context.facts)
    own = [fact for fact in context.facts if t in fact.free]
    if len(bounds) < len(own) or any(relation[0] not in ends for relation, _ in bounds):
        raise Refusal("the variable may not range over an interval")
    ends.update((relation[0], bound) for relation, bound in bounds)
    if start is not None and (ends[">"], ends["<"]) != (-INFINITY, INFINITY):
        inside = [rel("<=", ends[">"], start), rel("<=", start, ends["<"])]
    else:
        inside = []
    within = node("interval", ends[">"], ends["<"], data="()")
    nonzero = [node("forall", point, rel("!=", substitute(one, {t: point}), 0), within) for one in divisors]
    at_start = [rel("!=", substitute(one, {t: start}), 0) for one in divisors] if start is not None else []
    return [
        *(one if t in divisor.free else one.args[1] for one, divisor in zip(nonzero, divisors, strict=True)),
        *at_start,
        *inside,
    ]


def _divisors(gap: Term, variable: Term, levels: Sequence[Term]) -> list[Term]:
    """What is divided by. All else must be smooth for every value of the variable and of the unknown."""
    found = []
    for part in gap.walk():
        if part.free.isdisjoint((variable, *levels)) or part.is_a("sym", "add", "neg", "mul"):
            continue
        exponent = value_of(part.args[1]) if part.op == "pow" else None
        is_power = exponent is not None and exponent.denominator == 1 and exponent >= 0
        if part.op == "div" and part.args[1].free.isdisjoint(levels):
            found.append(part.args[1])
        elif not (is_power or part.function in _ENTIRE or (part.op == "pow" and part.args[0] is E)):
            raise Refusal("the equation is not plainly smooth, so it may have other solutions")
    return found


def _independent(name: Term, value: Term, constants: Sequence[Term]) -> Term:
    """That the Wronskian of the parts that the constants multiply is not zero; for a recurrence, the Casoratian."""
    (t,) = name.args
    nothing = dict.fromkeys(constants, ZERO)
    rows = [[substitute(value, {**nothing, one: number(1)}) - substitute(value, nothing) for one in constants]]
    while len(rows) < len(constants):
        step = (
            node("diff", one, t, data="d") if name.op == "apply" else substitute(one, {t: t + 1}) for one in rows[-1]
        )
        rows.append(list(step))
    entries = [entry for row in rows for entry in row]
    return rel("!=", call("det", node("matrix", *entries, data=(len(rows), len(rows)))) if rows[1:] else entries[0], 0)
