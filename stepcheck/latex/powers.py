"""What follows an operand: powers, transposes, primes, factorials and entries."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..terms import ONE, PI, ZERO, E, Term, call, node, ordered
from . import integrals, statements, subscripts
from .symbols import TRANSPOSES, upright
from .unknown import opaque, verbatim

if TYPE_CHECKING:
    from .reader import Reader, Span

MARKS = frozenset(("^", "_", "'", "!", r"\at", r"\%"))
#: Superscripts that are no exponent.
SIGNS_ABOVE = frozenset(("*", "+", "-", r"\star", r"\dagger", r"\perp", r"\circ", r"\pm", upright("H"), upright("c")))


def marked(reader: Reader, term: Term, start: int) -> Term:
    """The term, which began at `start`, under the marks that follow it."""
    while (mark := reader.peek) in MARKS:
        if mark in ("^", "_"):
            term = _scripted(reader, term, start)
            continue
        reader.at += 1
        if mark == "'":
            term = primed(reader, term)
        elif mark == r"\at":
            term = integrals.evaluated(reader, term, *reader.scripts())
        elif mark == r"\%":
            term = term / 100
        else:
            term = opaque("#1!!", term) if reader.skip("!") else call("factorial", term)
    return term


def _scripted(reader: Reader, term: Term, start: int) -> Term:
    below, above = reader.scripts()
    if below:
        if above and reader.texts[start] in ("[", "(") and not subscripts.counts(reader, below):
            return integrals.evaluated(reader, term, below, above)
        if reader.texts[start] == "[" and "=" in reader.top(below):
            return integrals.evaluated(reader, term, below, above)
        term = _subscripted(reader, term, below)
    return raised(reader, term, above) if above else term


def _subscripted(reader: Reader, term: Term, below: Span) -> Term:
    if term is ONE and statements.is_statement(reader, below):
        return call("indicator", reader.within(below, statements.event))
    if term in (ZERO, ONE) and (sizes := subscripts.sizes(reader, below)):
        return node("zeros" if term is ZERO else "ones", *(*sizes, ONE)[:2])
    if reader.top(below) == ["+"]:
        return call("max", term, 0)
    if term.op != "num" and (indices := subscripts.entry_indices(reader, below)) and reader.is_matrix(term):
        return node("entry", term, *indices)
    return opaque("{#1}_{#2}", term, verbatim(reader, below))


def raised(reader: Reader, base: Term, above: Span) -> Term:
    start, end = above
    texts = reader.texts[start : min(end, start + 4)]
    last = texts[-1] if texts else ""
    if (
        len(texts) <= 2
        and texts[:-1] in ([], ["-"])
        and (last in TRANSPOSES or (last == "T" and _is_t(reader, base, start)))
    ):
        return call("transpose", _column(base)) if len(texts) == 1 else call("transpose", base) ** -1
    if len(texts) == 1 and last in SIGNS_ABOVE:
        if last == r"\circ":
            return base * PI / 180
        return (
            call("conjugate", base) if last == "*" and is_complex(reader, base) else opaque(f"{{#1}}^{{{last}}}", base)
        )
    if texts[:1] in ([r"\underline"], [r"\bar"], [r"\otimes"], [r"\circ"], [r"\odot"]) or last.startswith(
        r"\underline"
    ):
        return opaque("{#1}^{#2}", base, verbatim(reader, above))
    return Term("pow", (base, reader.value(above)))


def _is_t(reader: Reader, base: Term, at: int) -> bool:
    """Whether a plain `T` above the base transposes it."""
    if base is E or not base.free and base.op != "matrix" and base.op != "tuple":
        return reader.is_matrix(base)
    if reader.is_matrix(base) or base.op == "tuple":
        return True
    variable = "T" in reader.notation.bare and "T" in (*reader.notation.indices, *reader.notation.values, *reader.bound)
    return reader.prefers("transpose:T", not variable, "^T is a transpose", "^T is a power", at)


def _column(base: Term) -> Term:
    """A list that is transposed is a row."""
    if base.op == "tuple" and all(item.op != "opaque" for item in base.args):
        return node("matrix", *base.args, data=(1, len(base.args)))
    return base


def is_complex(reader: Reader, term: Term) -> bool:
    names = reader.notation.complexes
    return any(
        part.data in names if part.op == "sym" else part.op == "const" and part.data == "i" for part in term.walk()
    )


def primed(reader: Reader, term: Term) -> Term:
    """A prime transposes a matrix, and differentiates an expression in one variable."""
    if reader.is_matrix(term) or term.op == "tuple":
        return call("transpose", _column(term))
    symbols = [symbol for symbol in ordered(term.free) if symbol.op == "sym"]
    usual = [symbol for symbol in symbols if symbol.data in ("x", "t")]
    if len(usual) == 1 and not any(symbol.data in ("u", "v", "y", "f", "g") for symbol in symbols):
        return node("diff", term, usual[0], data="d")
    return opaque("{#1}'", term)
