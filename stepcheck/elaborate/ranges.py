"""The range of the variable of an optimum or a limit: all that is assumed of it."""

from __future__ import annotations

from ..terms import (
    INFINITY,
    INTEGERS,
    NATURALS,
    NATURALS0,
    ONE,
    REALS,
    ZERO,
    Side,
    Term,
    add,
    conjunction,
    conjuncts,
    node,
    rel,
    substitute,
    transform,
    value_of,
)
from ..terms.distributions import DISTRIBUTIONS
from ..terms.statements import DECLARATIONS, index_symbols
from . import spelling
from .problem import Problem, Refusal
from .sizes import bounds_on, whole_range

_WHOLE = (NATURALS, NATURALS0, INTEGERS)


def fix_ranges(problem: Problem) -> None:
    if not problem.find(("optimum", "limit")):
        return
    laws = (part.args[1] for part in problem.supposed if part.op == "distributed" and part.args[1].op == "law")
    known = (
        law
        for law in laws
        if law.name in DISTRIBUTIONS and len(law.args) == DISTRIBUTIONS[law.name].arity and law.name != "normal"
    )
    facts = [*problem.supposed, *(one for law in known for one in DISTRIBUTIONS[law.name].requires(*law.args))]

    def ranged(part: Term) -> Term:
        if part.op == "optimum":
            return _eliminated(_constrained(problem, part, facts))
        return _directed(problem, part, facts) if part.op == "limit" else part

    problem.rewrite(lambda term: transform(term, ranged) if term.has(("optimum", "limit")) else term)


def _is_declared_whole(symbol: Term, facts: list[Term]) -> bool | None:
    """None if no fact gives the symbol's set."""
    groups = [fact.args[1] for fact in facts if fact.op == "member" and fact.args[0] is symbol]
    return any(group in _WHOLE or group.op == "range" for group in groups) if groups else None


def _constrained(problem: Problem, optimum: Term, facts: list[Term]) -> Term:
    """The optimum under every fact about its variables. σ² ranges over σ > 0, and a counter over the integers."""
    variables, body, constraint = optimum.args
    bound = frozenset(optimum.bound)
    written = conjuncts(constraint)
    equations = (fact.args for fact in facts if fact.relation == "=")
    formulas = {
        name: value for name, value in equations if name.op == "sym" and name not in bound and value.free & bound
    }
    assumed = [one for fact in facts if _is_constraint(one := _written_out(fact, formulas), bound)]
    assumed += (rel("=", value, name) for name, value in formulas.items() if _is_fixed(problem, name, value, optimum))
    assumed = _beside_written(problem, written, assumed)
    for left, right in (fact.args for fact in facts if fact.relation == "=" and not fact.has(("idx",))):
        if left.free and left.free <= bound and not left.has(("diff",)) and right.free - bound - problem.claim.free:
            raise Refusal("an equation gives the variable of an optimum by other symbols, whose range may limit it")
    if any(fact.relation == "=" and fact.args[0] in bound and not fact.args[1].free for fact in assumed):
        problem.no_counterexample = "the value that is assumed of a variable may not be meant to constrain the optimum"
    positive = [rel(">", variable.args[0], 0) for variable in variables.args if variable.op == "pow"]
    parts = list(dict.fromkeys((*written, *positive, *assumed)))
    for symbol in optimum.bound:
        own = [part for part in parts if symbol in part.free]
        whole = _is_declared_whole(symbol, own)
        if whole is None:
            bounds = dict(bounds_on(symbol, written))
            two_sided = len(bounds) == 2 and set(bounds.values()) != {ZERO, ONE}
            whole = (two_sided or symbol in index_symbols(body)) and spelling.is_counter(symbol)
            if not whole and (
                symbol in index_symbols(body) or (spelling.is_counter(symbol) and ONE in bounds.values())
            ):
                raise Refusal(f"it is not stated whether {symbol.name} takes whole values only")
            if whole and symbol not in index_symbols(body) and any(end.op == "neg" for end in bounds.values()):
                problem.no_counterexample = f"it is not stated whether {symbol.name} takes whole values only"
        from_zero = any(
            part.args[1].args[:1] == (ZERO,) for part in own if part.op == "member" and part.args[1].op == "range"
        )
        if from_zero and not spelling.is_counter(symbol) and _is_declared_whole(symbol, facts) is None:
            raise Refusal(f"it is not stated whether {symbol.name} takes whole values only")
        if whole:
            limits = [part for part in own if part is not node("member", symbol, INTEGERS)]
            within = whole_range(symbol, limits) if all(map(_has_whole_ends, limits)) else None
            parts = [part for part in parts if not within or part not in own]
            parts.append(node("member", symbol, within or INTEGERS))
    return optimum.with_args((variables, body, conjunction(*dict.fromkeys(parts))))


def _is_fixed(problem: Problem, name: Term, value: Term, optimum: Term) -> bool:
    """Whether c = x + y is a constraint, like x + y = c, and not just a name for a part of the function."""
    if value in optimum.args[1].walk():
        return False
    several = len(value.free.intersection(optimum.bound)) > 1
    if name in problem.claim.free and not several:
        problem.no_counterexample = "an assumed equation may constrain the optimum"
    return several


