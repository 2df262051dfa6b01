"""Residues of a quotient of entire functions, at a simple zero of the divisor or at a power that is written out."""

from __future__ import annotations

from math import factorial

from ...terms import ONE, ZERO, E, Term, call, mul, node, rel, transform, value_of
from ..problem import Problem
from .ties import refuse_ties

_HIGHEST_ORDER = 8


def fix_residues(problem: Problem) -> None:
    if any(use.name == r"\mathrm{Res}" for use in problem.claim.find(("apply",))):
        problem.claim = transform(problem.claim, lambda part: _residue(part, problem) or part)


def _residue(term: Term, problem: Problem) -> Term | None:
    """Res(f, z = a), Res(f, a), and Res(f) with z = a below or after it."""
    if term.op == "at" and term.args[1].name == r"\mathrm{Res}" and len(term.args[1].args) == 1:
        return _at(problem, term.args[1].args[0], term.args[0], term.args[2])
    if term.op != "apply" or term.name != r"\mathrm{Res}" or len(term.args) != 2:
        return None
    body, place = term.args
    if place.relation == "=":
        return _at(problem, body, *place.args) if place.args[0].op == "sym" else None
    variables = [name for name in body.free - place.free if name.name in ("z", "s")]
    return _at(problem, body, variables[0], place) if len(variables) == 1 else None


def _at(problem: Problem, body: Term, z: Term, pole: Term) -> Term | None:
    """Where D has a factor gⁿ and g a simple zero at a, it is the (n − 1)th Taylor coefficient of (z − a)ⁿ N/D.

    Where the whole of D has a simple zero it is N/D′. Each case says what it needs, and elsewhere there is no value.
    """
    refuse_ties(problem, body, z, real=False)
    above, below = _quotient(body)
    if z in pole.free or not all(_is_entire(factor, z) for factor in (*above, *below)):
        return None

    def there(term: Term) -> Term:
        return node("at", z, term, pole)

    cases: list[Term] = []
    for factor in dict.fromkeys(one for one in below if z in one.free and below.count(one) > 1):
        order, slope, quotient = below.count(factor), factor, ZERO
        for k in range(order):  # the Taylor polynomial of factor/(z − pole)
            slope = node("diff", slope, z, data="partial")
            quotient += there(slope) * (z - pole) ** k / factorial(k + 1)
        rest = mul(*above) / mul(quotient**order, *(one for one in below if one is not factor))
        for _ in range(order - 1):
            rest = node("diff", rest, z, data="partial")
        cases += (there(rest) / factorial(order - 1), _vanishes(there(factor)))
    divisor = mul(*below)
    return node(
        "cases", *cases, there(mul(*above) / node("diff", divisor, z, data="partial")), _vanishes(there(divisor))
    )


def _vanishes(term: Term) -> Term:
    return rel("=", call("abs", term), 0)


def _quotient(term: Term) -> tuple[list[Term], list[Term]]:
    """The factors above and below the bar, with a small power repeated."""
    if term.is_a("mul", "div", "neg"):
        parts = [_quotient(arg) for arg in term.args]
        parts = [parts[0], parts[1][::-1]] if term.op == "div" else parts
        return [-ONE] * (term.op == "neg") + [one for top, _ in parts for one in top], [
            one for _, bottom in parts for one in bottom
        ]
    if term.op == "pow" and (power := value_of(term.args[1])) in range(-_HIGHEST_ORDER, _HIGHEST_ORDER) and power:
        top, bottom = _quotient(term.args[0])[:: 1 if power > 0 else -1]
        return top * abs(int(power)), bottom * abs(int(power))
    return [term], []


def _is_entire(term: Term, z: Term) -> bool:
    if z not in term.free or term is z:
        return True
    if term.op == "div" or (term.op == "pow" and term.args[0] is not E):
        whole = term.op == "div" or (term.args[1].op == "num" and isinstance(term.args[1].number, int))
        return whole and z not in term.args[1].free and _is_entire(term.args[0], z)
    known = term.is_a("add", "neg", "mul", "pow") or term.function in ("exp", "sin", "cos", "sinh", "cosh")
    return known and all(_is_entire(arg, z) for arg in term.args)
