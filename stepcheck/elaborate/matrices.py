"""Which names are matrices. One that may be a matrix, or otherwise no real number, never passes for a real."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import partial

from ..terms import COMPLEXES, INFINITY, OMITTED, ONE, Op, Term, node, rel, replace, value_of
from ..terms.shapes import ShapeError, Shapes
from ..terms.statements import AVERAGES, for_every_member, index_symbols, is_in, random_heads, unquantified
from . import spelling
from .problem import Problem
from .sizes import sizes_in

SHAPED: tuple[Op, ...] = ("space", "matrix", "identity", "ones")
_INFINITIES = (INFINITY, -INFINITY)


def fix_matrices(problem: Problem) -> None:
    _shape_varied_names(problem)
    doubtful = _spread_shapes(problem)
    declared = Shapes(problem.facts).declared
    doubtful.update(_in_unknown_sets(problem), _used_as_matrices(problem, declared))
    doubtful -= declared.keys()
    if doubtful:
        for equation in problem.equations * 2:
            doubtful |= equation.free - declared.keys() if doubtful & equation.free else set()
        doubtful |= {name for name in problem.claim.free for whole in doubtful if spelling.may_be_entry(name, whole)}
        members = (part.args for part in problem.find(("member",)) if not _may_be_beyond_the_reals(part.args[1]))
        numbers = (name.head for name, group in members if group.is_a("numbers", "interval"))
        sizes = (size for term in (problem.claim, *problem.stated) for size in sizes_in(term))
        if (doubtful & problem.claim.free).difference(numbers, sizes):
            problem.no_proof = "a symbol may be no real number, and is not declared to be a real matrix of some size"
    if declared:
        _allow_entries(problem, declared)
        if any(map(spelling.may_be_neutral, doubtful & problem.claim.free)):
            problem.no_counterexample = "E may be the identity, and O a matrix of zeros"


def _may_agree(a: Term, b: Term) -> bool:
    return ONE not in (a, b)


def _spread_shapes(problem: Problem) -> set[Term]:
    """A name that is equated to a matrix has its shape. Return the names of equations whose shapes still do not fit."""
    equations = problem.equations if problem.find(SHAPED) else []
    unfit: dict[Term, frozenset[Term]] = {}
    for equation in equations * len(equations):
        try:
            for name, value in (equation.args, equation.args[::-1]):
                _give_shape(problem, name, value)
            Shapes(problem.facts, _may_agree).of(equation)
            unfit.pop(equation, None)
        except ShapeError:
            unfit[equation] = equation.free
    return set().union(*unfit.values())


def _shape_varied_names(problem: Problem) -> None:
    """A defined name in which a derivative is taken has the shape of its value."""
    for name, _, value in (part.args for part in reversed(problem.find(("at",)))) if problem.find(SHAPED) else ():
        with suppress(ShapeError):
            _give_shape(problem, name, value)


def _give_shape(problem: Problem, name: Term, value: Term) -> None:
    shapes = Shapes(problem.facts, _may_agree)
    if name.is_a("sym", "idx", "apply") and name.head not in shapes.declared and (shape := shapes.of(value)):
        space = node("space", *shape[: 1 if shape[1] is ONE else 2])
        if OMITTED not in shape and not any(arg.free & space.free for arg in name.args):
            problem.add(for_every_member(name.head, partial(is_in, space)))


def _in_unknown_sets(problem: Problem) -> Iterator[Term]:
    """The names that lie in a set, or have a property, that is not understood."""
    members = problem.find(("member",))
    values = (equation.args for equation in problem.equations)
    yield from (name for name, value in values if name.op == "sym" and value.is_a("finite", "interval", "tuple"))
    yield from (part.args[0].head for part in members if _may_be_beyond_the_reals(part.args[1]))
    for fact in (fact for fact in problem.facts if fact.op == "opaque" and r"\text{" in fact.template):
        names = {arg.name for arg in fact.args if arg.head not in random_heads(problem.facts)}
        yield from (head for head in problem.claim.free if head.name in names)
    for choice in (*(part for part in members if part.args[1].op == "finite"), *problem.find(("or",))):
        if any(map(spelling.may_be_imaginary, choice.free - index_symbols(choice))):
            yield from choice.free
    for fact in (fact for fact in problem.stated if fact.relation in ("<=", "=") and fact.args[1] in _INFINITIES):
        yield fact.args[0].head
    if problem.claim.relation not in (None, "=", "!="):  # an eigenvalue may be complex
        roots = (one for one in problem.equations if one.args[0].function == "det")
        yield from (name for equation in roots for name in equation.free if spelling.is_eigenvalue(name))
    operands = {arg for part in problem.claim.find(("add", "mul")) for arg in part.args}
    for part in problem.find(("opaque",)):
        if any(sign in part.template for sign in (r"\cap", r"\cup", r"\subset")) and not problem.find(AVERAGES):
            yield from filter(spelling.is_capital, operands.intersection(part.args))
    elements = {part.args[0] for part in members if part.args[1].op == "sym"}  # of a group, for all we know
    for product in problem.claim.find(("mul",)) if len(elements) > 1 else ():
        if len(factors := elements.intersection(product.args)) > 1:
            yield from factors


def _may_be_beyond_the_reals(group: Term) -> bool:
    """Whether it is a set that is not understood, such as ℂⁿ, {0, 1}ⁿ or GL(n), other than one with just a name."""
    if group.op == "interval":
        return any(end in _INFINITIES and bracket in "[]" for end, bracket in zip(group.args, group.ends, strict=True))
    if group.op == "opaque" and any(arg.name == r"\mathbb{Z}" for arg in group.args):
        return not any(sign in group.template for sign in ("+", ">", r"\ge", r"\setminus"))  # residues
    if group.op == "opaque" and "^" not in group.template and r"\times" not in group.template:
        return INFINITY in (arg for part in group.find(("finite",)) for arg in part.args) or any(
            part is COMPLEXES or _may_be_beyond_the_reals(part) for part in group.args if part.op != "num"
        )
    understood = group.is_a("numbers", "interval", "range", "finite", "space", "sym", "idx", "rel", "and")
    return not understood or spelling.is_other_field(group)


def _capitals(product: Term) -> list[Term]:
    return [factor for factor in product.args if factor.op == "sym" and spelling.is_capital(factor)]


def _used_as_matrices(problem: Problem, declared: Collection[Term]) -> Iterator[Term]:
    """The names that notation treats as matrices or operators."""
    for use in problem.find(("definite", "call")):
        inside = use.args[0]
        if use.op == "definite" or use.function in ("transpose", "det", "trace", "rank", "hadamard"):
            shaped = inside.has(SHAPED) or any(part.function == "diag" for part in inside.find(("call",)))
            if not shaped and inside.free.isdisjoint(declared):
                yield from inside.free
            elif use.op == "definite":
                yield from filter(spelling.is_capital, inside.free - random_heads(problem.facts))
        if use.function == "transpose" and inside.op == "matrix":  # its entries may be blocks
            blocks = (arg for arg in inside.args if spelling.is_capital(arg) or spelling.is_covariance(arg))
            yield from {arg.head for arg in blocks if min(inside.dimensions) > 1} - random_heads(problem.facts)
    for product in problem.find(("mul",)) if declared or problem.claim.has(SHAPED) else ():
        if any(factor.head in declared or factor.op == "matrix" for factor in product.args):
            yield from set(_capitals(product)) - random_heads(problem.facts)
    yield from _nonlinear_in_operators(problem)
    yield from _written_in_order(problem)
    yield from _in_unknown_notation(problem)
    for product in problem.claim.find(("mul",)):
        yield from (
            arg for arg in product.args for other in declared if arg.op == "sym" and spelling.are_siblings(arg, other)
        )
    for bracket, value in (fact.args for fact in problem.stated if fact.op == "rel"):
        if bracket.is_a("tuple", "interval", "opaque") and value.op != bracket.op:  # a commutator
            yield from bracket.free
    for equation in problem.equations:  # A = (aᵢⱼ), D = diag(1, 2) and A² = I
        left, right = equation.args
        listed = (left.op, right.op, len(right.args)) == ("sym", "idx", 2) and spelling.may_be_entry(right, left)
        has_eigenvalue = left.op == right.op == "mul" and left.args[1:] == right.args[1:]
        if (
            listed
            or (has_eigenvalue and spelling.is_capital(left.args[0]) and spelling.is_eigenvalue(right.args[0]))
            or right.function == "diag"
            or (spelling.is_identity(right) and left.args and all(map(spelling.is_capital, left.free)))
        ):
            yield from left.free
    normed = _normed(problem)
    for norm in (part for part in problem.claim.find(("call",)) if part.function == "norm"):
        yield from norm.free if len(norm.free & normed) > 1 else ()
        yield from (
            name
            for product in norm.find(("mul",))
            for name in _capitals(product)
            if name not in random_heads(problem.facts)
        )
    for use in filter(spelling.is_named_operator, problem.claim.find(("apply",))):
        yield from (name for names in map(_capitals, use.find(("mul",))) if len(names) > 1 for name in names)
    for law in (part for part in problem.find(("distributed",)) if part.args[1].name == "normal"):
        if spelling.is_covariance(law.args[1].args[-1]) and law.args[0].head not in declared:
            yield from law.free


def _written_in_order(problem: Problem) -> Iterator[Term]:
    """The names in a product that nobody would write of numbers: P⁻¹AP, (A − λI)B, and the commutator AB − BA."""
    for product in problem.find(("mul",)):
        inverted = [arg.args[0] for arg in product.args if arg.op == "pow" and value_of(arg.args[1]) == -1]
        if set(_capitals(product)).intersection(inverted):
            yield from _capitals(product)
    if problem.claim.relation == "=" and all(side.op == "mul" for side in problem.claim.args):
        left, right = (side.args for side in problem.claim.args)
        first, second = (list(filter(_has_only_capitals, side)) for side in (left, right))
        if first != second and Counter(left) == Counter(right):  # AB = BA, and all else that only exchanges capitals
            names = filter(spelling.is_capital, node("tuple", *first).free)
            yield from set(names).difference(*(fact.free for fact in problem.stated))
    for total in problem.find(("add",)):
        terms = [term.args[0] if term.op == "neg" else term for term in total.args]
        pairs = {term.args for term in terms if term.op == "mul" and len(term.args) == 2}
        for pair in (pair for pair in pairs if pair[::-1] in pairs and pair[0] is not pair[1]):
            if all(spelling.has_a_hat(name) or total not in problem.claim.walk() for name in pair):
                yield from (name for name in pair if name.op == "sym")
        shifts = (term for term in terms if term.op == "mul" and spelling.is_identity(term.args[-1]))
        if any(term.args[0].name == r"\lambda" for term in shifts):
            yield from filter(spelling.is_capital, total.free)


def _has_only_capitals(factor: Term) -> bool:
    """As W₁, R(α) and I − KH have. A probability or a density is a number."""
    if factor.is_a("add", "neg", "mul"):
        return all(map(_has_only_capitals, factor.args))
    is_name = factor.is_a("sym", "idx", "apply") and spelling.is_capital(factor)
    return factor.op == "identity" or (is_name and not (factor.op == "apply" and spelling.is_density(factor)))


def _in_unknown_notation(problem: Problem) -> Iterator[Term]:
    """The capitals in a product of several, if a fact about them is not understood, as ker A = 0 and A = u ⊗ v.

    So it is if the fact has them with a mark or two indices, as A* and A₁₂, or only under a function, as in ρ(A) < 1.
    """
    products = (set(_capitals(product)) for product in problem.claim.find(("mul",)))
    factors = set().union(*(names for names in products if len(names) > 1)) - random_heads(problem.facts)
    for fact in (fact for fact in problem.stated if factors and not fact.has(AVERAGES) and fact.op != "member"):
        yield from (name for name in factors if any(spelling.is_part_of_matrix(other, name) for other in fact.free))
        uses = fact.find(("apply",))
        yield from factors & fact.free - replace(fact, dict.fromkeys(uses, ONE)).free
        powers = (part.args for part in fact.find(("pow",)))
        yield from (base for base, mark in powers if base in factors and spelling.is_capital(mark))
    for fact in (
        fact for fact in problem.stated if factors & fact.free and fact.op == "rel" and not fact.has(AVERAGES)
    ):
        is_tensor = any(part.function == "kronecker" for part in fact.find(("call",)))
        if is_tensor or fact.has(("opaque",)) or any(map(spelling.is_word, fact.free - problem.claim.free)):
            yield from factors & fact.free


def _normed(problem: Problem) -> set[Term]:
    return {part.args[0] for part in problem.find(("call",)) if part.function == "norm"}


def _nonlinear_in_operators(problem: Problem) -> Iterator[Term]:
    """The bold, arrowed or normed names in a product of two such, or in a power, a divisor or a function."""
    normed = _normed(problem)
    if not normed and not any(map(spelling.is_operator, problem.find(("sym", "idx")))):
        return

    def operators(term: Term) -> list[Term]:
        if term.function in ("norm", "abs", "det", "trace"):
            return []
        own = [term.head] if term.is_a("sym", "idx") and (spelling.is_operator(term) or term in normed) else []
        return own or [name for arg in term.args if term.op != "apply" for name in operators(arg)]

    for part in problem.find(("mul", "pow", "div", "call")):
        found = operators(part.args[1] if part.op == "div" else part)
        factors = (arg for arg in part.args if operators(arg) or spelling.is_capital(arg))
        if found and (part.op != "mul" or len(list(factors)) > 1 or any(r"\dagger" in name.name for name in found)):
            yield from found


def _allow_entries(problem: Problem, declared: Collection[Term]) -> None:
    """The family xᵢ may be the entries of a vector x, and aᵢⱼ those of a matrix A."""
    spaces = [
        fact.args for fact in map(unquantified, problem.stated) if fact.op == "member" and fact.args[1].op == "space"
    ]
    for member in {use.head: use for use in problem.find(("idx",)) if use.head not in declared}.values():
        for whole, space in spaces:
            if whole.op == "sym" and len(space.args) == len(member.args) and spelling.may_be_entry(member, whole):
                problem.allow(for_every_member(member.head, partial(_is_entry_of, whole)))


def _is_entry_of(whole: Term, member: Term) -> Term:
    return rel("=", member, node("entry", whole, *member.args))
