"""What a statement says, worked out from its form alone."""

from itertools import takewhile

from ...terms import INFINITY, INTEGERS, NATURALS, NATURALS0, NEGATED, TRUE, Term, call, conjunction, node, rel
from ...terms.statements import quantifiers
from ..forms import Stuck


def infinite_sign(term: Term) -> int:
    """1 for ∞, -1 for −∞, and 0 for anything else."""
    return 1 if term is INFINITY else -infinite_sign(term.args[0]) if term.op == "neg" else 0


def membership(x: Term, group: Term) -> list[Term] | None:
    """Statements that together say that a real x lies in the set, if there are any."""
    whole = node("member", x, INTEGERS)
    match group.op, group.data:
        case "numbers", "N" | "N0":
            return [whole, rel(">=", x, int(group.numbers == "N"))]
        case "numbers", "R":
            return []
        case "interval" | "range", _:
            ends, (low, high) = group.ends if group.op == "interval" else "[]", group.args
            sides = [rel(">=" if ends[0] == "[" else ">", x, low), rel("<=" if ends[1] == "]" else "<", x, high)]
            finite = [side for side, sign in zip(sides, (-1, 1), strict=True) if infinite_sign(side.args[1]) != sign]
            return [whole, *finite] if group.op == "range" else finite
    return None


def negation(statement: Term) -> Term:
    match statement.op:
        case "rel":
            return rel(NEGATED[statement.relation], *statement.args)
        case "and" | "or":
            return node("or" if statement.op == "and" else "and", *map(negation, statement.args))
        case "const":
            return rel("!=" if statement is TRUE else "=", 0, 0)
        case "member" if statement.args[1] is INTEGERS:
            return rel("!=", statement.args[0], call("floor", statement.args[0]))
        case "member" if statement.args[1].is_a("interval", "range") or statement.args[1] in (NATURALS, NATURALS0):
            return negation(conjunction(*membership(*statement.args) or ()))
        case "member" if statement.args[1].op == "finite":
            return conjunction(*(rel("!=", statement.args[0], member) for member in statement.args[1].args))
    raise Stuck("the prover cannot negate one of the conditions")


def is_finite(binder: Term, *fixed_in: Term) -> bool:
    """Whether the ends of a sum, a product or an integral are finite, and depend on none of the symbols."""
    return not any(infinite_sign(end) or not end.free.isdisjoint(fixed_in) for end in binder.args[2:])


def for_all_indices(fact: Term) -> tuple[Term, list[Term]]:
    """A fact without the quantifiers at its front that have no range, and their indices."""
    front = list(takewhile(lambda binder: len(binder.args) == 2, quantifiers(fact)))
    return front[-1].args[1] if front else fact, [binder.args[0] for binder in front]
