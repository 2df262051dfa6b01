"""A letter before a bracket: whether it is a factor or a function, and the function's arguments."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from ...terms import Side, Term, sym
from ..errors import TOO_DEEP, ParseError
from ..lexer.symbols import (
    BACKSLASH,
    LETTER_FUNCTIONS,
    MATRIX,
    RELATIONS,
    SEPARATORS,
    SIGNS,
    TRANSPOSES,
    bare_letter,
    ends_operand,
    is_capital,
    is_letter,
    is_number,
    is_unknown,
    is_word,
)
from .unknown import opaque, verbatim

if TYPE_CHECKING:
    from .reader import Reader, Span

#: Letters that are taken for functions whatever is in the bracket, unless they are seen as variables; and those for
#: which that holds only without a script.
_FUNCTION_LETTERS = frozenset(("f", "g", "h", "F", "G", "P", r"\ell", r"\phi", r"\varphi", r"\psi", r"\mathcal{L}"))
_OFTEN_FUNCTIONS = frozenset(("O", r"\mathcal{O}", r"\delta", *LETTER_FUNCTIONS)) - {"B"}
_SIGNALS = frozenset((*"fghuvwxyHXY", r"\delta"))
#: Beside a transform, these are functions of time or frequency, even if they also stand alone.
_TRANSFORMED = frozenset((*"fghuxyFGHUXY", r"\theta", r"\Theta", r"\mathcal{U}"))
_IMAGINARY_FREQUENCIES = [[unit, r"\omega"] for unit in ("i", "j", r"\mathrm{i}", r"\mathrm{j}")]
#: The letters on which a sign above, in an argument, is a side. On others it is part of the name.
_POINTS = frozenset(("a", "b", "c", "t", r"\tau", r"\pi"))
_ORDERS_IN_PROBABILITY = frozenset(("O_p", "O_P", "o_p", "o_P"))
_MARKS = {",": ",", ";": ";", r"\mid": "|", r"\parallel": "|", ":": ";"}


def _inside(reader: Reader) -> list[str]:
    return reader.top((reader.at + 1, reader.closers[reader.at]))


def _is_transposed(reader: Reader) -> bool:
    texts, closer = reader.texts, reader.closers[reader.at]
    return texts[closer + 1] == "^" and (texts[closer + 3] == "T" or texts[closer + 3] in TRANSPOSES)


def has_several(reader: Reader) -> bool:
    """Whether the bracket ahead holds a list or a statement, which is no factor unless it is transposed."""
    texts, closer = reader.texts, reader.closers[reader.at]
    if _is_transposed(reader) and texts[reader.at - 1] not in reader.notation.functions:
        return False
    return any(
        texts[at] in RELATIONS or (texts[at] in SEPARATORS and texts[at + 1] != "_")
        for at in reader.level(reader.at + 1, closer)
    )


def has_arguments(reader: Reader) -> bool:
    """Whether the bracket ahead would be pointless in a product: it holds a list, or one symbol or number."""
    texts, first, closer = reader.texts, reader.at + 1, reader.closers[reader.at]
    if first == closer or (first + 1 == closer and texts[first] in (r"\cdot", r"\infty")):
        return True
    if approach(reader)[1] or (first + 1 == closer and texts[first] in ("+", "-")):
        return True
    if is_letter(texts[first]) or is_number(texts[first]):
        after = reader.past_scripts(first + 1)
        power = texts[first + 1] == "^" and is_number(texts[first + 3])
        function = texts[first] in _FUNCTION_LETTERS or texts[first] in reader.notation.functions
        if not power and (after == closer or (function and reader.closers.get(after) == closer - 1)):
            return True
    return has_several(reader)


def approach(reader: Reader) -> tuple[Span, Side]:
    """The point in the bracket ahead, and the side from which `f(c-)` or `f(0^+)` approaches it, if it does."""
    texts, start, end = reader.texts, reader.at + 1, reader.closers[reader.at]
    first = start + (texts[start] == "-")
    for side in ("+", "-"):
        raised = texts[max(end - 4, start) : end] == ["^", "{", side, "}"]
        stop = end - 4 if raised else end - 1
        single = stop == first + 1 or (texts[first + 1] == "_" and reader.closers.get(first + 2) == stop - 1)
        is_point = is_number(texts[first]) or (texts[first] in _POINTS if raised else is_letter(texts[first]))
        if (raised or texts[end - 1] == side) and single and is_point and not is_capital(texts[first]):
            return (start, stop), side
    return (start, end), ""


def is_call(reader: Reader, name: str, letter: str, start: int, plain: bool) -> bool:
    """Whether the bracket ahead holds the arguments of `name`, which is `plain` without an index or exponent."""
    notation = reader.notation
    if has_several(reader):
        return not _is_before_a_commutator(reader, name)
    inside = _inside(reader)
    if inside == [MATRIX] or name in notation.values or name in reader.bound:
        return False
    is_order = name in ("O", "o", r"\mathcal{O}") and plain and reader.peek == "(" and name not in notation.bare
    if is_order or (name in notation.defined and name in notation.functions):
        return True
    if name in notation.operators and name not in notation.bare:
        raise reader.no_meaning(f"{name} may be an operator", start)
    named = is_word(letter) or letter.startswith((r"\mathrm", r"\mathbb", r"\text"))
    often = plain and (name in _OFTEN_FUNCTIONS or name in _ORDERS_IN_PROBABILITY or _is_sigmoid(reader, name))
    use = _Use(
        value=name in notation.bare or name in notation.names or name in notation.matrices,
        function=name in notation.functions or letter in notation.functions,
        usual=named or often or letter in _FUNCTION_LETTERS,
        after=reader.texts[reader.closers[reader.at] + 1],
    )
    if reader.peek != "(":
        operator = (name in LETTER_FUNCTIONS and name != "B") or (named and (is_word(letter) or not use.value))
        if not operator and reader.peek == "[" and use.after != "_" and _may_take_square_brackets(reader, name, inside):
            return reader.prefers(f"call:{name}[", True, f"{name} is a function", f"{name} is a factor", start)
        return operator or (has_arguments(reader) and use.after != "_")
    if notation.transforms and letter in _TRANSFORMED and letter not in inside and _is_time_or_frequency(inside):
        return True
    is_signal = letter in _SIGNALS - {"v", "w"} and (inside[0:1] == ["t"] or inside[:2] in _IMAGINARY_FREQUENCIES)
    use = use._replace(usual=use.usual or is_signal)
    additive = not SIGNS.isdisjoint(inside[1:])
    composed = use.function and "(" in inside and not (additive or use.value)
    if (letter in inside and not composed) or (_is_transposed(reader) and not (use.function or use.usual)):
        return False
    if has_arguments(reader):
        certain, likely = _before_one_symbol(reader, name, inside, use)
    else:
        certain, likely = _before_an_expression(name, letter, inside, use, plain)
    word = name.replace(BACKSLASH, "")
    return (
        likely
        if certain
        else reader.prefers(f"call:{name}", likely, f"{word} is a function", f"{word} is a factor", start)
    )


def _is_before_a_commutator(reader: Reader, name: str) -> bool:
    """Whether it is the B of `B[A, C]`, which stands alone elsewhere, beside a pair that follows no letter."""
    texts = reader.texts
    pairs = (at for at, end in reader.closers.items() if texts[at] == "[" and "," in reader.top((at + 1, end)))
    return reader.peek == "[" and name in reader.notation.bare and any(not ends_operand(texts[at - 1]) for at in pairs)


def _is_time_or_frequency(inside: list[str]) -> bool:
    return inside == ["0"] or not {"t", "s", r"\omega"}.isdisjoint(inside)


def _may_take_square_brackets(reader: Reader, name: str, inside: list[str]) -> bool:
    """Whether it is a signal at a whole time, as in `x[n - 1]`, or the V of `V[X + Y]`."""
    if has_arguments(reader):
        return False
    if name == "V":
        return any(text in reader.notation.random or text in ("X", "Y", "Z") for text in inside)
    return name in _SIGNALS and is_whole_time(inside)


def is_whole_time(texts: list[str]) -> bool:
    return bool(texts) and all(text in SIGNS or text.isdecimal() or text in ("k", "m", "n", "N") for text in texts)


class _Use(NamedTuple):
    """Whether a letter is seen as a value, is seen as a function, or is usual for one; and what follows its bracket."""

    value: bool
    function: bool
    usual: bool
    after: str


def _before_one_symbol(reader: Reader, name: str, inside: list[str], use: _Use) -> tuple[bool, bool]:
    r"""Whether it is certain, and whether it is a call. `u(x)` is one, but `n(\bar{x})^2` and `x(2)` are products."""
    notation = reader.notation
    numeric = bool(inside) and is_number(inside[0]) and not (use.function and inside in (["0"], ["1"]))
    if name in notation.indices and name in ("n", "m", "N") and name not in notation.defined:
        return True, False
    if not use.value or (use.function and not numeric and name not in notation.defined):
        return True, True
    return False, use.function or name in ("f", "g") or not (numeric or use.after == "^")


def _before_an_expression(name: str, letter: str, inside: list[str], use: _Use, plain: bool) -> tuple[bool, bool]:
    """Likewise: `f(x + y)` and `u(2x)` are calls, and `a(x + y)` is a product."""
    value, function, usual, after = use
    additive = not SIGNS.isdisjoint(inside[1:])
    if (letter in ("f", "g", r"\Gamma") and (function or not value)) or (function and usual and not value):
        return True, True
    possible = usual or (plain and (name == letter or not additive))
    if not function and (value or not possible):
        return True, False
    if function and inside[1:2] in (["+"], ["-"]) and inside[2:] in ([r"\delta", inside[0]], [r"\Delta", inside[0]]):
        return False, True  # z(t + δt)
    if additive:
        return False, (function or usual) and not value and (plain or letter in _FUNCTION_LETTERS)
    return False, function or usual or (name == letter != r"\pi" and after != "^" and _is_monomial(inside))


def _is_sigmoid(reader: Reader, name: str) -> bool:
    inside = reader.texts[reader.at : reader.closers[reader.at]]
    return name == r"\sigma" and any(text in ("T", r"\top", "w", r"\mathbf{w}", "W") for text in inside)


def _is_monomial(texts: list[str]) -> bool:
    return all(is_letter(text) or is_number(text) or text in ("_", "^", "{") for text in texts)


def arguments(reader: Reader) -> tuple[list[Term], str]:
    """The items in the bracket ahead, and the mark before each."""
    return reader.within(reader.group(), listed)


def arguments_as_written(reader: Reader) -> tuple[list[Term], str]:
    """Likewise, or else one opaque item: a function's argument may be words, a slice, or the `0+` of a limit."""
    start = reader.at
    try:
        return arguments(reader)
    except ParseError as error:
        span = start + 1, reader.closers[start]
        texts = reader.texts[span[0] : span[1]]
        limit = bool(texts) and texts[-1] in ("+", "-") and (len(texts) < 3 or texts[-2] == ",")
        if (error.suspect and not limit) or error.cause == TOO_DEEP or not texts or any(map(is_unknown, texts)):
            raise
    reader.at = span[1] + 1
    return [verbatim(reader, span)], "("


def listed(reader: Reader) -> tuple[list[Term], str]:
    items, marks = [], "("
    while True:
        if reader.peek in (r"\cdot", r"\bullet") and reader.texts[reader.at + 1] in ("", *SEPARATORS):
            items.append(opaque(reader.take()))
        elif reader.peek in ("+", "-") and reader.texts[reader.at + 1] in ("", *SEPARATORS) and _is_of_chances(reader):
            items.append(sym(reader.take()))
        else:
            items.append(reader.clause())
        if reader.peek not in SEPARATORS:
            return items, marks
        marks += _MARKS[reader.take()]
        reader.skip(r"\mid")


def _is_of_chances(reader: Reader) -> bool:
    """Whether the list here is in the bracket of a P, where + and − name the results of a test."""
    opener = max((start for start, end in reader.closers.items() if start < reader.at <= end), default=0)
    return opener > 0 and bare_letter(reader.texts[opener - 1]) in ("P", "p", "Pr")


def by_commas(marks: str) -> bool:
    return not marks.strip("(,")
