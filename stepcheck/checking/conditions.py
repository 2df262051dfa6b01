"""Which conditions a `conditional` verdict may rest on, and how they are shown."""

from __future__ import annotations

from ..printing import plain
from ..refute import BRIEF, ONCE, QUICK, Search
from ..terms import FLIPPED, STRICT, TRUE, ZERO, Term, call, conjuncts, node, ordered, rel, replace
from ..terms.shapes import Shapes
from ..terms.statements import unquantified
from .case import Case, follows, is_equation
from .edits import negated


def unfit(case: Case, conditions: tuple[Term, ...], check: Search) -> str | None:
    """Why the conditions will not do, given the search that has looked for points that satisfy them."""
    statements = [part for condition in conditions for part in conjuncts(unquantified(condition))]
    if any(_is_unnatural(part) or _restates(case, part) or _alters_a_law(case, part) for part in statements):
        fault = "which is no mere side condition"
    elif any(_voids_the_right_side(case, part) for part in statements):
        fault = "which would make pointless a part of what is written"
    elif _leaves_out_a_solution(case, statements):
        fault = "which only leaves out where the equivalence fails"
    elif (facts := _satisfiable_with(case, conditions, check)) is None:
        fault = "and no point was found that obeys both that and the assumptions"
    elif _leaves_no_room(facts, conditions) or _forces_equality(case, conditions):
        fault = "which leaves only a special case"
    else:
        return None
    return f"a proof would need {' and '.join(map(plain, conditions))}, {fault}"


def _leaves_out_a_solution(case: Case, conditions: list[Term]) -> bool:
    """An equivalence in one unknown says what all the solutions are, so `x ≠ 0` is no excuse for `x² = x ⟺ x = 1`."""
    excludes = any(condition.op == "rel" and condition.relation == "!=" for condition in conditions)
    return (
        excludes and case.claim.op == "iff" and len(case.claim.free) == 1 and bool(case.search.run(BRIEF, case).witness)
    )


def _is_unnatural(condition: Term) -> bool:
    """Symmetry is the one equation that is a natural condition."""
    if not is_equation(condition):
        return False
    left, right = condition.args
    return left is not call("transpose", right) and right is not call("transpose", left)


def _alters_a_law(case: Case, condition: Term) -> bool:
    """Whether it limits the values of a variable that has a named law and is averaged over."""
    if not condition.is_a("rel", "member"):
        return False
    lawful = {body.args[0].head for fact in case.facts if (body := unquantified(fact)).op == "distributed"}
    limited = lawful.intersection(side.head for side in condition.args)
    return any(part.is_a("expect", "variance", "covariance") and limited & part.free for part in case.claim.walk())


def _restates(case: Case, condition: Term) -> bool:
    """Whether it is the conclusion, or compares a constant multiple of the same difference with zero."""
    conclusion = case.claim.args[1] if case.claim.op == "implies" else case.claim
    for part in conjuncts(conclusion):
        if part is condition:
            return True
        if (
            part.op == condition.op == "rel"
            and part.relation != "="
            and (part.relation == "!=") == (condition.relation == "!=")
        ):
            gaps = [statement.args[0] - statement.args[1] for statement in (part, condition)]
            variables = [term for term in gaps[0].walk() if term.is_a("sym", "idx") and term.head in part.free]
            search = Search(node("similar", *gaps, *variables, data="proportional"), case.facts).run(QUICK)
            if condition.free <= part.free and search.agreements > 1 and not search.witness:
                return True
    return False


def _voids_the_right_side(case: Case, condition: Term) -> bool:
    """Whoever writes Cov(X, Y) or E[X | Y] has not assumed independence, and whoever writes Aᵀ not symmetry."""
    parts = list(case.claim.args[-1].walk()) if case.claim.op == "rel" else []
    if is_equation(condition):
        return any(part.function == "transpose" and part in condition.args for part in parts)
    if condition.op != "independent":
        return False
    parts += [fact.args[0] for fact in case.facts if fact.relation == "=" and fact.args[1] is not ZERO]
    joint = (part for part in parts if part.is_a("covariance", "expect", "variance") and len(part.args) > 1)
    return any(condition.free <= part.free for part in joint)