def _beside_written(problem: Problem, written: list[Term], assumed: list[Term]) -> list[Term]:
    """The assumptions that apply beside a written range. Under a written set, they may be about a free x instead."""
    sets = {part.args[0] for part in written if part.op == "member"}
    further = [
        fact
        for fact in assumed
        if fact not in written
        and not (fact.op == "member" and fact.args[1].op == "numbers" and fact.args[0] not in sets)
    ]
    if any(fact.free & part.free for fact in further for part in written):
        problem.no_counterexample = "it is not clear whether the assumptions limit the written range of the optimum"
    if any(fact.free & (sets - problem.claim.free) for fact in further):
        raise Refusal("an optimum has a written set, and the assumptions give its variable another")
    return [fact for fact in assumed if fact not in further or fact.free.isdisjoint(sets)]


def _written_out(fact: Term, formulas: dict[Term, Term]) -> Term:
    """What is assumed of s = x + y is assumed of x and y."""
    return fact if fact.relation == "=" and formulas.get(fact.args[0]) is fact.args[1] else substitute(fact, formulas)


def _has_whole_ends(limit: Term) -> bool:
    """Whether a bound is on whole numbers alone, so that rounding it changes nothing."""
    ends = (part for part in limit.walk() if part is not limit)
    plain = all(
        spelling.is_whole(part) or spelling.is_count(part)
        if part.op == "sym"
        else part.is_a("num", "add", "neg", "numbers")
        for part in ends
    )
    return plain or (limit.op == "member" and limit.args[1].op == "range")


def _is_constraint(fact: Term, variables: frozenset[Term]) -> bool:
    """Whether the fact restricts the variables. One that gives a place, such as μ = x̄ or ℓ′(μ) = 0, does not."""
    if variables.isdisjoint(fact.free) or fact.op in DECLARATIONS or fact.is_a("iff", "similar"):
        return False
    if fact.op == "implies":
        return all(part.relation != "=" for part in conjuncts(fact.args[0]))
    if fact.relation == "=" and (fact.has(("diff",)) or any(side.op == "optimum" for side in fact.args)):
        return False
    if fact.relation != "=":
        return fact.op != "member" or fact.args[1].op != "space"
    left, right = fact.args
    subject = left.args[0] if left.op == "pow" and left.args[0] in variables and right.free else left
    fixes_one = len(variables) > 1 and not right.free
    return subject.op != "sym" or (subject in variables and (fixes_one or not variables.isdisjoint(right.free)))


def _eliminated(optimum: Term) -> Term:
    """The greatest or least value under x + y = 1 is that of the function of x, with 1 − x in place of y."""
    variables, body, constraint = optimum.args
    parts = conjuncts(constraint)
    if len(variables.args) < 2 or optimum.optimum.startswith("arg"):
        return optimum
    for equation in (part for part in parts if part.relation == "="):
        for y in reversed(variables.args):
            if y.op == "sym" and (value := _solved_for(y, *equation.args) or _solved_for(y, *equation.args[::-1])):
                rest = conjunction(*(part for part in parts if part is not equation))
                kept = node("tuple", *(x for x in variables.args if x is not y))
                return _eliminated(optimum.with_args((kept, *(substitute(one, {y: value}) for one in (body, rest)))))
    return optimum


def _solved_for(y: Term, side: Term, other: Term) -> Term | None:
    """The value of y, if it occurs once, under sums and non-zero numerical factors."""
    holders = [arg for arg in side.args if y in arg.free]
    if y in other.free or (side is not y and len(holders) != 1):
        return None
    if side is y:
        return other
    rest = [arg for arg in side.args if y not in arg.free]
    if side.op == "neg":
        return _solved_for(y, holders[0], -other)
    if side.op == "add":
        return _solved_for(y, holders[0], other - add(*rest))
    if side.op == "mul" and len(rest) == 1 and value_of(rest[0]):
        return _solved_for(y, holders[0], other / rest[0])
    return None


def _is_plain_bound(variable: Term, fact: Term) -> bool:
    if fact.op == "member" and fact.args[0] is variable:
        return fact.args[1].is_a("numbers", "interval", "range")
    return fact.op == "rel" and fact.relation != "=" and variable in fact.args


def _directed(problem: Problem, limit: Term, facts: list[Term]) -> Term:
    """A limit stays in the range of its variable: on one side of an end of it, and on the integers for a counter."""
    variable, body, point = limit.args
    own = [
        fact
        for fact in facts
        if variable in fact.free and not fact.is_a("random", "iid", "independent") and not fact.has(("limit", "idx"))
    ]
    if point in (INFINITY, -INFINITY) and not all(_is_plain_bound(variable, fact) for fact in own):
        problem.no_counterexample = "the assumptions may keep the variable of the limit to some values"
    if point is INFINITY:
        whole = _is_declared_whole(variable, own)
        counts = any(variable in part.args[3].free for part in body.find(("sum", "prod")))
        if whole is None:
            whole = spelling.is_whole(variable) and not any(variable in part.args for part in body.find(("integral",)))
        if counts or whole or variable in index_symbols(body):
            return node("limit", *limit.args, data="whole")
    if limit.side or point in (INFINITY, -INFINITY):
        return limit
    sides: set[Side] = set()
    for fact in (one for one in own if one is not node("member", variable, REALS)):
        bounds = bounds_on(variable, [fact])
        for relation, bound in bounds or [("=", fact)]:
            ours, theirs = value_of(point), value_of(bound)
            if relation[0] in "<>" and (bound is point or (ours is not None and ours == theirs)):
                sides.add("+" if relation[0] == ">" else "-")
            elif relation != "!=" and (None in (ours, theirs) and bound not in (INFINITY, -INFINITY)):
                problem.no_counterexample = "the assumptions may keep the variable of the limit to one side"
    return node("limit", *limit.args, data=sides.pop()) if len(sides) == 1 else limit
