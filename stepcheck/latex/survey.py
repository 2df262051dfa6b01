"""What the tokens of formulas show about their letters, before any of them is read."""

from __future__ import annotations

from collections import defaultdict
from itertools import pairwise
from typing import Any

from ..terms import INFINITY, OMITTED, Term, number, sym
from . import customs
from .lexer.brackets import Brackets
from .lexer.symbols import (
    BINDERS,
    DIFFERENTIALS,
    INDEX_LETTERS,
    INTEGRALS,
    MATRIX,
    RELATIONS,
    SCRIPTS,
    SEPARATORS,
    TRANSPOSES,
    is_capital,
    is_letter,
    is_number,
    is_word,
    upright,
)

#: Subscripts that are words, though made of letters that could be indices.
ABBREVIATIONS = frozenset(("in", "min", "int", "init", "kin", "lin", "lim"))
#: Letters that range over values, not positions, even under a sum.
POINTS = frozenset("xyz")
#: Only the first tokens of a script are looked at, so that nested scripts take linear time.
_SCRIPT_TOKENS = 20
#: A formula that declares a letter, as `0 < \pi < 1` does, has fewer tokens than this.
_DECLARATION_TOKENS = 12
_OF_MATRICES = (MATRIX, *map(upright, ("det", "tr", "Tr", "trace", "rank")))
#: Beside these, an `i` that is no index is the imaginary unit.
_WAVES = frozenset(("e", *map(upright, ("e", "exp", "sin"))))


