"""Notation that readers understand without being told."""

from __future__ import annotations

import re
from collections.abc import Collection, Container, Iterable, Mapping
from functools import lru_cache

from ...latex import members, ranges_in, with_each_sign
from ...terms import (
    HALF,
    INFINITY,
    OMITTED,
    ONE,
    PI,
    TWO,
    ZERO,
    Head,
    Term,
    apply,
    call,
    fresh,
    idx,
    mul,
    node,
    ordered,
    replace,
    sym,
    transform,
)
from ...terms.distributions import UNDER_LAW
from ...terms.shapes import ShapeError, Shapes
from ...terms.statements import index_symbols
from ..quantities import MOMENTS, letter, parts, symbols
from .matrices import GRADIENT, Size, is_gradient

Limits = tuple[Term, Term]

_MEAN = re.compile(r"\\(?:bar|overline)\{(?:(\\?[A-Za-z]+)|([A-Za-z])\^2)\}(?:_([nN]))?")
_COVARIANCE = re.compile(r"(?:s|S(?=_\{\w\w\}))_\{?([a-z])([a-z]?)\}?")
_AVERAGES = (r"\langle #1 \rangle", r"\langle #1 \rangle_{#2}", UNDER_LAW)
_PRIMED = re.compile(r"[yuvfg]'{1,3}")
_DOTTED = re.compile(r"\\(d+)ot\{(\\?[A-Za-z]+)\}(.*)")
_DENSITY_LETTERS = ("p", "P", "q", "f", r"\pi")


class Densities:
    """Statisticians write p(x), p(y) and p(θ | y) for different functions, told apart by their arguments."""

    def __init__(self, terms: Iterable[Term]) -> None:
        uses = [
            part for term in terms for part in parts(term) if part.op == "apply" and letter(part) in _DENSITY_LETTERS
        ]
        conditioned = {use.name for use in uses if "|" in use.signature.marks}
        joint = {use.name for use in uses if len(use.args) > 1} & {use.name for use in uses if len(use.args) == 1}
        self.names = conditioned | joint
        self._numbers: dict[Term, dict[tuple[str, ...], int]] = {}
        self._done: dict[Term, Term] = {}

    def apart(self, term: Term) -> Term:
        if not self.names or not any(head.op == "head" and head.name in self.names for head in term.free):
            return term
        if term not in self._done:
            self._done[term] = self._renamed(term.with_args([self.apart(arg) for arg in term.args]))
        return self._done[term]

    def _renamed(self, term: Term) -> Term:
        if term.op != "apply" or term.name not in self.names:
            return term
        numbers = self._numbers.setdefault(term.head, {})
        number = numbers.setdefault(tuple(map(_variable, term.args)), len(numbers))
        return Term("apply", term.args, term.signature._replace(name=term.name + "{}" * number))


def _variable(argument: Term) -> str:
    """The quantity of which an argument is a value."""
    while argument.is_a("pow", "rel"):
        argument = argument.args[0]
    if argument.op == "sym":
        return letter(argument)
    return letter(argument) + "_" if argument.op == "idx" else ""


@lru_cache(maxsize=1024)
def is_statistic(name: Term) -> bool:
    """Whether a name is spelt like a sample's mean, variance or covariance."""
    symbol = name.args[0] if name.op == "pow" else name
    return symbol.op == "sym" and bool(_MEAN.fullmatch(symbol.name) or _COVARIANCE.fullmatch(symbol.name))


def sample_mean(name: Term, ranges: Mapping[str, Term]) -> Term | None:
    r"""The value of `\bar{x}`, `\bar{x}_n`, `\overline{xy}` or `\overline{x^2}` where `x_i` is summed from 1 to n."""
    if name.op != "sym" or not (bar := _MEAN.fullmatch(name.name)):
        return None
    families = [bar[1]] if bar[1] in ranges else [*(bar[1] or 2 * bar[2])]
    index, (size, *others) = sym("i"), {ranges.get(family) for family in families}
    if others or not size or bar[3] not in (None, size.name):
        return None
    return node("sum", index, mul(*(idx(family, index) for family in families)), ONE, size) / size


