"""Under ∇ a name is a function of x, y and z, and r is the position or its length."""

from __future__ import annotations

from ...terms import Head, Term, call, node, ordered, sym
from ...terms.templates import DOT, NABLA, pattern
from .. import spelling
from ..problem import Problem
from . import names
from .components import Components, NotSpatial
from .names import COORDINATES, TIME

_POSITION = node("tuple", *COORDINATES)
_DISTANCE = call("sqrt", COORDINATES[0] ** 2 + COORDINATES[1] ** 2 + COORDINATES[2] ** 2)


def with_fields(problem: Problem, components: Components) -> tuple[Term, tuple[Term, ...], str | None]:
    """The claim and the facts with each field a function, and why a counterexample would rest on a guess."""
    operands = _operands(problem)
    if not operands:
        return problem.claim, problem.facts, None
    places = {name: place for name in ordered(problem.names) if (place := _place(name))}
    if any(
        not places.keys().isdisjoint(equation.free) and not _operands_in(equation) for equation in problem.equations
    ):
        raise NotSpatial  # the position is given otherwise
    variables = (*COORDINATES, *[TIME] * (TIME in problem.names))
    fixed = {*variables, *places, *components.axes}
    direct = {operand.name for operand in operands}
    fields, guess = set(), None
    for operand in operands:
        is_explicit = not operand.free.isdisjoint((*COORDINATES, *places))
        uses = [use for use in operand.find(("sym", "apply")) if use not in fixed and _is_plain(use, variables)]
        moving = [use for use in uses if use.name in direct or not _may_be_constant(use, is_explicit, components)]
        for use in moving if moving or is_explicit else uses:
            fields.add(use.name)
            is_factor = use.name not in {*direct, *components.vectors} and not names.is_function_letter(use.name)
            if is_explicit or is_factor or (use.args and use.args != variables):
                guess = f"it is not stated how {use.name} depends on position"
    varied = {part.args[1] for part in problem.claim.find(("diff",))}
    if not varied.isdisjoint(COORDINATES) and COORDINATES[2] not in varied:
        guess = "its fields may lie in a plane or on a line"
    if places and any(names.unit_letter(name) == "z" or spelling.is_angle(name) for name in problem.names):
        guess = "r may be the distance from an axis"
    fields |= {names.component(name, axis) for name in fields & components.vectors for axis in "xyz"}

    def shown(term: Term) -> Term:
        if term in places:
            return places[term]
        if term.name not in fields or not term.is_a("sym", "apply"):
            return term.with_args(map(shown, term.args))
        if not _is_plain(term, variables):
            raise NotSpatial
        field = node("apply", *variables, data=Head(term.name, "(" + "," * (len(variables) - 1)))
        for variable, order in zip(term.args, term.signature.orders if term.args else (), strict=False):
            for _ in range(order):
                field = node("diff", field, variable, data="partial")
        return field

    if any(not places.keys().isdisjoint(part.args[1].free) for part in problem.find(("diff",))):
        raise NotSpatial
    return shown(problem.claim), tuple(map(shown, problem.facts)), guess


def _may_be_constant(use: Term, beside_position: bool, components: Components) -> bool:
    """The k of k⃗ · r⃗ is, and so are E₀ and μ beside a field."""
    is_vector = use.name in components.vectors
    if is_vector and not beside_position:
        return False
    return spelling.is_initial(use) or spelling.looks_constant(sym(names.without_font(use.name)))


def _operands_in(term: Term) -> list[Term]:
    return [part.args[0] for part in term.find(("opaque",)) if part.args and pattern(part).startswith(NABLA)]


def _operands(problem: Problem) -> list[Term]:
    found = _operands_in(node("tuple", problem.claim, *problem.stated))
    for product in problem.find(("mul",)):
        if pattern(product.args[-2]) == DOT and pattern(product.args[-2].args[1]) == NABLA:
            found.append(product.args[-1])
    return found


def _is_plain(use: Term, variables: tuple[Term, ...]) -> bool:
    """Whether it is a name with no arguments, or with some of the variables."""
    return set(use.args) <= set(variables) and len(set(use.args)) == len(use.args)


def _place(name: Term) -> Term | None:
    if name.op != "sym":
        return None
    if names.unit_letter(name) == "r":
        return _POSITION / _DISTANCE
    return _DISTANCE if name.name == "r" else _POSITION if names.without_font(name.name) == "r" else None
