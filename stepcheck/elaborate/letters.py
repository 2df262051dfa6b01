"""Letters that have a customary part: a count, the n of a general term, a constant of integration."""

from __future__ import annotations

import re
from collections import Counter
from functools import partial

from ..terms import (
    COMPLEXES,
    IMAGINARY,
    OMITTED,
    ONE,
    REALS,
    ZERO,
    E,
    Term,
    node,
    ordered,
    replace,
    sym,
    transform,
    value_of,
)
from ..terms.allusions import LETTERS, general_term
from ..terms.statements import AVERAGES, unquantified
from . import spelling
from .conventions import with_e_as_a_variable
from .problem import Problem, Refusal

#: An entry of a multiplication table, such as e₁e₂ = e₃, has this many names. A longer equation is taken as algebra.
_MOST_PARTICULAR_NAMES = 3


def fix_letters(problem: Problem) -> None:
    _free_constants(problem)
    _mark_counts(problem)
    _check_words(problem)
    _check_italic_units(problem)
    _check_repeated_indices(problem)
    _check_superscripts(problem)
    _check_shifts(problem)
    _check_differentials(problem)
    _check_operators(problem)
    _check_roots(problem)
    _check_lists(problem)
    _check_wedges(problem)
    _check_big_operators(problem)
    _check_ranges(problem)
    _check_new_names(problem)
    _check_general_terms(problem)
    if problem.claim.has(("antiderivative",)):
        problem.claim = transform(problem.claim, _without_inverse_operations)
    if problem.claim.relation == "=" and problem.claim.has(("antiderivative",)):
        _check_total_integrals(problem)
        _mark_constants_of_integration(problem)


def _free_constants(problem: Problem) -> None:
    """A letter that an equation gives a number, as in i = 0.05, is a variable. So is the e of Var(X + e)."""
    for constant, variable in LETTERS.items():
        if any(
            one.args[0] in (constant, variable) and value_of(one.args[1])
            for one in problem.stated
            if one.relation == "="
        ):
            problem.rewrite(partial(replace, parts={constant: variable}))
    if any(E in part.args and part.op != "pow" for average in problem.find(AVERAGES) for part in average.walk()):
        problem.rewrite(with_e_as_a_variable)


def _mark_counts(problem: Problem) -> None:
    """Where the range of a sum is left out, n, m or N may be the number of its terms."""
    unranged = any(OMITTED in part.args for part in problem.find(("sum", "prod", "ones")))
    if unranged or problem.find(("sum_over", "prod_over", "integral_over", "apply")):
        counts = ordered(name for name in problem.names if name.op == "sym" and spelling.is_count(name))
        problem.add(*[node("counts", *counts)] if counts else ())


def _check_words(problem: Problem) -> None:
    """An upright word that no fact explains may be a unit, as in 1000 m = 1 km, or stand for terms left out."""
    for name in ordered(problem.claim.free.difference(*(fact.free for fact in problem.stated))):
        if spelling.is_set_of_numbers(name) and any(name in part.args for part in problem.claim.find(("add", "mul"))):
            raise Refusal("sums and multiples of sets are not understood")
        is_word = spelling.is_word(name) and (name.op == "sym" or "(" not in name.signature.marks)
        if (
            is_word
            or spelling.is_segment(name)
            or spelling.is_levi_civita(name)
            or (name.op == "sym" and _may_have_a_value(problem.claim, name))
        ):
            problem.no_counterexample = f"it is not stated what {spelling.letter(name)} stands for"


def _may_have_a_value(claim: Term, name: Term) -> bool:
    """Whether a name that one side alone has is spelt as an operation is, like x⁺, a_{2ⁿ} or the C₅ of C₅²."""
    below = name.name.partition("_")[2]
    is_operation = bool(re.search(r"[-+^]", name.name)) or (bool(below) and spelling.letter(name) == "C")
    return (is_operation and not all(name in side.free for side in claim.args)) or _is_given_a_value(claim, name)


def _is_given_a_value(claim: Term, name: Term) -> bool:
    """F₁₀ = 55 and A + Ā = 1 are no identities, as their sides share no name. They are about particular things."""
    if claim.relation != "=" or len(claim.free) > _MOST_PARTICULAR_NAMES:
        return False
    is_apart = claim.args[0].free.isdisjoint(claim.args[1].free)
    return is_apart and spelling.is_decorated(name) and sum(part.args.count(name) for part in claim.walk()) == 1


def _check_italic_units(problem: Problem) -> None:
    """Letters that stand only after numbers may be units, as in 1 kg = 1000 g."""
    claim = problem.claim
    if claim.op == "rel" and claim.free and all(side.op == "mul" and side.args[0].op == "num" for side in claim.args):
        runs = ("".join("i" if one is IMAGINARY else one.name for one in side.args[1:]) for side in claim.args)
        if any(map(spelling.spells_a_unit, runs)):
            problem.no_counterexample = "its letters may be units"