def sample_covariance(name: Term, ranges: Mapping[str, Term]) -> Term | None:
    """The usual value of `s_x²`, `s_xy` or the undivided `S_xy`. Some authors divide by n instead."""
    squared = name.op == "pow" and name.args[1] is TWO
    symbol = name.args[0] if squared else name
    spelt = _COVARIANCE.fullmatch(symbol.name) if symbol.op == "sym" else None
    if not spelt or squared == bool(spelt[2]) or spelt[1] not in ranges:
        return None
    index, size = sym("i"), ranges[spelt[1]]
    first, second = (idx(family, index) - sym(rf"\bar{{{family}}}") for family in (spelt[1], spelt[2] or spelt[1]))
    total = node("sum", index, first * second, ONE, size)
    return total if symbol.name[0] == "S" else total / (size - 1)


def sample_sizes(term: Term) -> dict[str, Term]:
    """For each family that is always summed from 1 to the same symbol, that symbol."""
    found: dict[str, set[Term]] = {}
    for part in term.find(("sum", "prod")):
        if part.args[2] is ONE and part.args[3].op == "sym":
            for member in part.args[1].find(("idx",)):
                if member.args == part.args[:1]:
                    found.setdefault(member.name, set()).add(part.args[3])
    return {name: sizes.pop() for name, sizes in found.items() if len(sizes) == 1}


def lacks_limits(term: Term) -> bool:
    return term.has(("const",)) and any(OMITTED in part.args for part in term.find(("sum", "prod")))


def stated_ranges(statements: Iterable[Term], bound: Container[Term]) -> dict[Term, Limits]:
    """The 1 and m of `j = 1, …, m` for j, and of `y₁, …, yₘ` for y, where no other statement gives others.

    If indices that are `bound` lie in several named sets, each set has a size of its own.
    """
    found: dict[Term, set[Limits]] = {}
    sets: dict[Term, Term] = {}
    for statement in statements:
        ranges = ranges_in([statement])
        elements = (part.args for part in statement.find(("member",)))
        sets |= {name: group for name, group in elements if name in bound and group.op == "sym"}
        for listed in statement.find(("tuple", "forall")):
            body, own = members(listed.args) if listed.op == "tuple" else (listed.args[1:2], {})
            own |= {listed.args[0]: listed.args[2]} if listed.op == "forall" and len(listed.args) > 2 else {}
            uses = (use for part in body for use in part.find(("idx",)) if len(use.args) == 1)
            ranges |= {use.head: own[use.args[0]] for use in uses if use.args[0] in own}
        for name, span in ranges.items():
            if span.op == "range" and span.args[0] in (ZERO, ONE) and span.args[1].is_a("sym", "num"):
                found.setdefault(name, set()).add((span.args[0], span.args[1]))
    named = {name: (ONE, sym(f"n_{{{group.name}}}")) for name, group in sets.items() if len(set(sets.values())) > 1}
    return named | {name: spans.pop() for name, spans in found.items() if len(spans) == 1}


def with_limits(term: Term, count: Term, facts: Iterable[Term], ranges: Mapping[Term, Limits]) -> Term:
    """Sums and products without limits run to the count, unless `ranges` has one for their family or their index.

    They start at 1, or at 0 if a fact lists their family from there.
    """
    listed = (one for fact in facts for one in fact.find(("forall",)) if one.args[2:] == (node("range", ZERO, count),))
    from_zero = {member.head for one in listed for member in one.find(("idx",)) if member.args == one.bound}

    def filled(part: Term) -> Term:
        if part.is_a("sum", "prod") and part.args[2:] == (OMITTED, OMITTED):
            index, body = part.args[:2]
            if index in body.free and index not in index_symbols(body):
                return part  # it counts no sample, and may start at 0 or never end
            names = (*(use.head for use in body.find(("idx",)) if use.args == (index,)), index)
            start, end = next((ranges[name] for name in names if name in ranges), (ONE, count))
            return part.with_args((index, body, start if from_zero.isdisjoint(part.free) else ZERO, end))
        return part

    return transform(term, filled)


class Evaluations:
    """In `dL(β̂)/dβ` and `∇ₓ f(μ)`, the derivative is taken first and the point put in after."""

    def __init__(self, terms: Iterable[Term]) -> None:
        uses = [part for term in terms for part in parts(term) if part.op == "apply"]
        #: Where each variable stands among a function's arguments.
        self.places = {(use.head, arg): at for use in uses for at, arg in enumerate(use.args) if arg.is_a("sym", "idx")}

    def apart(self, term: Term) -> Term:
        if not term.has(("diff",)):
            return term
        if term.op == "diff":
            body, variable = term.args
            while body.op == "diff" and body.args[1] is variable:
                body = body.args[0]
            at = self.places.get((body.head, variable))
            if at is not None and variable not in parts(body):
                dummy = variable if variable.op == "sym" else fresh(sym("t"), term.free)
                general = body.with_args((*body.args[:at], dummy, *body.args[at + 1 :]))
                return node("at", dummy, replace(term, {body: general, variable: dummy}), body.args[at])
        return term.with_args(map(self.apart, term.args))


