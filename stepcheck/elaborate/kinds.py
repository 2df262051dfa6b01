"""What kind of thing each name is. A symbol is a real number unless the facts or the notation say otherwise."""

from __future__ import annotations

from ..terms import COMPLEXES, IMAGINARY, OMITTED, ZERO, Op, Term, node, ordered, rel, replace, sym, transform
from ..terms.shapes import Shapes
from ..terms.statements import random_heads
from . import spelling
from .problem import Problem

_SHAPED: tuple[Op, ...] = ("space", "matrix", "identity", "ones")


def fix_kinds(problem: Problem) -> None:
    _spread_complex(problem)
    _check_matrices(problem)
    if problem.find(("apply",)):
        _mark_events(problem)
        _check_named_operators(problem)
        densities = {use.head for use in problem.find(("apply",)) if spelling.is_density(use)}
        problem.add(*[node("densities", *ordered(densities))] if densities else ())
    if any(OMITTED in part.args for part in problem.find(("sum", "prod", "ones"))) or problem.find(
        ("sum_over", "prod_over", "integral_over", "apply")
    ):
        counts = ordered(filter(spelling.is_count, filter(_is_symbol, _free(problem))))
        problem.add(*[node("counts", *counts)] if counts else ())
    if problem.claim.has(("antiderivative",)):
        _drop_constants_of_integration(problem)


def _is_symbol(term: Term) -> bool:
    return term.op == "sym"


def _free(problem: Problem) -> frozenset[Term]:
    return problem.claim.free.union(*(fact.free for fact in problem.stated))


def complex_heads(problem: Problem) -> set[Term]:
    return {part.args[0].head for part in problem.find(("member",)) if part.args[1] is COMPLEXES}


def _spread_complex(problem: Problem) -> None:
    """A symbol that an equation gives by a complex formula is complex."""
    equations = [fact for fact in (*problem.facts, *problem.premises) if fact.relation == "="]
    declared = {part.args[0].head for part in problem.find(("member",))} if equations else set()
    known = complex_heads(problem) if declared else set()

    def is_complex(term: Term) -> bool:
        if term is IMAGINARY or term.head in known:
            return True
        return term.function not in ("abs", "re", "im") and any(map(is_complex, term.args))

    for _ in equations:
        new = [name for name, value in (one.args for one in equations) if _is_symbol(name) and is_complex(value)]
        if not (new := [name for name in new if name not in declared]):
            break
        declared.update(new)
        known.update(new)
        problem.add(*(node("member", name, COMPLEXES) for name in new))


def _check_matrices(problem: Problem) -> None:
    """A symbol that is used as a matrix does not pass for a number. A family may be the entries of a matrix."""
    members = problem.find(("member",))
    declared = Shapes(problem.facts).declared if members else {}
    doubtful = {part.args[0].head for part in members if _may_be_beyond_the_reals(part.args[1])}
    for fact in problem.facts:
        if fact.op == "opaque" and r"\text{" in fact.template:
            doubtful |= set(fact.args) - random_heads(problem.facts)  # words that are not understood
    elements = {part.args[0] for part in members if part.args[1].op == "sym"}  # of a group, for all we know
    for product in problem.claim.find(("mul",)) if len(elements) > 1 else ():
        doubtful |= factors if len(factors := elements.intersection(product.args)) > 1 else set()
    for use in problem.find(("definite", "call")):
        if use.op == "definite" or use.function in ("transpose", "det", "trace"):
            inside = use.args[0]
            shaped = inside.has(_SHAPED) or any(part.function == "diag" for part in inside.walk())
            doubtful |= inside.free if not shaped and inside.free.isdisjoint(declared) else set()
    numbers = (part.args[0].head for part in members if part.args[1].is_a("numbers", "interval"))
    if (doubtful & problem.claim.free).difference(declared, numbers):
        problem.no_proof = (
            "a symbol may be no real number, and is not declared to be a real vector or matrix of some size"
        )
    for member in dict.fromkeys(problem.find(("idx",))) if declared else ():
        for part in members if member.head not in declared else ():
            whole, group = part.args
            fits = _is_symbol(whole) and group.op == "space" and len(group.args) == len(member.args)
            if fits and spelling.may_be_entry(member, whole):
                problem.allow(_is_entry_of(member, whole))