class Survey:
    def __init__(self) -> None:
        self.found: defaultdict[str, set[Any]] = defaultdict(set)
        """Names, under the fields of `Notation`."""
        self.limits: defaultdict[str, set[tuple[Term, Term]]] = defaultdict(set)
        self.imaginary: str | None = None
        self.explicit_matrices = False
        self._before_t: set[str] = set()
        """Letters raised to a plain `T`, which is a transpose unless T is a variable."""
        self._squared: set[str] = set()
        """Letters in `y'y` or `yy'`, which have a transpose if a capital has one, and else a derivative."""
        self._below_capitals: defaultdict[str, set[str]] = defaultdict(set)

    def result(self) -> dict[str, set[Any]]:
        transposed = (name for name in self._before_t if "T" not in self.found["bare"] or is_capital(name))
        self.found["matrices"].update(transposed)
        if any(map(is_capital, self.found["matrices"] & self.found["primed"])):
            self.found["matrices"].update(self._squared)
        self.found["labels"].update(capital for capital, bases in self._below_capitals.items() if len(bases) > 1)
        return self.found

    def examine(self, brackets: Brackets) -> None:
        texts = brackets.texts
        present = brackets.present
        self.explicit_matrices |= not present.isdisjoint(_OF_MATRICES)
        counters = INDEX_LETTERS
        if not present.isdisjoint(BINDERS):
            counters |= self._binders(brackets) - POINTS
        if not present.isdisjoint(INTEGRALS):
            self.found["integrated"].update(texts[at + 1] for at, text in enumerate(texts) if text in DIFFERENTIALS)
        bare = self.found["bare"]
        resume = 0
        for at, text in enumerate(texts):
            if at >= resume and is_letter(text):
                after = texts[at + 1]
                if after in SCRIPTS:
                    resume = self._scripted(brackets, at, counters)
                elif after == "(":
                    self._bracketed(brackets, text, at + 1)
                elif text in "eE" and after in ("+", "-") and is_number(texts[at - 1]) and texts[at + 2].isdecimal():
                    continue  # as in 5e-4
                elif text in (r"\delta", r"\Delta") and is_letter(after):
                    self.found["operators"].add(text)
                elif text in "fg" and "*" in (texts[at - 1], after):
                    continue  # a convolution
                elif after == "[" and (text == "E" or is_word(text)):
                    continue
                elif text != "T" or texts[at - 2 : at + 2] != ["^", "{", "T", "}"]:
                    bare.add(text)
        if r"\dots" in present:
            self._listed(texts)
        if not present.isdisjoint(("e", "i", "j", r"\pi")):
            self._constants(texts, present)
        self._customs(brackets)

    def _customs(self, brackets: Brackets) -> None:
        texts, present, found = brackets.texts, brackets.present, self.found
        if "j" in present and customs.has_imaginary_j(texts):
            self.imaginary = "j"
        if any(map(customs.may_be_spatial, present)):
            found["spatial"].update(customs.spatial_vectors(texts, present))
        if "d" in present:
            found["differentials"].update(customs.differentials(texts, present))
        if r"\delta" in present and customs.has_variation(texts):
            found["variations"].add(r"\delta")
        if customs.LAPLACE in present or customs.FOURIER in present:
            found["transforms"].update(customs.transforms(brackets))
        if "^" in present:
            found["signed"].update(customs.signed_names(texts))
            for capital, base in customs.capitals_above(texts):
                self._below_capitals[capital].add(base)

    def _listed(self, texts: list[str]) -> None:
        r"""In `x_1, \dots, x_n` a letter has both a number and a letter for its subscript."""
        firsts = [(text, texts[at + 3]) for at, text in enumerate(texts[:-3]) if texts[at + 1] == "_"]
        numbered = {name for name, first in firsts if is_number(first)}
        self.found["families"].update(name for name, first in firsts if name in numbered and is_letter(first))
        before_dots = (at - 6 for at in range(6, len(texts)) if texts[at] == r"\dots" and texts[at - 1] == ",")
        self.found["families"].update(texts[at] for at in before_dots if texts[at] in numbered and texts[at + 1] == "_")

    def _binders(self, brackets: Brackets) -> set[str]:
        r"""The letters that operators bind. Limits of a sum that are more than a number or letter count as unknown."""
        texts = brackets.texts
        bound = set()
        for start in [at for at, text in enumerate(texts) if text in BINDERS]:
            scripts, at = {}, start
            while texts[at + 1] in ("_", "^") and (end := brackets.closers.get(at + 2)):
                scripts[texts[at + 1]] = texts[at + 3 : min(end, at + 3 + _SCRIPT_TOKENS)]
                at = end
            below, above = scripts.get("_", []), scripts.get("^", [])
            bound.update(below[:1])
            if below and texts[start] in (r"\sum", r"\prod") and is_letter(below[0]):
                self.found["indices"].update(below[:1], filter(is_letter, above))
                self.found["bare"].update(filter(is_letter, above))
                if below[1:2] == ["="]:
                    self.limits[below[0]].add((_limit(below[2:]), _limit(above)))
        return {text for text in bound if is_letter(text)}

    def _bracketed(self, brackets: Brackets, name: str, start: int) -> None:
        """A letter before several arguments or a lone symbol is a function."""
        texts = brackets.texts
        inside = [texts[at] for at in brackets.level(start + 1, brackets.closers.get(start, 0))]
        lone = inside and is_letter(inside[0]) and inside[0] != name and inside[1:] in ([], ["_", "{"])
        squared = texts[brackets.closers.get(start, 0) + 1] == "^"
        if (lone and not squared) or not SEPARATORS.isdisjoint(inside):
            self.found["functions"].add(name)
            if len(inside) > 2 and all(map(is_letter, inside[::2])) and set(inside[1::2]) == {","}:
                self.found["parameters"].add((name, *inside[::2]))

    def _scripted(self, brackets: Brackets, at: int, counters: frozenset[str]) -> int:
        """Examine a letter's scripts, and return where the letters that are part of its name end."""
        texts = brackets.texts
        name = texts[at]
        resume = at = at + 1
        subscripted = False
        while (mark := texts[at]) in SCRIPTS:
            if mark == "'":
                at += 1
                self._primed(brackets, name, at)
                continue
            end = brackets.closers.get(at + 1)
            if end is None:
                break
            script = texts[at + 2 : min(end, at + 2 + _SCRIPT_TOKENS)]
            if mark == "_":
                self._subscript(name, script, counters)
                subscripted, resume = True, end if resume == at else resume
            elif script[:1] == ["("] and script[2:3] == [")"] and script[1] in counters:
                self.found["families"].add(name)
            elif script and script[-1] in TRANSPOSES:
                self.found["matrices"].update(_transposed(texts, name, end + 1))
            elif script == ["T"] and (name != "e" or "e" in (texts[end + 1], texts[at - 2])):
                self._before_t.update(_transposed(texts, name, end + 1))
            at = end + 1
        if not subscripted and texts[at] != "(":
            self.found["bare"].add(name)
        return resume

    def _primed(self, brackets: Brackets, name: str, after: int) -> None:
        r"""The prime of `X'y`, `e'e` and `x'\beta` is a transpose."""
        following = brackets.texts[after]
        self.found["primed"].add(name)
        twice = following == name or brackets.texts[max(after - 3, 0) : after - 1] == [name, name]
        if twice and (name != "y" or any(is_capital(text) and mark == "'" for text, mark in pairwise(brackets.texts))):
            self._squared.add(name)
        if following == "(":
            self._bracketed(brackets, name, after)
        elif is_letter(following) and (
            is_capital(name) or is_capital(following) or following == r"\beta" or following == name == "e"
        ):
            self.found["matrices"].add(name)

    def _subscript(self, name: str, script: list[str], counters: frozenset[str]) -> None:
        if len(script) == 1:
            if script[0] in counters:
                self.found["families"].add(name)
                self.found["indices"].add(script[0])
            return
        letters = [text for text in script if is_letter(text)]
        if not letters or not all(text in ",+-" or is_number(text) or is_letter(text) for text in script):
            return
        if "".join(script) in ABBREVIATIONS or (len(letters) > 1 and not counters.union("mnpq").issuperset(letters)):
            return
        counted = [letter for letter in letters if letter in counters]
        shifted = "+" in script[1:-1] or "-" in script[1:-1]
        if counted or shifted:
            self.found["families"].add(name)
            self.found["indices"].update(counted)
            if "," in script or (not shifted and (len(letters) > 1 or script[0] in "01" or script[-1].isdigit())):
                self.found["pairs"].add(name)

    def _constants(self, texts: list[str], present: set[str]) -> None:
        """Tell where e, π and i are variables, and where i is the imaginary unit."""
        values = self.found["values"]
        if len(texts) < _DECLARATION_TOKENS:
            values.update(
                text for at, text in enumerate(texts) if text in ("e", r"\pi", "i", "j") and _is_declared(texts, at)
            )
        if r"\pi" in present and any(f" 1 - \\pi {closer}" in " " + " ".join(texts) for closer in ")}"):
            values.add(r"\pi")
        if texts[:2] == [r"\pi", "="] and any(map(is_letter, texts[2:8])) and not texts[2].startswith("\\"):
            values.add(r"\pi")  # a profit, as in π = (100 - q) q
        oscillates = "i" in present and not present.isdisjoint(_WAVES)
        if oscillates and not any(text == "i" and _is_index(texts, at) for at, text in enumerate(texts)):
            self.imaginary = self.imaginary or "i"