def _check_repeated_indices(problem: Problem) -> None:
    """A free index may be summed over if each term that has it has it twice, and some term lacks it."""
    claim = problem.claim
    if claim.relation != "=" or not (
        claim.has(("idx",)) or any(one.function == "delta" for one in claim.find(("call",)))
    ):
        return
    counts = [_index_counts(term) for side in claim.args for term in (side.args if side.op == "add" else (side,))]
    for index in ordered(claim.free.intersection(index for count in counts for index in count)):
        found = {count[index] for count in counts}
        is_paired = any(len(count) > 1 for count in counts) and found == {2}
        if spelling.is_tensor_index(index) and (found == {0, 2} or (is_paired and len(claim.args[0].free) > 3)):
            problem.no_counterexample = "a repeated index may be summed over"


def _index_counts(term: Term) -> Counter[Term]:
    if term.is_a("mul", "neg"):
        return sum(map(_index_counts, term.args), Counter())
    is_member = term.op == "idx" or term.function == "delta"
    return Counter(term.args if is_member else term.args[1:] if term.op == "pow" else ())


def _check_superscripts(problem: Problem) -> None:
    """A superscript is a label if a fact gives x⁰ or x¹ a value or Wˡ a shape, or if Y⁰ is averaged."""
    if not problem.claim.has(("pow",)):
        return
    subjects = (fact.args[0] for fact in map(unquantified, problem.stated) if fact.is_a("rel", "member"))
    averaged = (part for average in problem.claim.find(AVERAGES) for part in average.args[0].find(("pow",)))
    listed = (one for fact in problem.equations if fact.args[1].op == "tuple" for one in fact.args[1].args)
    labelled = {one.args[0] for one in (*subjects, *listed) if one.op == "pow" and one.args[1] in (ZERO, ONE)}
    labelled.update(one.args[0] for one in averaged if one.args[1] is ZERO)
    shaped = (fact.args[0] for fact in problem.find(("member",)) if fact.args[1].op == "space")
    labelled.update(one.args[0] for one in shaped if one.op == "pow" and one.args[1].op == "sym")
    if bases := ordered(
        labelled.intersection(part.args[0] for part in problem.claim.find(("pow",))) & problem.claim.free
    ):
        raise Refusal(f"the superscripts of {bases[0].name} may be labels, and no powers")


def _check_shifts(problem: Problem) -> None:
    """The B of (1 − B)Xₜ and the Δ of Δ²yₜ may be operators. So is a letter that a fact makes shift a series."""
    if not problem.claim.has(("idx",)):
        return
    for equation in problem.equations:
        left, right = equation.args
        is_shift = left.op == "mul" and right.op == left.args[-1].op == "idx" and left.args[-1].head is right.head
        if is_shift and spelling.may_shift(left.args[0]) and left.args[0] in problem.claim.free:
            problem.no_proof = problem.no_counterexample = f"{left.args[0].name} may be an operator"
    unexplained = problem.claim.free.difference(*(fact.free for fact in problem.stated))
    for product in (part for part in problem.claim.find(("mul",)) if part.args[-1].op == "idx"):
        is_series = any(map(spelling.is_time, product.args[-1].free))
        if is_series and (shifts := ordered(filter(spelling.may_shift, unexplained & product.args[0].free))):
            problem.no_counterexample = f"{shifts[0].name} may be an operator"


def _check_big_operators(problem: Problem) -> None:
    """A Σ or Π that no fact explains is no number, if it stands before a factor or between bars."""
    unexplained = problem.claim.free.difference(*(fact.free for fact in problem.stated))
    if not (signs := set(filter(spelling.is_big_operator, unexplained))):
        return
    factors = (arg.head for product in problem.claim.find(("mul",)) for arg in product.args[:-1])
    barred = (name for part in problem.claim.find(("call",)) if part.function == "abs" for name in part.free)
    if not signs.isdisjoint((*factors, *barred)):
        raise Refusal("Σ and Π may be matrices, or signs for a sum and a product: state a shape, or write \\sum")


def _check_ranges(problem: Problem) -> None:
    """A product from n to 1 is empty, but is meant to count down."""
    for total in problem.claim.find(("sum", "prod")):
        low, high = map(value_of, total.args[2:])
        if (
            high in (0, 1)
            and total.args[2] is not OMITTED
            and total.args[2].op != "neg"
            and (low is None or low > high + 1)
        ):
            problem.no_counterexample = "a sum or product that ends at 0 or 1 may count down"


def _check_lists(problem: Problem) -> None:
    """Beside matrices, a pair in brackets may be a vector, an inner product or a commutator."""
    pairs = problem.claim.find(("tuple", "finite", "interval", "call"))
    variables = {optimum.args[0] for optimum in problem.claim.find(("optimum",))}
    listed = any(part not in variables and part.function in (None, "binomial") for part in pairs)
    if listed and problem.claim.op == "rel" and problem.find(("space", "matrix")):
        problem.no_counterexample = "it is not clear what a bracketed list means beside matrices"


def _check_wedges(problem: Problem) -> None:
    if problem.claim.op == "rel" and any(side.is_a("and", "or") for side in problem.claim.args):
        raise Refusal("∧ and ∨ are understood only between statements")