def _is_entry_of(member: Term, whole: Term) -> Term:
    indices = [sym(f"#{place}") for place in range(len(member.args))]
    statement = rel("=", member.with_args(indices), node("entry", whole, *indices))
    for index in indices:
        statement = node("forall", index, statement)
    return statement


def _may_be_beyond_the_reals(group: Term) -> bool:
    """Whether it is a set that is not understood, such as ℂⁿ, {0, 1}ⁿ or GL(n), other than one with just a name."""
    if group.op == "opaque" and "^" not in group.template and r"\times" not in group.template:
        return any(part is COMPLEXES or _may_be_beyond_the_reals(part) for part in group.args if not part.is_a("num"))
    return not group.is_a("numbers", "interval", "range", "finite", "space", "sym", "idx", "rel", "and")


def _as_event(term: Term) -> Term:
    """The event with each complement written in one way."""
    if _is_symbol(term) and (name := spelling.complemented(term)):
        return node("opaque", sym(name), data=r"\overline{#1}")
    if term.op == "pow" and spelling.marks_complement(term.args[1]):
        inner = _as_event(term.args[0])
        return (
            node("opaque", inner, data=r"\overline{#1}")
            if inner.op == "opaque" or spelling.may_be_event(inner)
            else term
        )
    return term.with_args(map(_as_event, term.args)) if term.op == "opaque" else term


def _mark_events(problem: Problem) -> None:
    """Beside an operation on sets, P(A) and P(A | B) are about events. Without one, they may be."""
    uses = [use for use in problem.find(("apply",)) if spelling.is_probability(use)]
    if any(spelling.may_be_event(name) for use in uses for arg in use.args for name in arg.free):
        problem.no_counterexample = "events are not sampled"
    uses = [use for use in uses if use.signature.marks in ("(", "(|") and not use.signature.orders]
    if any(_as_event(arg).op == "opaque" for use in uses for arg in use.args):
        events = {use: node("probability", *map(_as_event, use.args)) for use in uses}
        problem.rewrite(lambda term: replace(term, events))


def _check_named_operators(problem: Problem) -> None:
    """A name such as gcd means one function, which we do not know. It may jump, and its values may be matrices."""
    uses = [use for use in problem.find(("apply",)) if spelling.is_named_operator(use)]
    if not uses:
        return
    problem.no_counterexample = f"it is not known what {spelling.letter(uses[0])} is"
    matrices = Shapes(problem.facts).declared.keys() | complex_heads(problem)

    def is_scalar(term: Term) -> bool:
        return matrices.isdisjoint(term.free) and not term.has(_SHAPED) and IMAGINARY not in term.walk()

    primed = any(use.signature.orders for use in uses)
    doubtful = {use.head for use in uses if not is_scalar(use)}
    for part in problem.claim.find(("mul", "pow", "rel", "call")) if doubtful else ():
        linear = part.relation == "=" or (part.op == "mul" and sum(not is_scalar(arg) for arg in part.args) < 2)
        if not linear and not doubtful.isdisjoint(part.free):
            problem.no_proof = f"{problem.no_counterexample}, so its value may be no real number"
    if problem.claim.has(("integral", "bracket")) and (problem.claim.has(("diff",)) or primed):
        problem.no_proof = f"{problem.no_counterexample}, so it may not be smooth"


def _drop_constants_of_integration(problem: Problem) -> None:
    """Antiderivatives are compared up to a constant. A constant that is written out says that they are meant."""
    claim = problem.claim
    integrals = claim.find(("antiderivative",))
    inside = frozenset().union(*(integral.free for integral in integrals))
    constants = [name for name in ordered(claim.free - inside) if spelling.is_constant_of_integration(name)]
    if constants and claim.relation == "=":
        x = integrals[0].args[1]
        arbitrary = node("antiderivative", ZERO, x) + 0 * x

        def without(part: Term) -> Term:
            return (
                part.with_args(arbitrary if arg in constants else arg for arg in part.args)
                if part.op == "add"
                else part
            )

        problem.claim = transform(claim, without)
