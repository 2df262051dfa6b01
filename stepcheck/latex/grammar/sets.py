"""Sets and distributions: what stands after ∈ and ∼."""

from __future__ import annotations

from itertools import pairwise
from typing import TYPE_CHECKING, cast

from ...terms import COMPLEXES, INFINITY, INTEGERS, NATURALS, NATURALS0, ONE, REALS, ZERO, Ends, Term, node, value_of
from ...terms.distributions import DISTRIBUTIONS, WHITE_NOISE
from ...terms.patterns import DOTS
from ..lexer.symbols import BINARY, BRACKETS, bare_letter, is_letter
from . import calls, subscripts
from .unknown import joined, listing, verbatim

if TYPE_CHECKING:
    from .reader import Reader

LAW_OF = {spelling: name for name, law in DISTRIBUTIONS.items() for spelling in law.spellings}

_NUMBERS = {
    f"\\{font}{{{letter}}}": numbers
    for font in ("mathbb", "mathbf", "mathrm")
    for letter, numbers in zip("RCZN", (REALS, COMPLEXES, INTEGERS, NATURALS), strict=True)
} | {"R": REALS, r"\mathrm{Re}": REALS}
#: The subsets that scripts pick out.
_SUBSETS = {
    **{(REALS, marks): node("interval", ZERO, INFINITY, data="()") for marks in ("+", ">0", "++", "+*")},
    **{(REALS, marks): node("interval", ZERO, INFINITY, data="[)") for marks in (r"\ge0", "0+", "+0")},
    **{(numbers, marks): NATURALS for numbers in (NATURALS, INTEGERS) for marks in ("+", ">0", r"\ge1")},
    **{(numbers, marks): NATURALS0 for numbers in (NATURALS, INTEGERS) for marks in (r"\ge0", "0+")},
    (NATURALS, "0"): NATURALS0,
    (NATURALS, "*"): NATURALS,
}


def set_(reader: Reader) -> Term:
    parts, signs = [_plain_set(reader)], []
    while reader.peek in (r"\cup", r"\cap", r"\setminus", r"\times"):
        signs.append(reader.take())
        parts.append(_plain_set(reader))
    return joined(parts, signs) if signs else parts[0]


def _plain_set(reader: Reader) -> Term:
    start, texts = reader.at, reader.texts
    text = texts[start]
    if text in BRACKETS:
        items, marks = calls.arguments(reader)
        ends = cast(Ends, text + texts[reader.at - 1])
        if any(reader.scripts()) or not calls.by_commas(marks) or (text != r"\{" and len(items) != 2):
            return verbatim(reader, (start, reader.at))
        return finite(items) if text == r"\{" else node("interval", *items, data=ends)
    numbers = _NUMBERS.get(text)
    if not numbers:
        return reader.factor()
    reader.at += 1
    below, above = reader.scripts()
    marks = "".join("".join(texts[span[0] : span[1]]) for span in (below, above) if span)
    if not marks or (numbers, marks) in _SUBSETS:
        return _SUBSETS.get((numbers, marks), numbers)
    sizes = subscripts.sizes(reader, above) if above and not below and numbers is REALS else ()
    return node("space", *sizes) if sizes else verbatim(reader, (start, reader.at))


def finite(items: list[Term]) -> Term:
    """The set with these members, of which one may be dots between consecutive whole numbers."""
    if DOTS not in items:
        return node("finite", *items)
    gap = items.index(DOTS)
    first = items[0]
    consecutive = all(a.op == b.op == "num" and b.number == a.number + 1 for a, b in pairwise(items[:gap]))
    consecutive &= all(value is None or value.denominator == 1 for value in map(value_of, items))
    consecutive &= not items[-1].has(("mul", "div")) or first.op == "num"
    consecutive &= not (first.op == items[-1].op == "num" and items[-1].number < first.number)
    numbered = first.is_a("idx", "apply") or (first.op == "sym" and "_" in first.name)
    if gap and consecutive and gap == len(items) - 2 and not numbered:
        return node("range", first, items[-1])
    if gap > 1 and consecutive and gap == len(items) - 1:
        return NATURALS0 if first is ZERO else NATURALS if first is ONE else node("range", first, INFINITY)
    return listing(items, r"\lbrace {} \rbrace")


def law(reader: Reader) -> Term:
    r"""A distribution such as `N(0, 1)`, `\chi^2_k` or `t(n - 1)`, or else an expression."""
    start, texts = reader.at, reader.texts
    if texts[start : start + 3] == ["W", "N", "("]:
        reader.at += 2
        return node("law", *calls.arguments(reader)[0], data=WHITE_NOISE)
    name = bare_letter(texts[start]).lstrip("\\")
    if not is_letter(texts[start]):
        return reader.expression()
    after = reader.past_scripts(start + 1)
    end = reader.closers[after] + 1 if texts[after] in BRACKETS else after
    if texts[end] in BINARY or reader.starts_operand(end):
        return reader.expression()
    reader.at += 1
    below, above = reader.scripts()
    name += "^2" if above and name == "chi" and texts[above[0] : above[1]] == ["2"] else ""
    parameters = reader.group() if end > after else below if name in ("chi^2", "t", "F") else None
    if not parameters or (above and name != "chi^2") or reader.at != end:
        reader.at = start
        return reader.expression()
    items, marks = reader.within(parameters, calls.listed)
    if below and parameters is not below and not any(map(reader.is_matrix, items)):
        name += subscripts.label_of(texts[below[0] : below[1]])  # a dimension that the parameters do not show
    known = LAW_OF.get(name)
    if known == "uniform" and (texts[after] == r"\{" or len(items) == 1):
        values = finite(items) if texts[after] == r"\{" else items[0]
        if values.op == "range":
            return node("law", *values.args, data="discrete_uniform")
        if values.op == "interval":
            return node("law", *values.args, data=known)
        return node("law", values, data=name)
    if known and DISTRIBUTIONS[known].arity == len(items) and calls.by_commas(marks):
        return node("law", *items, data=known)
    return node("law", *items, data=name.capitalize() if name in DISTRIBUTIONS else name)
