"""Each fact's quantifiers, and their ranges.

A fact about `x_i` holds for every i. But `a_n ≠ 0` may be about the last member only, `x_i > 0` beside `i ≥ 2` is not
about x₁, and a recurrence starts after its initial values. Where it is not certain how far a fact reaches, a proof gets
the narrow meaning and a counterexample obeys the wide one.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator
from contextlib import suppress

from ..terms import (
    INFINITY,
    INTEGERS,
    NATURALS0,
    OMITTED,
    REALS,
    SCOPES,
    Context,
    DefinitionError,
    Term,
    conjunction,
    conjuncts,
    node,
    number,
    ordered,
    rel,
    substitute,
    sym,
    transform,
)
from ..terms.statements import (
    AVERAGES,
    DECLARATIONS,
    conclusion_of,
    family_of,
    index_symbols,
    indices_of,
    operands_and_givens,
    quantifiers,
    shift_of,
    unquantified,
)
from . import spelling
from .problem import Problem, Refusal
from .sizes import bounds_on, sizes_in, whole_range


def fix_quantifiers(problem: Problem, defined: Collection[Term]) -> None:
    if problem.find(("forall",)):
        settled = [part for fact in problem.facts for part in _settled(problem, fact, defined)]
        problem.facts = tuple(dict.fromkeys(settled))
        problem.rewrite(lambda term: transform(term, _explicit) if term.has(("forall",)) else term)
        _write_out_formulas(problem)
    _allow_every_value(problem)
    _range_free_indices(problem)
    if problem.find(("distributed", *AVERAGES)):
        _fix_conditioning(problem)


def _allow_every_value(problem: Problem) -> None:
    """`a < b + ε for ε > 0` may be meant for every ε, and then says more of a and b."""
    for fact in (fact for fact in problem.stated if fact.op == "implies"):
        guards: list[Term] = []
        body = fact
        while body.op == "implies":
            guards, body = [*guards, *conjuncts(body.args[0])], body.args[1]
        for symbol in ordered(body.free):
            bounds = bounds_on(symbol, guards) if symbol.op == "sym" else ()
            if body.free != {symbol} and any(relation != "=" for relation, _ in bounds):
                problem.allow(node("forall", symbol, fact))


def _explicit(term: Term) -> Term:
    return node("forall", *term.args) if term.op == "forall" else term


def _settled(problem: Problem, fact: Term, defined: Collection[Term]) -> Iterator[Term]:
    """The fact under those of its implicit quantifiers that are certain, each with its range."""
    implicit = [binder.args[0] for binder in quantifiers(fact) if binder.implicit]
    body = unquantified(fact)
    if not implicit and fact.op == "forall" and len(fact.args) == 2 and fact.args[0] not in index_symbols(body):
        guards = [other for other in problem.facts if fact.args[0] in other.args and other.is_a("rel", "member")]
        if not guards and spelling.is_counter(fact.args[0]):
            guards = [node("member", fact.args[0], NATURALS0)]
        if guards := [guard for guard in guards if guard.relation != "=" and REALS not in guard.args]:
            yield node("perhaps", fact)
            fact = fact.with_args((fact.args[0], node("implies", conjunction(*guards), fact.args[1])))
    if not implicit or _states_a_kind(body):
        yield from _after_initial_values(problem, fact)
        return
    written = _as_written(fact)
    if _has_an_exception(problem, written):
        raise Refusal("a formula for every member of a family may have an exception: give it a range")
    certain = [index for index in implicit if index not in defined and _is_general(problem, index, written)]
    others = (_as_written(other) for other in problem.facts if other is not fact)
    guards = [other for other in others if _restricts(problem, other, certain, written)]
    if _is_about_two_members(written, certain) and not guards:
        guards = [rel("!=", *certain)]
    narrow, ranges = written, {}
    for index in certain:
        own = [guard for guard in guards if guard.free.intersection(certain) == {index}]
        if own and (within := whole_range(index, own)):
            ranges[index], guards = within, [guard for guard in guards if guard not in own]
    if guards:
        narrow = node("implies", conjunction(*guards), narrow)
    for index in reversed(certain):
        narrow = node("forall", index, narrow, *[ranges[index]] if index in ranges else ())
    yield from _after_initial_values(problem, narrow)
    if guards or ranges or certain != implicit:
        yield node("perhaps", fact)
        if not problem.claim.free.isdisjoint(certain):
            yield written


def _has_an_exception(problem: Problem, rule: Term) -> bool:
    """Whether a member with a symbol in its index has another value, as wₙ = ½ beside wᵢ = 1, or pᵢᵢ beside pᵢⱼ."""
    if rule.relation != "=" or rule.args[0].op != "idx" or rule.args[1].has(("idx", *SCOPES)):
        return False
    subject, value = rule.args
    others = (fact.args for fact in map(_as_written, problem.facts) if fact.relation == "=")
    return subject.head in problem.claim.free and any(
        member.head is subject.head
        and member is not subject
        and all(slot.op == "sym" for slot in member.args)
        and own is not substitute(value, dict(zip(subject.args, member.args, strict=True)))
        for member, own in others
        if all(slot.op == "sym" and spelling.is_index(slot) for slot in subject.args)
    )


def _is_about_two_members(statement: Term, indices: list[Term]) -> bool:
    """Whether it gives one value to Cov(Xᵢ, Xⱼ) or E[XᵢXⱼ], which is then meant for i ≠ j."""
    if len(indices) != 2 or statement.relation != "=" or not statement.args[0].is_a("covariance", "expect"):
        return False
    value = statement.args[1]
    return len(_families(statement.args[0])) == 1 and (value.free.isdisjoint(indices) or value.has(AVERAGES))


def _as_written(fact: Term) -> Term:
    return _as_written(fact.args[1]) if fact.op == "forall" and fact.implicit else fact


def _states_a_kind(statement: Term) -> bool:
    """All members of a family are of one kind."""
    group = statement.args[1] if statement.op == "member" else statement
    return group.is_a("random", "space") or (group.op == "numbers" and group.numbers in "RC")


def _is_general(problem: Problem, index: Term, statement: Term) -> bool:
    """Whether the statement is surely meant for every value of a symbol in one of its indices."""
    members = [member for member in statement.find(("idx", "entry")) if index in member.free]
    if not any(slot.free == {index} for member in members for slot in indices_of(member)):
        return False  # as the lag h in X_{t+h}
    equations = (unquantified(fact).args for fact in problem.facts if unquantified(fact).relation == "=")
    named = {name: value for name, value in equations if name.op == "sym" and _is_extreme(value)}
    given = (
        *problem.find(("random", "distributed")),
        *(fact for fact in map(unquantified, problem.facts) if fact.relation == "="),
    )
    extremes = (fact for fact in given if any(map(_is_extreme, fact.args)))
    if any(fact.args[0] is index for fact in given) or any(
        _picks_one(index, substitute(one, named))
        for one in (statement, *(one for one in extremes if index in one.free))
    ):
        return False
    quantified = (
        fact for fact in problem.facts if fact.op == "forall" and conclusion_of(fact) is not conclusion_of(statement)
    )
    if any(index in fact.free for fact in quantified):
        return False  # another fact takes it for one index, as in xᵢ = 0 for all i ≠ j
    if any(index in binder.bound for binder in problem.claim.find(frozenset(SCOPES))):
        return True
    if statement.relation == "=" and _shifts(index, statement):
        return True
    subjects = [_as_written(fact).args[0] for fact in problem.facts if _as_written(fact).relation == "="]
    rivals = {use for use in subjects if use.op == "idx" and use.head is statement.args[0].head and use.args[-1].free}
    if statement.relation == "=" and len(rivals) > 1:
        return False  # each of P_t and P_{t+1} has a value of its own
    siblings = (use for use in problem.claim.find(("idx",)) if use.head in statement.free)
    labels = {arg for use in siblings for arg in use.args if arg.op == "sym"} & problem.claim.free - {index}
    are_words = spelling.may_be_label(index) or not spelling.is_run_of_indices(labels)
    if labels and are_words and not statement.has((*AVERAGES, *DECLARATIONS)):
        return False  # as E_k beside E_p
    is_size = any(index in sizes_in(term) for term in (problem.claim, *problem.facts))
    return spelling.is_index(index) and not is_size


def _picks_one(index: Term, statement: Term) -> bool:
    """Whether the statement says which member is meant, as x_k = max x_i, x_k ≥ x_i and d = x_k − μ do."""
    if statement.op != "rel":
        return False
    left, right = statement.args
    if left.op == right.op == "idx" and left.head is right.head and "<" in statement.relation.replace(">", "<"):
        return left.free != right.free
    pairs = ((left, right), (right, left))
    extremes = ((one, other) for one, other in pairs if _is_extreme(other))
    names_it = statement.relation == "=" and bool(left.free) and index not in left.free and not statement.has(AVERAGES)
    return names_it or any(index in one.free and _families(one) & other.free for one, other in extremes)


def _is_extreme(term: Term) -> bool:
    """Whether it is a largest or least value. One with no stated range is notation that is not understood."""
    return term.is_a("optimum", "opaque") or term.function in ("max", "min")


def _families(term: Term) -> set[Term]:
    return set(map(family_of, term.find(("idx", "entry"))))


def _restricts(problem: Problem, other: Term, indices: list[Term], statement: Term) -> bool:
    """Whether another fact limits the indices of the statement. The j of i ≠ j may be the claim's own."""
    if other.free.isdisjoint(indices) or other.op in DECLARATIONS:
        return False
    if not index_symbols(other).isdisjoint(indices):
        return False
    if other.op == "member" and other.args[1] in (REALS, INTEGERS) and other.args[0].op == "sym":
        return False
    beyond = other.free - index_symbols(statement)
    return not (other.relation == "!=" and beyond and other.free <= index_symbols(problem.claim) & problem.claim.free)


