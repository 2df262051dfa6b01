"""Products, and how far a slash or a function without brackets reaches."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...terms import IMAGINARY, ONE, PI, E, FunctionName, Term, add, call, mul, sym
from ...terms.patterns import DOTS
from ..customs import may_be_axis
from ..lexer.symbols import (
    CLOSERS,
    DIFFERENTIALS,
    NAMED_FUNCTIONS,
    SEPARATORS,
    SIGNS,
    TIGHT_OPERATORS,
    TIMES,
    ends_operand,
    is_letter,
    is_number,
    is_word,
    predicate,
)
from . import dots, vectors
from .unknown import joined

if TYPE_CHECKING:
    from .reader import Reader

_ENDS = frozenset(("", "+", "-", ")", "]", "=", ","))
#: The operators that are mostly applied to a whole product, with no brackets round it.
_OF_PRODUCTS = frozenset(("expect", "trace", "det", "re", "im"))
_CIRCULAR = frozenset(("sin", "cos", "tan"))
_ANGLES = frozenset((r"\pi", r"\theta", r"\phi", r"\varphi", r"\omega", r"\alpha", "x", "t"))
_BINARY_CALLS: dict[str, FunctionName] = {r"\otimes": "kronecker", r"\odot": "hadamard", r"\bmod": "mod"}


def product(reader: Reader) -> Term:
    term = reader.factor()
    if reader.texts[reader.at] in _ENDS:
        return term
    term = continued(reader, term)
    while (sign := reader.texts[reader.at]) in _BINARY_CALLS or sign in TIGHT_OPERATORS:
        reader.at += 1
        right = continued(reader, reader.factor())
        term = call(_BINARY_CALLS[sign], term, right) if sign in _BINARY_CALLS else joined([term, right], [sign])
    return term


def remainder_of_sum(reader: Reader, terms: list[Term]) -> Term | None:
    r"""`a + b \bmod m` is likeliest to be the remainder of the whole sum, and `-a \bmod m` that of −a."""
    negative = terms[-1].op == "neg"
    last = terms[-1].args[0] if negative else terms[-1]
    written = reader.texts[reader.at - 1] not in (")", "]", r"\}") and reader.texts.count(r"\bmod") == 1
    words = "mod covers the whole sum", "mod covers one term"
    if (
        written
        and last.op == "call"
        and last.function == "mod"
        and reader.prefers("operand:mod", True, *words, reader.at - 1)
    ):
        return call("mod", add(*terms[:-1], -last.args[0] if negative else last.args[0]), last.args[1])
    return None


def continued(reader: Reader, first: Term) -> Term:
    """The product that starts with a factor already read."""
    texts = reader.texts
    factors = [first]
    while (text := texts[reader.at]) not in _ENDS:
        if text in TIMES:
            reader.at += 1
            _multiply(reader, factors, text)
        elif text == "/":
            reader.at += 1
            factors = [Term("div", (mul(*factors), _divisor(reader, factors)))]
        elif text == r"\angle" and _is_phase(reader):
            reader.at += 1
            factors.append(E ** (IMAGINARY * _signed_factor(reader)))
        elif reader.at in reader.consumed:
            reader.at = reader.consumed[reader.at]
        elif reader.starts_operand(reader.at) and not (predicate(text) and texts[reader.at + 1] in ("", ",")):
            if len(factors) == 2 and is_number(text) and is_number(texts[reader.at - 2]) and factors[1] is not PI:
                raise reader.no_meaning("a letter stands between two numbers")  # as in 5C2
            factors.append(reader.factor())
        else:
            break
    if len(factors) == 1:
        return factors[0]
    return dots.product(factors) if DOTS in factors else Term("mul", tuple(factors))


def _is_phase(reader: Reader) -> bool:
    r"""Whether the angle ahead is that of a phasor, as in `10 \angle 30^\circ`, and not of a figure."""
    start = reader.at + 1 + (reader.texts[reader.at + 1] == "-")
    end = reader.closers.get(start, start) + 1
    in_degrees = reader.texts[end : end + 3] == ["^", "{", r"\circ"]
    return in_degrees or (reader.texts[start] in (r"\theta", r"\phi", r"\varphi") and not reader.starts_operand(end))


def _multiply(reader: Reader, factors: list[Term], sign: str) -> None:
    """Between vectors a dot is the inner product and a cross is no product at all; nor is a star between functions."""
    right = _signed_factor(reader)
    if sign == "*":
        unusual = is_function(reader, factors[-1]) and is_function(reader, right)
        if not unusual and not reader.notation.transforms and _may_convolve(mul(*factors), right):
            unusual = reader.prefers("convention:star", False, "a star convolves", "a star multiplies", reader.at - 1)
        if not unusual and (_is_signal(reader, mul(*factors)) or (factors == [ONE] and reader.notation.transforms)):
            right = whole_product(reader, right)
            if _is_signal(reader, right):
                factors[:] = [joined([mul(*factors), right], [sign])]
                return
    elif unusual := _is_vector(reader, mul(*factors)):
        while not _is_vector(reader, right) and _may_continue(reader):
            right = right * reader.factor()
        if sign == r"\cdot" and reader.peek == r"\times" and _is_vector(reader, right):
            reader.at += 1
            _multiply(reader, operands := [right], r"\times")  # a · b × c has one meaning
            right = mul(*operands)
        unusual = _is_vector(reader, right)
    if not unusual:
        factors += right.args if right.op == "mul" and reader.texts[reader.at - 1] not in CLOSERS else (right,)
        return
    start = next(at for at in reversed(range(len(factors))) if sign == "*" or _starts_vector(reader, factors, at))
    left = mul(*factors[start:])
    plain = not mul(left, right).has(("opaque",)) and reader.notation.spatial.isdisjoint(reader.present)
    inner = sign == r"\cdot" and plain and reader.is_matrix(left) and reader.is_matrix(right)
    if inner and all(side.op == "matrix" and side.dimensions[0] == 1 for side in (left, right)):
        left, right = call("transpose", left), call("transpose", right)
    factors[start:] = [call("transpose", left) * right if inner else joined([left, right], [sign])]


def _is_signal(reader: Reader, term: Term) -> bool:
    """Whether a star beside it convolves: it is an unknown function of time or frequency, or any beside a transform."""
    holders = [term] if reader.notation.transforms else term.find(("apply",))
    return any(name.name in ("t", r"\omega") for holder in holders for name in holder.free)


def _may_convolve(left: Term, right: Term) -> bool:
    """Whether both are formulas in the time t, one of which may be the constant 1."""
    return all(side is ONE or sym("t") in side.free for side in (left, right))


def _starts_vector(reader: Reader, factors: list[Term], at: int) -> bool:
    """Whether the factors from here on make a vector, and no matrix stands just before them."""
    return not at or (_is_vector(reader, mul(*factors[at:])) and vectors.kind_of(reader, factors[at - 1]) != "matrix")


def _signed_factor(reader: Reader) -> Term:
    return reader.signed(type(reader).factor) if reader.peek in SIGNS else reader.factor()


def _is_vector(reader: Reader, term: Term) -> bool:
    """Whether it is a column, or is written as a row of numbers. A transpose is a row, which a dot only multiplies."""
    transposed = any(part.function == "transpose" for part in (term, *term.args[: term.op == "mul"]))
    return vectors.kind_of(reader, term) == "vector" and not (transposed and _is_row(reader, term))


def _is_row(reader: Reader, term: Term) -> bool:
    first = term.args[0] if term.op == "mul" else term
    return vectors.kind_of(reader, first) == "vector"


def is_function(reader: Reader, term: Term) -> bool:
    return term.op == "sym" and term.name in ("f", "g") and term.name not in reader.notation.values


def _divisor(reader: Reader, top: list[Term]) -> Term:
    """`a/bc` is a/(bc), but `1/2 x` is half of x, and `a/b (c + d)` a multiple of a/b."""
    start = reader.at
    first = _signed_factor(reader)
    words = "a slash divides by the product after it", "a slash divides by one factor"
    if reader.peek in TIMES and len(top) > 1 and reader.prefers("reach:slash dot", False, *words, start):
        return continued(reader, first)
    if not _may_continue(reader):
        return first
    simple = _is_simple(reader) and (is_number(reader.texts[start]) or is_letter(reader.texts[start]))
    fraction = top[-1].op == first.op == "num" and reader.peek != r"\pi"
    likely = (simple or (first.op == "num" and reader.peek == r"\sqrt")) and not fraction
    likely |= first.function == top[-1].function == "factorial" and reader.peek == "("
    if not reader.prefers(f"reach:{reader.spelt(start - 1, reader.at + 1)}", likely, *words, start):
        return first
    return mul(first, *_run(reader, only_simple=simple))


def _is_simple(reader: Reader) -> bool:
    """Whether the next factor is a letter, and not a differential, an exponential or a function."""
    text, after = reader.peek, reader.at + 1
    if not is_letter(text) or is_word(text) or text.startswith((r"\mathrm", r"\mathbb")):
        return False
    if (text == "e" and reader.texts[after] == "^") or (text in DIFFERENTIALS and is_letter(reader.texts[after])):
        return False
    ends_term = may_be_axis(text) and ends_operand(reader.texts[reader.at - 1])
    if ends_term or text in reader.notation.spatial or text.startswith(r"\vec{"):
        return False
    if text == "E" and reader.texts[after] in reader.notation.random:
        return False
    function = text in reader.notation.functions or text in ("f", "g", r"\Gamma", r"\delta")
    return not function or reader.texts[reader.past_scripts(after)] != "("


def _may_continue(reader: Reader) -> bool:
    text = reader.peek
    if reader.at in reader.consumed or not reader.starts_operand(reader.at):
        return False
    return not text.startswith(r"\mathrm") and text not in (r"\sum", r"\prod", r"\int", r"\dots")


def _run(reader: Reader, only_simple: bool) -> list[Term]:
    factors = [reader.factor()]
    while _may_continue(reader) and (not only_simple or _is_simple(reader)):
        factors.append(reader.factor())
    return factors


def _reach(name: str) -> tuple[str, str]:
    return f"{name} covers the product after it", f"{name} covers one factor"


def _starts_average(reader: Reader) -> bool:
    return reader.peek in ("E", r"\mathbb{E}", r"\mathbf{E}", r"\mathbb{V}", r"\mathbb{P}")


def whole_product(reader: Reader, first: Term, is_random: bool = False) -> Term:
    """The product that starts with a factor, up to the next average or named function, but for E X log X."""
    factors = [first]
    while (
        _may_continue(reader) or (is_random and NAMED_FUNCTIONS.get(reader.peek) in ("log", "exp"))
    ) and not _starts_average(reader):
        factors.append(reader.factor())
    return mul(*factors)


def _is_multiple(texts: list[str]) -> bool:
    """Whether the tokens make a sum of whole letters and numbers."""
    return not SIGNS.isdisjoint(texts) and all(
        text in SIGNS or text.isdecimal() or text in ("k", "m", "n") for text in texts
    )


def beyond_bracket(reader: Reader, name: str) -> Term | None:
    """The operand of `E(X − μ)²` or `tr(A + B)(A − B)`, if it is taken to go on after the bracket ahead."""
    start, texts = reader.at, reader.texts
    closer = reader.closers[start]
    inside = reader.top((start + 1, closer))
    if name in _CIRCULAR and _is_multiple(inside) and texts[closer + 1] in _ANGLES:  # cos(2n + 1)π
        if not reader.prefers(f"operand:{name} {reader.spelt(start, closer + 2)}", True, *_reach(name), start):
            return None
        first = reader.factor()
        return mul(first, *_run(reader, only_simple=True))
    if name not in _OF_PRODUCTS or texts[closer + 1] not in ("^", texts[start]) or not SEPARATORS.isdisjoint(inside):
        return None
    is_sum = not SIGNS.isdisjoint(inside[1:]) or r"\sum" in inside
    is_inverse = name == "trace" and texts[closer + 3 : closer + 5] == ["-", "1"] and len(inside) > 1
    if not (is_sum or is_inverse) or (name == "det" and texts[closer + 1] == "^"):
        return None
    words = f"{name} covers what follows its bracket", f"{name} ends with its bracket"
    if not reader.prefers(f"operand:{name} {reader.spelt(start, closer + 2)}", texts[start] == "(", *words, start):
        return None
    return whole_product(reader, reader.factor())


def argument(reader: Reader, name: str) -> Term:
    r"""What a function without brackets applies to: `\cos 2\theta` takes both factors, `\log p(x) q(x)` the first."""
    start = reader.at
    if reader.peek in SIGNS:
        return reader.signed(lambda reader: argument(reader, name))
    simple = _is_simple(reader) or is_number(reader.peek) or (reader.peek == r"\frac" and name not in ("log", "exp"))
    term = reader.factor()
    is_scaled = name not in _OF_PRODUCTS and reader.peek in reader.notation.spatial  # as in cos θ x̂
    if _may_continue(reader) and reader.texts[start] != "{" and not is_scaled and name != "sqrt":
        more = simple and (_is_simple(reader) or (term.op == "num" and reader.peek in (r"\sqrt", r"\frac")))
        certain = more and term.op == "num" and name != "log"
        if name in _OF_PRODUCTS and not _starts_average(reader):
            if reader.prefers(f"operand:{name} {reader.spelt(start, reader.at + 1)}", True, *_reach(name), start):
                return whole_product(reader, term)
            return term
        if certain or reader.prefers(
            f"operand:{name} {reader.spelt(start, reader.at + 1)}", more, *_reach(name), start
        ):
            term = mul(term, *_run(reader, only_simple=more))
            if reader.peek == "(" and term.args[-1] is PI and name in _CIRCULAR:
                key = f"operand:{name} {reader.spelt(start, reader.at + 1)}"
                term = mul(*term.args, reader.factor()) if reader.prefers(key, True, *_reach(name), start) else term
    elif name == "expect":
        term = whole_product(reader, term, is_random=True) if reader.texts[start] != "{" else term
    elif name == "log" and reader.texts[start] == r"\frac" and reader.peek in (r"\sum", r"\prod", r"\int"):
        words = "log covers the fraction and the operator after it", "log covers the fraction only"
        if reader.prefers("reach:log fraction", False, *words, start):
            term = continued(reader, term)
    after = reader.texts[reader.at + 1] if reader.peek == "/" else ""
    if simple and (is_number(after) or is_letter(after)):
        likely = term is ONE or PI in term.walk()
        words = f"{name} covers the quotient after it", f"{name} stops at a slash"
        if reader.prefers(f"reach:{name} {reader.spelt(start, reader.at + 2)}", likely, *words, start):
            reader.at += 1
            term = term / reader.factor()
    return term
