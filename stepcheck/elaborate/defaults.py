"""Where the notation hints that a default is not meant.

A name that nothing describes is a real constant, and a size is at least 1. A step that is proved so, and is false under
the wider reading, is conditional on the default.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from ..terms import COMPLEXES, IMAGINARY, NATURALS, ONE, REALS, ZERO, Term, conjunction, node, ordered, rel, sym
from ..terms.allusions import conjugated
from ..terms.statements import (
    AVERAGES,
    for_every_member,
    index_symbols,
    is_in,
    operands_and_givens,
    random_heads,
    varied_by,
)
from . import spelling
from .hidden import VARYING
from .problem import Problem
from .sizes import sizes_in


def wider_readings(problem: Problem, stated: tuple[Term, ...]) -> Iterator[tuple[Term, Term]]:
    """Each default as a statement, with a fact that would replace it. `stated` has the author's own facts."""
    described = {part.args[0].head for fact in stated for part in fact.find(("member",))}
    for size in _sizes_from_zero(problem, stated):
        yield rel(">=", size, ONE), rel("=", size, ZERO)
    for names, wider in (
        (set(_possibly_complex(problem)), partial(is_in, COMPLEXES)),
        (set(_possibly_random(problem)) - random_heads(problem.facts), partial(node, "random")),
    ):
        if heads := ordered(names - described):
            uses = (next(part for part in problem.find(("sym", "idx", "apply")) if part.head is head) for head in heads)
            yield (
                conjunction(*(is_in(REALS, use) for use in uses)),
                conjunction(*(for_every_member(head, wider) for head in heads)),
            )
    if (j := sym("j")) not in described and any(_has_as_a_factor(equation, j) for equation in problem.equations):
        yield is_in(REALS, j), rel("=", j, IMAGINARY)


def whole_numbers(problem: Problem) -> list[Term]:
    """That each n or k of which no set is stated is a natural number. A step that holds then is not refuted."""
    members = problem.find(("member",))
    varied = (varied_by(part) for part in problem.find(VARYING))
    names = problem.claim.free.difference((part.args[0] for part in members), *varied)
    return [is_in(NATURALS, name) for name in ordered(names) if name.op == "sym" and spelling.counts(name)]


def _sizes_from_zero(problem: Problem, stated: tuple[Term, ...]) -> list[Term]:
    """The n of a sum from 0 or from −n, which has a term at n = 0 too."""
    totals = problem.claim.find(("sum", "prod"))
    sizes = {one.args[3] for one in totals if one.args[3].op == "sym" and one.args[2] in (ZERO, -one.args[3])}
    counts = (size for fact in stated for size in sizes_in(fact))
    return ordered((sizes & problem.claim.free).difference(counts))


def _possibly_complex(problem: Problem) -> Iterator[Term]:
    """Under a modulus: z, ψ, an amplitude, or a name with a conjugate, unless it is compared with something."""
    compared = {side.head for part in problem.find(("rel",)) if part.relation[0] in "<>" for side in part.args}
    moduli = (part for part in problem.find(("call",)) if part.function == "abs")
    hinted = {*filter(None, map(conjugated, problem.names)), *_amplitudes(problem)}
    for part in moduli:
        names = part.free - compared
        yield from (
            name for name in names if spelling.may_be_complex(name) or (name is part.args[0].head and name in hinted)
        )


def _amplitudes(problem: Problem) -> Iterator[Term]:
    """The A of A exp(iωt) in an assumption."""
    for product in (part for fact in problem.stated for part in fact.find(("mul",))):
        if any(arg.is_a("pow", "call") and IMAGINARY in arg.args[-1].walk() for arg in product.args):
            yield from (arg.head for arg in product.args)


def _possibly_random(problem: Problem) -> Iterator[Term]:
    """What is averaged on its own and never used as a number."""
    averages, random = problem.claim.find(AVERAGES), random_heads(problem.facts)
    if not averages:
        return
    is_about_a_constant = len(averages) == 1 and ZERO in problem.claim.args
    outside = set(_outside_averages(problem.claim))
    for operand in (one for average in averages for one in operands_and_givens(average)[0]):
        names = operand.free & problem.claim.free - outside - index_symbols(operand)
        if random.isdisjoint(operand.free):
            yield from (name for name in names if not (is_about_a_constant and spelling.is_plain_constant(name)))


def _outside_averages(term: Term) -> Iterator[Term]:
    if term.op not in AVERAGES:
        yield term.head
        yield from (head for arg in term.args for head in _outside_averages(arg))


def _has_as_a_factor(equation: Term, name: Term) -> bool:
    is_factor = any(name in product.args for product in equation.find(("mul",)))
    return is_factor and name in equation.free and name not in index_symbols(equation)