def _shifts(index: Term, statement: Term) -> dict[Term, set[int]]:
    """For each family that the statement relates to itself, the amounts by which it shifts the index."""
    found: dict[Term, set[int]] = {}
    for member in statement.find(("idx", "entry")):
        shifts = (shift_of(slot, index) for slot in indices_of(member))
        found.setdefault(family_of(member), set()).update(shift for shift in shifts if shift is not None)
    return {family: shifts for family, shifts in found.items() if len(shifts) > 1}


def _after_initial_values(problem: Problem, fact: Term) -> Iterator[Term]:
    """A rule for a_k with no range starts after the members that have equations of their own.

    A recurrence starts no earlier than the first member that is named.
    """
    if fact.op != "forall" or len(fact.args) > 2 or fact.args[1].op != "rel":
        yield fact
        return
    index, body = fact.args
    starts = []
    for family, shifts in _shifts(index, body).items():
        named = (member for member in problem.find(("idx",)) if member.head is family)
        numbers = [member.args[0].integer for member in named if [slot.op for slot in member.args] == ["num"]]
        starts += [min(1, *numbers) - min(shifts)] if numbers else []
    widest = _from(fact, starts)
    subject = body.args[0]
    shift = shift_of(subject.args[0], index) if subject.op == "idx" and len(subject.args) == 1 else None
    if body.relation == "=" and shift is not None:
        given = (other.args[0] for other in problem.facts if other.op == "rel")
        own = (member.args[0] for member in given if member.head is subject.head)
        starts += [slot.integer + 1 - shift for slot in own if slot.op == "num"]
    yield _from(fact, starts)
    if _from(fact, starts) is not widest:
        yield node("perhaps", widest)