def _check_differentials(problem: Problem) -> None:
    """An unexplained d or word that never stands alone or last may be no number. Before a bracket it is none."""
    unexplained = problem.claim.free.difference(*(fact.free for fact in problem.stated))
    for d in ordered(name for name in unexplained if name.op == "sym" and spelling.may_act(name)):
        holders = [part for part in problem.claim.walk() if d in part.args]
        if all(part.op == "mul" and part.args[-1] is not d for part in holders):
            problem.no_counterexample = (
                f"{spelling.letter(d)} may be a differential or a function, which is not understood"
            )
            if len(holders) > 1 and any(part.args[part.args.index(d) + 1].args for part in holders):
                raise Refusal(problem.no_counterexample)


def _check_operators(problem: Problem) -> None:
    """A D or Δ that one side alone has, in a factor before others, may differentiate them."""
    claim = problem.claim
    unexplained = claim.free.difference(*(fact.free for fact in problem.stated))
    for name in (name for name in unexplained if claim.op == "rel" and spelling.may_be_operator(name)):
        holders = [part for part in claim.find(("mul",)) if name in part.free]
        is_shared = all(name in side.free for side in claim.args)
        if holders and not is_shared and all(name not in part.args[-1].free for part in holders):
            problem.no_counterexample = f"{name.name} may be an operator"


def _check_roots(problem: Problem) -> None:
    """An equation in z alone may be meant to have complex roots."""
    z = sym("z")
    equations = (one for one in problem.premises if one.relation == "=" and one.has(("pow",)))
    if any(z in one.free and all(map(spelling.looks_complex, one.free)) for one in equations):
        is_described = any(z in fact.args for fact in problem.stated if fact.relation not in ("=", "!="))
        if not is_described and IMAGINARY not in problem.find(("const",)):
            problem.conditions += (node("member", z, REALS),)


def _check_new_names(problem: Problem) -> None:
    """A conclusion may name a solution, as θ̂ and x₁ do, or bring in a constant for some value of which it holds."""
    if not problem.claim.is_a("implies", "iff"):
        return
    known = problem.claim.args[0].free.union(*(fact.free for fact in problem.stated if fact.op != "member"))
    for name in ordered(problem.claim.args[1].free - known):
        is_solution = any(spelling.is_derived_from(name, other) for other in problem.claim.args[0].free)
        if is_solution or spelling.is_whole(name) or spelling.is_constant_of_integration(name):
            problem.no_counterexample = f"it is not stated what {name.name} stands for in the conclusion"


def _check_general_terms(problem: Problem) -> None:
    """An equation for aₙ, or a fact for n ≥ 1, may be meant for a₃ too, although each is read as a name of its own."""
    kinds = {fact.args[0] for fact in problem.stated if fact.op == "member" and fact.args[1].is_a("space", "numbers")}
    undeclared = set(map(general_term, problem.claim.free - kinds))
    for fact in (fact for fact in problem.stated if fact.op == "member" and fact.args[0] in undeclared):
        if fact.args[1] is COMPLEXES or fact.args[1].op == "space":
            problem.no_proof = f"{fact.args[0].name} may be the general term of a family; write it with k"
    given = {equation.args[0] for equation in problem.equations} - problem.claim.free
    given.update(*(fact.free for fact in problem.stated if fact.op == "implies" and sym("n") in fact.args[0].free))
    if given and (general := ordered(given.intersection(map(general_term, problem.names)))):
        problem.no_counterexample = f"{general[0].name} may be the general term of a family; write it with k"


def _without_inverse_operations(term: Term) -> Term:
    """The derivative of an antiderivative has no constant of integration."""
    undoes = term.op == "diff" and term.args[0].op == "antiderivative" and term.args[0].args[1] is term.args[1]
    return term.args[0].args[0] if undoes else term


def _check_total_integrals(problem: Problem) -> None:
    """An integral without limits that is said to be free of its variable is meant over all values."""
    variables = {integral.args[1] for integral in problem.claim.find(("antiderivative",))}
    if any(equation.args[0] in variables for equation in problem.equations):
        problem.no_counterexample = "an assumed equation may be a change of variable: make it a definition"
    values = (side.free for side in problem.claim.args if not side.has(("antiderivative",)))
    variables.update(filter(spelling.is_constant_of_integration, problem.claim.free))
    if any(map(variables.isdisjoint, values)):
        problem.no_counterexample = "an integral without limits may be over all values"


def _mark_constants_of_integration(problem: Problem) -> None:
    """An added C is the integral of 0. It says that the integrals are antiderivatives, equal up to a constant."""
    integrals = problem.claim.find(("antiderivative",))
    outside = problem.claim.free.difference(*(integral.free for integral in integrals))
    x = integrals[0].args[1]
    constants = dict.fromkeys(
        filter(spelling.is_constant_of_integration, outside), node("antiderivative", ZERO, x) + 0 * x
    )

    def marked(part: Term) -> Term:
        return part.with_args(constants.get(arg, arg) for arg in part.args) if part.op == "add" else part

    problem.claim = transform(problem.claim, marked)
