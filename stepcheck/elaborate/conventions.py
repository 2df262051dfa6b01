"""Notation on which books differ. A convention that the author has not chosen refutes nothing."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import product
from math import prod

from ..terms import EULER, IMAGINARY, ONE, PI, TWO, ZERO, E, Term, call, node, ordered, rel, sym, transform, value_of
from ..terms import replace as replace_parts
from ..terms.allusions import LETTERS
from ..terms.shapes import Shape, ShapeError, Shapes
from ..terms.statements import AVERAGES, index_symbols, random_heads
from . import spelling
from .matrices import SHAPED
from .problem import Problem, Refusal


def refuse_modular_inverses(problem: Problem) -> None:
    """7⁻¹ mod 26 is 15 in number theory, and 1/7 as the remainder of a real number."""
    for remainder in (part for part in problem.find(("call",)) if part.function == "mod"):
        if any(power.args[1].op == "neg" or (value_of(power.args[1]) or 0) < 0 for power in remainder.find(("pow",))):
            raise Refusal("a negative power under mod may be a modular inverse")


def with_e_as_a_variable(term: Term) -> Term:
    """The term with a variable for each e that is not raised to a power with a symbol in it."""
    if term.op == "pow" and term.args[0] is E and term.args[1].free:
        return term.with_args((E, with_e_as_a_variable(term.args[1])))
    return LETTERS[E] if term is E else term.with_args(map(with_e_as_a_variable, term.args))


def _with_constants_as_variables(problem: Problem) -> Iterator[tuple[str, Problem]]:
    """An assumption may be what gives e, π or i its value, as b² = a²(1 − e²) and V = iR do."""
    changes: dict[str, Callable[[Term], Term]] = {
        "e": with_e_as_a_variable,
        "π": partial(replace_parts, parts={PI: LETTERS[PI]}),
        "i": partial(replace_parts, parts={IMAGINARY: LETTERS[IMAGINARY]}),
    }
    for letter, change in changes.items():
        is_mixed = any(name.name.lstrip("\\") == letter.replace("π", "pi") for name in problem.claim.free)
        is_assumed = any(change(fact) is not fact for fact in problem.supposed)
        if change(problem.claim) is not problem.claim and (is_mixed or is_assumed):
            other = replace(problem)
            other.rewrite(change)
            yield f"{letter} is a variable", other


def _with_named_moments(problem: Problem) -> Iterator[tuple[str, Problem]]:
    """Beside the moments of X, a μ and a σ that nothing explains may be its mean and its standard deviation."""
    averages = problem.claim.find(AVERAGES)
    explained = (fact.free for fact in problem.stated if fact.relation != ">" and fact.op != "member")
    names = set(filter(spelling.may_be_moment, problem.claim.free.difference(*explained))) if averages else set()
    variables = problem.claim.free & random_heads(problem.facts)
    if not names or not variables:
        return
    other, (x, *more) = replace(problem), ordered(variables)
    values = {sym(r"\mu"): node("expect", x), sym(r"\sigma"): call("sqrt", node("variance", x))}
    if more or x.op != "sym" or not names <= values.keys():
        other.no_counterexample = "it is not stated which moments they are"
    else:
        other.rewrite(partial(replace_parts, parts=values))
    yield "its Greek letters are moments of its variables", other


def other_conventions(problem: Problem) -> Iterator[tuple[str, Problem]]:
    """The same problem under each other convention that bears on it, with the convention in words."""
    yield from _with_constants_as_variables(problem)
    yield from _with_named_moments(problem)
    shapes = Shapes(problem.facts, lambda a, b: True)

    def in_numerator_layout(part: Term) -> Term:
        if part.op != "diff":
            return part
        try:
            body, variable = map(shapes.of, part.args)
        except ShapeError:
            return part
        return call("transpose", part) if variable and (body or part.style != "nabla") else part

    def with_deviation(part: Term) -> Term:
        if part.op == "law" and part.name in ("normal", "lognormal") and len(part.args) == 2:
            mean, spread = part.args
            top = spread.args[0] if spread.op == "div" else spread
            if spread.function == "sqrt" or spelling.is_deviation(top):
                return part.with_args((mean, spread**2))
        return part

    def with_precision(part: Term) -> Term:
        is_named = part.op == "law" and part.name == "normal" and len(part.args) == 2 and part.args[1].op == "sym"
        return part.with_args((part.args[0], 1 / part.args[1])) if is_named else part

    def with_constant(letter: str, constant: Term, part: Term) -> Term:
        return constant if part is sym(letter) else part

    def normalised(part: Term) -> Term:
        return part.with_args((PI * part.args[0],)) if part.function == "sinc" else part

    def with_unit_step(part: Term) -> Term:
        is_step = part.op == "apply" and part.name == "u" and len(part.args) == 1
        return call("indicator", rel(">=", part.args[0], 0)) if is_step else part

    def transposed(part: Term) -> Term:
        is_mark = (
            part.op == "pow" and part.args[1].name in ("t", "H") and not part.args[0].free.isdisjoint(shapes.declared)
        )
        return call("transpose", part.args[0]) if is_mark else part

    def shape_of(part: Term) -> Shape:
        try:
            return shapes.of(part)
        except ShapeError:
            return None

    def with_numbers_filled(part: Term) -> Term:
        is_sum = part.op == "add" or part.relation == "="
        if not is_sum or not (shape := next(filter(None, map(shape_of, part.args)), None)):
            return part
        unit = node("ones", *shape) if shape[1] is ONE else node("identity", shape[0])
        return part.with_args(unit if arg.op == "ones" else arg * unit if value_of(arg) else arg for arg in part.args)

    def with_inner_products(part: Term) -> Term:
        is_square = part.op == "pow" and part.args[1] is TWO
        is_pair = part.op == "mul" and [arg.op for arg in part.args] == ["matrix"] * 2
        left, right = (part.args[0], part.args[is_pair]) if is_square or is_pair else (ONE, ONE)
        if not (shape := shape_of(left)) or shape != shape_of(right) or ONE not in shape:
            return part
        return call("transpose", left) * right if shape[1] is ONE else left * call("transpose", right)

    def with_outer_products(part: Term) -> Term:
        is_outer = part.function == "kronecker" and all((shape_of(arg) or (ONE, TWO))[1] is ONE for arg in part.args)
        return part.args[0] * call("transpose", part.args[1]) if is_outer else part

    def with_binomials(part: Term) -> Term:
        if part.op != "matrix" or not all(map(_may_be_binomial, problem.claim.find(("matrix",)))):
            return part
        return call("binomial", *part.args)

    matrices = list(problem.claim.walk()) if problem.find(SHAPED) else []
    unused = problem.claim.free.difference(index_symbols(problem.claim), *(fact.free for fact in problem.stated))
    is_analytic = problem.claim.has(("limit", "integral")) and any(
        one.function == "log" for one in problem.claim.walk()
    )
    harmonic = problem.claim.free if is_analytic else ()
    uses = problem.claim.find(("apply",))
    signals = uses if all(use.head in unused and use.name == "u" and not use.signature.orders for use in uses) else []
    planck = unused if sym("h") in problem.names else ()
    for words, change, parts in (
        ("j is the imaginary unit", partial(with_constant, "j", IMAGINARY), list(unused)),
        ("i is the imaginary unit", partial(with_constant, "i", IMAGINARY), list(unused)),
        ("e is Euler's number", partial(with_constant, "e", E), list(unused)),
        ("π is 3.14…", partial(with_constant, r"\pi", PI), list(unused)),
        ("γ is Euler's constant", partial(with_constant, r"\gamma", EULER), list(harmonic)),
        ("ħ is h/2π", partial(with_constant, r"\hbar", sym("h") / (2 * PI)), list(planck)),
        ("u is the unit step", with_unit_step, signals),
        ("sinc x is sin(πx)/(πx)", normalised, problem.claim.find(("call",))),
        ("a t or an H above a matrix transposes it", transposed, problem.claim.find(("pow",))),
        ("a number beside a matrix stands for a multiple of the identity", with_numbers_filled, matrices),
        ("a product of two vectors is their inner product", with_inner_products, matrices),
        ("⊗ is the outer product", with_outer_products, matrices),
        ("a column of two is a binomial coefficient", with_binomials, matrices),
        ("derivatives are in numerator layout", in_numerator_layout, problem.find(("diff",))),
        ("a normal law is given by its standard deviation", with_deviation, problem.find(("law",))),
        ("a normal law is given by its precision", with_precision, problem.find(("law",))),
        ("the variable of its limit is positive", _from_above, problem.claim.find(("limit",))),
        ("the variable of its optimum is a probability", _over_probabilities, problem.claim.find(("optimum",))),
        ("a number or a row is added to every row of a matrix", _broadcast, matrices),
    ):
        if any(change(part) is not part for part in parts):
            other = replace(problem)
            other.rewrite(partial(transform, change=change))
            yield words, other


def _from_above(part: Term) -> Term:
    """A temperature, a radius or a tolerance tends to 0 from above, without a word. A coordinate or a time does not."""
    is_two_sided = part.op == "limit" and part.args[2] is ZERO and not part.data
    is_signed = is_two_sided and (spelling.is_coordinate(part.args[0]) or spelling.is_time(part.args[0]))
    return Term("limit", part.args, "+") if is_two_sided and not is_signed else part


def _over_probabilities(part: Term) -> Term:
    """A free optimum of a formula in p and 1 − p may be meant over 0 ≤ p ≤ 1."""
    if part.op != "optimum" or len(part.bound) != 1 or part.args[2].op != "const":
        return part
    p = part.bound[0]
    within = node("and", rel(">=", p, 0), rel("<=", p, 1))
    return part.with_args((*part.args[:2], within)) if 1 - p in part.args[1].walk() else part


def _broadcast(part: Term) -> Term:
    """A sum of arrays of numbers, with each number, row or column repeated to the size of the largest."""
    sizes = [arg.dimensions for arg in part.args if arg.op == "matrix"] if part.op == "add" and not part.free else []
    if not sizes or min(size := max(sizes, key=prod)) == 1:
        return part

    def spread(arg: Term) -> Term:
        entries, (rows, columns) = (arg.args, arg.dimensions) if arg.op == "matrix" else ((arg,), (1, 1))
        if rows not in (1, size[0]) or columns not in (1, size[1]) or (arg.op != "matrix" and arg.has(SHAPED)):
            return arg
        places = product(range(size[0]), range(size[1]))
        return Term("matrix", tuple(entries[row % rows * columns + column % columns] for row, column in places), size)

    return part.with_args(map(spread, part.args))


def _may_be_binomial(matrix: Term) -> bool:
    if matrix.dimensions != (2, 1) or not all(map(spelling.is_whole, matrix.free)):
        return False
    top, bottom = map(value_of, matrix.args)
    return top is None or bottom is None or 0 <= bottom <= top
