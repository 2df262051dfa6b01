"""A letter before a bracket: a product, an unknown function, or one of the standard notations."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..terms import Head, Term, call, conjunction, fresh, node, sym
from ..terms.functions import FUNCTIONS
from ..terms.laws import LAWS
from . import powers, products, statements
from .dots import DOTS
from .symbols import (
    BRACKETS,
    LETTER_FUNCTIONS,
    MATRIX,
    RELATIONS,
    SEPARATORS,
    SIGNS,
    bare_letter,
    is_capital,
    is_letter,
    is_number,
    is_word,
    upright,
)
from .unknown import opaque, verbatim

if TYPE_CHECKING:
    from .reader import Reader, Span

_FONTS = (r"\mathbb", r"\mathrm", r"\mathbf")
_MOMENTS = {
    **dict.fromkeys(("E", *(rf"{font}{{E}}" for font in _FONTS)), "expect"),
    **dict.fromkeys((r"\mathbb{V}", upright("V"), upright("Var"), upright("var")), "variance"),
    **dict.fromkeys((upright("Cov"), upright("cov")), "covariance"),
}
_MOMENT_NAMES = {"expect": r"\mathrm{E}", "variance": r"\mathrm{Var}", "covariance": r"\mathrm{Cov}"}
_CHANCES = frozenset(("P", "p", upright("Pr"), upright("Prob"), upright("p"), *(rf"{font}{{P}}" for font in _FONTS)))
LAW_OF = {spelling: name for name, law in LAWS.items() for spelling in law.spellings}
#: Letters that are taken for functions whatever is in the bracket, unless they are seen as variables.
_USUAL = frozenset(
    ("f", "g", "h", "F", "G", r"\ell", r"\phi", r"\varphi", r"\mathcal{L}", r"\mathcal{O}", *LETTER_FUNCTIONS)
) - {"B"}
_MARKS = {",": ",", ";": ";", r"\mid": "|", r"\parallel": "|", ":": ";"}


def _inside(reader: Reader) -> list[str]:
    return reader.top((reader.at + 1, reader.closers[reader.at]))


def has_several(reader: Reader) -> bool:
    """Whether the bracket ahead holds a list or a statement, which cannot be a factor."""
    closer = reader.closers[reader.at]
    if reader.texts[closer + 1] == "^" and reader.texts[closer + 3] in ("T", r"\top", upright("T")):
        return False
    return any(
        reader.texts[at] in SEPARATORS and reader.texts[at + 1] != "_" or reader.texts[at] in RELATIONS
        for at in reader.level(reader.at + 1, closer)
    )


def has_arguments(reader: Reader) -> bool:
    """Whether the bracket ahead would be pointless in a product: it holds a list, or one letter or number."""
    inside = _inside(reader)
    if not inside or inside == [r"\cdot"] or inside == [r"\infty"]:
        return True
    lone = is_letter(inside[0]) or is_number(inside[0])
    return (lone and inside[1:] in ([], ["_", "{"], ["'"], ["("])) or has_several(reader)


def is_call(reader: Reader, name: str, letter: str, start: int, plain: bool) -> bool:
    """Whether the bracket ahead holds the arguments of `name`, which is `plain` if it has no exponent."""
    notation = reader.notation
    if has_several(reader):
        return True
    inside = _inside(reader)
    if inside == [MATRIX] or name in notation.values or name in reader.bound:
        return False
    if name in notation.defined and name in notation.functions:
        return True
    value = name in notation.bare or name in notation.names or name in notation.matrices
    function = name in notation.functions or letter in notation.functions
    named = is_word(letter) or letter.startswith((r"\mathrm", r"\mathbb", r"\text"))
    if reader.peek != "(":
        likely = named and not value or (has_arguments(reader) and reader.texts[reader.closers[reader.at] + 1] != "_")
        return likely or (not value and letter in LETTER_FUNCTIONS and letter != "B")
    if letter in inside and name == letter and not (function and "(" in inside and not value):
        return False
    if has_arguments(reader):
        if not value or (function and not is_number(inside[0] if inside else "")) and name not in notation.defined:
            return True
        likely = not (inside and is_number(inside[0])) or function
    elif letter in ("f", "g", r"\Gamma") and (function or not value):
        return True
    elif value and not function:
        return False
    else:
        additive = not SIGNS.isdisjoint(inside[1:])
        usual = letter in _USUAL or named or (letter in ("p", "q") and not additive)
        likely = plain and (function or usual) and not (value and additive)
        if not (function or usual or (plain and name == letter)):
            return False
    return reader.prefers(f"call:{name}", likely, f"{name} is a function", f"{name} is a factor", start)


def arguments(reader: Reader) -> tuple[list[Term], str]:
    """The items in the bracket ahead, and the mark before each."""
    return reader.within(reader.group(), listed)


def listed(reader: Reader) -> tuple[list[Term], str]:
    items, marks = [], "("
    while True:
        if reader.peek in (r"\cdot", r"\bullet") and reader.texts[reader.at + 1] in ("", *SEPARATORS):
            items.append(opaque(reader.take()))
        else:
            items.append(statements.clause(reader))
        if reader.peek not in SEPARATORS:
            return items, marks
        marks += _MARKS[reader.take()]
        reader.skip(r"\mid")


def known(reader: Reader, name: str, items: list[Term], marks: str, order: int, start: int) -> Term | None:
    """A probability, a density, or a function such as Γ or one of its derivatives."""
    notation = reader.notation
    if name in notation.defined:
        return None
    events, given = _conditioned(items, marks)
    if name in _CHANCES and not order and all(map(statements.is_event, events)):
        return node("probability", conjunction(*events), *given)
    law = LAW_OF.get(bare_letter(name))
    if law and "_" not in name and not order and (name[0] == "\\" or name == "N") and name != r"\Gamma":
        if len(items) == LAWS[law].arity + 1 and marks[1] in ";|":
            return node("density", node("law", *items[1:], data=law), items[0])
        if len(items) == LAWS[law].arity and set(marks) <= set("(,") and name != "N":
            return node("law", *items, data=law)
    function = LETTER_FUNCTIONS.get(name)
    if function is None or len(items) != FUNCTIONS[function].arity or not set(marks) <= set("(,"):
        return None
    if function != "gamma" and name[1:2] != "m":
        likely = name not in notation.bare or r"\Gamma" in reader.texts
        words = f"{name} is the {function.replace('_', ' ')} function", f"{name} is an unknown function"
        if not reader.prefers(f"standard:{name}", likely, *words, start):
            return None
    if not order:
        return call(function, *items)
    variable = items[0] if items[0].op == "sym" else fresh(sym("x"), items[0].free)
    term = call(function, variable)
    for _ in range(order):
        term = node("diff", term, variable, data="d")
    return term if variable is items[0] else node("at", variable, term, items[0])


def _conditioned(items: list[Term], marks: str) -> tuple[list[Term], list[Term]]:
    bar = marks.index("|") if "|" in marks else len(items)
    return items[:bar], items[bar:]


def standard(reader: Reader, letter: str, below: Span | None, above: Span | None) -> Term | None:
    """An expectation, variance or covariance, or χ². One with a subscript is opaque, since its law is its own."""
    if letter == r"\chi" and above and reader.texts[above[0] : above[1]] == ["2"] and reader.peek == "(":
        items, marks = arguments(reader)
        if marks in ("(;", "(|"):
            return node("density", node("law", items[1], data="chi_squared"), items[0])
        return Term("apply", tuple(items), Head(r"\chi^2", marks))
    op = _MOMENTS.get(letter)
    if op is None or (letter in reader.notation.defined and len(letter) < 11) or not _is_moment(reader, letter, below):
        return None
    if reader.peek in BRACKETS:
        items, marks = arguments(reader)
    else:
        items, marks = [products.argument(reader, _MOMENT_NAMES[op])], "("
    subjects, _ = _conditioned(items, marks)
    if op == "covariance" and len(subjects) == 1:
        op = "variance"
    if len(subjects) != 1 + (op == "covariance") or ";" in marks or DOTS in items:
        return Term("apply", tuple(items), Head(_MOMENT_NAMES[op], marks))
    term = node(op, *items)
    if below:
        term = opaque(UNDER_LAW, term, verbatim(reader, below))
    return powers.raised(reader, term, above) if above else term


#: An expectation, variance or covariance #1 that is taken under the distribution #2.
UNDER_LAW = r"{#1}_{#2}"


def _is_moment(reader: Reader, letter: str, below: Span | None) -> bool:
    if len(letter) > 1 and letter != r"\mathbf{E}":
        return reader.starts_operand(reader.at)
    if reader.peek not in BRACKETS or letter in reader.notation.values:
        return False
    if reader.peek != "(":
        return True
    notation = reader.notation
    inside = [text for text in reader.texts[reader.at : reader.closers[reader.at]] if is_letter(text)]
    if any(text in notation.random for text in inside):
        return True
    likely = not below and letter not in notation.bare and letter not in notation.matrices
    likely = likely and (
        any(map(is_capital, inside))
        or not has_arguments(reader)
        or r"\hat" in "".join(inside)
        or upright("Var") in reader.texts
    )
    return reader.prefers("standard:E", likely, "E is an expectation", "E is a variable or function", reader.at - 1)
