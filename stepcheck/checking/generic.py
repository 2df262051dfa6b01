"""False equations that no natural condition could rescue, so that the prover need not look for one.

Two analytic functions that differ at one point differ almost everywhere, whatever signs and ranges are imposed.
"""

from __future__ import annotations

from ..terms import IMAGINARY, NATURALS, ONE, ZERO, E, Op, Term, value_of
from .case import Case, is_equation

_ANALYTIC_OPS: frozenset[Op] = frozenset(
    ("rel", "num", "sym", "const", "add", "neg", "mul", "div", "apply", "diff", "idx")
)
_ANALYTIC_FUNCTIONS = frozenset(("exp", "log", "sinh", "cosh", "tanh", "coth", "gamma", "factorial", "digamma", "erf"))


def fails_generically(case: Case) -> bool:
    """Whether an analytic equation in numbers, with sums over all its data, fails at a point that is not special."""
    claim = case.claim
    if not is_equation(claim) or any(map(is_equation, case.facts)):
        return False
    signed = {fact.args[fact.relation[0] == "<"] for fact in case.facts if fact.op == "rel" and ZERO in fact.args}
    signed |= {fact.args[0] for fact in case.facts if fact.op == "member" and fact.args[1] is NATURALS}
    if any(part.op == "space" for fact in case.facts for part in fact.walk()):
        return False
    return all(_is_analytic(part, claim, signed) for part in claim.walk()) and case.screen.fails_in_general()


def _is_analytic(term: Term, claim: Term, signed: set[Term]) -> bool:
    args = term.args
    match term.op:
        case "idx":
            return all(index.op == "sym" and index not in claim.free for index in args)
        case "sum" | "prod":
            return args[2] in (ZERO, ONE) and args[3].op == "sym" and args[3] in claim.free
        case "call" if term.function != "sqrt":
            return term.function in _ANALYTIC_FUNCTIONS
        case "pow" if args[0] is E or ((count := value_of(args[1])) is not None and count.denominator == 1):
            return True
        case "pow" | "call":
            return _has_no_fold(args[0], signed)
    return term.op in _ANALYTIC_OPS and term is not IMAGINARY


def _has_no_fold(base: Term, signed: set[Term]) -> bool:
    """A root has a corner where its base touches zero, as √(x²) has. A line and a product of positives do not."""
    ops = {part.op for part in base.walk() if part.args}
    return ops <= {"add", "neg", "idx"} or (ops <= {"mul", "div", "pow"} and base.free <= signed)
