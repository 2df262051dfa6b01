"""Transposes, inverses, traces and gradients, and arithmetic on matrices that are written out."""

from __future__ import annotations

from fractions import Fraction
from functools import partial

from ...terms import OMITTED, ONE, TWO, ZERO, Term, call, conjunction, mul, node, number, rel, value_of
from ..monomials import Factor, Monomial, addends, is_call, negated, power_of, raised, total
from ..setting import Setting
from ..steps import Use
from .algebra import multiply_out
from .move import Change, move

#: The most entries of a matrix that is worked on by hand.
_MOST_ENTRIES = 16


def _transposed(term: Term) -> Term:
    return term.args[0] if is_call(term, "transpose") else term if term.op == "identity" else call("transpose", term)


def _reversed(word: list[Factor]) -> list[Term]:
    return [_transposed(raised(*factor)) for factor in reversed(word)]


def _scalars(term: Term, setting: Setting) -> Term:
    coefficient, factors = setting.monomials.of(term)
    return setting.monomials.written(Monomial(coefficient, tuple(f for f in factors if not setting.is_matrix(f[0]))))


def _rows(matrix: Term) -> list[tuple[Term, ...]]:
    columns = matrix.dimensions[1]
    return [matrix.args[at : at + columns] for at in range(0, len(matrix.args), columns)]


def _matrix(rows: list[list[Term]]) -> Term:
    entries = [entry for row in rows for entry in row]
    return node("matrix", *entries, data=(len(rows), len(rows[0]))) if entries[1:] else entries[0]


def _is_written_out(term: Term) -> bool:
    return term.op == "matrix" and len(term.args) <= _MOST_ENTRIES


@move("identity")
def write_out_identity(term: Term, setting: Setting) -> Change:
    size = int(value_of(term.args[0]) or 0)
    if not 1 < size**2 <= _MOST_ENTRIES or not setting.unfolded(setting.claim).has(("matrix",)):
        return None
    result = _matrix([[ONE if row == column else ZERO for column in range(size)] for row in range(size)])
    return result, Use("definition", subject=term, instance=rel("=", term, result))


@move("call")
def transpose(term: Term, setting: Setting) -> Change:
    if term.function != "transpose":
        return None
    inner = term.args[0]
    if _is_written_out(inner):
        return _matrix([list(column) for column in zip(*_rows(inner), strict=True)]), Use("transpose")
    if is_call(inner, "transpose"):
        return inner.args[0], Use("transpose twice")
    if inner.op == "add":
        parts = (-_transposed(part.args[0]) if part.op == "neg" else _transposed(part) for part in inner.args)
        return total(parts), Use("transpose of a sum")
    if inner.is_a("mul", "neg", "div"):
        word = _reversed(setting.monomials.word(inner))
        return setting.product(_scalars(inner, setting), *word), Use("transpose of a product")
    if not setting.is_matrix(inner):
        return inner, Use("transpose of a number")
    symmetric = rel("=", term, inner)
    if setting.key(symmetric) != setting.key(setting.claim) and setting.holds(symmetric):
        return inner, Use("symmetric", (symmetric,), subject=inner)
    if power_of(inner):
        return _transposed(inner.args[0]) ** inner.args[1], Use("transpose of an inverse")
    return None


@move("mul")
def transpose_a_number(term: Term, setting: Setting) -> Change:
    """Of a 1×1 product and its transpose, keep the one in the step's right side, or else the smaller key."""
    word = setting.monomials.word(term)
    if len(word) < 2 or setting.is_matrix(term):
        return None
    factors: list[Term] = []
    for factor, other in zip(reversed(word), _reversed(word), strict=True):
        is_inner = 0 < len(factors) < len(word) - 1 and is_call(other, "transpose")
        factors.append(raised(*factor) if is_inner and setting.holds(rel("=", other, raised(*factor))) else other)
    words = (setting.monomials.word(part) for part in setting.claim.args[-1].find(("mul",)))
    wanted = {setting.key(mul(*(raised(*factor) for factor in each))) for each in words}
    own, other_key = setting.key(mul(*(raised(*factor) for factor in word))), setting.key(mul(*factors))
    if (own not in wanted, own) <= (other_key not in wanted, other_key):
        return None
    return setting.product(_scalars(term, setting), *factors), Use("transpose of a number")


@move("pow")
def squared_length(term: Term, setting: Setting) -> Change:
    if not is_call(term.args[0], "norm") or term.args[1] is not TWO:
        return None
    (vector,) = term.args[0].args
    product = _transposed(vector) * vector
    return (
        (call("trace", product), Use("frobenius")) if setting.is_matrix(product) else (product, Use("squared length"))
    )


