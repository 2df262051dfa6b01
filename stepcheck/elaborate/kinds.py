"""What kind of thing each name is. A symbol is a real number unless the facts or the notation say otherwise."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from ..terms import (
    COMPLEXES,
    IMAGINARY,
    INFINITY,
    OMITTED,
    ONE,
    REALS,
    ZERO,
    Context,
    E,
    Op,
    Term,
    call,
    node,
    ordered,
    rel,
    replace,
    substitute,
    sym,
    transform,
)
from ..terms.allusions import conjugated, general_term, subscripts
from ..terms.shapes import ShapeError, Shapes
from ..terms.statements import DECLARATIONS, for_every_member, index_symbols, random_heads, unquantified
from . import spelling
from .problem import Problem
from .sizes import sizes_in

_SHAPED: tuple[Op, ...] = ("space", "matrix", "identity", "ones")


def fix_kinds(problem: Problem, context: Context) -> None:
    _spread_complex(problem)
    _conjugate(problem, context)
    _check_matrices(problem)
    if problem.find(("apply",)):
        _mark_events(problem)
        _check_named_operators(problem)
        _check_densities(problem)
        densities = {use.head for use in problem.find(("apply",)) if spelling.is_density(use)}
        problem.add(*[node("densities", *ordered(densities))] if densities else ())
    if any(OMITTED in part.args for part in problem.find(("sum", "prod", "ones"))) or problem.find(
        ("sum_over", "prod_over", "integral_over", "apply")
    ):
        counts = ordered(filter(spelling.is_count, filter(_is_symbol, _free(problem))))
        problem.add(*[node("counts", *counts)] if counts else ())
    for fact in (fact for fact in problem.stated if fact.relation == "=" and fact.args[0] not in problem.claim.free):
        if any(fact.args[0] is general_term(name) for name in problem.claim.free):
            problem.no_counterexample = f"{fact.args[0].name} may be the general term of a family; write it with k"
    if problem.claim.has(("antiderivative",)):
        _drop_constants_of_integration(problem)


def _is_symbol(term: Term) -> bool:
    return term.op == "sym"


def _free(problem: Problem) -> frozenset[Term]:
    return problem.claim.free.union(*(fact.free for fact in problem.stated))


def complex_heads(problem: Problem) -> set[Term]:
    return {part.args[0].head for part in problem.find(("member",)) if part.args[1] is COMPLEXES}


def _equations(problem: Problem) -> list[Term]:
    return [body for fact in (*problem.stated, *problem.premises) if (body := unquantified(fact)).relation == "="]


def _complex_parts(term: Term) -> Iterator[Term]:
    """The names in a term, and the imaginary unit, that could make it complex."""
    if term.is_a("sym", "idx", "apply") or term is IMAGINARY:
        yield term
    elif term.function not in ("abs", "re", "im", "norm"):
        for arg in term.args:
            yield from (part for part in _complex_parts(arg) if part not in term.bound)


def _spread_complex(problem: Problem) -> None:
    """A name is complex if an equation or a list of values makes it so. In z = a + bi, a and b stay real."""
    lists = [fact for fact in problem.stated if fact.op == "member" and fact.args[1].op == "finite"]
    equations = (part for fact in (*problem.stated, *problem.premises) for part in fact.find(("rel",)))
    statements = [*(part for part in equations if part.relation == "="), *lists]
    known = complex_heads(problem) if statements else set()
    if not known and not any(IMAGINARY in statement.find(("const",)) for statement in statements):
        return
    declared = {part.args[0].head for part in problem.find(("member",)) if part not in lists}
    declared.update(
        side.head for fact in problem.stated if fact.relation in ("<", "<=", ">", ">=") for side in fact.args
    )
    exponents = {part.args[1] for statement in statements for part in statement.find(("pow",)) if part.args[0] is not E}
    declared.update(exponents, (size for statement in statements for size in sizes_in(statement)))
    for statement in statements * len(statements):
        sides = [list(_complex_parts(side)) for side in statement.args]
        if any(IMAGINARY in side for side in sides):
            names = [name for side in sides if IMAGINARY not in side for name in side]
            if not names and known.isdisjoint(statement.free) and statement.free - declared:
                problem.no_proof = problem.no_counterexample = (
                    "it is not stated which symbols of an equation are complex"
                )
        else:
            names = [*sides[0], *sides[1]] if any(name.head in known for side in sides for name in side) else []
        for name in (name for name in names if name.head not in declared):
            declared.add(name.head)
            known.add(name.head)
            problem.add(for_every_member(name.head, partial(_is_in, COMPLEXES)))
            if name not in statement.args:
                problem.no_counterexample = f"it is not stated whether {spelling.letter(name)} is real"


def _conjugate(problem: Problem, context: Context) -> None:
    """If z is complex, z̄ and z* are its conjugate."""
    bases = {name: context.unfold(base) for name in _free(problem) if (base := conjugated(name))}
    known = complex_heads(problem) if bases else set()
    for name, base in bases.items():
        if (
            base.op == "sym"
            and base not in known
            and any(base in part.free for part in problem.claim.find(("call",)) if part.function in ("abs", "re", "im"))
        ):
            problem.no_counterexample = f"it is not stated whether {base.name} is complex"
        if name not in known and any(part is IMAGINARY or part.head in known for part in _complex_parts(base)):
            problem.rewrite(partial(substitute, values={name: call("conjugate", base)}))


def _spread_shapes(problem: Problem) -> set[Term]:
    """A name that is equated to a matrix has its shape. Return the names of equations whose shapes still do not fit."""
    equations = _equations(problem) if problem.find(_SHAPED) else []
    unfit: dict[Term, frozenset[Term]] = {}
    for equation in equations * len(equations):
        shapes = Shapes(problem.facts, _may_agree)
        try:
            for name, value in (equation.args, equation.args[::-1]):
                shape = (
                    shapes.of(value) if name.is_a("sym", "idx", "apply") and name.head not in shapes.declared else None
                )
                if (
                    shape
                    and OMITTED not in shape
                    and not any(size.free & node("tuple", *name.args).free for size in shape)
                ):
                    space = node("space", *shape[: 1 if shape[1] is ONE else 2])
                    problem.add(for_every_member(name.head, partial(_is_in, space)))
                    shapes = Shapes(problem.facts, _may_agree)
            shapes.of(equation)
            unfit.pop(equation, None)
        except ShapeError:
            unfit[equation] = equation.free - shapes.declared.keys()
    for fact in (fact for fact in map(unquantified, problem.stated) if fact.op == "definite" and fact.args[0].args):
        unfit[fact] = frozenset(name for name in fact.free if spelling.is_capital(name))
    return set().union(*unfit.values())


def _may_agree(a: Term, b: Term) -> bool:
    return ONE not in (a, b)


def _is_in(group: Term, member: Term) -> Term:
    return node("member", member, group)


def _check_matrices(problem: Problem) -> None:
    """A symbol that is used as a matrix does not pass for a number. A family may be the entries of a matrix."""
    doubtful = _spread_shapes(problem)
    members = problem.find(("member",))
    declared = Shapes(problem.facts).declared if members else {}
    doubtful |= {part.args[0].head for part in members if _may_be_beyond_the_reals(part.args[1])}
    for fact in problem.facts:
        if fact.op == "opaque" and r"\text{" in fact.template:
            names = {arg.name for arg in fact.args if arg.head not in random_heads(problem.facts)}
            doubtful |= {head for head in problem.claim.free if head.name in names}  # words that are not understood
    for product in problem.find(("mul",)) if declared else ():
        if any(factor.head in declared for factor in product.args):
            doubtful.update(
                factor
                for factor in product.args
                if factor.op == "sym" and spelling.is_capital(factor) and factor not in random_heads(problem.facts)
            )
    for fact in (*(part for part in members if part.args[1].op == "finite"), *problem.find(("or",))):
        if any(map(spelling.may_be_imaginary, fact.free - index_symbols(fact))):
            doubtful |= fact.free
    elements = {part.args[0] for part in members if part.args[1].op == "sym"}  # of a group, for all we know
    for product in problem.claim.find(("mul",)) if len(elements) > 1 else ():
        doubtful |= factors if len(factors := elements.intersection(product.args)) > 1 else set()
    for use in problem.find(("definite", "call")):
        if use.op == "definite" or use.function in ("transpose", "det", "trace", "rank"):
            inside = use.args[0]
            shaped = inside.has(_SHAPED) or any(part.function == "diag" for part in inside.walk())
            doubtful |= inside.free if not shaped and inside.free.isdisjoint(declared) else set()
    doubtful -= declared.keys()
    for equation in _equations(problem) * 2 if doubtful else ():
        doubtful |= equation.free if doubtful & equation.free else set()
    wholes = doubtful - declared.keys()
    doubtful |= {head for head in problem.claim.free if any(spelling.may_be_entry(head, whole) for whole in wholes)}
    numbers = [part.args[0].head for part in members if part.args[1].is_a("numbers", "interval")]
    numbers += (size for term in (problem.claim, *problem.stated) for size in sizes_in(term)) if doubtful else ()
    if (doubtful & problem.claim.free).difference(declared, numbers):
        problem.no_proof = (
            "a symbol may be no real number, and is not declared to be a real vector or matrix of some size"
        )
    for member in dict.fromkeys(problem.find(("idx",))) if declared else ():
        for part in members if member.head not in declared else ():
            whole, group = part.args
            fits = _is_symbol(whole) and group.op == "space" and len(group.args) == len(member.args)
            if fits and spelling.may_be_entry(member, whole):
                problem.allow(for_every_member(member.head, partial(_is_entry_of, whole)))


def _is_entry_of(whole: Term, member: Term) -> Term:
    return rel("=", member, node("entry", whole, *member.args))


def _may_be_beyond_the_reals(group: Term) -> bool:
    """Whether it is a set that is not understood, such as ℂⁿ, {0, 1}ⁿ or GL(n), other than one with just a name."""
    if group.op == "opaque" and "^" not in group.template and r"\times" not in group.template:
        return any(part is COMPLEXES or _may_be_beyond_the_reals(part) for part in group.args if not part.is_a("num"))
    return spelling.is_other_field(group) or not group.is_a(
        "numbers", "interval", "range", "finite", "space", "sym", "idx", "rel", "and"
    )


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


def _check_densities(problem: Problem) -> None:
    """A sampled function is no density of a named variable, has no total of 1, and knows nothing of independence."""
    uses = problem.find(("apply",))
    densities = {use.head for use in uses if spelling.is_density(use) or "|" in use.signature.marks}
    totals = (
        part for part in problem.claim.find(("sum", "integral", "integral_over")) if {INFINITY, REALS} & {*part.args}
    )
    related = densities and (problem.find(DECLARATIONS) or any(total.free & densities for total in totals))
    if related or any(spelling.is_capital(name) for use in uses for name in subscripts(use)):
        problem.no_counterexample = "it is not stated how a density is related to its variables"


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
