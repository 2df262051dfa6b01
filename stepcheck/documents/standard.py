"""Notation that readers understand without being told."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping

from ..terms import HALF, OMITTED, ONE, PI, Head, Term, call, idx, node, ordered, substitute, sym, transform
from ..terms.shapes import ShapeError, Shapes
from .matrices import Size
from .quantities import letter

_MEAN = re.compile(r"\\(?:bar|overline)\{(\\?[A-Za-z]+)\}")
_DENSITY_LETTERS = ("p", "P", "q", "f", r"\pi")


def hatted(symbol: Term) -> Term:
    r"""`\hat{\beta}_0` for `\beta_0`."""
    base, underscore, rest = symbol.data.partition("_")
    return sym(rf"\hat{{{base}}}{underscore}{rest}")


def estimates_in(target: Term, source: Term) -> dict[Term, Term]:
    """For each symbol that only the source has, its estimate if only the target has that."""
    pairs = ((symbol, hatted(symbol)) for symbol in source.free - target.free if symbol.op == "sym")
    return {symbol: hat for symbol, hat in pairs if hat in target.free and hat not in source.free}


class Densities:
    """Statisticians write p(x), p(y) and p(θ | y) for different functions, told apart by their arguments."""

    def __init__(self, terms: Iterable[Term]) -> None:
        uses = [
            part for term in terms for part in term.walk() if part.op == "apply" and part.data.name in _DENSITY_LETTERS
        ]
        conditioned = {use.data.name for use in uses if "|" in use.data.marks}
        joint = {use.data.name for use in uses if len(use.args) > 1} & {
            use.data.name for use in uses if len(use.args) == 1
        }
        self.names = conditioned | joint
        self._numbers: dict[Term, dict[tuple[str, ...], int]] = {}

    def apart(self, term: Term) -> Term:
        return transform(term, self._renamed) if self.names and any(s.op == "head" for s in term.free) else term

    def _renamed(self, term: Term) -> Term:
        if term.op != "apply" or term.data.name not in self.names:
            return term
        numbers = self._numbers.setdefault(term.head, {})
        number = numbers.setdefault(tuple(map(_variable, term.args)), len(numbers))
        return Term("apply", term.args, term.data._replace(name=term.data.name + "{}" * number))


def _variable(argument: Term) -> str:
    """The quantity of which an argument is a value."""
    while argument.op in ("pow", "rel"):
        argument = argument.args[0]
    if argument.op == "sym":
        return letter(argument)
    return letter(argument) + "_" if argument.op == "idx" else ""


def sample_mean(name: Term, ranges: Mapping[str, Term]) -> Term | None:
    r"""The value of `\bar{x}` on a page that sums `x_i` from 1 to n."""
    bar = _MEAN.fullmatch(name.data) if name.op == "sym" else None
    if not bar or bar[1] not in ranges:
        return None
    index = sym("i")
    return node("sum", index, idx(bar[1], index), ONE, ranges[bar[1]]) / ranges[bar[1]]


def sample_sizes(terms: Iterable[Term]) -> dict[str, Term]:
    """For each family that is always summed from 1 to the same symbol, that symbol."""
    found: dict[str, set[Term]] = {}
    for term in terms:
        for part in term.walk():
            if part.op in ("sum", "prod") and part.args[2] is ONE and part.args[3].op == "sym":
                for member in part.args[1].walk():
                    if member.op == "idx" and member.args == part.args[:1]:
                        found.setdefault(member.data.name, set()).add(part.args[3])
    return {name: sizes.pop() for name, sizes in found.items() if len(sizes) == 1}


def with_limits(term: Term, count: Term) -> Term:
    """Sums and products without limits run from 1 to the count."""

    def filled(part: Term) -> Term:
        if part.op in ("sum", "prod") and part.args[2:] == (OMITTED, OMITTED):
            return part.with_args((*part.args[:2], ONE, count))
        return part

    return transform(term, filled)


def at_estimates(term: Term) -> Term:
    """In `dL(β̂)/dβ`, the derivative is taken first, and the estimate put in after."""

    def evaluated(part: Term) -> Term:
        if part.op == "diff" and part.args[0].op == "apply":
            body, variable = part.args
            symbol = variable.args[0] if variable.op == "pow" else variable
            if symbol.op == "sym" and symbol not in body.free and hatted(symbol) in body.free:
                inside = part.with_args((substitute(body, {hatted(symbol): symbol}), variable))
                return node("at", symbol, inside, hatted(symbol))
        return part

    return transform(term, evaluated)


def dependences(terms: Iterable[Term]) -> dict[Term, tuple[Term, ...]]:
    """For each symbol or function that is differentiated in variables it does not show, those variables."""
    found: dict[Term, dict[Term, None]] = {}
    for part in (part for term in terms for part in term.walk() if part.op == "diff"):
        body, variable = part.args
        while body.op == "diff":
            body = body.args[0]
        variable = variable.args[0] if variable.op == "pow" else variable
        if variable.head not in body.free and variable.op == "sym":
            hidden = [body] if body.op in ("sym", "idx") else [inner for inner in body.walk() if inner.op == "apply"]
            for inner in hidden:
                found.setdefault(inner.head, {})[variable] = None
    return {head: tuple(ordered(variables)) for head, variables in found.items()}


def with_dependences(term: Term, variables: Mapping[Term, tuple[Term, ...]]) -> Term:
    """Write y(x) for a y that the page differentiates in x, so that its derivative is not taken for zero."""
    varied = {part.args[1] for part in term.walk() if part.op == "diff"}

    def shown(part: Term) -> Term:
        extra = variables.get(part.head, ()) if part.op in ("sym", "idx", "apply") else ()
        if not extra or part in varied or part.head not in term.free:
            return part
        name, marks = (part.data, "") if part.op == "sym" else part.data[:2]
        marks += (";" if part.op == "apply" else "(") + "," * (len(extra) - 1)
        return node("apply", *part.args, *extra, data=Head(name, marks))

    return transform(term, shown) if varied else term


def with_entries(term: Term, sizes: Mapping[Term, Size]) -> Term:
    """Where a step has both the vector y and the family y_i, the one holds the other."""

    def entry(part: Term) -> Term:
        if part.op == "idx" and (whole := sym(part.data.name)) in term.free and whole in sizes:
            fits = len(part.args) == (1 if sizes[whole][1] is ONE else 2)
            return node("entry", whole, *part.args) if fits and part.head not in sizes else part
        return part

    return transform(term, entry)


def with_normal_densities(term: Term, shapes: Shapes) -> Term:
    """Write out the density of a normal vector."""

    def written_out(part: Term) -> Term:
        if part.op != "density" or part.args[0].data != "normal" or len(part.args[0].args) != 2:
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
