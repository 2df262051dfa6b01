"""The ways in which a claim can fail. Each is a statement that would follow from it, under some hypotheses."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice, product

from ..terms import TRUE, Op, Term, conjuncts, fresh, generalised, node, rel, substitute, sym, transform
from ..terms.statements import random_heads

#: Each "or" in a premise multiplies its cases, so only the first few are searched.
_MOST_CASES = 8
_MOMENTS: dict[Op, str] = {"expect": "a law with mean", "variance": "a law with variance"}


@dataclass(frozen=True)
class Goal:
    statement: Term
    hypotheses: tuple[Term, ...] = ()
    sides: tuple[Term, ...] = ()
    """What to show as the left and right side, if not the statement's own."""
    direction: int = 0
    """1 if the statement is the right side of an implication, −1 if it is the left side of an equivalence."""
    remark: str = ""
    """What the sides' values are, if not plain values."""
    costly: bool = False
    """Whether it is left out of a quick search."""


def goals(claim: Term, facts: tuple[Term, ...]) -> Iterator[Goal]:
    args = claim.args
    match claim.op:
        case "and":
            for part in args:
                yield from goals(part, facts)
        case "implies":
            yield from _consequences(args[0], args[1], facts, 1)
        case "iff":
            yield from _consequences(args[0], args[1], facts, 1)
            yield from _consequences(args[1], args[0], facts, -1)
        case "forall":
            index = fresh(args[0], claim.free.union(*(fact.free for fact in facts)))
            within = tuple(node("member", index, collection) for collection in args[2:])
            for goal in goals(substitute(args[1], {args[0]: index}), facts):
                yield replace(goal, hypotheses=within + goal.hypotheses)
        case "similar" if len(args) > 2:
            yield from _similarities(claim, facts)
        case "distributed" if len(args) == 2:
            yield from _moments(claim, facts)
        case "rel":
            yield from _relations(claim)
        case _:
            yield Goal(claim)


def _consequences(premise: Term, conclusion: Term, facts: tuple[Term, ...], direction: int) -> Iterator[Goal]:
    """An equation about x_i is taken for every i: a point that satisfies that satisfies either meaning."""
    cases = [part.args if part.op == "or" else (part,) for part in conjuncts(premise)]
    for case in islice(product(*cases), _MOST_CASES):
        parts = [part for choice in case for part in conjuncts(choice)]
        hypotheses = tuple(generalised(part) if part.op == "rel" and part.relation != "!=" else part for part in parts)
        for goal in goals(conclusion, facts + hypotheses):
            yield replace(goal, hypotheses=hypotheses + goal.hypotheses, direction=direction)


def _relations(claim: Term) -> Iterator[Goal]:
    left, right = claim.args
    variables = {part.args[1] for part in claim.walk() if part.op == "antiderivative"}
    if len(variables) == 1 and claim.relation == "=":
        (x,) = variables
        slopes = (node("diff", side + 0, x, data="d") for side in claim.args)
        yield Goal(rel("=", *slopes), remark="a function with slope")
        return
    beatable = False
    for side, other, small in ((left, right, "<"), (right, left, ">")):
        if side.op == "optimum" and not other.has(("optimum",)):
            bounded = small if side.optimum in ("max", "sup") else "<>".replace(small, "")
            if claim.relation == "=" or (claim.relation[0] == bounded and not side.optimum.startswith("arg")):
                beatable = True
                yield Goal(node("unbeaten", side, other), sides=claim.args)
    yield Goal(claim, costly=beatable)
    if claim.relation in ("!=", "<", ">") and claim.free:
        yield Goal(claim, (rel("=", left, right),), costly=True)


def _moments(claim: Term, facts: tuple[Term, ...]) -> Iterator[Goal]:
    """A variable has the mean and the variance of any other with its law."""
    subject, law = claim.args
    model = fresh(sym("Z"), claim.free.union(*(fact.free for fact in facts)))
    random = random_heads(facts)
    if not random.isdisjoint(subject.free) and random.isdisjoint(law.free):
        for moment, remark in _MOMENTS.items():
            statement = rel("=", node(moment, subject), node(moment, model))
            yield Goal(statement, (node("distributed", model, law),), remark=remark)


def _similarities(claim: Term, facts: tuple[Term, ...]) -> Iterator[Goal]:
    """Two points that differ only in the given variables show that a ratio, or a difference, is not constant."""
    left, right, *variables = claim.args
    if claim.similarity == "same_maximiser":
        if all(variable.is_a("sym", "pow") for variable in variables):
            best = (node("optimum", node("tuple", *variables), side, TRUE, data="argmax") for side in (left, right))
            yield Goal(rel("=", *best), remark="greatest at")
        return
    heads = {(variable.args[0] if variable.op == "pow" else variable).head for variable in variables}
    names = [head.name for term in (claim, *facts) for head in term.free]
    mark = "'" * (1 + max((name.count("'") for name in names), default=0))

    def renamed(part: Term) -> Term:
        if part.head not in heads:
            return part
        return (
            sym(part.name + mark)
            if part.op == "sym"
            else Term(part.op, part.args, part.signature._replace(name=part.name + mark))
        )

    other_left, other_right = transform(left, renamed), transform(right, renamed)
    copies = tuple(
        transform(fact, renamed) for fact in facts if not heads.isdisjoint(fact.free) and fact.op != "counts"
    )
    if claim.similarity == "proportional":
        statement = rel("=", left * other_right, other_left * right)
    else:
        statement = rel("=", left - right, other_left - other_right)
    yield Goal(statement, copies, (node("tuple", left, other_left), node("tuple", right, other_right)))
