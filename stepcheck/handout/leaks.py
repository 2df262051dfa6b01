"""Where a handout would give an answer away in another form. Values at one point screen, and the checker decides."""

from __future__ import annotations

import hashlib
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import product

from ..checking.decide import decide
from ..model import Verdict
from ..refute import evaluate
from ..terms import Context, DefinitionError, Op, Term, add, call, node, number, ordered, rel, transform
from ..terms.statements import index_symbols

#: What has no value at a point, or none that is quickly found.
_UNSCREENED: tuple[Op, ...] = (
    "integral",
    "integral_over",
    "limit",
    "optimum",
    "expect",
    "variance",
    "covariance",
    "probability",
)
_STATEMENTS: tuple[Op, ...] = (
    "rel",
    "similar",
    "and",
    "or",
    "implies",
    "iff",
    "forall",
    "member",
    "definite",
    "distributed",
    "tuple",
)
#: How many terms that the screen lets through are given to the checker, for one answer.
_MOST_CHECKS = 24
_LENGTH = 3


def _sample(term: Term) -> Term:
    """A number between 0 and 1 that depends on nothing but the name."""
    return number(Fraction(100 + int.from_bytes(hashlib.sha256(repr(term).encode()).digest()[:4]) % 800, 997))


def _with_a_sample_function(term: Term) -> Term:
    """A value in place of that of an unknown function."""
    if term.op != "apply" or any(term.signature.orders):
        return term
    return _sample(term.head) + add(*((arg + at) ** 2 for at, arg in enumerate(term.args, 1)))


def _is_equation(term: Term) -> bool:
    return term.op == "rel" and term.relation == "="


class Leaks:
    """`shown` has all the formulas of a handout, and `context` all their definitions."""

    def __init__(self, shown: Iterable[Term], context: Context) -> None:
        self._context = context
        self._by_symbols: defaultdict[frozenset[Term], list[Term]] = defaultdict(list)
        self._by_value: dict[frozenset[Term], defaultdict[Hashable, list[Term]]] = {}
        for part in dict.fromkeys(part for formula in shown for part in formula.walk()):
            if part.size > 2 and not any(
                side.has(_STATEMENTS) for side in (part.args if _is_equation(part) else [part])
            ):
                with suppress(DefinitionError):
                    self._by_symbols[context.unfold(part).free].append(part)

    def written_out(self, term: Term) -> Hashable:
        """The same for terms that differ only in their names, or in the order of an equation's sides."""
        with suppress(DefinitionError):
            term = self._context.unfold(term)
        return frozenset(term.args) if _is_equation(term) else term

    def equal_to(self, answer: Term, context: Context) -> Iterator[Term]:
        """The other terms that are proved to have the answer's value. An equation's is the difference of its sides."""
        if answer.has(_STATEMENTS) and not _is_equation(answer):
            return
        try:
            symbols = self._context.unfold(answer).free
        except DefinitionError:
            return
        if symbols not in self._by_value:
            self._by_value[symbols] = defaultdict(list)
            for term in self._by_symbols[symbols]:
                self._by_value[symbols][self._value(term)].append(term)
        others = [term for term in self._by_value[symbols][self._value(answer)] if term is not answer]
        whole = Context((*self._context.definitions, *context.definitions), context.facts)
        for term in others[:_MOST_CHECKS]:
            if _is_equation(term) != _is_equation(answer):
                continue
            claim = node("iff", term, answer) if _is_equation(term) else rel("=", term, answer)
            if decide(claim, whole.relevant(claim), hints=False, thorough=False).verdict is Verdict.PROVED:
                yield term

    def _value(self, term: Term) -> str | None:
        """To nine digits, or None if it is not known."""
        whole = self._context.unfold(call("abs", term.args[0] - term.args[1]) if _is_equation(term) else term)
        if whole.has(_UNSCREENED):
            return None
        whole = transform(whole, _with_a_sample_function)
        counts = {symbol for part in whole.find(("sum", "prod")) for limit in part.args[2:] for symbol in limit.free}
        values = {symbol: _sample(symbol) for symbol in whole.free if symbol.op == "sym"}
        values |= dict.fromkeys(ordered(index_symbols(whole) & whole.free), number(2))
        values |= dict.fromkeys(ordered(counts & whole.free), number(_LENGTH))
        for head in (head for head in whole.free if head.op == "head" and set(head.signature.marks) == {"_"}):
            for indices in product(range(1, _LENGTH + 1), repeat=min(3, len(head.signature.marks))):
                member = node("idx", *indices, data=head.signature)
                values[member] = _sample(member)
        try:
            return f"{evaluate(whole, values):.8e}"
        except ValueError:
            return None
