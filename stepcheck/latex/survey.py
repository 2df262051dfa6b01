"""What the tokens of formulas show about their letters, before any of them is read."""

from __future__ import annotations

from collections import defaultdict

from ..terms import INFINITY, OMITTED, Term, number, sym
from .brackets import Brackets
from .symbols import (
    BINDERS,
    DIFFERENTIALS,
    INDEX_LETTERS,
    INTEGRALS,
    RELATIONS,
    SCRIPTS,
    SEPARATORS,
    TRANSPOSES,
    is_capital,
    is_letter,
    is_number,
    upright,
)

#: Subscripts that are words, though made of letters that could be indices.
ABBREVIATIONS = frozenset(("in", "min", "int", "init", "kin", "lin", "lim", "tilt", "lik", "kl"))
_IN_INDEX = frozenset((",", "+", "-"))


class Survey:
    def __init__(self) -> None:
        self.found: defaultdict[str, set[str]] = defaultdict(set)
        self.limits: defaultdict[str, set[tuple[Term, Term]]] = defaultdict(set)
        self.imaginary: str | None = None
        self._before_t: set[str] = set()
        """Letters raised to a plain `T`, which is a transpose unless T is a variable."""

    def result(self) -> dict[str, set[str]]:
        self.found["matrices"].update(
            name for name in self._before_t if "T" not in self.found["bare"] or is_capital(name)
        )
        return self.found

    def examine(self, brackets: Brackets) -> None:
        texts = brackets.texts
        bound = {texts[at + 3] for at, text in enumerate(texts[:-4]) if text in BINDERS and texts[at + 1] == "_"}
        counters = INDEX_LETTERS | bound - {"x", "y", "z"} if bound else INDEX_LETTERS
        labels_end = 0
        for at, text in enumerate(texts):
            if at < labels_end:
                continue
            if is_letter(text):
                if texts[at + 1] in SCRIPTS:
                    self._scripted(brackets, at, counters)
                elif texts[at + 1] != "(":
                    self._bare(texts, at)
                else:
                    self._bracketed(brackets, text, at + 1)
            elif text == "_" and is_letter(texts[at - 1]):
                labels_end = brackets.closers.get(at + 1, 0)
            elif text == r"\sum" or text == r"\prod":
                self._range(brackets, at)
        self._constants(texts)

    def _bare(self, texts: list[str], at: int) -> None:
        text = texts[at]
        if text == "T" and texts[at - 2 : at + 2] == ["^", "{", "T", "}"] and is_letter(texts[at - 3]):
            return
        self.found["bare"].add(text)
        if texts[at - 1] in DIFFERENTIALS and not INTEGRALS.keys().isdisjoint(texts[max(at - 200, 0) : at]):
            self.found["integrated"].add(text)

    def _bracketed(self, brackets: Brackets, name: str, start: int) -> None:
        """A letter before several arguments or a lone symbol is a function."""
        texts = brackets.texts
        inside = [texts[at] for at in brackets.level(start + 1, brackets.closers.get(start, 0))]
        lone = inside and is_letter(inside[0]) and inside[0] != name and inside[1:] in ([], ["_", "{"])
        if lone or not SEPARATORS.isdisjoint(inside):
            self.found["functions"].add(name)

    def _scripted(self, brackets: Brackets, at: int, counters: frozenset[str]) -> None:
        texts = brackets.texts
        name = texts[at]
        at += 1
        subscripted = False
        while texts[at] in SCRIPTS:
            if texts[at] == "'":
                if is_capital(name) and is_letter(texts[at + 1]):
                    self.found["matrices"].add(name)
                elif texts[at + 1] == "(":
                    self._bracketed(brackets, name, at + 1)
                at += 1
                continue
            end = brackets.closers.get(at + 1)
            if end is None:
                return
            script = texts[at + 2 : min(end, at + 22)]
            if texts[at] == "_":
                subscripted = True
                self._subscript(name, script, counters, texts[end + 1 : end + 3])
            elif script[:1] == ["("] and script[2:3] == [")"] and script[1] in counters:
                self.found["families"].add(name)
            elif script and script[-1] in TRANSPOSES:
                self.found["matrices"].add(name)
            elif script == ["T"] and name != "e":
                self._before_t.add(name)
            at = end + 1
        if not subscripted and texts[at] != "(":
            self.found["bare"].add(name)

    def _subscript(self, name: str, script: list[str], counters: frozenset[str], after: list[str]) -> None:
        letters = [text for text in script if is_letter(text)]
        if not all(text in _IN_INDEX or is_number(text) or is_letter(text) for text in script):
            return
        shifted = letters and ("+" in script[1:] or "-" in script[1:]) and not any(map(is_capital, letters[1:]))
        counted = [letter for letter in letters if letter in counters]
        word = "".join(script) in ABBREVIATIONS or (len(letters) > 1 and not set(letters) <= counters | set("mnpq"))
        if (shifted and (len(letters) == 1 or not word)) or (counted and not word) or r"\dots" in after:
            self.found["families"].add(name)
            self.found["indices"].update(counted)
            if len(counted) > 1 and not shifted or "," in script:
                self.found["pairs"].add(name)

    def _range(self, brackets: Brackets, at: int) -> None:
        r"""Note the limits of `\sum_{i=1}^n`. Limits that are more than a number or a letter count as unknown."""
        texts = brackets.texts
        scripts = {}
        while texts[at + 1] in ("_", "^") and (end := brackets.closers.get(at + 2)):
            scripts[texts[at + 1]] = texts[at + 3 : min(end, at + 10)]
            at = end
        below, above = scripts.get("_", []), scripts.get("^", [])
        if below and is_letter(below[0]):
            self.found["indices"].update(below[:1], filter(is_letter, above))
            if below[1:2] == ["="]:
                self.limits[below[0]].add((_limit(below[2:]), _limit(above)))

    def _constants(self, texts: list[str]) -> None:
        """Tell where e, π and i are variables, and where i is the imaginary unit."""
        values = self.found["values"]
        if len(texts) < 12:
            for at, text in enumerate(texts):
                if (
                    text in ("e", r"\pi", "i")
                    and texts[at + 1] in RELATIONS
                    and (at == 0 or texts[at - 1] in RELATIONS)
                ):
                    declared = texts[at + 1] in (r"\in", r"\sim", ":=") or texts[at + 2] in ("0", "1")
                    if declared or (texts[at + 1] == "=" and is_letter(texts[at + 2])):
                        values.add(text)
        if r"\pi" in texts and any(
            texts[at : at + 3] == ["1", "-", r"\pi"] and texts[at + 3] in (")", "}") for at in range(len(texts))
        ):
            values.add(r"\pi")
        if "i" in texts and not any(text == "i" and _is_index(texts, at) for at, text in enumerate(texts)):
            waves = ("e", upright("e"), upright("exp"), upright("sin"))
            if any(text in waves for text in texts):
                self.imaginary = "i"


def _is_index(texts: list[str], at: int) -> bool:
    return "_" in texts[max(at - 3, 0) : at] and "}" not in texts[max(at - 2, 0) : at]


def _limit(texts: list[str]) -> Term:
    if len(texts) != 1:
        return OMITTED
    if texts[0].isdecimal() and len(texts[0]) < 10:
        return number(int(texts[0]))
    return INFINITY if texts[0] == r"\infty" else sym(texts[0]) if is_letter(texts[0]) else OMITTED