def _from(fact: Term, starts: list[int]) -> Term:
    return node("forall", *fact.args, node("range", number(max(starts)), INFINITY)) if starts else fact


def _write_out_formulas(problem: Problem) -> None:
    """A formula for f(x) that holds for all x, or for all members of a series, is a definition."""
    infinite = any(INFINITY in part.args for part in problem.claim.find(("sum", "prod", "limit")))
    for fact in problem.facts:
        binders, body = quantifiers(fact), unquantified(fact)
        if not binders or body.relation != "=" or any(len(binder.args) > 2 for binder in binders):
            continue
        name, value = body.args
        general = set(name.args) == {binder.args[0] for binder in binders} and sym(name.name) not in problem.names
        if general and ((name.op == "apply" and not name.signature.orders) or (name.op == "idx" and infinite)):
            with suppress(DefinitionError):
                definition = Context().define(name, value)
                problem.facts = tuple(other for other in problem.facts if other is not fact)
                problem.rewrite(definition.unfold)
                return _write_out_formulas(problem)
    return None


def _range_free_indices(problem: Problem) -> None:
    """After a fact about x₁, …, xₙ, the j of a claim about xⱼ lies in 1, …, n. Beside a sum over those, it may."""
    members = [
        one for one in problem.claim.find(("idx", "entry")) if not problem.claim.free.isdisjoint(indices_of(one))
    ]
    if not members:
        return
    listed = [(one, one.args[2]) for fact in problem.stated for one in quantifiers(fact) if one.args[2:]]
    summed = [(one, node("range", *one.args[2:])) for one in problem.find(("sum", "prod")) if OMITTED not in one.args]
    summed += ((one, part.args[1]) for one in problem.find(("optimum",)) for part in one.args[2].find(("member",))[:1])
    for member in members:
        for place, index in enumerate(indices_of(member)):
            is_bounded = any(relation[0] in ">=" for relation, _ in bounds_on(index, problem.stated))
            if index in problem.claim.free and spelling.is_index(index) and not is_bounded:
                certain, possible = (_sets_of(member, place, index, binders) for binders in (listed, summed))
                if len(certain) == 1 and not any(
                    relation[0] == "<" for relation, _ in bounds_on(index, problem.stated)
                ):
                    problem.add(node("member", index, *certain))
                else:
                    problem.allow(*(node("member", index, within) for within in (*certain, *possible)))


