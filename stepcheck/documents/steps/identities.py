"""Telling an identity from an equation that holds only at its solutions, by its form."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from math import prod

from ...terms import ONE, Op, Term, mul, replace, transform
from ..quantities import INTEGRALS, MOMENTS, SUMS, is_name, parts

_OPERATORS: frozenset[Op] = INTEGRALS | MOMENTS | SUMS | {"diff", "limit", "matrix"}


def is_identity(claim: Term) -> bool:
    """Whether it is all numbers, or rewrites an expression. With a name or its derivative on the left, it does not."""
    if not claim.free or claim.op != "rel" or claim.relation != "=":
        return not claim.free
    left, right = claim.args
    unknown = is_name(left) or (left.op == "diff" and left.args[0].op == "sym")
    return left.free == right.free and not unknown and looks_like_identity(left, right)


@lru_cache(maxsize=16)
def looks_like_identity(left: Term, right: Term) -> bool:
    """True of `(x + 1)² = x² + 1`, which sets out to expand a bracket, and not of `x² = 2x + 3`."""
    unknowns = left.free | right.free
    if not unknowns or left.has(_OPERATORS) or right.has(_OPERATORS):
        return True
    if len(unknowns) > 1 and not (_has_bracket(left) or _has_bracket(right)):
        return False
    first, second = _leading_term(left), _leading_term(right)
    if len(unknowns) == 1:
        return first is not None and first == second
    return not (first and second) or first[0] == second[0]


def may_be_identity(left: Term, right: Term) -> bool:
    """Whether it looks like one, is no equation between polynomials, or only collects like terms."""
    terms = [_leading_term(term) for side in (left, right) for term in (side.args if side.op == "add" else (side,))]
    like = len(terms) > 2 and len(left.free | right.free) == 1 and len({term and term[0] for term in terms}) == 1
    return like or not all(terms) or looks_like_identity(left, right)


def loses_degree(left: Term, right: Term) -> bool:
    """Whether a polynomial in one symbol falls in degree, as it does by an equation such as `ω³ = 1` or `z² = z`."""
    first, second = _leading_term(left), _leading_term(right)
    return len(left.free) == 1 and first is not None and second is not None and second[0] < first[0] > 1


def are_siblings(left: Term, right: Term) -> bool:
    """Whether two sides differ in signs alone, as they do where a symmetry or a boundary condition is imposed."""
    return transform(left, _unsigned) is transform(right, _unsigned)


def is_an_instance(term: Term) -> bool:
    """Whether it is a function at given numbers."""
    return term.op == "apply" and not any(arg.free for arg in term.args)


def may_be_summed(claim: Term) -> bool:
    """Whether a free index of a tensor stands twice in one product, so that a sum over it may be understood."""
    if not any(len(part.args) > 1 and _indices(part) for part in claim.find(("idx", "call"))):
        return False
    for product in claim.find(("mul", "idx", "call")):
        factors = [_indices(factor) for factor in (product.args if product.op == "mul" else (product,))]
        indices = [index for factor in factors for index in factor if index in claim.free]
        if len(set(indices)) < len(indices):
            return True
    return False


def may_be_inner_products(lists: Sequence[Term]) -> bool:
    """Whether they are pairs that share a symbol and have no number, as in `(u + v, w) = (u, w) + (v, w)`."""
    entries = [entry for one in lists for entry in one.args]
    return len(set(entries)) < len(entries) == 2 * len(lists) and all(entry.free for entry in entries)


def may_be_another_sum(claim: Term) -> bool:
    """Whether a sum of pairs of numbers is wrong in both places. A slip spoils one, and another law spoils both."""
    pairs = claim.find(("tuple",))
    if claim.free or claim.relation != "=" or claim.args[0].op != "add" or {len(pair.args) for pair in pairs} != {2}:
        return False
    gaps = (replace(claim.args[0] - claim.args[1], {pair: pair.args[at] for pair in pairs}) for at in (0, 1))
    return all((value := _leading_term(gap)) and value[1] for gap in gaps)


def _indices(term: Term) -> tuple[Term, ...]:
    indexed = term.op == "idx" or (term.op == "call" and term.function == "delta")
    return term.args if indexed and all(index.op == "sym" for index in term.args) else ()


def states_a_property(left: Term, right: Term) -> bool:
    """Whether an equation could only be about its unknowns, as `y' = 2y`, `E[X] = E[-X]` and `ab = -ba` are."""
    both = left.find(("diff", "apply")) + right.find(("diff", "apply"))
    if derivatives := [part for part in both if part.op == "diff" or part.signature.orders]:
        return all(part.op == "apply" or part.args[0].is_a("sym", "apply", "diff") for part in derivatives)
    first, second = (side.args[0] if side.op == "neg" else side for side in (left, right))
    if first.op == second.op == "mul":
        return first is not second and set(first.args) == set(map(_unsigned, second.args))
    return left.op == right.op and left.op in MOMENTS and skeleton(left) is skeleton(right)


def _unsigned(term: Term) -> Term:
    return term.args[0] if term.op == "neg" else term


def skeleton(term: Term) -> Term:
    """The term without its signs and numbers. Two formulas with one skeleton are siblings, not a step apart."""
    if not term.free:
        return ONE
    args = [skeleton(arg) for arg in term.args]
    if term.is_a("neg", "mul") or (term.is_a("div", "pow") and args[1] is ONE):
        return mul(
            *(factor for arg in args for factor in (arg.args if arg.op == "mul" else (arg,)) if factor is not ONE)
        )
    return term.with_args(args)


def _has_bracket(side: Term) -> bool:
    return any(
        arg.free and (arg.op == "add" or (arg.op == "mul" and part.is_a("call", "pow")))
        for part in parts(side)
        for arg in part.args
    )


def _leading_term(side: Term) -> tuple[int, int | Fraction] | None:
    """The degree and leading coefficient of a polynomial, with all its unknowns taken for one."""
    if side.is_a("num", "sym"):
        return (0, side.number) if side.op == "num" else (1, 1)
    terms = [part for part in map(_leading_term, side.args) if part]
    if len(terms) < len(side.args):
        return None
    match side.op:
        case "neg":
            return terms[0][0], -terms[0][1]
        case "add":
            degree = max(terms)[0]
            return degree, sum([coefficient for power, coefficient in terms if power == degree])
        case "mul":
            return sum([power for power, _ in terms]), prod([coefficient for _, coefficient in terms])
        case "div" if terms[1][1]:
            return terms[0][0] - terms[1][0], Fraction(terms[0][1], terms[1][1])
        case "pow" if side.args[1].op == "num" and side.args[1].number in range(10) and side.args[0].size < 20:
            return terms[0][0] * int(terms[1][1]), terms[0][1] ** int(terms[1][1])
    return None
