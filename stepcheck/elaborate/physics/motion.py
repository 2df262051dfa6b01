"""Names that move: beside a derivative in t, ẋ makes x a function of t, and beside one in x, y′ makes y one of x."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial
from itertools import pairwise

from ...terms import REALS, Head, Term, apply, node, ordered, replace, substitute, sym, transform
from ...terms.shapes import Shapes
from ...terms.statements import is_in, random_heads
from ...terms.templates import PRIME, SUBSCRIPT, pattern
from .. import spelling
from ..problem import Problem, Refusal
from . import names
from .names import COORDINATES, TIME

_WEIGHT = frozenset(map(sym, "mg"))


def fix_motion(problem: Problem) -> None:
    if problem.claim.free >= _WEIGHT and any(_is_weight(product.args) for product in problem.claim.find(("mul",))):
        problem.add(is_in(REALS, sym("g")))
    if problem.claim.has(("opaque",)):
        _write_out_primes(problem)
        problem.claim = transform(problem.claim, _without_held_variables)
    for velocity in (part.args[1] for part in problem.claim.find(("diff",))):
        if velocity.op == "sym" and (mark := names.marked(velocity.name)) and mark.order == 1:
            _name_velocity(problem, velocity, mark)
    derivatives = [part for part in problem.claim.find(("diff",)) if part.style == "d"]
    for x in dict.fromkeys(part.args[1] for part in derivatives if part.args[1] in (TIME, COORDINATES[0])):
        if moving := _moving(problem, x, [part.args[0] for part in derivatives if part.args[1] is x]):
            _move(problem, x, moving)


def _is_weight(factors: tuple[Term, ...]) -> bool:
    """The g of mg is no function."""
    return any(set(pair) == _WEIGHT for pair in pairwise(factors))


def _name_velocity(problem: Problem, velocity: Term, mark: names.Marked) -> None:
    """A derivative in q̇ must see it however it is written, and one in q must see q(t)."""
    x, position = TIME if mark.dotted else COORDINATES[0], sym(mark.base)
    path = apply(mark.base, x)
    slopes = (
        *(node("diff", one, x, data="d") for one in (position, path)),
        Term("apply", (x,), Head(mark.base, "(", (1,))),
    )
    problem.rewrite(partial(replace, parts={**dict.fromkeys(slopes, velocity), path: position}))


def _write_out_primes(problem: Problem) -> None:
    """(uv)′ and (x y)′ are derivatives in x, or in t if only that occurs."""
    free = problem.claim.free
    x = TIME if TIME in free and COORDINATES[0] not in free else COORDINATES[0]
    primed = {mark.base for name in free if (mark := names.marked(name.name)) and not mark.dotted}
    if x.name in primed or Shapes(problem.facts).declared or {TIME, COORDINATES[0]} <= free:
        return

    def written_out(part: Term) -> Term:
        if pattern(part) != PRIME or not any(names.is_function_letter(name) for name in primed):
            return part
        letters = (name for name in part.free if name.op == "sym" and name is not x)
        if all(names.is_function_letter(name.name.rstrip("'")) or spelling.looks_constant(name) for name in letters):
            return node("diff", part.args[0], x, data="d")
        return part

    problem.claim = transform(problem.claim, written_out)


def _without_held_variables(term: Term) -> Term:
    """(∂P/∂T)_V is the plain partial derivative of a formula in T and V, whose other letters are constants."""
    if pattern(term) != SUBSCRIPT or term.args[0].op != "diff" or term.args[0].style != "partial":
        return term
    (body, variable), held = term.args[0].args, term.args[1].free
    others = body.free - held - variable.free
    is_explicit = bool(body.args) and held <= body.free and all(map(_is_constant_of_a_gas, others))
    return term.args[0] if is_explicit and held.isdisjoint(variable.free) else term


def _is_constant_of_a_gas(name: Term) -> bool:
    return name.op == "sym" and (spelling.looks_constant(name) or name.name in ("R", "N"))


def _moving(problem: Problem, x: Term, bodies: list[Term]) -> dict[Term, Term]:
    """The function of x, or its derivative, that each name stands for."""
    orders: dict[Term, tuple[str, int]] = {}
    for name in ordered(name for name in problem.names if name.op == "sym"):
        mark = names.marked(name.name)
        if mark and (
            x is TIME if mark.dotted else names.is_function_letter(mark.base) and _is_only_variable(problem, x)
        ):
            orders |= {name: (mark.base, mark.order), sym(mark.base): (mark.base, 0)}
    if any(name.name.endswith("'") for name in orders):  # beside f′, g is a function too
        letters = (name for body in bodies for name in ordered(body.free) if name.op == "sym" and name not in orders)
        orders |= {name: (name.name, 0) for name in letters if names.is_function_letter(name.name)}
    coordinates = {part.args[1] for part in problem.claim.find(("diff",)) if part.style == "partial"}
    for slope in bodies:  # beside dθ(t)/dt, a bare θ is θ(t)
        if slope.op == "apply" and slope.args == (x,) and sym(slope.name) in problem.claim.free:
            orders[sym(slope.name)] = slope.name, 0
    for body in bodies:  # a coordinate that has a total derivative moves along a path
        if body.is_a("sym", "apply") and body.args in ((), (x,)) and sym(body.name) in coordinates:
            orders[sym(body.name)] = body.name, 0
    for body in (body for body in bodies if x not in body.free):
        vectors = [name for name in body.free if name.op == "sym" and names.may_turn(name)]
        vectors = vectors if body.has(("opaque",)) else list(filter(names.has_arrow, vectors))
        orders |= {
            name: (name.name, 0) for name in ordered(vectors) if name not in orders and not spelling.is_initial(name)
        }
    given = {fact.args[0] for fact in problem.stated if fact.relation == "=" and x in fact.args[1].free}
    matrices = {name for name in Shapes(problem.facts).declared if not names.has_arrow(name)}
    if not orders.keys().isdisjoint((x, *given, *matrices, *random_heads(problem.facts))):
        return {}
    return {
        name: node("apply", x, data=Head(base, "(", (order,) if order else ()))
        for name, (base, order) in orders.items()
    }


def _is_only_variable(problem: Problem, x: Term) -> bool:
    return all(part.args[1] is x or part.style != "d" for part in problem.claim.find(("diff",)))


def _show_arguments(problem: Problem, x: Term, moving: Mapping[Term, Term]) -> None:
    """The f of ∂f/∂y, for a y that moves, has the arguments that the claim shows, or else those in which it varies."""
    slopes = [part for part in problem.claim.find(("diff",)) if part.args[0].op == "sym" and part.args[0] not in moving]
    for name in dict.fromkeys(part.args[0] for part in slopes if part.args[1] in moving):
        shown = [use for use in problem.claim.find(("apply",)) if use.name == name.name]
        variables = (
            [sym(arg.name) for arg in shown[0].args]
            if shown
            else ordered({part.args[1] for part in slopes if part.args[0] is name})
        )
        if not set(variables) <= {x, *moving}:
            raise Refusal("it is not known how the differentiated symbol depends on the variable")
        problem.rewrite(partial(replace, parts={name: apply(name.name, *variables)}))


def _move(problem: Problem, x: Term, moving: Mapping[Term, Term]) -> None:
    """A partial derivative, as of a Lagrangian in q or q̇, is taken first and the functions put in after."""
    coordinates = {part.args[1] for part in problem.claim.find(("diff",)) if part.style != "d"}
    if x in coordinates and coordinates.isdisjoint(moving):
        return

    _show_arguments(problem, x, moving)

    def moved(term: Term) -> Term:
        if term.free.isdisjoint(moving):
            return term
        is_total = term.op == "diff" and term.style == "d" and term.args[1] is x
        if term.args and (is_total or not (term.op == "diff" or set(term.bound) - {x})):
            return term.with_args(map(moved, term.args))
        if term.op == "diff" and (
            term.args[0].op == "sym" or any(x is one.args[1] for one in term.args[0].find(("diff",)))
        ):
            raise Refusal("it is not known how the differentiated symbol depends on the variable")
        return substitute(term, moving)

    problem.rewrite(moved)
    unexplained = {name.head for name in moving.values()} - {
        use.head for use in problem.claim.find(("apply",)) if use.signature.orders
    }
    slopes = (part.args[0].head for part in problem.claim.find(("diff",)))
    if unexplained.difference(slopes) or any(len(use.args) > 1 for use in problem.claim.find(("apply",))):
        problem.no_counterexample = "it is not stated which symbols depend on the variable"
