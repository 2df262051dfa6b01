"""Which names are complex. A name is real unless a fact, an equation or a list of values makes it complex."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import product

from ..terms import COMPLEXES, IMAGINARY, Context, E, Term, call, ordered, rel, substitute, sym, transform
from ..terms.allusions import conjugated
from ..terms.statements import for_every_member, is_in
from ..terms.templates import BAR, STAR, pattern
from . import spelling
from .problem import Problem, Refusal
from .sizes import sizes_in


def fix_complex_numbers(problem: Problem, context: Context) -> None:
    _widen_under_conjugates(problem)
    _widen_under_moduli(problem)
    _spread(problem)
    _conjugate(problem, context)
    _conjugate_formulas(problem)
    _check_parts(problem)
    _widen_beside_the_unit(problem)


def complex_heads(problem: Problem) -> set[Term]:
    return {part.args[0].head for part in problem.find(("member",)) if part.args[1] is COMPLEXES}


def complex_sources(term: Term) -> Iterator[Term]:
    """The names in a term, and the imaginary unit, that could make it complex."""
    if term.is_a("sym", "idx", "apply") or term is IMAGINARY:
        yield term
    elif term.op != "tuple" and term.function not in ("abs", "re", "im", "norm"):
        for arg in term.args:
            yield from (part for part in complex_sources(arg) if part not in term.bound)


def _of_known_kind(problem: Problem, statements: list[Term]) -> set[Term]:
    """The names that have a set or a bound, or that are a size or the exponent of a power."""
    found = {part.args[0].head for part in problem.find(("member",)) if part not in statements}
    bounds = (fact for fact in problem.stated if fact.relation in ("<", "<=", ">", ">="))
    found.update(side.head for fact in bounds for side in fact.args)
    for statement in statements:
        exponents = {part.args[1] for part in statement.find(("pow",)) if part.args[0] is not E}
        found.update(sizes_in(statement), exponents.difference(other.args[0] for other in statements))
    return found


def _spread(problem: Problem) -> None:
    """In z + w = 0, w is complex if z is. In z = a + bi, z is complex, and a and b stay real."""
    conclusion = problem.claim.args[1:] if problem.claim.op == "implies" else ()
    roots = (part for part in conclusion if IMAGINARY in part.find(("const",)))
    parts = [part for fact in (*problem.stated, *problem.premises, *roots) for part in fact.find(("rel", "member"))]
    statements = [part for part in parts if part.relation == "=" or part.args[1].op == "finite"]
    known = complex_heads(problem) if statements else set()
    if not known and not any(IMAGINARY in statement.find(("const",)) for statement in statements):
        return
    settled = _of_known_kind(problem, statements)
    for statement in statements * len(statements):
        sides = [list(complex_sources(side)) for side in statement.args]
        if any(IMAGINARY in side for side in sides):
            names = [name for side in sides if IMAGINARY not in side for name in side]
            if not names and known.isdisjoint(statement.free) and statement.free - settled:
                problem.no_proof = problem.no_counterexample = "it is not stated which symbols are complex"
        else:
            names = [*sides[0], *sides[1]] if any(name.free & known for side in sides for name in side) else []
        for name in (name for name in names if name.head not in settled):
            settled.add(name.head)
            known.add(name.head)
            problem.add(for_every_member(name.head, partial(is_in, COMPLEXES)))
            if name not in statement.args:
                problem.no_counterexample = f"it is not stated whether {spelling.letter(name)} is real"


def _is_conjugate(term: Term) -> bool:
    return pattern(term) in (STAR, BAR)


def _starred(name: Term) -> Term | None:
    """The head of which this is the conjugate, if it has a star."""
    if name.op == "sym":
        return conjugated(name) if "*" in name.name else None
    base = conjugated(sym(name.name)) if "*" in name.name else None
    return base and Term("head", (), name.signature._replace(name=base.name))


def _widen_under_conjugates(problem: Problem) -> None:
    """Beside i, what has a star is complex. So are z and w under a star, a bar, Re or Im, beside another such mark."""
    marks = [part for part in problem.claim.find(("opaque",)) if _is_conjugate(part)]
    named = [name for name in problem.claim.free if conjugated(sym(name.name))]
    parts = [part for part in problem.claim.find(("call",)) if part.function in ("re", "im", "abs")]
    if not (marks or named or parts):
        return
    has_unit = IMAGINARY in problem.find(("const",))
    compound = [source for mark in marks for source in complex_sources(mark.args[0]) if source is not IMAGINARY]
    bases = [base for name in named if (base := conjugated(name))]
    under = [
        source
        for part in parts
        for source in complex_sources(part.args[0])
        if part.function != "abs" or source in bases
    ]
    is_evident = has_unit or bool(under) or any(pattern(mark) == STAR for mark in marks)
    found = {name.head for name in (*compound, *bases, *under) if is_evident and spelling.looks_complex(name)}
    if has_unit:
        found.update(filter(None, map(_starred, named)))
        found.update(
            name.head
            for mark in marks
            for name in complex_sources(mark.args[0])
            if name.op == "apply" or name is mark.args[0]
        )
    given = {equation.args[0].head for equation in problem.equations}
    for head in ordered(found - _of_known_kind(problem, []) - given - {IMAGINARY}):
        problem.add(for_every_member(head, partial(is_in, COMPLEXES)))
        if not spelling.looks_complex(head):
            problem.no_counterexample = f"it is not stated whether {spelling.letter(head)} is real"


def _widen_under_moduli(problem: Problem) -> None:
    """A name between bars is complex if a fact has its conjugate, or has it beside a ket or in a Fourier series."""
    moduli = {part.args[0].head for part in problem.claim.find(("call",)) if part.function == "abs"}
    found: set[Term | None] = set()
    for fact in (fact for fact in problem.stated if fact.op != "member") if moduli else ():
        found.update(_starred(name) for name in fact.free if _starred(name) in fact.free)
        if any(
            r"\rangle" in part.template and "|" in part.template.replace(r"\mid", "|")
            for part in fact.find(("opaque",))
        ):
            found.update(fact.free)
        series = (part for part in fact.find(("sum",)) if IMAGINARY in part.find(("const",)))
        found.update(use.head for part in series for use in part.find(("idx",)) if use.args == part.args[:1])
    for head in ordered(moduli.intersection(found) - _of_known_kind(problem, [])) if found else ():
        problem.add(for_every_member(head, partial(is_in, COMPLEXES)))
        problem.no_counterexample = f"it is not stated whether {spelling.letter(head)} is real"


def _conjugate_formulas(problem: Problem) -> None:
    """A star or a bar over a complex formula conjugates it, and so does a star on a complex function or family."""
    known = complex_heads(problem)

    def written_out(part: Term) -> Term:
        if _is_conjugate(part) and any(one is IMAGINARY or one.head in known for one in complex_sources(part.args[0])):
            return call("conjugate", *part.args)
        if part.is_a("apply", "idx") and part.head not in known and (base := _starred(part.head)) in known and base:
            return call("conjugate", Term(part.op, part.args, part.signature._replace(name=base.name)))
        return part

    if known or IMAGINARY in problem.claim.find(("const",)):
        problem.rewrite(partial(transform, change=written_out))


def _check_parts(problem: Problem) -> None:
    """Whoever writes Re z, Im z or arg z does not take z for real without a word."""
    operands = [part.args[0] for part in problem.find(("call",)) if part.function in ("re", "im", "arg")]
    known = _of_known_kind(problem, []) if operands else set()
    for operand in operands:
        heads = {source.head for source in complex_sources(operand)}
        if heads and IMAGINARY not in complex_sources(operand) and heads.isdisjoint(known):
            problem.no_proof = problem.no_counterexample = "it is not stated which symbols are complex"


def _widen_beside_the_unit(problem: Problem) -> None:
    """Beside i, a z or w of which nothing is assumed may be complex. A counterexample keeps it real."""
    if IMAGINARY in problem.claim.find(("const",)):
        for name in ordered(problem.claim.free.difference(*(fact.free for fact in problem.stated))):
            if name.op == "sym" and spelling.looks_complex(name):
                problem.add(is_in(COMPLEXES, name))
                problem.allow(rel("=", call("im", name), 0))


def _conjugate(problem: Problem, context: Context) -> None:
    """If z is complex, z̄ and z* are its conjugate. Beside |z| or Re z, they may be."""
    bases = {name: context.unfold(base) for name in problem.names if (base := conjugated(name))}
    known = complex_heads(problem) if bases else set()
    for name, base in bases.items():
        bodies = (part.args[0] for part in problem.claim.find(("diff",)) if part.args[1] is name)
        if any(
            base in one.free for body in bodies for one in body.find(("call",)) if one.function in ("abs", "re", "im")
        ):
            raise Refusal(f"a modulus, a real part or an imaginary part may depend on {name.name}")
        if name not in known and any(part is IMAGINARY or part.head in known for part in complex_sources(base)):
            problem.rewrite(partial(substitute, values={name: call("conjugate", base)}))
        elif any(base in part.free for part in problem.claim.find(("call",)) if part.function in ("abs", "re", "im")):
            problem.no_counterexample = f"it is not stated whether {base.name} is complex"
    for name, other in product(ordered(problem.claim.free), ordered(complex_heads(problem))):
        if name is not other and spelling.is_conjugate_of(name, other):
            problem.no_counterexample = f"{name.name} may be a conjugate"