@move("mul", "pow")
def multiply_out_matrices(term: Term, setting: Setting) -> Change:
    has_bracket = any(base.op == "add" and power > 0 for base, power in setting.monomials.word(term))
    return multiply_out.rewrite(term, setting) if has_bracket else None


@move("mul")
def cancel_inverse(term: Term, setting: Setting) -> Change:
    word = setting.monomials.word(term)
    for at, (base, power) in enumerate(word):
        length = len(setting.monomials.word(base))
        for start in (at - length, at + 1) if power == -1 else ():
            beside = word[start : start + length] if start >= 0 else []
            if beside and setting.key(mul(*(raised(*factor) for factor in beside))) == setting.key(base):
                rest = [raised(*each) for k, each in enumerate(word) if k != at and not start <= k < start + length]
                identity = node("identity", setting.rows_of(base))
                return setting.product(_scalars(term, setting), *(rest or [identity])), Use("inverse")
    return None


@move("pow")
def inverse(term: Term, setting: Setting) -> Change:
    base, power = power_of(term) or (term, 0)
    if power != -1 or not setting.is_matrix(base):
        return None
    if base.op == "matrix" and base.dimensions == (2, 2):
        a, b, c, d = base.args
        determinant = setting.product(a, d) - setting.product(b, c)
        result = 1 / determinant * _matrix([[d, negated(b)], [negated(c), a]])
        return result, Use("inverse of two by two", (rel("!=", determinant, 0),))
    if base.is_a("mul", "div"):
        word = (raised(factor, -times) for factor, times in reversed(setting.monomials.word(base)))
        result = setting.product(1 / _scalars(base, setting), *word)
        return (result, Use("inverse of a product")) if setting.holds(rel("=", term, result)) else None
    return None


@move("call")
def determinant(term: Term, setting: Setting) -> Change:
    if term.function != "det":
        return None
    inner = term.args[0]
    if _is_written_out(inner) and not any(map(setting.is_matrix, inner.args)):
        first, *rest = _rows(inner)
        if len(first) == 2:
            a, b, c, d = inner.args
            return a * d - b * c, Use("determinant of two by two")
        minors = (call("det", _matrix([[*row[:at], *row[at + 1 :]] for row in rest])) for at in range(len(first)))
        parts = (setting.product(number((-1) ** at), first[at], minor) for at, minor in enumerate(minors))
        return total(parts), Use("cofactors")
    if inner.op == "identity":
        return ONE, Use("determinant of the identity")
    if is_call(inner, "transpose"):
        return call("det", inner.args[0]), Use("determinant of a transpose")
    word = setting.monomials.word(inner)
    result = mul(*(raised(call("det", base), power) for base, power in word))
    if not word or result is term or not setting.holds(rel("=", term, result)):
        return None
    return result, Use("determinant of a product")


@move("call")
def trace(term: Term, setting: Setting) -> Change:
    if term.function != "trace":
        return None
    inner = term.args[0]
    if _is_written_out(inner):
        return total(row[at] for at, row in enumerate(_rows(inner))), Use("trace")
    if inner.op == "identity" and inner.args[0] is not OMITTED:
        return inner.args[0], Use("trace")
    if not setting.is_matrix(inner):
        return inner, Use("trace of a number")
    word = [raised(*factor) for factor in setting.monomials.word(inner)]
    turns = [mul(*word[at:], *word[:at]) for at in range(len(word))]
    best = min(
        turns, key=lambda turn: (not cancel_inverse.rewrite(turn, setting), setting.is_matrix(turn), setting.key(turn))
    )
    return (
        (call("trace", setting.product(_scalars(inner, setting), best)), Use("cyclic trace"))
        if best is not turns[0]
        else None
    )


def _times(setting: Setting, a: Term, b: Term) -> Term:
    """Numbers are not multiplied yet, so that the reader sees where they come from."""
    if a.free or b.free or ZERO in (a, b):
        return setting.product(a, b)
    sizes = mul(*(each.args[0] if each.op == "neg" else each for each in (a, b)))
    return -sizes if (a.op == "neg") != (b.op == "neg") else sizes


