"""Differentials. That of a name is a number of its own, and that of a formula follows by the chain rule."""

from __future__ import annotations

from functools import partial

from ...terms import ZERO, Term, add, apply, fresh, node, ordered, replace, substitute, sym, transform
from ...terms.shapes import Shapes
from ...terms.statements import DECLARATIONS
from ...terms.templates import BETWEEN, DIFFERENTIAL, pattern
from .. import spelling
from ..problem import Problem, Refusal
from .expansion import line

_PREFIX = r"{\mathrm{d}}{"


def fix_differentials(problem: Problem) -> None:
    operands = [part.args[0] for part in problem.claim.find(("opaque",)) if pattern(part) == DIFFERENTIAL]
    if not operands and not _is_chain_rule(problem):
        return
    whole = node("tuple", *operands)
    binders = problem.claim.find(("integral", "antiderivative", "limit", "sum"))
    if whole.has(("opaque", "idx")) or any(DIFFERENTIAL in map(pattern, binder.walk()) for binder in binders):
        return
    is_process = problem.find(DECLARATIONS) or any(
        spelling.letter(name) in ("W", "B") for name in _differentiated(problem)
    )
    formulas = [operand for operand in operands if operand.op != "sym"]
    if (formulas and is_process) or Shapes(problem.facts).declared or any(map(spelling.is_operator, whole.free)):
        raise Refusal("differentials of random processes and of matrices are not understood")
    if formulas and _has_second_order(problem):
        raise Refusal("products of differentials are not understood")
    written = (part.args[0] for part in problem.find(("opaque",)) if pattern(part) == DIFFERENTIAL)
    plain = (part.args[1] for part in problem.find(("mul",)) if part.args[0] is sym("d"))
    given = (name for name, value in (equation.args for equation in problem.equations) if value.free)
    varied = {operand for operand in (*written, *plain, *given) if operand.op == "sym"}

    curves: dict[tuple[Term, ...], int] = {}

    def written_out(part: Term) -> Term:
        if pattern(part) == DIFFERENTIAL:
            return _differential(part.args[0], varied)
        if part.op == "diff" and part.style == "d" and part.args[0].op == part.args[1].op == "sym":
            return _of_name(part.args[0]) / _of_name(part.args[1])
        return _along_a_curve(part, curves) if _is_line_integral(part) else part

    problem.rewrite(lambda term: transform(term, written_out))
    if not formulas or problem.equations or whole.free - varied or problem.claim.has(("integral",)):
        problem.no_counterexample = "it is not stated how its differentials are related"


def _is_chain_rule(problem: Problem) -> bool:
    """Whether names alone are differentiated, once and totally, and the u of dy/du has a du/dx of its own.

    If so, drop the arguments that only say in which variables a name is differentiated.
    """
    slopes = problem.find(("diff",))
    bodies = [slope.args[0] for slope in slopes]
    variables = {slope.args[1] for slope in slopes}
    if not all(slope.style == "d" and slope.args[1].op == "sym" for slope in slopes) or variables.isdisjoint(bodies):
        return False
    if any(slope.args[0] is slope.args[1] for slope in slopes):
        return False
    shown = {body: sym(body.name) for body in bodies if body.op == "apply" and set(body.args) <= variables}
    uses = {use for use in problem.find(("apply",)) if use.name in {body.name for body in shown}}
    if not all(body.op == "sym" or body in shown for body in bodies) or any(
        use.signature.orders or use not in shown for use in uses
    ):
        return False
    problem.rewrite(partial(replace, parts=shown))
    return True


def _has_second_order(problem: Problem) -> bool:
    """Whether differentials are multiplied, as they are in an element of area and in Itô's calculus."""
    counts = (
        sum(DIFFERENTIAL in map(pattern, arg.walk()) for arg in part.args) + (part.op == "pow")
        for part in problem.find(("mul", "pow"))
    )
    return any(count > 1 for count in counts)


def _differentiated(problem: Problem) -> list[Term]:
    return [name for part in problem.find(("opaque",)) if pattern(part) == DIFFERENTIAL for name in part.free]


def _is_line_integral(term: Term) -> bool:
    is_contour = pattern(term) == "#2#1" and pattern(term.args[1]).startswith((r"\int_", r"\oint"))
    return is_contour or pattern(term) == BETWEEN


def _along_a_curve(integral: Term, curves: dict[tuple[Term, ...], int]) -> Term:
    """Between numbers, an integral with one differential is an ordinary one.

    Any other is over a parameter, of which each name is some function that belongs to the curve.
    """
    body, *curve = integral.args
    symbols = [name for name in ordered(body.free) if name.op == "sym"]
    variables = [name for name in map(sym, "xyzrst") if _of_name(name) in symbols]
    steps = [name for name in symbols if name.name.startswith(_PREFIX)]
    if not steps:
        return integral
    if len(curve) == 2 and len(variables) == len(steps) == 1 and not any(end.name in ("A", "B") for end in curve):
        straight = line(body, steps[0])
        if straight and straight[1] is ZERO:
            return node("integral", variables[0], straight[0], *curve)
    is_analytic = all(part.function in ("exp", "sin", "cos") for part in body.find(("call",)))
    if (
        not is_analytic
        or body.has(("diff", "opaque", "cases"))
        or any(part.args[1].op != "num" for part in body.find(("pow",)))
    ):
        return integral
    tau = fresh(sym(r"\tau"), body.free)
    moving = (name for name in symbols if name in steps or _of_name(name) in steps or not spelling.looks_constant(name))
    number = curves.setdefault(tuple(curve), len(curves))
    paths = {name: apply(f"{{{name.name}}}_{{{number}}}", tau) for name in moving}
    return node("integral", tau, substitute(body, paths), 0, 1)


def _of_name(name: Term) -> Term:
    return sym(f"{_PREFIX}{name.name}}}")


def _differential(body: Term, varied: set[Term]) -> Term:
    """A letter spelt as a constant is one, unless it has a differential or a formula, or no other letter varies."""
    symbols = [name for name in ordered(body.free) if name.op == "sym"]
    moving = [name for name in symbols if name in varied or not spelling.looks_constant(name)]
    if body.op == "sym":
        return _of_name(body)
    return add(*(node("diff", body, name, data="partial") * _of_name(name) for name in moving or symbols))