def _transposed(texts: list[str], name: str, after: int) -> list[str]:
    r"""The matrices that `x^\top A` shows."""
    other = texts[after]
    plain = is_letter(other) and is_capital(other) and not is_word(other) and texts[after + 1] not in ("(", "[", "_")
    return [name, other] if plain and other not in ("I", r"\mathbf{I}") else [name]


def _is_declared(texts: list[str], at: int) -> bool:
    r"""Whether a letter is the subject of `e > 0`, `0 < \pi < 1`, `i \in S` or `e = y - x`."""
    sign = texts[at + 1]
    if sign not in RELATIONS or (at and texts[at - 1] not in RELATIONS):
        return False
    value = texts[at + 2]
    other_number = texts[at] in ("e", r"\pi") and value.startswith(("0.", "1.")) and not at
    return (
        sign in (r"\in", r"\sim", ":=") or value in ("0", "1") or (sign == "=" and (is_letter(value) or other_number))
    )


def _is_index(texts: list[str], at: int) -> bool:
    return "_" in texts[max(at - 3, 0) : at] and "}" not in texts[max(at - 2, 0) : at]


def _limit(texts: list[str]) -> Term:
    if len(texts) != 1:
        return OMITTED
    if texts[0].isdecimal() and len(texts[0]) < 10:
        return number(int(texts[0]))
    return INFINITY if texts[0] == r"\infty" else sym(texts[0]) if is_letter(texts[0]) else OMITTED