def _forces_equality(case: Case, conditions: tuple[Term, ...]) -> bool:
    """Whether an inequality holds under them only because its sides are then equal."""
    if (
        case.claim.op != "rel"
        or case.claim.relation not in ("<=", ">=")
        or case.search.run(BRIEF, case).witness is None
    ):
        return False
    return Search(rel("=", *case.claim.args), case.facts + conditions).run(BRIEF).witness is None


def _satisfiable_with(case: Case, conditions: tuple[Term, ...], check: Search) -> tuple[Term, ...] | None:
    """The facts, if some point obeys them, the conditions and the claim's own premise.

    What cannot be sampled even without the conditions is left out.
    """
    if check.example or check.run(ONCE).example:
        return case.facts
    if case.search.example and check.progress and case.claim.is_a("implies", "iff"):
        return None
    for facts in (case.facts, tuple(fact for fact in case.facts if _is_satisfiable((fact,)))):
        if _is_satisfiable(facts):
            return facts if _is_satisfiable(facts + conditions) else None
    return None


def _is_satisfiable(facts: tuple[Term, ...]) -> bool:
    return Search(TRUE, facts).run(ONCE).example is not None


def _strictly(condition: Term) -> Term:
    if condition.op == "forall":
        return condition.with_args((condition.args[0], _strictly(condition.args[1]), *condition.args[2:]))
    if condition.op == "and":
        return condition.with_args(map(_strictly, condition.args))
    return (
        rel(STRICT[condition.relation], *condition.args)
        if condition.op == "rel" and condition.relation in STRICT
        else condition
    )


def _leaves_no_room(facts: tuple[Term, ...], conditions: tuple[Term, ...]) -> bool:
    """Whether they amount to an equation: they hold only on their boundary, or fix an integer, as n < 2 does."""
    strict = tuple(map(_strictly, conditions))
    if strict != conditions and not _is_satisfiable(facts + strict):
        return True
    symbols = frozenset().union(*(condition.free for condition in conditions))
    discrete = [fact.args[0] for fact in facts if fact.op == "member" and fact.args[1].op != "space"]
    return any(
        symbol in symbols and _is_fixed(symbol, facts + conditions) and not _is_fixed(symbol, facts)
        for symbol in dict.fromkeys(discrete)
    )


def _is_fixed(symbol: Term, facts: tuple[Term, ...]) -> bool:
    return Search(TRUE, facts).fixes(symbol)


def in_authors_names(case: Case, conditions: tuple[Term, ...]) -> tuple[Term, ...]:
    """The conditions with each defined quantity under its name again."""
    context = case.context
    if not context.definitions:
        return tuple(map(_balanced, conditions))
    sources = (case.written, *(part for entry in context.defined.values() for part in (entry.name, entry.value)))
    uses = ordered({part for source in sources for part in source.walk() if part.head in context.defined})
    names = {value: use for use in uses if (value := context.unfold(use)).args and value.free}
    return tuple(dict.fromkeys(_balanced(_named(case, condition, names)) for condition in conditions))


def _named(case: Case, condition: Term, names: dict[Term, Term]) -> Term:
    folded = replace(condition, names)
    if condition.op != "rel" or folded.size <= 3:
        return folded
    shapes = Shapes(case.facts)
    for value in sorted(names, key=lambda value: value.size):
        is_root = value.op == "call" and value.function == "sqrt"  # to call it not negative would say nothing
        if names[value].op == "sym" and value.free == condition.free and not (is_root or shapes.of(value)):
            unnamed = rel(condition.relation, value, ZERO)
            if all(follows(a, (*case.facts, b), quick=True) for a, b in ((condition, unnamed), (unnamed, condition))):
                return rel(condition.relation, names[value], ZERO)
    return folded


def _balanced(condition: Term) -> Term:
    """`x - 1 ≠ 0` as `x ≠ 1`, and `1 - x > 0` as `x < 1`."""
    if condition.op == "forall":
        return condition.with_args((condition.args[0], _balanced(condition.args[1]), *condition.args[2:]))
    if condition.op != "rel" or condition.args[1] is not ZERO:
        return condition
    gap = condition.args[0]
    if gap.op != "add" or len(gap.args) != 2:
        return condition
    first, second = gap.args if gap.args[0].free else gap.args[::-1]
    if first.op == "neg":
        return rel(FLIPPED[condition.relation], first.args[0], second)
    return rel(condition.relation, first, negated(second)) if second.op == "neg" or not second.free else condition