def marked_derivatives(symbols: Collection[Term]) -> dict[Term, Term]:
    """A dot over a letter is its derivative in time, and `y'` is dy/dx beside x, or dy/dt beside y(t)."""
    found = {}
    for symbol in [symbol for symbol in symbols if symbol.op == "sym" and ("ot{" in symbol.name or "'" in symbol.name)]:
        if dotted := _DOTTED.fullmatch(symbol.name):
            function, variable, order = sym(dotted[2] + dotted[3]), sym("t"), len(dotted[1])
        elif _PRIMED.fullmatch(symbol.name) and sym("x") in symbols and sym("x'") not in symbols:
            function, variable, order = sym(symbol.name[0]), sym("x"), len(symbol.name) - 1
        elif _PRIMED.fullmatch(symbol.name) and sym("t") in symbols and apply(symbol.name[0], ZERO).head in symbols:
            function, variable, order = sym(symbol.name[0]), sym("t"), len(symbol.name) - 1
        else:
            continue
        for _ in range(order):
            function = node("diff", function, variable, data="d")
        found[symbol] = function
    return found


def with_derivatives(term: Term, marked: Mapping[Term, Term]) -> Term:
    """Write out ẋ and y′. Beside a derivative in ẋ itself, that is left to elaboration."""
    is_lagrangian = bool(marked) and any(part.args[1] in marked for part in term.find(("diff",)))
    return replace(term, marked) if marked and not is_lagrangian else term


def termwise(term: Term) -> Term:
    """Differentiate a series with unknown coefficients term by term."""

    def inside(part: Term) -> Term:
        series = part.args[0] if part.op == "diff" else part
        if series is part or series.op != "sum" or series.args[3] is not INFINITY or not series.has(("idx",)):
            return part
        index, body, *limits = series.args
        plain = part.args[1].op == "sym" and part.args[1] not in symbols([index, *limits])
        return series.with_args((index, part.with_args((body, part.args[1])), *limits)) if plain else part

    return transform(term, inside) if term.has(("diff",)) and term.has(("sum",)) else term


def with_gradients(term: Term) -> Term:
    """Write `∇g(u, v)` as the column of the derivatives in its arguments, and `∇f(xₖ)` as a function ∇f at xₖ."""

    def column(part: Term) -> Term:
        function = part.args[0] if part.op == "opaque" and part.template == r"\nabla #1" else part
        if function is part or function.op != "apply" or function.signature.orders:
            return part
        if not all(arg.op == "sym" for arg in function.args):
            return _gradient_of(function) if function.signature.marks.endswith("(") and function.args[-1].free else part
        slopes = (node("diff", function, arg, data="partial") for arg in function.args)
        return (
            node("matrix", *slopes, data=(len(function.args), 1))
            if "|" not in function.signature.marks and ";" not in function.signature.marks
            else part
        )

    return transform(term, column) if term.has(("opaque",)) else term


def unknown_gradients(claim: Term, sizes: Mapping[Term, Size]) -> dict[Term, Term]:
    """A function ∇f for each `∇f(x)` at a vector, if the claim has no other derivative that could tie it to f."""
    slopes = claim.find(("diff",))
    if not all(is_gradient(one) and one.args[0].args == one.args[1:] and one.args[1] in sizes for one in slopes):
        return {}
    return {one: _gradient_of(one.args[0]) for one in slopes}


def _gradient_of(use: Term) -> Term:
    """The function ∇f at the arguments of f."""
    return Term("apply", use.args, use.signature._replace(name=GRADIENT + use.name))


def dependences(terms: Iterable[Term]) -> dict[Term, tuple[Term, ...]]:
    """For each symbol or function that is differentiated in variables it does not show, those variables."""
    found: dict[Term, dict[Term, None]] = {}
    for part in (part for term in terms for part in term.find(("diff",))):
        body, variable = part.args
        while body.op == "diff":
            body = body.args[0]
        variable = variable.args[0] if variable.op == "pow" else variable
        if variable.op == "sym" and all(symbol.name != variable.name for symbol in body.free):
            hidden = [body] if body.is_a("sym", "idx") else [inner for inner in body.walk() if inner.op == "apply"]
            for inner in hidden:
                found.setdefault(inner.head, {})[variable] = None
    return {head: tuple(ordered(variables)) for head, variables in found.items()}


