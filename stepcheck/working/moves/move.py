"""A move rewrites a term by one law. It is applied in all the places of a line where it fits."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from ...terms import SCOPES, ZERO, Op, Term
from ..monomials import addends, is_arithmetic, total
from ..ratios import TooLarge
from ..setting import Setting
from ..steps import Use

Change = tuple[Term, Use] | None
Rewrite = Callable[[Term, Setting], Change]


@dataclass(frozen=True, eq=False)
class Move:
    rewrite: Rewrite
    ops: tuple[Op, ...]
    """The operators of the terms that it may change."""
    tidy: bool = True
    """Whether the product around a change is written afresh. A substitution is easier to see if it is not."""


def move(*ops: Op, tidy: bool = True) -> Callable[[Rewrite], Move]:
    return lambda rewrite: Move(rewrite, ops, tidy)


#: Whether to leave a part alone, given whether it lies inside an atom.
Spared = Callable[[Term, bool], bool]


class Mover:
    """Applies moves to lines, and remembers what each move makes of each part."""

    def __init__(self, setting: Setting) -> None:
        self.setting = setting
        self._changes: dict[tuple[Move, Term], Change] = {}
        self._fitting: defaultdict[Move, dict[Term, bool]] = defaultdict(dict)

    def fits(self, move: Move, term: Term) -> bool:
        """Whether the move changes any part of the term. Most do not, and lines share most of their parts."""
        known = self._fitting[move]
        if (found := known.get(term)) is None:
            found = term.has(move.ops)
            if found and (term.op not in move.ops or self._change(move, term) is None):
                found = any(self.fits(move, arg) for arg in term.args if arg.has(move.ops))
            known[term] = found
        return found

    def _change(self, move: Move, term: Term) -> Change:
        if term.op in move.ops and (move, term) not in self._changes:
            change = None
            with suppress(TooLarge):
                change = move.rewrite(term, self.setting)
            self._changes[move, term] = change if change and change[0] is not term else None
        return self._changes.get((move, term))

    def applied(self, move: Move, line: Term, spared: Spared) -> tuple[Term, tuple[Use, ...]]:
        """The line with the move made in its outermost fitting parts, and the laws used."""
        uses: list[Use] = []

        def visit(term: Term, inside: bool) -> Term:
            if not self.fits(move, term) or spared(term, inside):
                return term
            if change := self._change(move, term):
                uses.append(change[1])
                return change[0]
            inside = inside or self._is_atom(term)
            variable = 0 if term.op in SCOPES else 1 if term.is_a("diff", "antiderivative") else None
            args = [arg if at == variable else visit(arg, inside) for at, arg in enumerate(term.args)]
            return self._rebuilt(term, args, tidy=move.tidy)

        return visit(line, False), tuple(dict.fromkeys(uses))

    def _is_atom(self, term: Term) -> bool:
        if term.is_a("rel", "and", "add", "neg"):
            return False
        if not is_arithmetic(term):
            return True
        powers = self.setting.monomials.of(term).factors
        return any(exponent.denominator > 1 or self.setting.is_matrix(base) for base, exponent in powers)

    def _rebuilt(self, term: Term, args: list[Term], *, tidy: bool) -> Term:
        changed = [new for old, new in zip(term.args, args, strict=True) if new is not old]
        if not changed or not tidy:
            return term.with_args(args)
        if term.op == "add":
            return total(
                part
                for old, new in zip(term.args, args, strict=True)
                for part in (addends(new) if new is not old and new.op == "add" else (new,))
            )
        if term.op == "neg" and (args[0] is ZERO or args[0].op == "neg"):
            return self.setting.product(-args[0])
        if term.is_a("mul", "div") and any(new.is_a("mul", "div", "neg", "num") for new in changed):
            return self.setting.product(term.with_args(args))
        return term.with_args(args)
