"""Symbols that may not commute. An equation in them is multiplied out, and put in order by the stated relations.

What is left is an equation between numbers, in which each product of operators is one symbol.
"""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from ...terms import COMPLEXES, IMAGINARY, ZERO, Term, add, conjuncts, mul, node, ordered, rel, sym, transform
from ...terms.shapes import ShapeError, Shapes
from ...terms.statements import DECLARATIONS, index_symbols, is_in, unquantified
from ...terms.templates import DAGGER, pattern
from .. import spelling
from ..problem import Problem, Refusal
from . import names
from .words import NotPolynomial, Polynomial, Words

_OPERATOR = r"#1 \text{ may not commute}"


def fix_operators(problem: Problem) -> None:
    if problem.claim.has(("interval",)):
        _write_out_for_matrices(problem)
    marked = _spread(problem, noncommuting_names((problem.claim, *problem.stated), problem.supposed))
    if any(map(names.has_arrow, marked & problem.claim.free)) and problem.claim.has(("opaque", "call")):
        raise Refusal("the components of its vectors may not commute")
    if marked.isdisjoint(problem.claim.free) or Shapes(problem.facts).declared or problem.find(DECLARATIONS):
        return
    numbers = _numbers(problem, marked) | index_symbols(problem.claim)
    operators = {
        name for name in problem.names - numbers if name in marked or not names.is_scalar_beside_operators(name)
    }
    premises, claim = (
        (conjuncts(problem.claim.args[0]), problem.claim.args[1])
        if problem.claim.op == "implies"
        else ([], problem.claim)
    )
    words, kept, is_complete = Words(operators), [], True
    for fact in (*problem.facts, *premises):
        if operators.isdisjoint(fact.free):
            kept.append(fact)
        elif fact.template != _OPERATOR:
            is_complete &= words.learn(fact)
    try:
        if claim.relation != "=":
            raise NotPolynomial
        left, right = (words.in_order(words.of(side)) for side in claim.args)
    except NotPolynomial:
        raise Refusal("its symbols may not commute, and only sums and products of such are understood") from None
    if _may_be_pseudo_inverse(problem):
        problem.no_proof = "a dagger may be an adjoint or a pseudo-inverse"
    used = {letter for word in (*left, *right) for letter in word} | set(words.letters_in(claim))
    if problem.find(("idx",)) or not (is_complete and words.are_canonical(used)):
        problem.no_counterexample = "its symbols may not commute, and may obey relations that are not stated"
    given = {equation.args[0] for equation in problem.equations if IMAGINARY in equation.walk()}
    problem.claim, problem.facts = rel("=", _as_number(left), _as_number(right)), tuple(kept)
    for name in ordered(words.conjugated - numbers):
        is_real = spelling.letter(name) in (r"\hbar", r"\omega", r"\theta", "m", "t") and name not in given
        if not is_real and "*" not in name.name:
            problem.add(is_in(COMPLEXES, name))
            problem.no_counterexample = f"it is not stated whether {name.name} is real"


def _write_out_for_matrices(problem: Problem) -> None:
    """[A, B] of square matrices is their commutator, if the other side is no pair and has their shape."""
    claim, shapes = problem.claim, Shapes(problem.facts)

    def written_out(part: Term) -> Term:
        is_pair = part.op == "interval" and part.ends == "[]" and all(map(shapes.of, part.args))
        return part.args[0] * part.args[1] - part.args[1] * part.args[0] if is_pair else part

    if claim.relation == "=" and not claim.args[1].has(("interval",)) and claim.args[1] is not ZERO:
        with suppress(ShapeError):
            shapes.of(rewritten := transform(claim, written_out))
            problem.claim = rewritten


def may_not_commute(name: Term) -> Term:
    """The fact that a page gives a step, if it shows elsewhere that the name is an operator."""
    return node("opaque", name, data=_OPERATOR)


def noncommuting_names(terms: Sequence[Term], stated: Sequence[Term] | None = None) -> set[Term]:
    """The names under a dagger or in a commutator, and those with a hat that is no estimate's.

    So too those whose order matters in a relation that is `stated`, or else in one among the terms.
    """
    whole, relations = node("tuple", *terms), terms if stated is None else stated
    found = {name for name in whole.free if names.is_adjoint(name)} | _ordered_by_relations(relations)
    found |= {name for name in whole.free for adjoint in found if name.name == names.without_dagger(adjoint.name)}
    hatted = {name for name in whole.free if spelling.has_a_hat(name)}
    if hatted and (sym(r"\hbar") in whole.free or _has_operator_product(whole, hatted)):
        found |= hatted
    for part in (
        whole.find(("opaque", "rel", "add", "mul", "neg", "interval")) if whole.has(("opaque", "interval")) else ()
    ):
        if part.template == _OPERATOR:
            found.update(part.args)
        elif pattern(part) == DAGGER:
            found |= {name for name in part.free if not names.is_scalar_beside_operators(name)}
        elif part.op != "opaque" and not (part.op == "rel" and all(arg.is_a("interval", "tuple") for arg in part.args)):
            brackets = [arg for arg in part.args if _is_commutator(arg, part)]
            found.update(*(_in_a_commutator(operand) for one in brackets for operand in one.args))
    for name, value in (term.args for term in relations if term.relation == "=") if found else ():
        if name.op == "sym" and value.op == "mul" and sum(arg in found for arg in value.args) > 1:
            found.add(name)  # as the N of N = a†a
    spelt = {name.name for name in found}
    return found | {
        name for name in whole.free if found and names.has_arrow(name) and names.component(name.name, "x") in spelt
    }