def with_dependences(term: Term, variables: Mapping[Term, tuple[Term, ...]]) -> Term:
    """Write y(x) for a y that the page differentiates in x, so that its derivative is not taken for zero."""
    varied = {part.args[1] for part in term.find(("diff",))} if variables else set()

    def shown(part: Term) -> Term:
        extra = variables.get(part.head, ()) if part.is_a("sym", "idx", "apply") else ()
        extra = tuple(variable for variable in extra if variable not in part.args)
        if not extra or part in varied or part.head not in term.free:
            return part
        name, marks = part.name, "" if part.op == "sym" else part.signature.marks
        marks += (";" if part.op == "apply" else "(") + "," * (len(extra) - 1)
        return node("apply", *part.args, *extra, data=Head(name, marks))

    return transform(term, shown) if varied else term


def with_averages(term: Term) -> tuple[Term, frozenset[Term]]:
    """`⟨f⟩`, `⟨f⟩_{p(x)}` and `E_p[f]` as plain expectations, if all are under one law, and that law's variable."""
    if not (averages := [part for part in term.find(("opaque",)) if part.template in _AVERAGES]):
        return term, frozenset()
    laws = {part.args[1] for part in averages if len(part.args) > 1}
    inner = {part.args[0] for part in averages if part.template == UNDER_LAW}
    if len(laws) > 1 or (laws and any(part.op in MOMENTS and part not in inner for part in parts(term))):
        return term, frozenset()

    def expectation(part: Term) -> Term:
        if part.op != "opaque" or part.template not in _AVERAGES:
            return part
        return part.args[0] if part.template == UNDER_LAW else node("expect", part.args[0])

    plain = transform(term, expectation)
    letters = {letter(name) for law in laws for name in law.find(("sym", "apply"))}
    uses = (name for use in plain.find(("apply",)) for name in (use, *use.args[: "|" in use.signature.marks and 2]))
    if any(law.has(("law",)) for law in laws) or letters.intersection(map(letter, uses), "pqfgPQ"):
        return term, frozenset()  # the density itself matters, and elaboration writes the average out
    variables = (law.args[:1] for law in laws if law.is_a("apply", "distributed") and law.args[0].op == "sym")
    return plain, frozenset(*variables)


def with_signs(claim: Term) -> Term:
    """Write out what `±` means in a relation, or in the relations of an implication."""
    if claim.is_a("implies", "iff"):
        return claim.with_args(map(with_signs, claim.args))
    return with_each_sign(claim) if claim.op == "rel" and claim.has(("opaque",)) else claim


def with_entries(term: Term, sizes: Mapping[Term, Size]) -> Term:
    """Where a step has both the vector y and the family yᵢ, or both x⁽ⁱ⁾ and xⱼ⁽ⁱ⁾, the one holds the other."""

    def entry(part: Term) -> Term:
        if part.op == "idx" and (whole := sym(part.name)) in term.free and whole in sizes:
            fits = len(part.args) == (1 if sizes[whole][1] is ONE else 2)
            return node("entry", whole, *part.args) if fits and part.head not in sizes else part
        if part.op == "idx" and part.signature.marks in ("_^", "__") and part.head not in sizes:
            raised = part.signature.marks == "_^"
            member, position = part.args[::-1] if raised else part.args
            vector = Term("idx", (member,), part.signature._replace(marks="^" if raised else "_"))
            if vector.head in term.free and vector.head in sizes and sizes[vector.head][1] is ONE:
                return node("entry", vector, position)
        return part

    return transform(term, entry) if term.has(("idx",)) else term


def with_normal_densities(term: Term, shapes: Shapes) -> Term:
    """Write out the density of a normal vector."""

    def written_out(part: Term) -> Term:
        if part.op != "density" or part.args[0].name != "normal" or len(part.args[0].args) != 2:
            return part
        (mean, covariance), point = part.args[0].args, part.args[1]
        try:
            shape = shapes.of(point)
        except ShapeError:
            return part
        if shape is None:
            return part
        form = call("transpose", point - mean) * covariance**-1 * (point - mean)
        return call("exp", -(HALF * form)) / call("sqrt", (2 * PI) ** shape[0] * call("det", covariance))

    return transform(term, written_out)