def _sets_of(member: Term, place: int, index: Term, binders: list[tuple[Term, Term]]) -> list[Term]:
    """The finite ranges over which the binders run one index of a family."""
    return ordered(
        {
            within
            for binder, within in binders
            for other in binder.args[1].find(("idx", "entry"))
            if family_of(other) is family_of(member) and indices_of(other)[place : place + 1] == binder.bound
            if within.op == "range"
            and INFINITY not in within.args
            and index not in within.free
            and within.free <= binder.free
        }
    )


def _is_one_case(law: Term, facts: list[Term]) -> bool:
    """Whether the law is given an event, such as H₀: a name with no other part, or one of several that have a law."""
    others = [other for other in map(unquantified, facts) if other is not law]
    used = law.args[1].free.union(*(other.free for other in others))
    if any(one.op == "sym" and one not in used and not spelling.is_surely_random(one) for one in law.args[2:]):
        return True
    laws = (other for other in others if other.op == "distributed")
    return any(other.args[0] is law.args[0] and len(other.args) == len(law.args) for other in laws)


def _has_a_level(fact: Term) -> bool:
    """Whether it is an equation for P(X = k), P(X > t) or E[exp(tX)], which may hold for every k or t."""
    if fact.relation != "=":
        return False
    events = (part.args[0] for part in fact.find(("probability",)))
    exponents = (inner.args[-1] for part in fact.find(("expect",)) for inner in part.find(("pow", "call")))
    return any(len(level.free) > 1 for level in (*events, *exponents) if not level.is_a("add", "neg"))


def _fix_conditioning(problem: Problem) -> None:
    """A law given X = x is the law given X, if nothing restricts x. Otherwise it is known at that value alone."""
    facts = []
    for fact in problem.facts:
        body = unquantified(fact)
        holders = body.find(("distributed", *AVERAGES))
        givens = (part.args[2:] if part.op == "distributed" else operands_and_givens(part)[1] for part in holders)
        levels = {one.args[1]: one.args[0] for group in givens for one in group if one.relation == "="}
        levels = {level: variable for level, variable in levels.items() if level.op == "sym" and level in body.free}
        others = [*problem.stated, *problem.premises]
        restricted = any(not spelling.may_be_any_value(level) or bounds_on(level, others) for level in levels)
        if body.op == "distributed" and body.args[2:] and _is_one_case(body, others):
            problem.no_counterexample = "a distribution is stated case by case"
            facts.append(node("random", body.args[0]))
            continue
        if levels and body.op == "distributed" and not restricted and fact is body:
            subject, law, *conditions = body.args
            plain = (one.args[0] if one.relation == "=" and one.args[1] in levels else one for one in conditions)
            fact = node("distributed", subject, substitute(law, levels), *plain)
        elif body.op != "distributed" and (levels or _has_a_level(body)):
            problem.no_counterexample = "a fact about one value of a variable may be meant for every value"
        facts.append(fact)
    problem.facts = tuple(part for fact in facts for part in conjuncts(fact))