def _ordered_by_relations(relations: Sequence[Term]) -> set[Term]:
    """The a and b of ab ≠ ba, ab = q ba, ab − ba = 1 and {a, b} = 0, and of ab = c beside ba = d."""
    found = set[Term]().union(
        *(_in_an_anticommutator(one) for one in map(unquantified, relations) if one.relation == "=")
    )
    given: dict[tuple[Term, ...], Term] = {}
    for relation in (one for one in relations if one.relation in ("=", "!=") and one.has(("mul",))):
        left, right = relation.args
        terms = [
            one for side in relation.args for one in (side.args if side.op == "add" else (side,)) if one is not ZERO
        ]
        pairs = [_last_factors(term) for term in terms]
        for pair in (pair for pair in pairs if pair and pair[::-1] in pairs):
            is_all = sum(not term.free.isdisjoint(pair) for term in terms) == 2
            first, second = pair[0] * pair[1], pair[1] * pair[0]
            commute = ((first, second), (second, first), (first - second, ZERO), (second - first, ZERO))
            if is_all and (relation.relation == "!=" or relation.args not in commute):
                found.update(pair)
        if relation.relation == "=" and left.args == (pair := _last_factors(left)) and right.free.isdisjoint(pair):
            found.update(pair if given.get(pair[::-1], right) is not right else ())
            given[pair] = right
    return found


def _last_factors(term: Term) -> tuple[Term, ...]:
    """The two different symbols with which a product ends, if at most one factor stands before them."""
    term = term.args[0] if term.op == "neg" else term
    pair = tuple(one.args[0] if one.op == "neg" else one for one in term.args[-2:])
    is_pair = term.op == "mul" and len(term.args) < 4 and all(one.op == "sym" for one in pair) and len(set(pair)) == 2
    return pair if is_pair else ()


def _has_operator_product(whole: Term, hatted: set[Term]) -> bool:
    return any(names.are_observables(hatted & part.free) for part in whole.find(("mul", "pow", "call")))


def _spread(problem: Problem, marked: set[Term]) -> set[Term]:
    """Beside one operator with a hat, all hats are operators. So is a name that is given in terms of operators."""
    hatted = set(filter(spelling.has_a_hat, problem.names)) if marked else set()
    found = marked | hatted if marked & hatted else set(marked)
    for name, value in [equation.args for equation in problem.equations] * 2:
        is_derivative = any(sign in one.template for one in value.find(("opaque",)) for sign in (r"\frac", r"\partial"))
        if name.op == "sym" and (is_derivative or (found & value.free and value.op != "interval")):
            found.add(name)
    return found


def _in_an_anticommutator(equation: Term) -> frozenset[Term]:
    """The names of an anticommutator that is given a value."""
    left, right = equation.args
    is_pair = left.op == "finite" and len(left.args) == 2 and all(arg.op == "sym" for arg in left.args)
    return left.free if is_pair and not right.free and not right.is_a("finite", "opaque") else frozenset()


def _in_a_commutator(operand: Term) -> set[Term]:
    """Nobody takes the commutator of a number, however it is spelt."""
    return {name for name in operand.free if not names.is_scalar_beside_operators(name)} or set(operand.free)


def _is_commutator(bracket: Term, holder: Term) -> bool:
    """[a, b] is an interval where a name is given it as a value, or an end is a number."""
    if bracket.op != "interval" or bracket.ends != "[]" or not all(arg.free for arg in bracket.args):
        return False
    if holder.op == "rel":
        return holder.relation == "=" and (holder.args[0] is bracket or holder.args[0].op != "sym")
    return holder.op == "interval" or any(
        spelling.has_a_hat(name) or spelling.is_capital(name) or names.is_adjoint(name) or name.name in ("x", "p")
        for name in bracket.free
    )


def _numbers(problem: Problem, marked: set[Term]) -> set[Term]:
    """The names that lie in a set of numbers, or that have a bound and no sign of being an operator."""
    cores = list(map(unquantified, problem.stated))
    members = {core.args[0].head for core in cores if core.op == "member" and core.args[1].is_a("numbers", "interval")}
    bounded = {side for core in cores if core.relation in ("<", "<=", ">", ">=") for side in core.args}
    return members | (bounded - marked)


def _may_be_pseudo_inverse(problem: Problem) -> bool:
    """Whether a dagger is over a sum or product, with nothing to show that the symbols are quantum operators."""
    compound = any(
        pattern(part) == DAGGER and part.args[0].is_a("mul", "add") for part in problem.claim.find(("opaque",))
    )
    return (
        compound
        and all(names.is_bold(name) for name in problem.claim.free if names.is_adjoint(name))
        and any(map(names.is_bold, problem.claim.free))
    )


def _as_number(polynomial: Polynomial) -> Term:
    """Both sides agree at all values of these symbols just if they have the same coefficients."""
    return add(
        *(
            mul(weight, sym(" ".join(f"{{{letter}}}" for letter in word))) if word else weight
            for word, weight in polynomial.items()
        )
    )
