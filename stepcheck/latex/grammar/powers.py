"""What follows an operand: powers, transposes, primes, factorials and entries."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...terms import IMAGINARY, ONE, PI, ZERO, Term, call, node, ordered
from ..errors import DEEPEST_NESTING, TOO_DEEP
from ..lexer.symbols import TRANSPOSES, is_capital, is_number, upright
from . import calls, evaluation, standard, statements, subscripts
from .unknown import base_slot, listing, opaque, verbatim

if TYPE_CHECKING:
    from .reader import Reader, Span

MARKS = frozenset(("^", "_", "'", "!", r"\at", r"\%"))
#: Superscripts that are no exponent.
SIGNS_ABOVE = frozenset(("*", "+", "-", r"\star", r"\dagger", r"\perp", r"\circ", r"\pm", upright("H"), upright("c")))
#: What starts the superscript of a rising or falling factorial, or of a power of another product.
_OTHER_POWERS = (r"\underline", r"\bar", r"\otimes", r"\circ", r"\odot")
_FACTORIAL_POWERS = frozenset(f"{accent}{{{count}}}" for accent in _OTHER_POWERS[:2] for count in "nkm")


def marked(reader: Reader, term: Term, start: int) -> Term:
    """The term, which began at `start`, under the marks that follow it."""
    for _ in range(DEEPEST_NESTING):
        if (mark := reader.peek) not in MARKS:
            return term
        if mark in ("^", "_"):
            term = _scripted(reader, term, start)
            continue
        reader.at += 1
        if mark == "'":
            term = _primed(reader, term)
        elif mark == r"\at":
            term = evaluation.evaluated(reader, term, *reader.scripts())
        elif mark == r"\%":
            if is_number(reader.peek):
                raise reader.no_meaning("a per cent sign before a number may be a remainder", reader.at - 1)
            term = term / 100
        else:
            term = opaque(base_slot(term) + "!!", term) if reader.skip("!") else call("factorial", term)
    raise reader.error(TOO_DEEP)


def _scripted(reader: Reader, term: Term, start: int) -> Term:
    below, above = reader.scripts()
    if below:
        between = above and reader.texts[start] in ("[", "(") and not subscripts.counts(reader, below)
        if between or (reader.texts[start] == "[" and "=" in reader.top(below)):
            return evaluation.evaluated(reader, term, below, above)
        term = _subscripted(reader, term, below)
    return raised(reader, term, above) if above else term


def _subscripted(reader: Reader, term: Term, below: Span) -> Term:
    if term is ONE and statements.is_statement(reader, below):
        return call("indicator", reader.within(below, statements.event))
    if term in (ZERO, ONE) and (vector := standard.filled(reader, "zeros" if term is ZERO else "ones", below)):
        return vector
    if reader.top(below) == ["+"]:
        return call("max", term, 0)
    indices = subscripts.entry_indices(reader, below)
    if indices and (reader.is_matrix(term) or (len(indices) == 2 and _has_capital(term))):
        return node("entry", term, *indices)
    return opaque(base_slot(term) + r"{}_{#2}", term, listing(indices) if indices else verbatim(reader, below))


def _has_capital(term: Term) -> bool:
    return any(symbol.op == "sym" and is_capital(symbol.name) for symbol in term.free)


def raised(reader: Reader, base: Term, above: Span) -> Term:
    start, end = above
    first, last = reader.texts[start], reader.texts[end - 1]
    single = end == start + 1
    short = single or (end == start + 2 and first == "-")
    if short and (last in TRANSPOSES or (last == "T" and _transposes(reader, base, start))):
        return _transposed(base) if single else _transposed(base) ** -1
    if single and first in ("o", upright("o")) and base.op == "num":
        return base * PI / 180
    if single and first in SIGNS_ABOVE:
        if first == r"\circ":
            return base * PI / 180
        if first == "*" and is_complex(reader, base):
            return call("conjugate", base)
        return opaque(f"{base_slot(base)}^{{{first}}}", base)
    is_order = end == start + 3 and (first, last) == ("(", ")") and bool(base.args)  # of a derivative
    if is_order or first in _OTHER_POWERS or (single and first in _FACTORIAL_POWERS):
        return opaque(base_slot(base) + "^{#2}", base, verbatim(reader, above))
    return Term("pow", (base, reader.value(above)))


def _transposes(reader: Reader, base: Term, at: int) -> bool:
    """Whether a plain `T` above the base transposes it."""
    if reader.is_matrix(base) or base.op == "tuple":
        return True
    if not base.free or (base.op == "add" and any(part.op == "num" for part in base.args)):
        return False
    notation = reader.notation
    variable = "T" in notation.bare and ("T" in notation.indices or "T" in notation.values or "T" in reader.bound)
    return reader.prefers("transpose:T", not variable, "^T is a transpose", "^T is a power", at)


def _transposed(base: Term) -> Term:
    """A list that is transposed is a row."""
    if base.op == "tuple" and all(item.op != "opaque" for item in base.args):
        base = node("matrix", *base.args, data=(1, len(base.args)))
    return call("transpose", base)


def is_complex(reader: Reader, term: Term) -> bool:
    names = reader.notation.complexes
    return any(part is IMAGINARY or (part.op == "sym" and part.name in names) for part in term.walk())


def _is_linear(term: Term) -> bool:
    return term.is_a("add", "expect") and not term.has(("apply", "pow", "div"))


def _primed(reader: Reader, term: Term) -> Term:
    """A prime transposes a matrix, and differentiates an expression in x or t alone."""
    if reader.peek == "(" and calls.has_arguments(reader):
        return opaque(base_slot(term) + "'(#2)", term, listing(calls.arguments(reader)[0]))
    if reader.is_matrix(term) or term.op == "tuple" or (_has_capital(term) and reader.starts_operand(reader.at)):
        return _transposed(term)
    if any(map(is_capital, reader.notation.matrices & reader.notation.primed)) and _is_linear(term):
        return _transposed(term)
    names = [symbol for symbol in ordered(term.free) if symbol.op == "sym" and symbol.name in "xtuvyfg"]
    if len(names) == 1 and names[0].name in "xt" and names[0].name not in reader.notation.primed:
        return node("diff", term, names[0], data="d")
    return opaque(base_slot(term) + "'", term)
