"""The notation of physics and engineering, in letters that other subjects use otherwise.

Each function looks at the tokens of one formula for a use that no other subject would make of them.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache

from .lexer.brackets import Brackets
from .lexer.symbols import BINDERS, BRACKETS, RELATIONS, SEPARATORS, is_bold, is_capital, is_letter, is_number

LAPLACE, FOURIER = r"\mathcal{L}", r"\mathcal{F}"
FREQUENCIES = (r"\omega", "k", r"\xi", r"\nu", "f")
_ANGLES = frozenset((r"\omega", r"\Omega", r"\theta", r"\phi", r"\varphi", r"\mathrm{sin}"))
#: What follows the j in the exponent of a wave.
_WAVES = _ANGLES | {r"\pi", r"\beta", "z", "("}
_PRODUCTS = (r"\cdot", r"\times")
_AXIS = re.compile(r"\\hat\{(?:\\math(?:bf|rm)\{)*([xyzijk])\}+|\\mathbf\{([ijk])\}")
_BASES = frozenset((r"\hat{e}", r"\hat{a}", r"\hat{u}", r"\hat{\mathbf{e}}", r"\hat{\mathbf{a}}"))
_UNIT = re.compile(r"\\hat\{(?:\\math(?:bf|rm)\{)*\\?[a-z]+\}+")


def has_imaginary_j(texts: list[str]) -> bool:
    r"""Whether j is no index here, and stands as in `j\omega`, `j 2\pi`, `(3 + 4j)(3 - 4j)` or `j^2 = -1`."""
    places = [at for at, text in enumerate(texts) if text == "j"]
    if any("_" in texts[max(at - 3, 0) : at] and "}" not in texts[max(at - 2, 0) : at] for at in places):
        return False
    places = [at for at in places if BINDERS.isdisjoint(texts[max(at - 3, 0) : at])]
    signs = {tuple(texts[at - 2 : at]) for at in places if is_number(texts[at - 1])}
    return any((("-", digits) in signs for sign, digits in signs if sign == "+")) or any(
        texts[at + 1] in _ANGLES
        or is_number(texts[at + 1])
        or ("e" in texts[max(at - 4, 0) : at - 1] and not _WAVES.isdisjoint(texts[at + 1 : at + 3]))
        or "".join(texts[at + 1 : at + 8]).startswith(("^{2}=-1", r"=\sqrt{-1}"))
        for at in places
    )


@lru_cache(maxsize=4096)
def may_be_spatial(text: str) -> bool:
    return text.startswith((r"\hat{", r"\mathbf{"))


def may_be_axis(text: str) -> bool:
    return text.startswith(r"\hat{") and _AXIS.fullmatch(text) is not None


def spatial_vectors(texts: list[str], present: set[str]) -> Iterator[str]:
    """The unit vectors, and the bold capitals that are no matrices. A hat is more often an estimate or an operator."""
    letters = {match[1] or match[2] for text in present if (match := _AXIS.fullmatch(text))}
    letters.update(
        texts[at + 3]
        for at, text in enumerate(texts)
        if text in _BASES and texts[at + 1] == "_" and texts[at + 3] in ("x", "y", "z")
    )
    products = [at for at, text in enumerate(texts) if text in _PRODUCTS and at]
    operands = [(_before(texts, at), texts[at], _after(texts, at)) for at in products]
    hats = [text for text in present if _UNIT.fullmatch(text) or _AXIS.fullmatch(text)]
    arrows = any(text.startswith(r"\vec{") for text in present)
    of_fields = any(left == r"\nabla" for left, _, _ in operands)
    crossed = [
        (left, right) for left, sign, right in operands if sign == r"\times" and is_bold(left) and is_bold(right)
    ]
    if r"\hbar" not in present and not any(text in hats and texts[at + 1] == "^" for at, text in enumerate(texts)):
        between_units = any(left in hats and (right in hats or right == "(") for left, _, right in operands)
        polar = {r"\hat{r}", r"\hat{\theta}"} <= present or {r"\hat{r}", r"\hat{\phi}"} <= present
        is_frame = (len(letters) > 1 or polar) and (between_units or len(letters & set("ijk")) > 1)
        if is_frame or arrows or of_fields or (between_units and letters and _is_only_axes(texts, hats)):
            yield from hats
    if of_fields or (crossed and (len(operands) > 1 or not all(map(is_capital, crossed[0])))):
        yield from (text for left, _, right in operands for text in (left, right) if is_bold(text))


def _is_only_axes(texts: list[str], hats: list[str]) -> bool:
    return all(_AXIS.fullmatch(hat) for hat in hats) and not any(
        text in hats and texts[at + 1] == "_" for at, text in enumerate(texts)
    )


def _before(texts: list[str], at: int) -> str:
    """The last letter before a sign, past brackets that close and a short subscript."""
    at -= 1
    while at and texts[at] in (")", "]"):
        at -= 1
    return texts[at - 4] if at > 3 and texts[at] == "}" and texts[at - 3] == "_" else texts[at]


def _after(texts: list[str], at: int) -> str:
    return texts[at + 2] if texts[at + 1] == "(" and is_bold(texts[at + 2]) else texts[at + 1]


def differentials(texts: list[str], present: set[str]) -> set[str]:
    """What follows d, if d stands only before letters and brackets, and before two different ones."""
    following = {texts[at + 1] for at, text in enumerate(texts) if text == "d"}
    letters = {text for text in following if is_letter(text)}
    plain = following <= {"(", *letters} and "c" not in present and "," not in present
    return following if plain and len(following) > 1 else set()


def has_variation(texts: list[str]) -> bool:
    r"""Whether δ and a letter are one name, as they are in `\delta x \to 0`, `x + \delta x` or a denominator."""
    return any(
        texts[at + 2] == r"\to"
        or (texts[max(at - 2, 0) : at] == ["}", "{"] and texts[at + 2] == "}")
        or (texts[max(at - 3, 0) : at] == ["(", texts[at + 1], "+"] and r"\mathrm{lim}" in texts)
        for at, text in enumerate(texts)
        if text == r"\delta" and is_letter(texts[at + 1])
    )


def transforms(brackets: Brackets) -> Iterator[str]:
    """ℒ and ℱ, where one is applied to a function of time or place, or its statement has a frequency."""
    texts = brackets.texts
    for at, text in enumerate(texts):
        if text in (LAPLACE, FOURIER):
            inverse = texts[at + 1 : at + 6] == ["^", "{", "-", "1", "}"]
            start = at + 1 + 5 * inverse
            if texts[start] not in BRACKETS or start not in brackets.closers:
                continue
            inside = texts[start + 1 : brackets.closers[start]]
            top = (texts[place] for place in brackets.level(start + 1, brackets.closers[start]))
            has_frequency = not brackets.present.isdisjoint(("s",) if text == LAPLACE else FREQUENCIES)
            of_time = (
                len(inside) > 1 and "_" not in inside[:2] and ("t" in inside or (text == FOURIER and "x" in inside))
            )
            braced = texts[start] == r"\{"
            of_time = of_time or (braced and inside[:1] in (["f"], ["g"]))
            if SEPARATORS.isdisjoint(top) and has_frequency + of_time + (braced or inverse) > 1:
                yield text


def signed_names(texts: list[str]) -> Iterator[str]:
    """The letters on which ⁺ marks a later value and no pseudo-inverse: P⁺ is given a value, or there is a P⁻."""
    for at, text in enumerate(texts):
        if text == "^" and texts[at + 2 : at + 4] in (["+", "}"], ["-", "}"]):
            start = next((one for one in range(at - 1, max(at - 12, -1), -1) if _starts_name(texts, one, at)), None)
            if start is not None and (texts[at + 2] == "-" or (not start and texts[at + 4] in (*RELATIONS, "_"))):
                yield texts[start]


def _starts_name(texts: list[str], start: int, end: int) -> bool:
    return is_letter(texts[start]) and (start + 1 == end or (texts[start + 1], texts[end - 1]) == ("_", "}"))


def capitals_above(texts: list[str]) -> Iterator[tuple[str, str]]:
    """Each capital that is a whole superscript and is no usual exponent or mark, with the letter below it."""
    for at, text in enumerate(texts):
        if text == "^" and at and texts[at + 3 : at + 4] == ["}"] and texts[at + 2] in tuple("ABEFGLRS"):
            base = texts[at - 1 - (texts[at - 1] == "'")]
            if is_letter(base) and base != "e":
                yield texts[at + 2], base
