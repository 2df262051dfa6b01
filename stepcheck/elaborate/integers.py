"""What a congruence says, and what gcd is taken of."""

from __future__ import annotations

from ..terms import INTEGERS, fresh, ordered, rel, sym
from ..terms.statements import is_in, unquantified
from . import spelling
from .problem import Problem


def fix_integers(problem: Problem) -> None:
    functions = {part.function for part in problem.claim.find(("call",))}
    if not functions.isdisjoint(("gcd", "lcm")):
        _check_divisors(problem)
    if "mod" in functions:
        _name_quotients(problem)


def _check_divisors(problem: Problem) -> None:
    """The divisors of x² − 1 may be polynomials. Other letters under gcd are integers, unless they are given."""
    declared = {core.args[0].head for core in map(unquantified, problem.stated) if core.op == "member"}
    uses = (part for part in problem.claim.find(("call",)) if part.function in ("gcd", "lcm"))
    for name in ordered(frozenset().union(*(use.free for use in uses)) & problem.claim.free - declared):
        is_given = any(name in equation.free and not equation.has(("call",)) for equation in problem.equations)
        if name.op == "sym" and spelling.may_be_integer(name) and not is_given:
            problem.add(is_in(INTEGERS, name))
        else:
            problem.no_counterexample = f"it is not stated whether {name.name} is an integer"


def _name_quotients(problem: Problem) -> None:
    """If a ≡ b (mod m), then a = b + km for some integer k."""
    for fact in problem.stated:
        left, right = fact.args if fact.relation == "=" else (fact, fact)
        if left.function == right.function == "mod" and left.args[1] is right.args[1] and left.args[0].op == "sym":
            k = fresh(sym("q"), problem.names)
            problem.facts = tuple(other for other in problem.facts if other is not fact)
            problem.add(is_in(INTEGERS, k), rel("=", left.args[0], right.args[0] + k * left.args[1]))
