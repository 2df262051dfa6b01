"""The layout of a formula, which is the same for every format."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from .signs import SIGNS, SYNONYMS


class Box(NamedTuple):
    """Each line is `form(parts) text`. Any other form is one of `signs.FORMS`.

    sign() name                 one of `signs.SIGNS`
    letters() text              ASCII letters or a number
    operator() name             an upright name such as log, in ASCII letters
    text() words                letters, digits, spaces and harmless punctuation
    row(*items)
    fence(left, body, right)    brackets that grow with the body; one may be empty
    bracket(sign) size          one large bracket whose partner is on another line: "bigl", "biggr", ...
    scripts(base, below, above)
    grid(*rows) environment     one of `signs.GRIDS`; the parts of a row are its cells
    """

    form: str
    parts: tuple[Box, ...] = ()
    text: str = ""

    @property
    def kind(self) -> str:
        """The kind of a sign, also when it carries scripts; otherwise the form."""
        if self.form in ("scripts", r"\overset"):
            return self.parts[0 if self.form == "scripts" else 1].kind
        return SIGNS[self.text].kind if self.form == "sign" else self.form

    @property
    def first(self) -> Box:
        """The leftmost thing on the baseline."""
        return self.parts[0].first if self.form in ("row", "scripts") and self.parts else self

    @property
    def joins(self) -> bool:
        """Whether it starts, after any space, with a sign that joins it to what came before."""
        return next((part.kind for part in self.parts if part.kind != "space"), "") in ("binary", "relation")

    @property
    def prime_count(self) -> int:
        """How many primes it is, if it is nothing else."""
        count = len(self.parts) or 1
        return count if self == primes(count) else 0

    @property
    def tall(self) -> bool:
        """Whether brackets of the ordinary size would be too small for it."""
        if (
            self.form in (r"\frac", r"\binom", "grid")
            or self.kind == "large"
            or (self.form == "fence" and EMPTY in self.parts[::2])
        ):
            return True
        return any(part.tall for part in (self.parts[:1] if self.form == "scripts" else self.parts))


EMPTY = Box("row")


def sign(name: str) -> Box:
    return Box("sign", (), name)


def letters(text: str) -> Box:
    return Box("letters", (), text)


def operator(name: str) -> Box:
    return Box("operator", (), name)


def form(name: str, *parts: Box) -> Box:
    return Box(name, parts)


def row(*items: Box | str) -> Box:
    """The items side by side. A string names a sign."""
    parts: list[Box] = []
    for item in items:
        box = sign(item) if isinstance(item, str) else item
        new = list(box.parts) if box.form == "row" else [box]
        if parts and new and parts[-1].form == new[0].form == "text":
            new[0] = Box("text", (), parts.pop().text + new[0].text)
        parts += new
    return parts[0] if len(parts) == 1 else Box("row", tuple(parts))


def joined(separator: Box | str, items: Iterable[Box]) -> Box:
    return row(*[part for item in items for part in (separator, item)][1:])


def fence(body: Box, left: str = "(", right: str = ")") -> Box:
    return Box("fence", (sign(left) if left else EMPTY, body, sign(right) if right else EMPTY))


def scripts(base: Box, below: Box = EMPTY, above: Box = EMPTY) -> Box:
    """Attach scripts, beside those that the base has if their places are free."""
    if base.form == "scripts":
        inner, old_below, old_above = base.parts
        if EMPTY in (below, old_below) and EMPTY in (above, old_above):
            return Box("scripts", (inner, row(old_below, below), row(old_above, above)))
    if base.form in ("scripts", "row"):
        base = form("group", base)
    return Box("scripts", (base, below, above))


def primes(count: int) -> Box:
    return row(*[r"\prime"] * count)


def grid(environment: str, rows: Iterable[Iterable[Box]]) -> Box:
    return Box("grid", tuple(Box("row", tuple(cells)) for cells in rows), environment)


def words(text: str) -> Box:
    """Any text, inside a formula. A character that could be markup becomes a sign, or else a question mark."""
    items: list[Box] = []
    for character in text:
        if character.isspace():
            character = " "
        if character in " .,:;!?'()-+=/" or (character.isalnum() and character not in SYNONYMS):
            items.append(Box("text", (), character))
        else:
            items.append(sign(SYNONYMS.get(character, {"^": r"\land"}.get(character, "?"))))
    return row(*items)
