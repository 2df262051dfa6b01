"""The edits that undo a slip of the pen. They are few, so that one seldom makes a step true by chance."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property

from ..terms import ONE, TWO, E, Term, add, call, idx, mul, node, number, ordered, replace
from .edits import Change, Edit, Editor, Site, over, times

#: The kinds of edit that can take a symbol out of a side, or put one in.
OF_SYMBOLS = ("index", "variable", "letter", "missing")
_SMALL_NUMBERS = (1, 2, 3, 4, 6)
#: In a step with no more names than this, any of them may be a slip for any other.
_FEW_NAMES = 6


def slips(
    claim: Term,
    side: int,
    matrices: Collection[Term],
    kinds: Collection[str] | None = None,
    nearby: Sequence[Term] = (),
) -> Iterator[Edit]:
    """Each such edit of one side once, the common ones first. A name may be a slip for its like in a `nearby` term."""
    editor, seen = _Slips(claim, frozenset(matrices)), {claim}
    editor.nearby = [part for term in nearby for part in term.find(("sym", "idx")) if part.free <= term.free]
    for kind, change in editor.changes():
        for site in editor.sites(side) if kinds is None or kind in kinds else ():
            for new in change(site):
                if (edited := site.replaced(new)) not in seen:
                    seen.add(edited)
                    yield Edit(kind, edited, side, site.term, new)


def _put(site: Site, new: Term) -> list[Term]:
    return [new if arg is site.term else arg for arg in site.parent.args]


class _Slips(Editor):
    nearby: list[Term]

    def changes(self) -> list[tuple[str, Change]]:
        return [
            ("sign", self.sign),
            ("index", self.index),
            ("exponent", self.power),
            ("factor", self.digit),
            ("factor", self.doubled),
            ("count", self.count),
            ("transpose", self.transpose),
            ("transpose", self.squared_by_transpose),
            ("variable", self.variable),
            ("letter", self.letter),
            ("factor", self.inverted),
            ("operator", self.operator),
            ("symbol", self.function),
            ("missing", self.factor),
        ]

    @cached_property
    def names(self) -> list[Term]:
        """The symbols, and the members of families, that stand for quantities."""
        bound = {variable for part in self.parts for variable in part.bound}
        found = (part for part in self.parts if part.is_a("sym", "idx"))
        return [part for part in found if part not in self.indices and (part.head in self.claim.free or part in bound)]

    @cached_property
    def lone(self) -> frozenset[Term]:
        return self.claim.args[0].free ^ self.claim.args[1].free

    def _names_at(self, site: Site) -> Iterator[Term]:
        in_scope = self.claim.free.union(site.bound)
        return (name for name in self.names if name.free <= in_scope)

    def power(self, site: Site) -> Iterator[Term]:
        term = site.term
        if term.op == "pow" and term.args[0] is not E:
            yield from (term.args[0], *self.exponent(site))
        elif term.op == "call" and term.function == "sqrt":
            yield term.args[0]
        elif site.role not in ("index", "limit") and term.op != "num":
            yield term**TWO

    def squared_by_transpose(self, site: Site) -> Iterator[Term]:
        """XᵀX or XXᵀ for X, where the step has Xᵀ."""
        if (
            site.role == "factor"
            and site.term in self.matrices
            and (turned := call("transpose", site.term)) in self.parts
        ):
            yield from (turned * site.term, site.term * turned)

    def digit(self, site: Site) -> Iterator[Term]:
        if site.term.op == "mul" and site.term.args[0].op == "num":
            yield mul(*site.term.args[1:])
        if site.term.op == "num" and site.role not in ("index", "limit"):
            value, written = site.term.number, [part.number for part in self.parts if part.op == "num"]
            others = (value - 1, value + 1, *_SMALL_NUMBERS, *written) if value or site.role == "side" else (1,)
            yield from (
                number(other)
                for other in others
                if other > 0 or (other == 0 and site.parent.op == "rel" and len(site.ancestors) > 1)
            )
        elif site.role == "side":
            yield from self.other_number(site)

    def index(self, site: Site) -> Iterator[Term]:
        """Also a shifted index that stands elsewhere in the step."""
        yield from super().index(site)
        if site.role == "index" and site.term.op == "sym" and site.parent.op == "idx":
            yield from (part for part in self.parts if part.op == "add" and part.free == site.term.free)

    def variable(self, site: Site) -> Iterator[Term]:
        """Another variable of integration, summation or differentiation."""
        term = site.term
        if term.is_a("integral", "integral_over", "sum", "prod", "limit") and term.args[0].op == "sym":
            others = (symbol for symbol in ordered(term.args[1].free) if symbol.op == "sym")
            yield from (term.with_args((symbol, *term.args[1:])) for symbol in others)
        elif term.is_a("diff", "antiderivative"):
            yield from (term.with_args((term.args[0], symbol)) for symbol in self.free_symbols)

    def letter(self, site: Site) -> Iterator[Term]:
        """Another name in one place, or throughout a side for a name that the other side lacks."""
        term = site.term
        if term.is_a("sym", "idx") and site.role != "index":
            initial, few = term.name.partition("_")[0], len(self.names) <= _FEW_NAMES
            for name in self._names_at(site):
                if (
                    few
                    or term.head in self.lone
                    or name.head in self.lone
                    or name.name.partition("_")[0].lower() == initial.lower()
                ):
                    yield name
            yield from (name for name in self.nearby if name.name.partition("_")[0] == initial)
            yield from (idx(initial, index) for index in site.bound if term.op == "sym" and index is not term)
            yield from [TWO] * (site.role == "exponent" and term in self.lone)
        elif term is ONE and site.role == "term" and len(self.names) <= _FEW_NAMES:
            yield from (name for name in self._names_at(site) if site.parent.with_args(_put(site, name)) in self.parts)
        elif term.op == "pow" and term.args[0].op == term.args[1].op == "sym":
            yield idx(term.args[0].name, term.args[1])
        elif term.op == "apply":
            yield from (other for other in self.symbol(site) if other.signature.orders == term.signature.orders)
        if site.role == "side":
            bound = [variable for part in term.walk() for variable in part.bound]
            for stray in (symbol for symbol in ordered(self.lone & term.free) if symbol.op == "sym"):
                meant = (*ordered(self.lone - term.free), *bound)
                yield from (replace(term, {stray: name}) for name in meant if name.op == "sym")

    def inverted(self, site: Site) -> Iterator[Term]:
        term = site.term
        if term.op == "div":
            yield over(term.args[1], term.args[0])
        if site.role == "side" and term.is_a("mul", "div", "sum"):
            yield ONE / term

    def operator(self, site: Site) -> Iterator[Term]:
        """A plus that was left out, one that stands for a product, or a bracket that closes too soon."""
        args = site.term.args
        if site.term.is_a("mul", "div") and len(args) == 2 and args[0].op == "call":
            yield args[0].with_args((site.term.with_args((args[0].args[0], args[1])), *args[0].args[1:]))
        if site.term.op == "mul":
            yield from (add(mul(*args[:at]), mul(*args[at:])) for at in range(1, len(args)))
        elif site.term.op == "add" and len(args) == 2:
            yield node("mul", *args)

    def factor(self, site: Site) -> Iterator[Term]:
        """One factor more or less, of a name that both sides have."""
        shared = [name for name in self._names_at(site) if name.head not in self.lone or name in self.sizes]
        term = site.term
        for name in shared if site.is_whole else ():
            yield from (times(name, term), times(name**TWO, term), over(term, name))
        for at, factor in enumerate(term.args if term.op == "mul" else ()):
            if factor in shared:
                yield mul(*term.args[:at], *term.args[at + 1 :])
