"""Which functions are the densities of one joint distribution, as p(x), p(x | y) and p(x, y) are.

There an argument's letter says which variable is meant, so each density is given the names of its variables. A
conditional density becomes a quotient of joint ones, and a sum over all the values of a variable gets its set.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from ..terms import (
    INFINITY,
    OMITTED,
    ONE,
    REALS,
    ZERO,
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


def fix_densities(problem: Problem, defined: Collection[Term]) -> None:
    uses = [use for use in problem.find(("apply",)) if spelling.may_be_density(use) and "(" in use.signature.marks]
    families = {
        name: [use for use in uses if spelling.written(use) == name] for name in _names_of_densities(problem, uses)
    }
    joints: dict[Term, Term] = {}
    for name, family in families.items():
        joints |= _as_joint_densities(family, _independent_pairs(problem) if spelling.is_own_density(name) else [])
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
        or any(spelling.written(head) in families for head in defined)
        or (others and len({spelling.written(use) for use in uses}) > 1)
    ):
        problem.no_counterexample = "it is not stated how all the densities are related"


def _joints(term: Term) -> list[Term]:
    return [use for use in term.find(("apply",)) if use.signature.variables]


def is_unranged(total: Term) -> bool:
    """Whether it runs over every value of its variable, whatever they are."""
    return total.args[2:] == (OMITTED, OMITTED) or (
        total.op.endswith("_over") and (total.args[2] is OMITTED or spelling.names_values(total.args[2], total.args[0]))
    )


def _names_of_densities(problem: Problem, uses: list[Term]) -> list[str]:
    """A function is a density if it is used with a bar. So is p or q with several numbers of arguments, or summed."""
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
    masses = (fact.args for fact in map(unquantified, problem.stated) if fact.relation == "=")
    unnormalised = {
        spelling.written(one.args[1]) for pair in masses for one in pair if one in totals and ONE not in pair
    }
    return sorted(sure - unnormalised)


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


#: Two groups of variables that are independent given a third, each as the names of their sets.
_Split = tuple[set[str], set[str], set[str]]


def _independent_pairs(problem: Problem) -> list[_Split]:
    found = []
    for fact in problem.stated:
        if fact.op == "independent" or (fact.op == "opaque" and fact.template == r"#1 \perp #2 \mid #3"):
            sides = [{_set_of(sym(item.name.lower())) for item in items_of(side)} for side in fact.args]
            found += [(sides[0], sides[1], set[str]().union(*sides[2:]))] if len(sides) > 1 else []
    return found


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
    splits = [split for split in splits if own <= set[str]().union(*split)]
    joints = {}
    for use, (variables, givens, parameters) in parts.items():
        conditions = tuple(given for given in givens if _set_of(given) in own and given not in everywhere)
        if len({_set_of(value) for value in variables + conditions}) < len(variables + conditions):
            return {}
        fixed = (*(given for given in givens if given not in conditions), *parameters)
        top, bottom = (
            _joint(spelling.written(use), group, fixed, splits) for group in (variables + conditions, conditions)
        )
        joints[use] = top / bottom if conditions else top
    return joints


def _joint(name: str, variables: Sequence[Term], parameters: Sequence[Term], splits: list[_Split]) -> Term:
    values = {_set_of(value): value for value in variables}
    for these, those, given in splits:
        if given <= values.keys() and values.keys() & these and values.keys() & those:
            first, second, common = (
                _joint(name, [values[one] for one in values if one in group], parameters, splits)
                for group in (these | given, those | given, given)
            )
            return mul(first, second) / common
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
        weighted = _is_over_the_line(total) and any(use.signature.variables for use in _weights(total))
        return total.op in TOTALS and _set_of(total.args[0]) in sets and (is_unranged(total) or weighted)

    kinds = {
        (_set_of(total.args[0]), total.op.startswith("sum")) for total in filter(is_over_all, problem.find(TOTALS))
    }
    if len(kinds) > len(dict(kinds)):
        problem.no_proof = "a variable is both summed and integrated"

    def named(part: Term) -> Term:
        if not is_over_all(part):
            return part
        return node(
            "sum_over" if part.op.startswith("sum") else "integral_over", *part.args[:2], sym(_set_of(part.args[0]))
        )

    problem.rewrite(partial(transform, change=named))
