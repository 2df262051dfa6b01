"""Expectations, variances, probabilities and the densities of named distributions."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...terms import Head, Op, Term, call, conjunction, mul, node
from ...terms.distributions import DISTRIBUTIONS, UNDER_LAW
from ...terms.patterns import DOTS
from ..errors import ParseError
from ..lexer.symbols import BRACKETS, bare_letter, is_capital, is_letter, upright
from . import calls, powers, products, statements
from .sets import LAW_OF
from .unknown import opaque, verbatim

if TYPE_CHECKING:
    from .reader import Reader, Span

_FONTS = (r"\mathbb", r"\mathrm", r"\mathbf")
MOMENTS: dict[str, Op] = {
    **dict.fromkeys(("E", *(rf"{font}{{E}}" for font in _FONTS)), "expect"),
    **dict.fromkeys((r"\mathbb{V}", upright("V"), upright("Var"), upright("var")), "variance"),
    **dict.fromkeys((upright("Cov"), upright("cov")), "covariance"),
}
_NAMES = {"expect": upright("E"), "variance": upright("Var"), "covariance": upright("Cov")}
_DENSITIES = ("p", "q", "f", "g", "P", "Q", r"\pi")
_CORRELATIONS = frozenset(map(upright, ("Corr", "corr", "Cor")))
_CHANCES = frozenset(("P", "p", upright("Pr"), upright("Prob"), upright("p"), *(rf"{font}{{P}}" for font in _FONTS)))


def _before_bar(items: list[Term], marks: str) -> list[Term]:
    return items[: marks.index("|")] if "|" in marks else items


def moment(reader: Reader, letter: str, below: Span | None, above: Span | None) -> Term | None:
    """The expectation, variance or covariance that the letter starts. With a subscript it has a law of its own."""
    if not _is_moment(reader, letter, below):
        return None
    op = MOMENTS[letter]
    operand = products.beyond_bracket(reader, op) if reader.peek in BRACKETS else products.argument(reader, op)
    items, marks = ([operand], "(") if operand else calls.arguments(reader)
    count = len(_before_bar(items, marks))
    op = "variance" if op == "covariance" and count == 1 else op
    if count != 1 + (op == "covariance") or ";" in marks or DOTS in items:
        term = Term("apply", tuple(items), Head(_NAMES[op], marks))
    else:
        term = node(op, *items)
    if below:
        term = opaque(UNDER_LAW, term, _law(reader, below))
    return powers.raised(reader, term, above) if above else term


def _law(reader: Reader, below: Span) -> Term:
    r"""The subscript of an average, such as `q`, `q(z \mid x)` or `z \sim q`. Any other is kept as it is written."""
    texts = reader.texts[below[0] : below[1]]
    try:
        if r"\sim" in texts:
            variables, _ = reader.within((below[0], start := below[0] + texts.index(r"\sim")), calls.listed)
            subject = variables[0] if len(variables) == 1 else node("tuple", *variables)
            return node("distributed", subject, reader.value((start + 1, below[1])))
        if texts[0] in _DENSITIES:
            return reader.value(below)
    except ParseError:
        pass
    return verbatim(reader, below)


def _is_moment(reader: Reader, letter: str, below: Span | None) -> bool:
    """A plain `E` is an expectation before a square bracket, but `E(x)` and `E(r, t)` may be an energy or a field."""
    notation = reader.notation
    if letter not in ("E", r"\mathbf{E}"):
        return reader.starts_operand(reader.at)
    if letter in notation.values or letter in notation.defined or letter in notation.random:
        return False
    if reader.peek not in BRACKETS:
        return not below and reader.peek in notation.random
    inside = reader.texts[reader.at + 1 : reader.closers[reader.at]]
    if reader.peek != "(" or r"\mid" in inside or not notation.random.isdisjoint(inside):
        return True
    point = "," in inside or (len(inside) == 1 and not (is_letter(inside[0]) and is_capital(inside[0])))
    variable = letter in notation.bare or letter in notation.matrices
    likely = not (below or variable) and (not point or upright("Var") in reader.texts or inside[0].startswith(r"\hat"))
    return reader.prefers("standard:E", likely, "E is an expectation", "E is a variable or function", reader.at - 1)


def applied(name: str, items: list[Term], marks: str) -> Term | None:
    r"""`P(X > 0)` as a probability, `\mathcal{N}(x; 0, 1)` as a density and `\mathcal{N}(0, 1)` as a distribution."""
    events = _before_bar(items, marks)
    if name in _CHANCES and all(map(statements.is_event, events)):
        return node("probability", conjunction(*events), *items[len(events) :])
    if name in _CORRELATIONS and marks == "(,":
        deviations = (call("sqrt", node("variance", item)) for item in items)
        return node("covariance", *items) / mul(*deviations)
    law = (
        "chi_squared"
        if name == r"\chi^2"
        else LAW_OF.get(bare_letter(name))
        if name.startswith(r"\math") or name == "N"
        else None
    )
    if law and "_" not in name and (law == "chi_squared" or "^" not in name):
        if len(items) == DISTRIBUTIONS[law].arity + 1 and marks[1] in ";|":
            return node("density", node("law", *items[1:], data=law), items[0])
        if len(items) == DISTRIBUTIONS[law].arity and calls.by_commas(marks) and name != "N":
            return node("law", *items, data=law)
    return None