@move("mul", "pow")
def multiply_entries(term: Term, setting: Setting) -> Change:
    word = [
        each
        for base, power in setting.monomials.word(term)
        for each in ([base] * int(power) if power in (2, 3) and _is_written_out(base) else [raised(base, power)])
    ]
    for at in reversed(range(len(word) - 1)):
        left, right = word[at : at + 2]
        if _is_written_out(left) and _is_written_out(right) and left.dimensions[1] == right.dimensions[0]:
            columns = list(zip(*_rows(right), strict=True))
            rows = [[total(map(partial(_times, setting), row, column)) for column in columns] for row in _rows(left)]
            product = setting.product(_scalars(term, setting), *word[:at], _matrix(rows), *word[at + 2 :])
            return product, Use("matrix product")
    return None


@move("mul", "div", "neg", "add")
def entry_by_entry(term: Term, setting: Setting) -> Change:
    """A multiple of a matrix, or a sum of matrices."""
    if term.op == "add":
        if not all(_is_written_out(arg) and arg.dimensions == term.args[0].dimensions for arg in term.args):
            return None
        return term.args[0].with_args(map(total, zip(*(arg.args for arg in term.args), strict=True))), Use("entrywise")
    word = setting.monomials.word(term)
    if len(word) != 1 or word[0][1] != 1 or not _is_written_out(matrix := word[0][0]):
        return None
    scalars = _scalars(term, setting)
    return matrix.with_args(setting.product(scalars, entry) for entry in matrix.args), Use("multiple of a matrix")


@move("rel")
def compare_entries(term: Term, setting: Setting) -> Change:
    left, right = term.args
    if term.relation != "=" or not (_is_written_out(left) and _is_written_out(right)):
        return None
    return conjunction(*(rel("=", a, b) for a, b in zip(left.args, right.args, strict=True))), Use("compare entries")


@move("rel")
def multiply_by_inverse(term: Term, setting: Setting) -> Change:
    """Ax = b becomes x = A⁻¹b."""
    for side, other in (term.args, term.args[::-1]) if term.relation == "=" else ():
        *first, last = [raised(*factor) for factor in setting.monomials.word(side)] or [side]
        if (
            first
            and all(power > 0 for _, power in setting.monomials.word(side))
            and setting.proves(invertible := rel("!=", call("det", mul(*first)), 0))
        ):
            inverted = raised(mul(*first), Fraction(-1))
            result = rel("=", setting.product(_scalars(side, setting), last), setting.product(inverted, other))
            return result, Use("multiply by the inverse", (invertible,), subject=inverted)
    return None


def _gradient_of_a_length(body: Term, variable: Term, setting: Setting) -> Change:
    """Of ‖A X B + C‖² in X, where A and B may be absent."""
    if not (body.op == "pow" and body.args[1] is TWO and is_call(body.args[0], "norm") and not body.args[0].args[1:]):
        return None
    (inner,) = body.args[0].args
    varying = [part for part in addends(inner) if setting.depends(part, variable)]
    word = setting.monomials.word(varying[0]) if len(varying) == 1 else []
    places = [at for at, (base, _) in enumerate(word) if setting.depends(base, variable)]
    if len(places) != 1 or word[at := places[0]] != (variable, Fraction(1)):
        return None
    result = setting.product(
        TWO, _scalars(varying[0], setting), *_reversed(word[:at]), inner, *_reversed(word[at + 1 :])
    )
    return result, Use("length in a matrix" if word[at + 1 :] else "length in a vector")


def gradient(term: Term, setting: Setting) -> Change:
    """Of a linear or a quadratic form in a vector, or of a squared length."""
    body, vector = term.args
    if change := _gradient_of_a_length(body, vector, setting):
        return change
    word, scalars = setting.monomials.word(body), _scalars(body, setting)
    factors = [raised(*factor) for factor in word]
    if len(word) < 2 or setting.is_matrix(body) or setting.depends(scalars, vector):
        return None
    starts, ends = factors[0] is _transposed(vector), factors[-1] is vector
    middle = slice(starts, len(word) - ends)
    if not (starts or ends) or any(setting.depends(factor, vector) for factor in factors[middle]):
        return None
    if not (starts and ends):
        return setting.product(scalars, *(factors[middle] if starts else _reversed(word[middle]))), Use("linear form")
    matrix, mirrored = mul(*factors[middle]), mul(*_reversed(word[middle]))
    symmetric = () if matrix is ONE else (rel("=", call("transpose", matrix), matrix),)
    if setting.holds(*symmetric):
        return setting.product(TWO, scalars, matrix, vector), Use("symmetric form", symmetric)
    return setting.product(scalars, matrix + mirrored, vector), Use("quadratic form")
