"""Whatever is enclosed: brackets, bars, fractions, roots, matrices and cases."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from ...terms import TRUE, TWO, Term, call, conjunction, node, sym
from ...terms.patterns import DOTS
from ..errors import NoMeaning, ParseError
from ..lexer.symbols import (
    ACCENTS,
    BINARY,
    CASES,
    CLOSER_OF,
    COMPARISONS,
    INTEGRALS,
    MATRIX,
    SEPARATORS,
    SIGNS,
    ends_operand,
    is_capital,
    is_words,
    word,
)
from ..lexer.tokens import spell
from ..wording import Tie, tie_of
from . import calls, combinations, derivatives, powers, sets, statements, vectors
from .unknown import joined, listing, opaque, verbatim

if TYPE_CHECKING:
    from .reader import Reader, Span

_MARKS = {",": ",", ";": ";", "|": r"\mid"}
_OTHERWISE = ("otherwise", "else", "elsewhere", "o.w", "o/w", "ow", "sonst", "sinon", "altrimenti", "иначе")


def _bracket(reader: Reader) -> Term:
    start = reader.at
    opener, closer = reader.texts[start], reader.texts[reader.closers[start]]
    if opener == r"\{" and reader.closers[start] == start + 1:
        reader.group()
        return opaque(r"\emptyset")
    described = opener == r"\{" and not {":", r"\mid"}.isdisjoint(reader.top((start + 1, reader.closers[start])))
    items, marks = calls.arguments_as_written(reader) if described else calls.arguments(reader)
    if len(items) == 1:
        if opener == "[" and statements.is_event(items[0]):
            return call("indicator", items[0])
        if combined := combinations.applied(reader, items[0]):
            return combined
        is_set = (
            opener == r"\{"
            and not items[0].args
            and reader.texts[start - 1] in ("", r"\lvert")
            and reader.peek in ("", r"\rvert")
        )
        if not is_set and _groups_nothing(reader, start, items[0]):
            words = "a bracket only groups", "a bracket has a meaning of its own"
            if not reader.prefers("convention:bracket", True, *words, start):
                return opaque(f"{opener} #1 {closer}", *items)
        return sets.finite(items) if is_set else items[0]
    if not calls.by_commas(marks):
        return joined(items, [_MARKS[mark] for mark in marks[1:]], f"{opener}{{}}{closer}")
    if opener == r"\{":
        return sets.finite(items)
    if opener + closer == "[]" and len(items) == 2 and reader.peek not in ("^", "'"):
        return node("interval", *items, data="[]")
    return (
        node("tuple", *items)
        if opener + closer in ("()", "[]")
        else node("interval", *items, data="(]" if opener == "(" else "[)")
    )


def _groups_nothing(reader: Reader, start: int, inside: Term) -> bool:
    """As in the integer part [x], the fractional part {x}, or a Legendre symbol or a cycle that is a whole side."""
    bare = inside.args[0] if inside.op == "neg" else inside
    is_side = reader.texts[start - 1] == reader.peek == ""
    if reader.texts[start] == "(":
        is_quotient = inside.op == "div" and not any(arg.args for arg in inside.args)
        return is_side and (is_quotient or (inside.op == "num" and inside.number > 99))
    return bare.is_a("sym", "num") and (bare is inside or is_side) and not ends_operand(reader.texts[start - 1])


def _braces(reader: Reader) -> Term:
    span = reader.group()
    for infix in (r"\over", r"\choose"):
        if len(parts := reader.split(span, infix)) == 2:
            return _quotient(reader, *parts) if infix == r"\over" else _chosen(reader, *parts)
    return reader.value(span)


def _fraction(reader: Reader) -> Term:
    reader.at += 1
    return _quotient(reader, reader.group(), reader.group())


def _quotient(reader: Reader, top: Span, bottom: Span) -> Term:
    return derivatives.quotient(reader, top, bottom) or Term("div", (reader.value(top), reader.value(bottom)))


def _binomial(reader: Reader) -> Term:
    reader.at += 1
    return _chosen(reader, reader.group(), reader.group())


def _chosen(reader: Reader, top: Span, bottom: Span) -> Term:
    lower = [reader.value(part) for part in reader.split(bottom, ",")]
    if len(lower) > 1:
        return opaque(r"\binom{#1}{#2}", reader.value(top), listing(lower))
    return call("binomial", reader.value(top), *lower)


def _root(reader: Reader) -> Term:
    reader.at += 1
    degree = reader.value(reader.group()) if reader.peek == "[" else None
    radicand = reader.value(reader.group())
    return call("root", radicand, degree) if degree else call("sqrt", radicand)


def _rounded(reader: Reader) -> Term:
    opener, closer = reader.peek, reader.texts[reader.closers[reader.at]]
    inside = reader.value(reader.group())
    if CLOSER_OF[opener] != closer:
        return opaque(f"{opener} #1 {closer}", inside)
    return call("floor" if opener == r"\lfloor" else "ceiling", inside)


def _bars(reader: Reader) -> Term:
    """An absolute value, a determinant or a length; doubled, a norm."""
    span = reader.group()
    if reader.texts[span[0]] == r"\lvert" and reader.closers[span[0]] == span[1] - 1:
        return _norm_of(reader, reader.value((span[0] + 1, span[1] - 1)))
    inside = reader.value(span)
    if inside.op == "sym" and inside.name.startswith(r"\mathcal"):
        return opaque(r"\lvert #1 \rvert", inside)
    if not reader.is_matrix(inside):
        return call("abs", inside)
    kind = vectors.kind_of(reader, inside)
    if kind == "unknown":
        return opaque(r"\lvert #1 \rvert", inside)
    if kind == "number" and any(is_capital(name.name) and not reader.is_matrix(name) for name in inside.free):
        words = "the bars are a determinant", "the bars are an absolute value"
        kind = "matrix" if reader.prefers(f"bars:{reader.spelt(*span)}", True, *words, span[0]) else kind
    return call("det" if kind == "matrix" else "norm" if kind == "vector" else "abs", inside)


def _norm(reader: Reader) -> Term:
    return _norm_of(reader, reader.value(reader.group()))


def _norm_of(reader: Reader, inside: Term) -> Term:
    """The 2-norm of a vector and the Frobenius norm are known. The 2-norm of a matrix is another."""
    below, above = reader.scripts()
    term = call("norm", inside)
    kind = reader.texts[below[0] : below[1]] if below else ["F"]
    shape = vectors.kind_of(reader, inside)
    matrix = shape in ("matrix", "unknown") or (shape == "number" and inside.op == "sym" and is_capital(inside.name))
    if not below and not above and shape == "matrix":
        words = "the norm of a matrix is that of Frobenius", "the norm of a matrix is another"
        term = (
            term
            if reader.prefers("convention:norm", True, *words, reader.at - 1)
            else opaque(r"\lVert #1 \rVert", inside)
        )
    if below and kind not in (["F"], [r"\mathrm{F}"]) and (kind != ["2"] or matrix):
        term = opaque(r"\lVert #1 \rVert_{#2}", inside, verbatim(reader, below))
    return powers.raised(reader, term, above) if above else term


def _angles(reader: Reader) -> Term:
    start = reader.at
    inside = reader.top((start + 1, reader.closers[start]))
    if r"\lvert" in inside[1:-1] and SIGNS.isdisjoint(inside):  # the operator of ⟨a|A|b⟩
        return verbatim(reader, (start, reader.group()[1] + 1))
    items, marks = calls.arguments_as_written(reader)
    signs = [_MARKS[mark] for mark in marks[1:]]
    if marks == "(," and reader.peek != "_" and _is_dot_product(reader, items, start):
        return call("transpose", items[0]) * items[1]
    if reader.peek != "_":
        return joined(items, signs, r"\langle {} \rangle")
    reader.at += 1
    return opaque(
        r"\langle #1 \rangle_{#2}", joined(items, signs) if signs else items[0], verbatim(reader, reader.group())
    )


def _is_dot_product(reader: Reader, pair: list[Term], at: int) -> bool:
    """What holds of the dot product in every dimension holds of any real inner product."""
    if reader.notation.vectors and all(
        reader.is_matrix(one) and vectors.kind_of(reader, one) == "vector" for one in pair
    ):
        return True
    words = "angle brackets are a real inner product", "angle brackets are something else"
    notation = reader.notation
    is_real = not (notation.imaginary or notation.complexes or notation.beyond_the_reals)
    plain = is_real and all(map(_may_be_a_vector, pair))
    return plain and reader.prefers("convention:angle brackets", True, *words, at)


def _may_be_a_vector(term: Term) -> bool:
    """Unlike the components of ⟨2t, t²⟩ or ⟨x, 1⟩."""
    if term.is_a("add", "neg"):
        return all(map(_may_be_a_vector, term.args))
    if term.is_a("mul", "sum", "div"):
        return _may_be_a_vector(term.args[{"mul": -1, "sum": 1, "div": 0}[term.op]])
    if term.is_a("opaque", "diff"):
        return term.data in ("nabla", r"\nabla #1")
    return term.is_a("sym", "idx", "apply") and term.name != "t" and not is_capital(term.name)


def _accented(reader: Reader) -> Term:
    r"""A bar conjugates a complex expression, and `\overline{xy}` is a name. Any other accent is opaque."""
    accent = reader.take()
    span = reader.group()
    if reader.texts[span[0]] in INTEGRALS and reader.past_scripts(span[0] + 1) == span[1]:
        raise reader.no_meaning("an upper or lower integral is not understood", span[0])
    inside = reader.value(span)
    if accent == r"\bar" and powers.is_complex(reader, inside):
        return call("conjugate", inside)
    factors = inside.args if inside.op == "mul" else (inside,)
    if "dot" not in accent and all(
        part.op == "sym" or (part.op == "pow" and part.args[0].op == "sym" and part.args[1] is TWO) for part in factors
    ):
        wide = {r"\bar": r"\overline", r"\hat": r"\widehat"}.get(accent, accent)
        return sym(spell((wide, "{", *reader.texts[span[0] : span[1]], "}")))
    return opaque((r"\overline" if accent == r"\bar" else accent) + "{#1}", inside)


def _braced(reader: Reader) -> Term:
    """What is written at a brace is a label, or a claim that the layout has taken out."""
    reader.at += 1
    term = reader.value(reader.group())
    reader.scripts()
    return term


def _rows(reader: Reader) -> list[list[Span]]:
    rows = reader.split(reader.group(), "\\\\")
    return [reader.split(row, "&") for row in rows if not {"&"}.issuperset(reader.top(row))]


def _is_placeholder(reader: Reader, cell: Span) -> bool:
    """Whether a cell is empty, is a dot or a bar, or is a row that is drawn between dashes."""
    texts = reader.texts[cell[0] : cell[1]]
    return texts in ([], ["."], [r"\mid"]) or texts[0] == texts[-1] in BINARY


def _matrix(reader: Reader) -> Term:
    start = reader.at
    rows = _rows(reader)
    if not rows:
        raise reader.error("the matrix is empty", start)
    cells = [cell for row in rows for cell in row]
    if any(_is_placeholder(reader, cell) for cell in cells):
        return reader.as_written(start, reader.at)
    entries = [reader.value((first, end - (reader.texts[end - 1] in (".", ",")))) for first, end in cells]
    if DOTS in entries:
        signs = [sign for row in rows for sign in ("\\\\", *"&" * (len(row) - 1))][1:]
        return joined(entries, signs, r"\begin{bmatrix} {} \end{bmatrix}")
    if any(len(row) != len(rows[0]) for row in rows):
        blocks = any(entry.has(("matrix",)) for entry in entries)  # one may span several cells
        raise reader.error("the rows of this matrix differ in length", start, suspect=not blocks)
    return node("matrix", *entries, data=(len(rows), len(rows[0])))


def _cases(reader: Reader) -> Term:
    """A value by cases, or a system of statements."""
    start = reader.at
    rows = [_case(reader, (row[0][0], row[-1][1])) for row in _rows(reader)]
    if rows and all(condition is None and statements.is_event(value) for value, condition in rows):
        return conjunction(*(value for value, _ in rows))
    if not rows or any(condition is None and statements.is_event(value) for value, condition in rows):
        raise reader.error("each case needs a value and a condition", start)
    if any(condition is None for _, condition in rows):
        return verbatim(reader, (start, reader.at))
    return node("cases", *(part for row in rows for part in row if part))


def _case(reader: Reader, span: Span) -> tuple[Term, Term | None]:
    texts = reader.texts
    start, end = span
    while end > start and texts[end - 1] in (",", ".", ";", "&"):
        end -= 1
    while start < end and texts[start] == "&":
        start += 1
    cut = next((at for at in reader.level(start, end) if at > start and _ends_value(texts, at)), end)
    try:
        value = reader.within((start, cut), statements.aligned)
    except NoMeaning:
        value = reader.as_written(start, cut)
    if cut < end and value.op == "rel":
        raise reader.error("a case holds a relation where its value is due", start)
    while cut < end and (texts[cut] in (",", ";", ":", "&") or _introduces_condition(texts[cut])):
        cut += 1
    if cut == end:
        return value, None
    if cut == end - 1 and word(texts[cut]) in _OTHERWISE:
        return value, TRUE
    try:
        condition = reader.within((cut, end), statements.statement)
    except ParseError:
        return value, verbatim(reader, (cut, end))
    listed = condition.op == "and" and "," in reader.top((cut, end))  # `x < 0, x > 1` gives alternatives
    is_unclear = listed and len({part.free for part in condition.args}) == 1
    return value, verbatim(reader, (cut, end)) if is_unclear else condition


def _ends_value(texts: list[str], at: int) -> bool:
    if texts[at] == "&":
        return not any(text in COMPARISONS for text in texts[at - 1 : at + 2])
    worded = is_words(texts[at]) or _introduces_condition(texts[at]) or word(texts[at]) in _OTHERWISE
    return texts[at] in SEPARATORS - {r"\mid"} or (worded and texts[at - 1] not in BINARY)


def _introduces_condition(text: str) -> bool:
    """An abbreviation, such as `se` for a standard error, is a name unless it is set as prose."""
    connective = word(text)
    return tie_of(connective) is Tie.CONDITION and (is_words(text) or connective not in ("se", "st", "per", "set"))


def _empty_set(reader: Reader) -> Term:
    return opaque(reader.take())


OPERANDS: dict[str, Callable[[Reader], Term]] = {
    **dict.fromkeys(("(", "[", r"\{"), _bracket),
    **dict.fromkeys((r"\lfloor", r"\lceil"), _rounded),
    **dict.fromkeys((r"\underbrace", r"\overbrace"), _braced),
    **dict.fromkeys(ACCENTS.values(), _accented),
    "{": _braces,
    r"\frac": _fraction,
    r"\binom": _binomial,
    r"\sqrt": _root,
    r"\lvert": _bars,
    r"\lVert": _norm,
    r"\langle": _angles,
    r"\emptyset": _empty_set,
    MATRIX: _matrix,
    CASES: _cases,
}
