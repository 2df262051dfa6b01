"""Which functions are the densities of one joint distribution, as p(x), p(x | y) and p(x, y) are.

There an argument's letter says which variable is meant, so each density is given the names of its variables. A
conditional density becomes a quotient of joint ones, and a sum over all the values of a variable gets its set.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from ..terms import (
    INFINITY,
    OMITTED,
    ONE,
    REALS,
    ZERO,
    Definition,
    Head,
    Op,
    Term,
    mul,
    node,
    ordered,
    rel,
    replace,
    sym,
    transform,
)
from ..terms.allusions import differentiated
from ..terms.statements import items_of, quantifiers, unquantified
from . import spelling
from .problem import Problem

TOTALS: tuple[Op, ...] = ("sum", "sum_over", "integral", "integral_over")


class Parts(NamedTuple):
    """The arguments of p_θ(x, y | z; φ): x and y, z, and θ and φ."""

    variables: tuple[Term, ...]
    givens: tuple[Term, ...]
    parameters: tuple[Term, ...]


def parts_of(use: Term) -> Parts:
    groups: dict[str, list[Term]] = defaultdict(list)
    group = ";"
    for mark, arg in zip(use.signature.marks, use.args, strict=True):
        group = mark if mark in "(|;" else group
        groups[group].append(arg)
    return Parts(*(tuple(groups[mark]) for mark in "(|;"))


def conditional(name: str, variables: Sequence[Term], givens: Sequence[Term] = ()) -> Term:
    marks = "(" + "," * (len(variables) - 1) + ("|" + "," * (len(givens) - 1) if givens else "")
    return node("apply", *variables, *givens, data=Head(name, marks))


def _set_of(value: Term) -> str:
    """The name of the set in which x, x′ and xᵢ lie."""
    return spelling.set_of_values(value) if value.is_a("sym", "idx") else ""


def fix_densities(problem: Problem, defined: Mapping[Term, Definition]) -> None:
    uses = [use for use in problem.find(("apply",)) if spelling.may_be_density(use) and "(" in use.signature.marks]
    families = {
        name: [use for use in uses if spelling.written(use) == name]
        for name in _names_of_densities(problem, uses, defined)
    }
    joints: dict[Term, Term] = {}
    for name, family in families.items():
        joints |= _as_joint_densities(family, _independent_pairs(problem) if spelling.is_own_density(name) else [])
    if any(use not in joints for family in families.values() for use in family) and problem.claim.has(TOTALS):
        problem.no_counterexample = "it is not stated how all the densities are related"
    summed = (total for fact in problem.stated for total in fact.find(TOTALS) if is_unranged(total))
    if any(use not in joints and spelling.is_density(use) for total in summed for use in _weights(total)):
        problem.no_counterexample = "it is not stated how all the densities are related"
    if not joints:
        return
    problem.facts = tuple(_for_all_values(problem, fact, joints) for fact in problem.facts)
    _take_conditions_to_exist(problem, joints)
    problem.rewrite(partial(replace, parts=joints))
    problem.add(*(one for fact in problem.stated for one in _positive_marginals(fact)))
    _name_ranges(problem)
    related = any(
        fact.relation == "=" and _joints(fact) for fact in map(unquantified, (*problem.stated, *problem.premises))
    )
    others = [use for use in uses if "|" in use.signature.marks and not spelling.is_density(use)]
    if (
        related
        or _limits_a_variable(problem, defined)
        or any(member.name in families for member in problem.find(("idx",)))
        or any(spelling.written(head) in families for head in defined)
        or (others and len({spelling.written(use) for use in uses}) > 1)
    ):
        problem.no_counterexample = "it is not stated how all the densities are related"


def _limits_a_variable(problem: Problem, defined: Collection[Term]) -> bool:
    """Whether something is said of the values of a variable that is summed, which a sampled density would not obey."""
    summed = [total.args[0] for total in problem.claim.find(TOTALS) if total.args[0] not in problem.claim.free]
    described = (name for fact in problem.stated if not _joints(fact) for name in fact.free)
    return any(spelling.is_part_of(name, x) for name in (*described, *defined) if name.op == "sym" for x in summed)


def _is_like_a_density(term: Term) -> bool:
    """Whether it is a number, or made of densities by products, quotients and totals."""
    if term.is_a("mul", "div", *TOTALS):
        return all(map(_is_like_a_density, term.args[1:2] if term.op in TOTALS else term.args))
    return term.is_a("num", "density") or (term.op == "apply" and spelling.may_be_density(term))


def _joints(term: Term) -> list[Term]:
    return [use for use in term.find(("apply",)) if use.signature.variables]


def is_unranged(total: Term) -> bool:
    """Whether it runs over every value of its variable, whatever they are."""
    return total.args[2:] == (OMITTED, OMITTED) or (
        total.op.endswith("_over") and (total.args[2] is OMITTED or spelling.names_values(total.args[2], total.args[0]))
    )


def _names_of_densities(problem: Problem, uses: list[Term], defined: Mapping[Term, Definition]) -> list[str]:
    """p or q is a density if it has a bar or several numbers of arguments, or is summed. f needs two such signs.

    No function is one against an equation for it or for its total.
    """
    totals = [total for total in problem.find(TOTALS) if is_unranged(total) or _is_over_the_line(total)]
    forms = {(spelling.written(use), len(parts_of(use).variables)) for use in uses if spelling.is_density(use)}
    sure = {spelling.written(use) for use in uses if "|" in use.signature.marks}
    sure.update(name for name, count in forms if any(name == other and count != more for other, more in forms))
    for total in totals:
        weights = {spelling.written(use) for use in _weights(total) if spelling.is_density(use)}
        is_average = total.args[1].op == "mul" and total.args[1].args[0] in uses and total.args[1].has(("apply",))
        sure |= (
            weights if sure or total.op.startswith("sum") or (is_average and len(total.args[1].args) == 2) else set()
        )
    sure.update(
        spelling.written(use) for use in uses if sure and spelling.is_density(use) and not spelling.is_probability(use)
    )
    masses = [fact.args for fact in map(unquantified, problem.stated) if fact.relation == "="]
    masses += ((one.value,) for one in defined.values())  # as in Z = Σ q(x)
    unnormalised = {
        spelling.written(one.args[1]) for pair in masses for one in pair if one in totals and ONE not in pair
    }
    given = [pair[0] for pair in masses if pair[0] in uses and not _is_like_a_density(pair[-1])]
    for pair in (pair for pair in masses if pair[0] in uses and pair[-1].is_a("mul", "div")):
        if any(arg in uses for arg in pair[-1].args) and any(arg.is_a("num", "sym") for arg in pair[-1].args):
            given += (use for use in (pair[0], *pair[-1].args) if use in uses)  # either may be unnormalised
    weighing = {spelling.written(use) for total in totals for use in _weights(total)}
    conditions = {(spelling.written(use), _set_of(given)) for use in uses for given in parts_of(use).givens}
    own = {(spelling.written(use), _set_of(value)) for use in uses for value in parts_of(use).variables}
    likely = weighing.union(map(spelling.written, filter(spelling.is_density, uses)), dict(conditions & own))
    return sorted(
        sure.intersection(likely, map(spelling.written, uses)) - unnormalised - set(map(spelling.written, given))
    )


def _weights(total: Term) -> Iterator[Term]:
    """The functions of the variable that are factors of the whole body."""
    waiting = [total.args[1]]
    while waiting:
        part = waiting.pop()
        if part.op == "apply" and "(" in part.signature.marks and total.args[0] in parts_of(part).variables:
            yield part
        waiting += (
            part.args
            if part.is_a("mul", "neg")
            else part.args[:1]
            if part.op == "div"
            else part.args[1:2]
            if part.op in TOTALS
            else ()
        )


def _is_over_the_line(total: Term) -> bool:
    return total.op.startswith("integral") and total.args[2:] in ((-INFINITY, INFINITY), (REALS,))


#: Two groups of variables that are independent, each as the names of their sets.
_Split = tuple[set[str], ...]


def _independent_pairs(problem: Problem) -> list[_Split]:
    pairs = (fact.args for fact in problem.stated if fact.op == "independent" and len(fact.args) == 2)
    return [tuple({_set_of(sym(one.name.lower())) for one in items_of(side)} for side in pair) for pair in pairs]


def _as_joint_densities(family: list[Term], splits: list[_Split]) -> dict[Term, Term]:
    """What is given, and never stands before the bar, is a parameter."""
    parts = {use: parts_of(use) for use in family}
    own = {_set_of(value) for one in parts.values() for value in one.variables}
    if not spelling.is_density(family[0]) and all(own.isdisjoint(map(_set_of, one.givens)) for one in parts.values()):
        parts = {use: one for use, one in parts.items() if one.givens}  # f(x) may have nothing to do with f(x | θ)
    if "" in own or any(use.signature.orders for use in family):
        return {}
    everywhere = (
        [given for given in parts[next(iter(parts))].givens if all(given in one.givens for one in parts.values())]
        if parts
        else []
    )
    primed = any(differentiated(value) for one in parts.values() for value in one.variables)
    splits = [split for split in splits if own <= set[str]().union(*split) and not primed]
    joints = {}
    for use, (variables, givens, parameters) in parts.items():
        conditions = tuple(given for given in givens if _set_of(given) in own and given not in everywhere)
        if len({_set_of(value) for value in variables + conditions}) < len(variables + conditions):
            return {}
        fixed = (*(given for given in givens if given not in conditions), *parameters)
        top, bottom = (
            _joint(spelling.written(use), group, fixed, splits if conditions == givens else [])
            for group in (variables + conditions, conditions)
        )
        joints[use] = top / bottom if conditions else top
    return joints


def _joint(name: str, variables: Sequence[Term], parameters: Sequence[Term], splits: list[_Split]) -> Term:
    values = {_set_of(value): value for value in variables}
    for split in (split for split in splits if all(values.keys() & group for group in split)):
        return mul(
            *(_joint(name, [values[one] for one in values if one in group], parameters, splits) for group in split)
        )
    if not values:
        return ONE
    marks = "(" + "," * (len(values) - 1) + (";" + "," * (len(parameters) - 1) if parameters else "")
    head = Head(name, marks, (), (*sorted(values), *[""] * len(parameters)))
    return node("apply", *(values[one] for one in sorted(values)), *parameters, data=head)


def _with_bound(statement: Term, free: Collection[Term]) -> Term:
    for symbol in ordered(name for name in statement.free if name.op == "sym" and name not in free):
        statement = node("forall", symbol, statement)
    return statement


def _take_conditions_to_exist(problem: Problem, joints: dict[Term, Term]) -> None:
    """Whoever writes p(x | y) takes p(y) to be positive, unless a fact or a premise makes some density zero."""
    statements = map(unquantified, (*problem.stated, *problem.premises))
    if any(
        one.relation in ("=", "<=") and ZERO in one.args and not joints.keys().isdisjoint(one.args)
        for one in statements
    ):
        return
    divisors = (part.args[1] for value in joints.values() for part in value.find(("div",)))
    problem.add(*(_with_bound(rel(">", use, 0), problem.names) for one in divisors for use in _joints(one)))


def _for_all_values(problem: Problem, fact: Term, joints: dict[Term, Term]) -> Term:
    """p(x, z) > 0 is about every z, if the claim and the other facts have no particular z."""
    body = unquantified(fact)
    if body.op != "rel" or body.relation not in (">", "!=") or body.args[0] not in joints or body.args[1] is not ZERO:
        return fact
    others = (other.free for other in problem.stated if joints.keys().isdisjoint(other.walk()))
    return _with_bound(fact, problem.claim.free.union(*others))


def _positive_marginals(fact: Term) -> Iterator[Term]:
    """If p(x, z) > 0 for every z, then p(x) > 0."""
    body, binders = unquantified(fact), quantifiers(fact)
    if body.op != "rel" or body.relation != ">" or body.args[1] is not ZERO or any(one.args[2:] for one in binders):
        return
    joint = body.args[0].args[0] if body.args[0].op == "div" and len(_joints(body)) == 2 else body.args[0]
    if (
        joint.op == "apply"
        and joint.signature.variables
        and (body.args[0] is joint or body.args[0].args[1].op == "apply")
    ):
        variables, _, parameters = parts_of(joint)
        for x in (x for x in variables if len(variables) > 1 and x.op == "sym" and x not in fact.free):
            marginal = _joint(joint.name, [other for other in variables if other is not x], parameters, [])
            yield (smaller := _with_bound(rel(">", marginal, 0), fact.free))
            yield from _positive_marginals(smaller)


def _name_ranges(problem: Problem) -> None:
    """An integral over the whole line is one over the variable's set, if the density is a factor of its integrand."""
    sets = {
        name for term in (problem.claim, *problem.stated) for use in _joints(term) for name in use.signature.variables
    }

    def is_over_all(total: Term) -> bool:
        if total.op not in TOTALS:
            return False
        weighted = _is_over_the_line(total) and any(use.signature.variables for use in _weights(total))
        return _set_of(total.args[0]) in sets and (is_unranged(total) or weighted)

    kinds = {
        (_set_of(total.args[0]), total.op.startswith("sum")) for total in filter(is_over_all, problem.find(TOTALS))
    }
    if len(kinds) > len(dict(kinds)):
        problem.no_proof = "a variable is both summed and integrated"

    if any(sym(name) in chance.free for name in sets for chance in problem.find(("probability",))):
        problem.no_proof = "the set of a sum may not hold every value of its variable"

    def named(part: Term) -> Term:
        if not is_over_all(part):
            return part
        return node(
            "sum_over" if part.op.startswith("sum") else "integral_over", *part.args[:2], sym(_set_of(part.args[0]))
        )

    problem.rewrite(partial(transform, change=named))
