"""A letter with its decorations: a symbol, a constant, a member of a family, or a function with its arguments."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..terms import EULER, IMAGINARY, OMITTED, ONE, PI, E, Head, Term, call, node, sym
from . import calls, derivatives, powers, statements, subscripts
from .symbols import BRACKETS, INDEX_LETTERS, LETTERS, MATRIX, SCRIPTS, is_capital, is_letter, is_word, upright
from .tokens import spell
from .unknown import opaque

if TYPE_CHECKING:
    from .reader import Reader, Span

_CONSTANTS = {"e": E, upright("e"): E, r"\pi": PI, upright("i"): IMAGINARY}
_UNITS = {
    **dict.fromkeys(("I", r"\mathbf{I}", r"\mathbb{I}", upright("I"), upright("Id")), "identity"),
    **dict.fromkeys((r"\mathbf{1}", r"\mathbb{1}"), "ones"),
    r"\mathbf{0}": "zeros",
}
_SPECIAL = frozenset((*_CONSTANTS, *_UNITS, "i", "j", "d", r"\Delta", upright("d")))
_DECORATIONS = SCRIPTS | BRACKETS


def letter(reader: Reader) -> Term:
    start = reader.at
    name = reader.take()
    after = reader.texts[start + 1]
    if after not in _DECORATIONS and name not in _SPECIAL and name in LETTERS:
        return Term("sym", (), name)
    if start in reader.consumed:
        reader.at = reader.consumed[start]
        return ONE
    if name in ("d", upright("d")) and (differential := derivatives.differential(reader, start)):
        return differential
    if name == r"\Delta" and is_letter(after) and name not in reader.notation.values | reader.notation.matrices:
        name = spell((name, reader.take()))
    return _Letter(reader, start, spell([name])).read()


class _Letter:
    def __init__(self, reader: Reader, start: int, letter: str) -> None:
        self.reader, self.start, self.letter = reader, start, letter
        self.name = letter
        self.indices: tuple[Term, ...] = ()
        self.marks = ""
        self.primes = self._primes()
        self.below, self.above = reader.scripts()
        self.primes += self._primes()
        if not self.above:
            self.above = reader.scripts()[1] if reader.peek == "^" else None
        if self.below and self.below[0] == self.below[1]:
            self.below = None

    def _primes(self) -> int:
        start = self.reader.at
        while self.reader.skip("'"):
            pass
        return self.reader.at - start

    def read(self) -> Term:
        reader = self.reader
        if not self.primes and (special := calls.standard(reader, self.letter, self.below, self.above)):
            return special
        if self.letter in _UNITS and (unit := self._unit()):
            return self._raised(unit)
        bracket = reader.peek in BRACKETS
        if self.below:
            called = reader.peek == "(" and calls.has_arguments(reader)
            label, self.indices = subscripts.subscript(reader, self.letter, self.below, called)
            self.name += label
            self.marks = "_" * len(self.indices)
        orders = self._orders() if bracket else ()
        if self.above:
            self._upper_label()
        if bracket and self._is_called(bool(orders)):
            return self._applied(orders)
        transposed = self.primes == 1 and self.letter in reader.notation.matrices
        self.name += "" if transposed else "'" * self.primes
        term = self._value()
        return self._raised(call("transpose", term) if transposed else term)

    def _raised(self, term: Term) -> Term:
        return powers.raised(self.reader, term, self.above) if self.above else term

    def _unit(self) -> Term | None:
        """The identity matrix, a vector of ones or zeros, or an indicator."""
        reader, kind = self.reader, _UNITS[self.letter]
        notation = reader.notation
        if self.letter in notation.defined or self.letter in notation.values:
            return None
        if self.below and statements.is_statement(reader, self.below):
            return call("indicator", reader.within(self.below, statements.event))
        if reader.peek in BRACKETS:
            span = reader.at + 1, reader.closers[reader.at]
            if not self.below and statements.is_statement(reader, span):
                return call("indicator", reader.within(reader.group(), statements.event))
            if calls.has_arguments(reader):
                return None
        if self.letter in ("I", upright("I")) and not (notation.matrices or MATRIX in reader.texts):
            return None
        sizes = subscripts.sizes(reader, self.below) if self.below else (OMITTED,)
        if not sizes:
            return None
        if kind == "identity" or (self.letter == r"\mathbb{1}" and not self.below):
            return node("identity", sizes[0])
        return node(kind, *(*sizes, OMITTED if kind == "zeros" and not self.below else ONE)[:2])

    def _orders(self) -> tuple[Term, ...]:
        """The orders of the derivative `f^{(2)}(x)`, `f^{(n)}(x)` or `f^{(1, 0)}(x, y)`."""
        reader = self.reader
        if not self.above or reader.texts[self.above[0]] != "(" or reader.closers[self.above[0]] != self.above[1] - 1:
            return ()
        inside = self.above[0] + 1, self.above[1] - 1
        first = reader.texts[inside[0]]
        if not calls.has_arguments(reader) or first in ("i", "j", "l", "t") or is_word(first) or is_capital(first):
            return ()
        self.above = None
        return tuple(map(reader.value, reader.split(inside, ",")))

    def _upper_label(self) -> None:
        r"""Take from the superscript what is no exponent: the `(i)` of `x^{(i)T}`, the star of `x^*`, a word."""
        assert self.above
        reader, (start, end) = self.reader, self.above
        texts = reader.texts
        first = texts[start]
        if self.letter in _CONSTANTS and not self.below:
            return
        if first in ("(", "[") and self._is_upper_index((start + 1, stop := reader.closers[start]), end):
            label, indices = subscripts.subscript(reader, self.letter, (start + 1, stop), False)
            if indices and not label:
                self.indices += indices
                self.marks += "^" * len(indices)
            else:
                self.name += subscripts.label_of(reader, (start, stop + 1), "^")
            start = stop + 1
        elif first == "*" and self.letter in reader.notation.complexes:
            return
        elif (first in powers.SIGNS_ABOVE and first != r"\circ" and (end == start + 1 or first in ("*", r"\star"))) or (
            end == start + 1 and (first.startswith('" ') or (first.startswith(r"\mathrm") and is_word(first)))
        ):
            if self.letter in reader.notation.matrices and first in ("+", r"\dagger", upright("H")):
                return
            self.name += subscripts.label_of(reader, (start, start + 1), "^")
            start += 1
        self.above = (start, end) if start < end else None

    def _is_upper_index(self, inside: Span, end: int) -> bool:
        reader = self.reader
        texts = reader.texts[inside[0] : inside[1]]
        rest = reader.texts[inside[1] + 1 : end]
        if not texts or len(texts) > 4 or rest not in ([], ["T"], [r"\top"], [upright("T")], ["2"], ["-", "1"]):
            return False
        if len(texts) == 1 or texts[1] in (",", "'"):
            return True
        if texts[1] not in ("+", "-") or not is_letter(texts[0]) or not texts[-1].isdigit():
            return False
        text = reader.spelt(self.start, end + 1)
        likely = self.letter in reader.notation.families and not self.below and texts[0] in INDEX_LETTERS
        return likely and reader.prefers(f"index:{text}", True, f"{text} is indexed", f"{text} is a power", self.start)

    def _is_called(self, differentiated: bool) -> bool:
        reader = self.reader
        if differentiated:
            return True
        if self.primes and self.letter not in reader.notation.matrices and reader.peek == "(":
            return not is_capital(self.letter) or self.letter in "FGHM" or calls.has_arguments(reader)
        if self.above:
            above = reader.texts[self.above[0] : self.above[1]]
            if self.letter in _CONSTANTS or not (above == ["-", "1"] or (len(above) == 1 and above[0].isdigit())):
                return calls.has_several(reader)
        return calls.is_call(reader, self.name, self.letter, self.start, plain=not self.above)

    def _applied(self, orders: tuple[Term, ...]) -> Term:
        reader = self.reader
        arguments, marks = calls.arguments(reader)
        if self.above and reader.texts[self.above[0] : self.above[1]] == ["-", "1"]:
            self.name, self.above = self.name + "^{-1}", None
        if self.name.startswith((r"\dot{", r"\ddot{")) and self.name == self.letter:
            self.primes += self.name.index("o") - 1
            self.name = self.name[self.name.index("{") + 1 : -1]
        counts = [order.data for order in orders if order.op == "num" and isinstance(order.data, int)]
        if self.primes:
            counts = [self.primes]
        if (orders or self.primes) and (len(counts) != len(arguments) or max(counts) > 100):
            plain = Term("apply", (*self.indices, *arguments), Head(self.name, self.marks + marks))
            template = "{#1}" + "'" * self.primes if self.primes else "{#1}^{(#2)}"
            return self._raised(
                opaque(
                    template, plain, *([] if self.primes else [node("tuple", *orders)] if len(orders) > 1 else orders)
                )
            )
        if not self.indices and (known := calls.known(reader, self.name, arguments, marks, sum(counts), self.start)):
            return self._raised(known)
        head = Head(self.name, self.marks + marks, (*(0 for _ in self.indices), *counts) if any(counts) else ())
        return self._raised(Term("apply", (*self.indices, *arguments), head))

    def _value(self) -> Term:
        reader, name, indices = self.reader, self.name, self.indices
        notation = reader.notation
        if not indices:
            return self._constant() or sym(name)
        if "^" not in self.marks:
            if name == r"\delta" and len(indices) == 2 and name not in notation.defined:
                return call("delta", *indices)
            if len(indices) == 1 and name in notation.vectors:
                return node("entry", sym(name), *indices)
            if (
                len(indices) == 1
                and (bold := rf"\mathbf{{{name}}}") in notation.vectors
                and name not in notation.defined
            ):
                return node("entry", sym(bold), *indices)
            if len(indices) == 2 and name in notation.matrices and name in notation.bare and is_capital(name):
                return node("entry", sym(name), *indices)
        return Term("idx", indices, Head(name, self.marks))

    def _constant(self) -> Term | None:
        reader, name = self.reader, self.name
        notation = reader.notation
        if name in reader.bound or name in notation.defined:
            return None
        if name == notation.imaginary or (name == "i" and notation.imaginary is None and name not in notation.indices):
            return IMAGINARY if self._is_imaginary() else None
        if name.startswith(r"\bar{") and (inner := name[5:-1]) in notation.complexes:
            return call("conjugate", sym(inner))
        if name == r"\gamma_{\mathrm{E}}":
            return EULER
        if name in notation.values or name in notation.matrices or name in notation.random:
            power = name == "e" and self.above and reader.texts[self.above[0]] not in ("2", "T", r"\top", upright("T"))
            return E if power else None
        return _CONSTANTS.get(name)

    def _is_imaginary(self) -> bool:
        reader, name = self.reader, self.name
        if name in reader.notation.values or name in reader.subscripted:
            return False
        return name == reader.notation.imaginary or reader.prefers(
            "constant:i", True, "i is the imaginary unit", "i is a variable", self.start
        )
