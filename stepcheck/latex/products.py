"""Products, and how far a slash or a function without brackets reaches."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..terms import ONE, PI, Term, call, mul
from . import dots
from .symbols import (
    DIFFERENTIALS,
    SIGNS,
    TIGHT_OPERATORS,
    TIMES,
    is_bold,
    is_capital,
    is_letter,
    is_number,
)
from .unknown import joined

if TYPE_CHECKING:
    from .reader import Reader

_ENDS = frozenset(("", "+", "-", ")", "]", "=", ","))
_BINARY_CALLS = {r"\otimes": "kronecker", r"\bmod": "mod"}


def product(reader: Reader) -> Term:
    term = _factors(reader)
    while (sign := reader.texts[reader.at]) in _BINARY_CALLS or sign in TIGHT_OPERATORS:
        reader.at += 1
        right = _factors(reader)
        term = call(_BINARY_CALLS[sign], term, right) if sign in _BINARY_CALLS else joined([term, right], [sign])
    return term


def continued(reader: Reader, first: Term) -> Term:
    """The product that starts with a factor already read."""
    return _factors(reader, first)


def _factors(reader: Reader, first: Term | None = None) -> Term:
    texts = reader.texts
    factors = [first or reader.factor()]
    while (text := texts[reader.at]) not in _ENDS:
        if text in TIMES:
            reader.at += 1
            _multiply(reader, factors, text)
        elif text == "/":
            reader.at += 1
            factors = [Term("div", (mul(*factors), _divisor(reader, factors[-1])))]
        elif reader.at in reader.consumed:
            reader.at = reader.consumed[reader.at]
        elif reader.starts_operand(reader.at):
            factors.append(reader.factor())
        else:
            break
    if len(factors) == 1:
        return factors[0]
    return dots.product(factors) if dots.DOTS in factors else Term("mul", tuple(factors))


def _multiply(reader: Reader, factors: list[Term], sign: str) -> None:
    """Between vectors a dot is the inner product and a cross is no product at all; nor is a star between functions."""
    left = factors[-1]
    right = reader.signed(type(reader).factor)
    if sign == "*" and is_function(reader, left) and is_function(reader, right):
        factors[-1] = joined([left, right], [sign])
    elif sign != "*" and _is_vector(reader, left) and (_is_vector(reader, right) or _is_vector_next(reader)):
        if not _is_vector(reader, right):
            right = mul(right, reader.factor())
        declared = all(
            part.data in reader.notation.vectors for part in left.free if part.op == "sym" and is_bold(part.data)
        )
        inner = sign == r"\cdot" and declared and reader.notation.vectors
        factors[-1] = mul(call("transpose", left), right) if inner else joined([left, right], [sign])
    else:
        factors.append(right)


def _is_vector_next(reader: Reader) -> bool:
    return _is_vector_name(reader, reader.peek)


def _is_vector_name(reader: Reader, name: str) -> bool:
    notation = reader.notation
    return name in notation.vectors or r"\vec{" in name or (is_bold(name) and not is_capital(name))


def _is_vector(reader: Reader, term: Term) -> bool:
    match term.op:
        case "sym":
            return _is_vector_name(reader, term.data)
        case "idx" | "apply":
            return is_bold(term.data.name) and _is_vector_name(reader, term.data.name)
        case "add" | "neg" | "div" | "diff":
            return _is_vector(reader, term.args[0])
        case "mul":
            return _is_vector(reader, term.args[-1]) and not any(
                part.op == "call" and part.data == "transpose" for part in term.args
            )
    return term.op == "opaque" and r"\times" in term.data


def is_function(reader: Reader, term: Term) -> bool:
    return term.op == "sym" and (
        term.data in ("f", "g") or term.data in reader.notation.functions - reader.notation.bare
    )


def _divisor(reader: Reader, top: Term) -> Term:
    """`a/bc` is a/(bc), but `1/2 x` is half of x, and `a/b (c + d)` a multiple of a/b."""
    start = reader.at
    first = reader.signed(type(reader).factor)
    if not _may_continue(reader):
        return first
    simple = is_simple(reader) and (is_number(reader.texts[start]) or is_letter(reader.texts[start]))
    fraction = top.op == first.op == "num" and reader.peek != r"\pi"
    likely = (simple or (first.op == "num" and reader.peek == r"\sqrt")) and not fraction
    text = reader.spelt(start - 1, reader.at + 1)
    if not reader.prefers(
        f"reach:{text}", likely, f"{text} divides by the product", f"{text} divides by one factor", start
    ):
        return first
    return mul(first, *_run(reader, only_simple=simple))


def is_simple(reader: Reader) -> bool:
    """Whether the next factor is a letter, and not a differential, an exponential or a function."""
    text = reader.peek
    if not is_letter(text) or text.startswith((r"\mathrm", r"\mathbb")):
        return False
    after = reader.at + 1
    if (text == "e" and reader.texts[after] == "^") or (text in DIFFERENTIALS and is_letter(reader.texts[after])):
        return False
    while reader.texts[after] in ("_", "^", "'"):
        after = after + 1 if reader.texts[after] == "'" else reader.closers.get(after + 1, after) + 1
    return reader.texts[after] != "(" or not (text in reader.notation.functions or text in ("f", "g", r"\Gamma"))


def _may_continue(reader: Reader) -> bool:
    text = reader.peek
    if reader.at in reader.consumed or not reader.starts_operand(reader.at):
        return False
    return not text.startswith(r"\mathrm") and text not in (r"\sum", r"\prod", r"\int", r"\dots")


def _run(reader: Reader, only_simple: bool) -> list[Term]:
    factors = [reader.factor()]
    while _may_continue(reader) and (not only_simple or is_simple(reader)):
        factors.append(reader.factor())
    return factors


def argument(reader: Reader, name: str) -> Term:
    r"""What a function without brackets applies to: `\cos 2\theta` takes both factors, `\log p(x) q(x)` the first."""
    start = reader.at
    if reader.peek in SIGNS:
        return reader.signed(lambda reader: argument(reader, name))
    simple = is_simple(reader) or is_number(reader.peek) or (reader.peek == r"\frac" and name not in ("log", "exp"))
    term = reader.factor()
    if _may_continue(reader):
        more = simple and (is_simple(reader) or (term.op == "num" and reader.peek in (r"\sqrt", r"\frac")))
        text = reader.spelt(start, reader.at + 1)
        certain = more and term.op == "num" and name != "log"
        if certain or reader.prefers(
            f"reach:{name} {text}",
            more,
            f"{name} takes the product {text}",
            f"{name} takes one factor of {text}",
            start,
        ):
            term = mul(term, *_run(reader, only_simple=more))
    after = reader.texts[reader.at + 1] if reader.peek == "/" else ""
    if simple and (is_number(after) or is_letter(after)):
        text = reader.spelt(start, reader.at + 2)
        inside = term is ONE or PI in term.walk()
        if reader.prefers(
            f"reach:{name} {text}", inside, f"{name} takes {text}", f"{name} stops at the / of {text}", start
        ):
            reader.at += 1
            term = term / reader.factor()
    return term
